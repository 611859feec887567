//! Solving, alone or in a batch.

use std::fmt::{self, Write};
use std::sync::Arc;

use loyd::{Budget, Error, Limit, Moves, Puzzle};
use loyd_api::{Context, Limits, Solve, summary};
use pyo3::prelude::*;

use crate::error::{self, Failure};
use crate::job::Job;
use crate::options::parse;
use crate::preview;
use crate::puzzle::Position;
use crate::requests::to_json;

/// A longer solution, which may have billions of moves, becomes text only if it is asked for.
const MAX_MOVES_WRITTEN_AT_ONCE: u64 = 1 << 22;

/// The checked options of `solve`.
#[pyclass(frozen, module = "loyd._native")]
pub struct Solver {
    request: Arc<Solve>,
    /// The options as they came, if the caller's function is to be added to them for each job.
    unfinished: Option<Arc<str>>,
}

#[pymethods]
impl Solver {
    #[new]
    fn new(options: &str, has_function: bool) -> Result<Self, Failure> {
        let mut request: Solve = parse(options, &["puzzle"])?;
        if has_function {
            // For the check, any function will do.
            request = request.with_heuristic_fn(Arc::new(|_| Ok(0.0)));
        }
        request.checked_algorithm()?;
        Ok(Self { request: Arc::new(request), unfinished: has_function.then(|| options.into()) })
    }

    fn threads(&self) -> usize {
        loyd_cli::threads(&self.request.limits)
    }

    /// The job of solving `position`, in a batch that `workers` run with `ahead` puzzles to come.
    fn job(&self, position: &Position, workers: usize, ahead: usize) -> Job {
        let (request, puzzle) = (Arc::clone(&self.request), Arc::clone(&position.0));
        let budget = loyd_cli::budget(&request.limits, workers.max(1)).for_job(workers, ahead);
        match self.unfinished.clone() {
            None => Job::new(budget, move |context| Ok(Ending::of(solve(&request, &puzzle, context)))),
            Some(options) => Job::asking(budget, move |context, ask| {
                let request = parse::<Solve>(&options, &["puzzle"])?.with_heuristic_fn(ask);
                Ok(Ending::of(solve(&request, &puzzle, context)))
            }),
        }
    }
}

/// The answer's JSON, its summary, the moves that a preview shows, and the moves if the JSON lacks them.
type Solved = (String, String, String, Option<LongMoves>);

/// An error is a value, as JSON, so that a batch can tell it from one that a callback raised.
#[derive(IntoPyObject)]
enum Ending {
    Solved(Solved),
    Refused(String),
}

impl Ending {
    fn of(result: Result<Solved, Error>) -> Self {
        result.map_or_else(|error| Self::Refused(error::to_json(error)), Self::Solved)
    }
}

fn solve(request: &Solve, puzzle: &Puzzle, context: &Context) -> Result<Solved, Error> {
    // A batch that was abandoned still has its queue.
    if context.budget.check() == Err(Limit::Cancelled) {
        return Err(Limit::Cancelled.into());
    }
    let outcome = request.search(puzzle, context)?;
    let opening = outcome.moves.as_ref().map(|moves| preview::opening(puzzle, moves)).unwrap_or_default();
    let mut answer = request.finish(puzzle, outcome, context)?;
    let long = answer.outcome.moves.take_if(|moves| moves.length() > MAX_MOVES_WRITTEN_AT_ONCE);
    let long = long.map(|moves| LongMoves { moves, memory_limit: request.limits.memory_limit.map(|bytes| bytes.0) });
    Ok((to_json(&answer), summary(&answer.outcome), opening, long))
}

#[pyclass(frozen, module = "loyd._native")]
pub struct LongMoves {
    moves: Moves,
    /// The one that was given to `solve`.
    memory_limit: Option<usize>,
}

#[pymethods]
impl LongMoves {
    /// The job of writing them.
    fn job(&self) -> Job {
        let (moves, budget) = (self.moves.clone(), loyd_cli::budget(&Limits::default(), 1));
        Job::new(self.memory_limit.into_iter().fold(budget, Budget::with_memory_limit), move |context| {
            let mut bounded = Bounded { text: String::new(), budget: &context.budget };
            let fits = bounded.has_room_for(usize::try_from(moves.length()).unwrap_or(usize::MAX));
            if fits && write!(bounded, "{moves}").is_ok() {
                return Ok(bounded.text);
            }
            let help = "raise `memory_limit`, or use the loyd command, which writes moves as it makes them";
            Err(Error::from(Limit::Memory).with_help(help))
        })
    }
}

struct Bounded<'a> {
    text: String,
    budget: &'a Budget,
}

impl Bounded<'_> {
    fn has_room_for(&mut self, bytes: usize) -> bool {
        // Python's copy is made while this one is held.
        let needed = self.text.len().saturating_add(bytes).saturating_mul(2);
        self.budget.check_memory(needed).is_ok() && self.text.try_reserve(bytes).is_ok()
    }
}

impl Write for Bounded<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let goes_on = self.budget.check().is_ok() && self.has_room_for(text.len());
        goes_on.then(|| self.text.push_str(text)).ok_or(fmt::Error)
    }
}
