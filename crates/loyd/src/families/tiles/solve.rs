//! Choosing a method for a board.

use std::time::Duration;

use loyd_search::{Budget, Finding, Limit, Search};

use super::model::Tiles;
use super::moves::moves;
use super::space::MAX_PACKED_CELLS;
use super::{loose, optimal, suboptimal, textbook};
use crate::error::Error;
use crate::solve::{Algorithm, Heuristic, Moves, Searched, SolveOptions};

/// Up to this many cells, the default is a proof however long it takes.
const MAX_CELLS_ALWAYS_PROVED: usize = 16;
/// How long a search for a short answer goes on if no time limit is given.
const DEFAULT_TIME: Duration = Duration::from_secs(2);
/// Time enough for a beam to find all that it can on a board that is always proved, and on one of up to 25 cells.
const BEAM_TIMES: [Duration; 2] = [Duration::from_millis(100), Duration::from_secs(3)];

pub(super) fn solve(tiles: &Tiles, options: &SolveOptions, budget: &Budget) -> Result<Searched, Error> {
    use Algorithm::{Auto, Beam, Constructive, Idastar};
    textbook::check_heuristic(tiles, options)?;
    let (size, is_classic) = (tiles.size(), tiles.is_classic());
    let is_small = if is_classic { size.area() <= MAX_CELLS_ALWAYS_PROVED } else { loose::is_within_reach(tiles) };
    let may_be_proved = if is_classic { optimal::supports(size) } else { size.area() <= MAX_PACKED_CELLS };
    Ok(match options.chosen_algorithm() {
        Idastar if is_classic && options.is_plain_idastar(Heuristic::Pdb) => prove(tiles, options, budget),
        Auto if options.optimal => prove(tiles, options, budget),
        Auto if is_small => prove_or_shorten(tiles, options, budget, |limit| BEAM_TIMES[0].min(limit / 10)),
        Auto if may_be_proved && budget.elapsed().is_some() => {
            prove_or_shorten(tiles, options, &limited(budget, DEFAULT_TIME), |limit| BEAM_TIMES[1].min(limit / 4 * 3))
        }
        Auto | Beam => {
            let time = if is_small { BEAM_TIMES[0] } else { DEFAULT_TIME };
            shorten(tiles, 0, &limited(budget, time), budget).into()
        }
        Constructive => match tiles.classic() {
            Some(board) => suboptimal::construct(&board, budget).into(),
            None => loose::construct(tiles, budget).into(),
        },
        _ => textbook::solve(tiles, options, budget)?,
    })
}

/// `budget`, allowing `time` from now if it has a clock but no time limit.
fn limited(budget: &Budget, time: Duration) -> Budget {
    match (budget.elapsed(), budget.time_limit()) {
        (Some(used), None) => budget.clone().with_time_limit(used + time),
        _ => budget.clone(),
    }
}

fn prove(tiles: &Tiles, options: &SolveOptions, budget: &Budget) -> Searched {
    match tiles.classic() {
        Some(board) if optimal::supports(board.size()) => {
            optimal::shortest(&board, options, budget).map(|path| moves(&path))
        }
        Some(board) => suboptimal::prove(&board, options.max_length, budget),
        None => loose::prove(tiles, options, budget).into(),
    }
}

fn shorten(tiles: &Tiles, known_bound: u64, budget: &Budget, outer: &Budget) -> Search<Moves> {
    match tiles.classic() {
        Some(board) => suboptimal::shorten(&board, known_bound, budget, outer),
        None => loose::shorten(tiles, known_bound, budget, outer),
    }
}

/// Tries a proof. Under a time limit it stops in time to leave `beam_time` of that limit for a short answer.
fn prove_or_shorten(
    tiles: &Tiles,
    options: &SolveOptions,
    budget: &Budget,
    beam_time: impl Fn(Duration) -> Duration,
) -> Searched {
    let shortened = budget.time_limit().map(|limit| budget.clone().with_time_limit(limit - beam_time(limit)));
    let proof = prove(tiles, options, shortened.as_ref().unwrap_or(budget));
    match proof.search.finding {
        Finding::Stopped { limit, lower_bound } if limit != Limit::Cancelled => {
            let search = shorten(tiles, lower_bound, &limited(budget, BEAM_TIMES[0]), budget);
            Search::new(search.finding, search.expanded + proof.search.expanded).into()
        }
        _ => proof,
    }
}
