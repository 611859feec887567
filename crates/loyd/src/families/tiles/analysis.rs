//! Analysing a tiles board that is too large to map, but quick to solve.

use std::ops::RangeInclusive;
use std::time::Duration;

use loyd_search::Budget;

use crate::analysis::{self, Analysis, AnalysisOptions, Difficulty};
use crate::error::Error;
use crate::puzzle::Puzzle;
use crate::solve::{Outcome, SolveOptions};

/// Tiles boards with this many cells are too large to map, but quick to solve.
pub(super) const TILES_SOLVED_FIRST: RangeInclusive<usize> = 12..=16;
const MAX_SOLVING_TIME: Duration = Duration::from_secs(5);

pub(super) fn analyze(puzzle: &Puzzle, options: &AnalysisOptions, budget: &Budget) -> Result<Analysis, Error> {
    if options.repair || !TILES_SOLVED_FIRST.contains(&puzzle.size().area()) {
        return analysis::of_whole_space(puzzle, options, budget);
    }
    let outcome = puzzle.solve(&SolveOptions::new().optimal(true), &solving_share(budget))?;
    let mut analysis = analysis::of_whole_space(puzzle, options, budget)?;
    learn_from(&mut analysis, puzzle, outcome)?;
    Ok(analysis)
}

/// Leaves at least half of the time for mapping.
fn solving_share(budget: &Budget) -> Budget {
    let share = budget.time_left().map_or(MAX_SOLVING_TIME, |left| MAX_SOLVING_TIME.min(left / 2));
    budget.elapsed().map_or_else(|| budget.clone(), |used| budget.clone().with_time_limit(used + share))
}

/// Adds what the solver proved to an analysis that a limit ended.
fn learn_from(analysis: &mut Analysis, puzzle: &Puzzle, outcome: Outcome) -> Result<(), Error> {
    if analysis.complete || analysis.lower_bound.is_none() {
        return Ok(());
    }
    analysis.lower_bound = analysis.lower_bound.max(outcome.lower_bound);
    if let Some(moves) = outcome.moves.filter(|_| outcome.optimal) {
        analysis.difficulty = Some(Difficulty::along_reversible(puzzle, &moves)?);
        (analysis.shortest, analysis.moves) = (outcome.length, Some(moves));
    }
    Ok(())
}
