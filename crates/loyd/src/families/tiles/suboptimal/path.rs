//! Lists of the blank's moves.

use crate::grid::Direction;

/// A direction at right angles to `step`.
pub(super) fn across(step: Direction) -> Direction {
    Direction::ALL[step as usize ^ 2]
}

/// Appends `step`, or takes back the last step if `step` undoes it.
#[inline]
pub(super) fn push_cancelling(path: &mut Vec<Direction>, step: Direction) {
    if path.last() == Some(&step.opposite()) {
        path.pop();
    } else {
        path.push(step);
    }
}

/// The path that leads from the end of `path` back to its start.
pub(super) fn reversed(path: &[Direction]) -> Vec<Direction> {
    path.iter().rev().map(|step| step.opposite()).collect()
}
