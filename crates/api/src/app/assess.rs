//! A puzzle's solvability, length and uniqueness, for the editor.

use std::ops::ControlFlow;

use loyd::{Error, ListEnd, Outcome, Puzzle};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::input::PuzzleText;
use crate::{Context, Limits, Request};

/// Finds whether a puzzle is solvable, in how many moves, and whether in only one way.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Assess {
    puzzle: PuzzleText,
    #[serde(flatten)]
    limits: Limits,
}

#[derive(Serialize, JsonSchema)]
pub struct Assessment {
    /// The result of solving, without the moves.
    outcome: Outcome,
    /// Whether there is just one shortest solution; null if there is none, or it is not known.
    unique: Option<bool>,
}

impl Request for Assess {
    type Answer = Assessment;

    fn run(self, context: &Context) -> Result<Assessment, Error> {
        let (puzzle, context) = (self.puzzle.read()?, &context.within(&self.limits));
        let mut outcome = context.solve(&puzzle, &context.options())?;
        (outcome.moves, outcome.path) = (None, None);
        Ok(Assessment { unique: outcome.optimal.then(|| is_unique(&puzzle, context)).flatten(), outcome })
    }
}

fn is_unique(puzzle: &Puzzle, context: &Context) -> Option<bool> {
    let mut found = 0;
    let stop_at_the_second = |_| {
        found += 1;
        if found < 2 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    match puzzle.shortest_solutions(&context.options(), &context.budget, stop_at_the_second).ok()? {
        ListEnd::Complete => Some(true),
        ListEnd::Stopped => Some(false),
        _ => None,
    }
}
