//! A search, step by step.

use loyd::Error;
use loyd::analysis::Trace;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::input::PuzzleText;
use crate::{Context, Request};

const MAX_STEPS: usize = 5_000;

/// Searches a maze, or blocks or tiles of up to 64 cells, and records the first 5,000 expansions.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AskTrace {
    puzzle: PuzzleText,
    /// `bfs`, `dfs` or `astar`.
    algorithm: String,
}

impl Request for AskTrace {
    type Answer = Trace;

    fn run(self, context: &Context) -> Result<Trace, Error> {
        let mut trace = self.puzzle.read()?.trace(self.algorithm.parse()?, MAX_STEPS, &context.budget)?;
        context.restate(&mut trace.outcome.limit, &mut trace.outcome.reason);
        Ok(trace)
    }
}
