//! Writing a tiles board as text.

use std::fmt;

use super::model::{Board, Goal};

pub(super) fn named_goal(board: &Board) -> Option<Goal> {
    Goal::ALL.iter().copied().find(|goal| goal.tiles(board.size()) == board.goal())
}

pub(crate) fn write_canonical(board: &Board, out: &mut impl fmt::Write) -> fmt::Result {
    let goal = named_goal(board);
    if goal == Some(Goal::BlankFirst) {
        writeln!(out, "goal: {}", Goal::BlankFirst)?;
    }
    writeln!(out)?;
    write_grid(board.tiles(), board.size().columns, out)?;
    if matches!(goal, None | Some(Goal::Snail)) {
        writeln!(out, "\ngoal:")?;
        write_grid(board.goal(), board.size().columns, out)?;
    }
    Ok(())
}

fn write_grid(tiles: &[u32], columns: usize, out: &mut impl fmt::Write) -> fmt::Result {
    let width = (tiles.len() - 1).to_string().len();
    for (index, tile) in tiles.iter().enumerate() {
        write!(out, "{tile:>width$}{}", if (index + 1) % columns == 0 { '\n' } else { ' ' })?;
    }
    Ok(())
}
