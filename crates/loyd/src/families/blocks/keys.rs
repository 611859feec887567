//! The keys of a sliding-block puzzle.

use crate::text::Key;

const GOAL: Key = Key::new("goal", "GOAL", "a grid, or a piece, as in X or 'A r4c2'");
pub const METRIC: Key =
    Key::new("metric", "METRIC", "what counts as one move: moves, slides or steps").words("moves slides steps");
pub const MATCH: Key = Key::new("match", "RULE", "which pieces meet the goal: label or shape").words("label shape");
pub const RAILS: Key = Key::new("rails", "yes|no", "whether a straight piece moves only along its length")
    .words("yes no true false")
    .bare("yes");
pub const SINGLES: Key = Key::new("singles", "LABELS", "labels each of whose cells is a piece of its own").words("*");
pub const JOINED: Key = Key::new("joined", "LABELS", "labels whose separate patches are one rigid piece").words("*");
pub const GATES: Key = Key::new("gates", "CELLS", "gates that pieces stand on");

pub const ALL: &[Key] = &[GOAL, METRIC, MATCH, RAILS, SINGLES, JOINED, GATES];
