//! New puzzles.

use loyd::generate::{Failure, Generated, Recipe, fresh_seed};
use schemars::JsonSchema;
use serde::Deserialize;

use super::route::Route;
use crate::queue::Lane;
use crate::refusal::Refusal;
use crate::work::Work;

/// Makes a puzzle, and answers as `loyd generate --json` does.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Generate {
    /// `klondike`, `rook`, `sum`, `klotski`, `rush-hour`, `blocks` or `tiles`.
    style: String,
    /// `easy`, `medium` or `hard`.
    difficulty: Option<String>,
    /// The same seed gives the same puzzle. Without one, a new one is picked.
    seed: Option<u64>,
}

impl Route for Generate {
    const PATH: &'static str = "/api/generate";
    const LANE: Lane = Lane::Search;
    type Answer = Generated;

    fn answer(self, work: Work) -> Result<Generated, Refusal> {
        let seed = self.seed.unwrap_or_else(fresh_seed);
        let mut recipe = Recipe::new(self.style.parse()?).seed(seed).tables(work.tables);
        if let Some(difficulty) = self.difficulty {
            recipe = recipe.difficulty(difficulty.parse()?);
        }
        recipe.generate(&work.budget).map_err(|failure| match failure {
            Failure::Refused(error) => error.into(),
            _ => work.budget.check().map_or_else(Refusal::from, |()| Refusal::unfinished(failure.to_string())),
        })
    }
}
