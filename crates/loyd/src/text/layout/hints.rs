//! What is known about a board before its rows are read.

use crate::families::Kind;
use crate::grid::Size;
use crate::text::Content;

/// What the keys say about the board.
#[derive(Clone, Copy, Default)]
pub(crate) struct Hints {
    pub kind: Option<Kind>,
    pub size: Option<Size>,
    /// Whether a `kind` key was given. Rows that fit are then taken as they stand.
    pub stated: bool,
}

impl Hints {
    /// Whether the family is known, and its cells hold `content`.
    pub fn is(self, content: Content) -> bool {
        self.kind.is_some_and(|kind| kind.content() == content)
    }

    pub fn may_be_permutation(self) -> bool {
        self.kind.is_none() || self.is(Content::Permutation)
    }
}
