//! Deciding without search whether a board can be solved.

use super::board::Board;

/// Why `board` cannot be solved, or `None` if it can.
pub(super) fn obstacle(board: &Board) -> Option<String> {
    let size = board.size();
    if size.rows == 1 || size.columns == 1 {
        let order = |tiles: &[u32]| tiles.iter().copied().filter(|&tile| tile != 0).collect::<Vec<_>>();
        return (order(board.tiles()) != order(board.goal()))
            .then(|| "the tiles are out of order, and in a single line they cannot pass each other".into());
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
