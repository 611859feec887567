//! Deciding without search whether a board can be solved.

use super::board::{Board, Goal};

pub(super) const OUT_OF_ORDER: &str = "the tiles are out of order, and in a single line they cannot pass each other";

/// Why `board` cannot be solved, and what to try; or `None` if it can.
pub(super) fn obstacle(board: &Board) -> Option<String> {
    let cause = cause(board)?;
    let size = board.size();
    // Courses and toys differ in which order they call solved, so the goal may be the mistake.
    let is_reached = |goal: &&Goal| self::cause(&Board::new(size, board.tiles().to_vec(), goal.tiles(size))).is_none();
    let others: Vec<_> = Goal::ALL.iter().filter(is_reached).map(|goal| goal.keyword()).collect();
    let goals = match others.len() {
        0 => String::new(),
        1 => format!(". It can reach the goal {}", others[0]),
        _ => format!(". It can reach the goals {}", others.join(" and ")),
    };
    let swap = if is_one_line(board) { "" } else { ", or take out any two tiles and swap them" };
    Some(format!("{cause}{goals}. If this is a real puzzle, check the typing{swap}"))
}

pub(super) fn is_solvable(board: &Board) -> bool {
    cause(board).is_none()
}

fn is_one_line(board: &Board) -> bool {
    board.size().rows == 1 || board.size().columns == 1
}

fn cause(board: &Board) -> Option<String> {
    let size = board.size();
    if is_one_line(board) {
        let order = |tiles: &[u32]| tiles.iter().copied().filter(|&tile| tile != 0).collect::<Vec<_>>();
        return (order(board.tiles()) != order(board.goal())).then(|| OUT_OF_ORDER.into());
    }
    let homes = board.homes();
    let swaps = swaps_to_sort(board.tiles().iter().map(|&tile| homes[tile as usize]).collect());
    let (blank, home) = (size.cell(board.blank()), size.cell(homes[0] as usize));
    let steps = blank.row.abs_diff(home.row) + blank.column.abs_diff(home.column);
    let parity = |count: usize| if count.is_multiple_of(2) { "even" } else { "odd" };
    (swaps % 2 != steps % 2).then(|| {
        format!(
            "every move is one swap and one step of the blank, but the goal is an {} number of swaps away \
             and the blank is an {} number of steps from its place",
            parity(swaps),
            parity(steps)
        )
    })
}

fn swaps_to_sort(mut order: Vec<u32>) -> usize {
    let mut swaps = 0;
    for index in 0..order.len() {
        while order[index] as usize != index {
            let home = order[index] as usize;
            order.swap(index, home);
            swaps += 1;
        }
    }
    swaps
}

#[cfg(test)]
mod tests {
    use crate::{Budget, Puzzle, SolveOptions};

    #[test]
    fn an_unsolvable_board_names_the_goals_that_it_can_reach() {
        let reason = |text: &str| {
            text.parse::<Puzzle>().unwrap().solve(&SolveOptions::new(), &Budget::new()).unwrap().reason.unwrap()
        };
        let advice = "If this is a real puzzle, check the typing, or take out any two tiles and swap them";
        assert!(reason("1 2 3/8 0 4/7 6 5").ends_with(&format!("its place. It can reach the goal snail. {advice}")));
        assert!(reason("goal: snail\n1 2 3/4 5 6/7 8 0").contains("the goals standard and blank-first."));
        assert!(reason("2 1 0").ends_with("each other. If this is a real puzzle, check the typing"));
    }
}
