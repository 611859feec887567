//! Unfinished puzzles, to and from text.

use loyd::{Draft, Error};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Context, Request};

/// Reads text as keys and cells, without checking that they make a puzzle.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ReadDraft {
    /// Text that states its kind, such as the canonical form.
    puzzle: String,
}

impl Request for ReadDraft {
    type Answer = Draft;

    fn run(self, _context: &Context) -> Result<Draft, Error> {
        self.puzzle.parse()
    }
}

/// Writes keys and cells as text, without checking that they make a puzzle.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct WriteDraft {
    draft: Draft,
}

#[derive(Serialize, JsonSchema)]
pub struct DraftText {
    puzzle: String,
}

impl Request for WriteDraft {
    type Answer = DraftText;

    fn run(self, _context: &Context) -> Result<DraftText, Error> {
        Ok(DraftText { puzzle: self.draft.to_string() })
    }
}
