//! Choosing a method for a board.

use std::time::Duration;

use loyd_search::{Budget, Finding, Limit, Search};

use super::model::Board;
use super::{notation, optimal, suboptimal, textbook};
use crate::error::Error;
use crate::solve::{Algorithm, Heuristic, Searched, SolveOptions};

/// Up to this many cells, the default is a proof however long it takes.
const MAX_CELLS_ALWAYS_PROVED: usize = 16;
/// How long a search for a short answer goes on if no time limit is given.
const DEFAULT_TIME: Duration = Duration::from_secs(2);
/// Time enough for a beam to find all that it can on a board that is always proved, and on one of up to 25 cells.
const BEAM_TIMES: [Duration; 2] = [Duration::from_millis(100), Duration::from_secs(3)];

pub(super) fn solve(board: &Board, options: &SolveOptions, budget: &Budget) -> Result<Searched, Error> {
    use Algorithm::{Auto, Beam, Constructive, Idastar};
    textbook::check_heuristic(board, options)?;
    let is_small = board.size().area() <= MAX_CELLS_ALWAYS_PROVED;
    Ok(match options.chosen_algorithm() {
        Idastar if options.is_plain_idastar(Heuristic::Pdb) => prove(board, options, budget),
        Auto if options.optimal => prove(board, options, budget),
        Auto if is_small => prove_or_shorten(board, options, budget, |limit| BEAM_TIMES[0].min(limit / 10)),
        Auto if optimal::supports(board.size()) && budget.elapsed().is_some() => {
            prove_or_shorten(board, options, &limited(budget, DEFAULT_TIME), |limit| BEAM_TIMES[1].min(limit / 4 * 3))
        }
        Auto | Beam => {
            let time = if is_small { BEAM_TIMES[0] } else { DEFAULT_TIME };
            suboptimal::shorten(board, 0, &limited(budget, time), budget).into()
        }
        Constructive => suboptimal::construct(board, budget).into(),
        _ => textbook::solve(board, options, budget)?,
    })
}

/// `budget`, allowing `time` from now if it has a clock but no time limit.
fn limited(budget: &Budget, time: Duration) -> Budget {
    match (budget.elapsed(), budget.time_limit()) {
        (Some(used), None) => budget.clone().with_time_limit(used + time),
        _ => budget.clone(),
    }
}

fn prove(board: &Board, options: &SolveOptions, budget: &Budget) -> Searched {
    if optimal::supports(board.size()) {
        optimal::shortest(board, options, budget).map(|path| notation::moves(&path))
    } else {
        suboptimal::prove(board, options.max_length, budget)
    }
}

/// Tries a proof. Under a time limit it stops in time to leave `beam_time` of that limit for a short answer.
fn prove_or_shorten(
    board: &Board,
    options: &SolveOptions,
    budget: &Budget,
    beam_time: impl Fn(Duration) -> Duration,
) -> Searched {
    let shortened = budget.time_limit().map(|limit| budget.clone().with_time_limit(limit - beam_time(limit)));
    let proof = prove(board, options, shortened.as_ref().unwrap_or(budget));
    match proof.search.finding {
        Finding::Stopped { limit, lower_bound } if limit != Limit::Cancelled => {
            let search = suboptimal::shorten(board, lower_bound, &limited(budget, BEAM_TIMES[0]), budget);
            Search::new(search.finding, search.expanded + proof.search.expanded).into()
        }
        _ => proof,
    }
}
