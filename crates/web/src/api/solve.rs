//! Solving.

use loyd::{Algorithm, Outcome};
use schemars::JsonSchema;
use serde::Deserialize;

use super::input::PuzzleText;
use super::route::Route;
use crate::queue::Lane;
use crate::refusal::Refusal;
use crate::work::Work;

/// Solves, and answers as `loyd solve --json` does.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Solve {
    puzzle: PuzzleText,
    /// Solve the position after these moves.
    #[serde(default)]
    after: String,
    /// As `--algorithm`; `auto` if absent.
    algorithm: Option<String>,
    /// Accept only a solution that is proved shortest.
    #[serde(default)]
    optimal: bool,
    /// Seconds to search for. The server's own cap holds too.
    time_limit: Option<f64>,
}

impl Route for Solve {
    const PATH: &'static str = "/api/solve";
    const LANE: Lane = Lane::Search;
    type Answer = Outcome;

    fn answer(self, work: Work) -> Result<Outcome, Refusal> {
        let work = work.within(self.time_limit)?;
        let algorithm = self.algorithm.as_deref().map_or(Ok(Algorithm::Auto), str::parse)?;
        let position = self.puzzle.read()?.after(&self.after)?;
        Ok(work.solve(&position, &work.options().algorithm(algorithm).optimal(self.optimal))?)
    }
}
