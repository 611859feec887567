//! What is known about a board before its rows are read.

use crate::family::Kind;
use crate::grid::Size;

/// What the keys say about the board.
#[derive(Clone, Copy, Default)]
pub(crate) struct Hints {
    pub kind: Option<Kind>,
    pub size: Option<Size>,
    /// Whether a `kind` key was given. Rows that fit are then taken as they stand.
    pub stated: bool,
}
