//! What an editor wants to know of a puzzle.

use std::ops::ControlFlow;

use loyd::{ListEnd, Outcome, Puzzle};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::input::PuzzleText;
use super::route::Route;
use crate::queue::Lane;
use crate::refusal::Refusal;
use crate::work::Work;

/// Finds whether a puzzle is solvable, in how many moves, and whether in only one way.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Assess {
    puzzle: PuzzleText,
    /// Seconds to search for. The server's own cap holds too.
    time_limit: Option<f64>,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Assessment {
    /// The result of solving, without the moves.
    outcome: Outcome,
    /// Whether there is just one shortest solution; null if there is none, or it is not known.
    unique: Option<bool>,
}

impl Route for Assess {
    const PATH: &'static str = "/api/assess";
    const LANE: Lane = Lane::Search;
    type Answer = Assessment;

    fn answer(self, work: Work) -> Result<Assessment, Refusal> {
        let (puzzle, work) = (self.puzzle.read()?, work.within(self.time_limit)?);
        let mut outcome = work.solve(&puzzle, &work.options())?;
        (outcome.moves, outcome.path) = (None, None);
        Ok(Assessment { unique: outcome.optimal.then(|| is_unique(&puzzle, &work)).flatten(), outcome })
    }
}

fn is_unique(puzzle: &Puzzle, work: &Work) -> Option<bool> {
    let mut found = 0;
    let stop_at_the_second = |_| {
        found += 1;
        if found < 2 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    match puzzle.shortest_solutions(&work.options(), &work.budget, stop_at_the_second).ok()? {
        ListEnd::Complete => Some(true),
        ListEnd::Stopped => Some(false),
        _ => None,
    }
}
