//! Solving and grading a puzzle for a book.

use std::time::Duration;

use loyd::{Budget, Error, Outcome, Puzzle};
use loyd_render::Entry;

use crate::Context;
use crate::context::restarted;

/// For one puzzle, so that a hopeless one cannot hold up the book.
const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(30);
/// Grading solves again, and a search that proves nothing would take all the time that it is given.
const ROUGH_GRADING_TIME: Duration = Duration::from_millis(250);

/// The puzzle's entry in a book, with its answer and grade, and the outcome of solving it less its moves.
pub fn book_entry(puzzle: &Puzzle, context: &Context) -> Result<(Entry, Outcome), Error> {
    // An anytime search has a shorter default of its own, and would use all of this one.
    let default = (!puzzle.kind().has_anytime_search()).then_some(DEFAULT_TIME_LIMIT);
    let time = context.budget.time_limit().or(default);
    let for_time = |time: Option<_>| time.into_iter().fold(restarted(&context.budget), Budget::with_time_limit);
    let mut outcome = context.with_budget(for_time(time)).solve(puzzle, &context.options())?;
    let mut entry = Entry::new(&puzzle.scene())?.instructions(puzzle.instructions()).solved(puzzle, &outcome)?;
    if outcome.moves.take().is_none() {
        return Ok((entry, outcome));
    }
    let grading_time = time.into_iter().chain((!outcome.optimal).then_some(ROUGH_GRADING_TIME)).min();
    if let Some(difficulty) = puzzle.difficulty(&context.options(), &for_time(grading_time))? {
        entry = entry.grade(difficulty.grade);
    }
    Ok((entry, outcome))
}
