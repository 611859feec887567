//! A two-pass distance transform, on which the mazes' heuristics rest.

/// For each cell in reading order, the single steps to the nearest goal on an empty board.
pub(crate) fn steps_to_goals(is_goal: impl Iterator<Item = bool>, columns: usize, diagonally: bool) -> Vec<u16> {
    let mut steps: Vec<_> = is_goal.map(|is_goal| if is_goal { 0 } else { u16::MAX }).collect();
    // Reversing the cells lets one sweep serve for both passes.
    for _ in 0..2 {
        spread_down_and_right(&mut steps, columns, diagonally);
        steps.reverse();
    }
    steps
}

fn spread_down_and_right(steps: &mut [u16], columns: usize, diagonally: bool) {
    let spread = usize::from(diagonally);
    for row_start in (0..steps.len()).step_by(columns) {
        let (before, row) = steps.split_at_mut(row_start);
        let above = &before[row_start.saturating_sub(columns)..];
        for column in 0..columns {
            let over = above.get(column.saturating_sub(spread)..columns.min(column + spread + 1)).unwrap_or_default();
            let nearest = over.iter().chain(row[..column].last()).copied().min().unwrap_or(u16::MAX);
            row[column] = row[column].min(nearest.saturating_add(1));
        }
    }
}
