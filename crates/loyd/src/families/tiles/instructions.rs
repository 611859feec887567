//! A tiles board's rules for a book.

use super::board::Goal;
use super::model::{ANY, Metric, Tiles};
use super::scene::{blanks_wanted, has_twins};
use super::write::named_goal;
use crate::instructions::{Example, Instructions};

crate::phrases! {
    TITLE = "tiles-title": "Sliding tiles";
    IN_ORDER = "tiles-in-order": "Slide the tiles until their numbers are in order, row by row, with the gap last. A dark tile is already in its place.";
    AS_SHOWN = "tiles-as-shown": "Slide the tiles until they match the small board. A dark tile is already in its place.";
    STEPS = "tiles-steps": "One move slides one tile into a gap beside it.";
    SLIDES = "tiles-slides": "One move pushes a tile towards a gap in its row or column, together with any tiles between.";
    OPEN = "tiles-open-goal": "Tiles that the small board leaves out may end anywhere.";
    EMPTY = "tiles-leave-empty": "Leave empty: {}.";
    TWINS = "tiles-twins": "Tiles that look the same may take each other's places.";
}

pub(super) fn instructions(tiles: &Tiles) -> Instructions {
    let (goal, board) = match named_goal(tiles) {
        Some(Goal::Standard) => (IN_ORDER, "4 1 2/0 5 3"),
        _ => (AS_SHOWN, "goal: blank-first\n1 2 5/3 4 0"),
    };
    let notes = [
        tiles.goal().contains(&ANY).then(|| OPEN.into()),
        blanks_wanted(tiles).map(|cells| EMPTY.with(cells.join(", "))),
        has_twins(tiles).then(|| TWINS.into()),
    ];
    Instructions {
        title: TITLE,
        rules: vec![goal.into(), if tiles.metric == Metric::Steps { STEPS } else { SLIDES }.into()],
        notes: notes.into_iter().flatten().collect(),
        example: Example::Text(format!("kind: tiles\nmetric: {}\n{board}", tiles.metric)),
    }
}
