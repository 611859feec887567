//! Hints, and where a game went wrong.

use loyd::scene::Move;
use loyd::{Error, Hint, Puzzle};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Context, Limits, PuzzleInput, Request};

/// Gives the moves left and a best next move.
#[derive(Debug, Deserialize, JsonSchema)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct AskHint {
    /// The puzzle
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub input: PuzzleInput,
    /// The moves played so far
    #[cfg_attr(feature = "clap", arg(long, value_name = "MOVES", help = super::solve::AFTER_HELP))]
    pub after: Option<String>,
    /// The limits
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub limits: Limits,
}

/// A hint, with the motion of its move.
#[derive(Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Advice {
    /// The hint.
    #[serde(flatten)]
    pub hint: Hint,
    /// The move, for drawing.
    pub step: Option<Move>,
}

impl Request for AskHint {
    type Answer = Advice;

    fn run(self, context: &Context) -> Result<Advice, Error> {
        self.answer(&self.input.read()?, self.after.as_deref().unwrap_or_default(), context)
    }
}

impl AskHint {
    /// The answer for `puzzle` and the moves `played`, which stand in for the request's own.
    pub fn answer(&self, puzzle: &Puzzle, played: &str, context: &Context) -> Result<Advice, Error> {
        let mut hint = puzzle.hint(played, &context.options(), &context.within(&self.limits).budget)?;
        context.restate(&mut hint.limit, &mut hint.reason);
        let step = puzzle.after(played)?.play(hint.next.as_deref().unwrap_or_default())?.pop();
        Ok(Advice { hint, step })
    }
}
