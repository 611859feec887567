//! Reviewing a whole game.

use loyd::{Error, Puzzle, Review};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{Context, Limits, NotationOption, PuzzleInput, Request};

/// Finds the moves that lost ground, or on a board too large to prove, the stretches that can be shorter.
#[derive(Debug, Deserialize, JsonSchema)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct AskReview {
    /// The puzzle
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub input: PuzzleInput,
    /// The moves played, or the JSON of a solution as text
    #[cfg_attr(feature = "clap", arg(help = super::verify::MOVES_HELP))]
    pub moves: String,
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    notation: NotationOption,
    /// The limits
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub limits: Limits,
}

impl Request for AskReview {
    type Answer = Review;

    fn run(self, context: &Context) -> Result<Review, Error> {
        self.answer(&self.input.read()?, &self.moves, context)
    }
}

impl AskReview {
    /// The answer for `puzzle` and `moves`, which stand in for the request's own.
    pub fn answer(&self, puzzle: &Puzzle, moves: &str, context: &Context) -> Result<Review, Error> {
        let budget = context.within(&self.limits).budget;
        let mut review = puzzle.review(moves, self.notation.get()?, &context.options(), &budget)?;
        context.restate(&mut review.limit, &mut review.reason);
        Ok(review)
    }
}
