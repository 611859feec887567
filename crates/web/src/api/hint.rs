//! Hints, and where a game went wrong.

use loyd::scene::Move;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::input::PuzzleText;
use super::route::Route;
use crate::queue::Lane;
use crate::refusal::Refusal;
use crate::work::{Work, blame_the_clock};

/// Answers as `loyd hint --json` does, and adds the motion of the move.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct AskHint {
    puzzle: PuzzleText,
    /// The game so far.
    #[serde(default)]
    after: String,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Advice {
    #[serde(flatten)]
    hint: loyd::Hint,
    /// The move, for drawing.
    step: Option<Move>,
}

impl Route for AskHint {
    const PATH: &'static str = "/api/hint";
    const LANE: Lane = Lane::Search;
    type Answer = Advice;

    fn answer(self, work: Work) -> Result<Advice, Refusal> {
        let puzzle = self.puzzle.read()?;
        let mut hint = puzzle.hint(&self.after, &work.options(), &work.budget)?;
        blame_the_clock(hint.limit, &mut hint.reason);
        let step = puzzle.after(&self.after)?.play(hint.next.as_deref().unwrap_or_default())?.pop();
        Ok(Advice { hint, step })
    }
}
