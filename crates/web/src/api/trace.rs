//! A search of a maze, step by step.

use loyd::analysis::Trace;
use schemars::JsonSchema;
use serde::Deserialize;

use super::input::PuzzleText;
use super::route::Route;
use crate::queue::Lane;
use crate::refusal::Refusal;
use crate::work::{Work, blame_the_clock};

const MOST_STEPS: usize = 5_000;

/// Solves a maze, and records the first 5,000 expansions.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct AskTrace {
    puzzle: PuzzleText,
    /// `bfs`, `dfs` or `astar`.
    algorithm: String,
}

impl Route for AskTrace {
    const PATH: &'static str = "/api/trace";
    const LANE: Lane = Lane::Search;
    type Answer = Trace;

    fn answer(self, work: Work) -> Result<Trace, Refusal> {
        let mut trace = self.puzzle.read()?.trace(self.algorithm.parse()?, MOST_STEPS, &work.budget)?;
        blame_the_clock(trace.outcome.limit, &mut trace.outcome.reason);
        Ok(trace)
    }
}
