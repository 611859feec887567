//! Deciding without search whether a loose goal can be met.

use super::completion;
use crate::families::tiles::model::{BLANK, Tiles};
use crate::families::tiles::parity::OUT_OF_ORDER;

/// Why there is no solution, or `None` if there is one.
///
/// Two blanks reach every arrangement of a board with two rows and two columns or more (Kornhauser, Miller and Spirakis,
/// 1984). One reaches half of them, so it takes two tiles whose homes can be exchanged to make parity no obstacle.
pub(in crate::families::tiles) fn obstacle(tiles: &Tiles) -> Option<String> {
    if tiles.is_line() {
        return (!fits_in_order(tiles)).then(|| OUT_OF_ORDER.into());
    }
    (!tiles.has_several_blanks() && completion::solvable(tiles).is_none()).then(|| {
        "every arrangement that meets the goal has the wrong parity. If this is a real puzzle, check the typing".into()
    })
}

/// Whether blanks can be put among the tiles of a line so that it meets the goal, by dynamic programming.
fn fits_in_order(tiles: &Tiles) -> bool {
    let labels: Vec<_> = tiles.labels().filter(|&label| label != BLANK).collect();
    // By count: whether the cells so far can hold that many of the tiles.
    let mut can_hold = vec![false; labels.len() + 1];
    can_hold[0] = true;
    for cell in 0..tiles.size().area() {
        for count in (0..can_hold.len()).rev() {
            can_hold[count] = can_hold[count] && tiles.accepts(cell, BLANK)
                || count > 0 && can_hold[count - 1] && tiles.accepts(cell, labels[count - 1]);
        }
    }
    can_hold[labels.len()]
}
