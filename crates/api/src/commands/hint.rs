//! Hints, and where a game went wrong.

use loyd::scene::Move;
use loyd::{Error, Hint, Puzzle, Status};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Context, Limits, NotationOption, PuzzleInput, Request};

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
    /// Prove every best move, even where that takes much longer than the hint
    #[cfg_attr(feature = "clap", arg(long))]
    #[serde(default)]
    all: bool,
    /// How the moves are written
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub notation: NotationOption,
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
    /// The move, for drawing. Its text is in the default notation.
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
        let (options, budget) = (context.options().optimal(self.all), context.within(&self.limits).budget);
        let (notation, played) = (self.notation.get()?, &puzzle.read_moves(played, self.notation.get()?)?);
        let (mut hint, mut position) = (puzzle.hint(played, &options, &budget)?, puzzle.after(played)?);
        if self.all && hint.best_moves.is_none() && hint.limit.is_none() {
            match position.best_moves(&options, &budget) {
                Ok(moves) => hint.best_moves = Some(moves),
                Err(error) => {
                    let limit = error.limit().ok_or(error)?;
                    (hint.status, hint.limit, hint.reason) = (Status::Limit, Some(limit), Some(limit.to_string()));
                }
            }
        }
        context.restate(&mut hint.limit, &mut hint.reason);
        let step = position.play(hint.next.as_deref().unwrap_or_default())?.pop();
        hint.rewrite(puzzle, played, notation)?;
        Ok(Advice { hint, step })
    }
}
