//! Short but unproved solutions, on boards of any size.
//!
//! ```text
//!   bound         a lower bound, and a proof if the board is nearly solved
//!   anytime       ever wider searches on all threads, keeping the best
//!     up to 15x15:  one beam over the whole board, evaluated by the learned heuristic
//!     larger:       transport (all tiles move towards home), sweep (they come near), finish (a band at a time)
//!   constructive  one tile at a time: the fallback of every stage, and the answer on the largest boards
//! ```

mod anytime;
mod band;
mod beam;
mod bound;
mod constructive;
mod finish;
mod frame;
mod grid;
mod learned;
mod monotone;
mod path;
mod sweep;
#[cfg(test)]
mod tests;
mod transport;
mod upper_bound;
mod work_meter;
mod worker;

use loyd_search::{Budget, Finding, Limit, Progress, Search};

use self::anytime::Anytime;
use self::bound::Prover;
use self::grid::Grid;
pub use self::learned::training;
pub(super) use self::upper_bound::UpperBound;
use self::work_meter::Work;
use super::board::Board;
use super::model::Metric;
use super::moves::{letters, moves};
use crate::solve::{Heuristic, Moves, Searched};

/// A longer constructed solution is not kept, but worked out again when it is printed.
const MAX_MOVES_HELD: usize = 32 << 20;
/// A board with a larger bound is only constructed, since a shorter solution could not be streamed.
const MAX_BOUND_SHORTENED: u64 = 40_000_000;
/// A first solution of up to this many moves, a fraction of a second's work, is finished even if the time is up.
const MOVES_ALWAYS_FINISHED: u64 = if cfg!(test) { 1 << 20 } else { 1 << 25 };
/// Each thread's work when there is no time limit: about half a second.
const EFFORT: Work = 500_000_000;
/// The expansions of the proof that is tried first, in case the board is nearly solved.
const QUICK_PROOF_EFFORT: u64 = 30_000;
/// A longer proof is tried if a solution is within this many moves of the prover's first estimate.
const PROVABLE_GAP: u64 = 14;
/// The expansions of that proof when there is no time limit.
const PROOF_EFFORT: u64 = 1_000_000;

/// Places the tiles one by one.
pub(super) fn construct(board: &Board, budget: &Budget) -> Search<Moves> {
    let grid = Grid::of(board);
    let lower_bound = bound::lower_bound(&grid);
    answer(constructed(grid, lower_bound, budget, |_| budget.check()), lower_bound, 0)
}

pub(super) fn answer(found: Result<Moves, Limit>, lower_bound: u64, expanded: u64) -> Search<Moves> {
    match found {
        Ok(path) if path.length() == lower_bound => Search::new(Finding::Shortest(path), expanded),
        Ok(path) => Search::new(Finding::Unproved { path, lower_bound }, expanded),
        Err(limit) => Search::stopped(limit, lower_bound, expanded),
    }
}

/// A long construction stops if `check`, which is told the moves so far, fails.
fn constructed(
    grid: Grid,
    lower_bound: u64,
    budget: &Budget,
    check: impl Fn(u64) -> Result<(), Limit>,
) -> Result<Moves, Limit> {
    let max_held = MAX_MOVES_HELD.min(budget.memory_limit() / 4) as u64;
    let (mut length, mut text) = (0, Some(String::new()));
    constructive::stream(&grid, |piece| {
        if length > 0 {
            check(length)?;
            budget.report(Progress::new("placing tiles", length).of(length.max(4 * lower_bound)));
        }
        length += piece.len() as u64;
        text = text.take().filter(|_| length.max(lower_bound) <= max_held).map(|text| text + &letters(piece));
        Ok(())
    })?;
    Ok(match text {
        Some(text) => Moves::held(length, text),
        None => Moves::streamed(length, move |out| constructive::stream(&grid, |piece| out.write_str(&letters(piece)))),
    })
}

/// A shortest solution by a search that needs no tables, which ends soon only on a nearly solved board.
/// It looks no further than `max_length` moves.
pub(super) fn prove(board: &Board, max_length: Option<u64>, budget: &Budget) -> Searched {
    let mut prover = Prover::new(&Grid::of(board));
    let found = prover.run(max_length.map_or(u64::MAX, |length| length + 1), u64::MAX, budget);
    let found = found.and_then(|path| Ok(moves(&path.ok_or(Limit::Effort)?)));
    Searched::guided(
        answer(found, prover.bound, prover.expanded),
        Heuristic::LinearConflict,
        Some(prover.start_estimate),
    )
}

/// The shortest solution that can be found within the time limit, or with a fixed effort if there is none.
/// `known_bound` is a lower bound from elsewhere. The first solution may take longer than `budget`, whose time limit
/// can be a mere default, but not than the caller's `outer` one.
pub(super) fn shorten(board: &Board, known_bound: u64, budget: &Budget, outer: &Budget) -> Search<Moves> {
    shorten_with_effort(board, known_bound, budget, outer, EFFORT)
}

/// As [`shorten`], for the steps with the fewest changes of direction. Its bound is on steps.
pub(super) fn with_few_turns(board: &Board, budget: &Budget, outer: &Budget) -> Search<Moves> {
    let grid = Grid::of(board);
    let bound = grid.manhattan();
    let Some(mut anytime) =
        (bound <= MAX_BOUND_SHORTENED).then(|| Anytime::new(&grid, Metric::Slides, budget, EFFORT)).flatten()
    else {
        return answer(first_solution(grid, bound, budget, outer), bound, 0);
    };
    anytime.start();
    anytime.run(1);
    answer(Ok(moves(anytime.best.as_ref().expect("a run makes at least one attempt"))), bound, anytime.expanded())
}

fn first_solution(grid: Grid, lower_bound: u64, budget: &Budget, outer: &Budget) -> Result<Moves, Limit> {
    constructed(grid, lower_bound, budget, |length| match outer.check() {
        Err(Limit::Time) if length <= MOVES_ALWAYS_FINISHED => Ok(()),
        checked => checked,
    })
}

fn shorten_with_effort(
    board: &Board,
    known_bound: u64,
    budget: &Budget,
    outer: &Budget,
    effort: Work,
) -> Search<Moves> {
    let grid = Grid::of(board);
    let mut prover = Prover::new(&grid);
    prover.bound = prover.bound.max(known_bound);
    if let Ok(Some(path)) = prover.run(u64::MAX, QUICK_PROOF_EFFORT, budget) {
        return answer(Ok(moves(&path)), prover.bound, prover.expanded);
    }
    let anytime = (prover.bound <= MAX_BOUND_SHORTENED).then(|| Anytime::new(&grid, Metric::Steps, budget, effort));
    let Some(mut anytime) = anytime.flatten() else {
        return answer(first_solution(grid, prover.bound, budget, outer), prover.bound, prover.expanded);
    };
    anytime.start();
    close_gap(&mut anytime, &mut prover, 0, budget);
    if anytime.length() > prover.bound {
        anytime.run(prover.bound);
        if anytime.length() == prover.bound {
            // Which solution a timed search meets is chance, so prefer the proof's, which is always the same.
            close_gap(&mut anytime, &mut prover, 1, budget);
        }
    }
    let expanded = prover.expanded + anytime.expanded();
    answer(Ok(moves(&anytime.best.expect("a run makes at least one attempt"))), prover.bound, expanded)
}

/// Spends up to half of the time left on a proof, if one seems in reach. It looks for solutions
/// that are shorter than the best one plus `slack`.
fn close_gap(anytime: &mut Anytime<'_>, prover: &mut Prover, slack: u64, budget: &Budget) {
    if anytime.length() - prover.start_estimate > PROVABLE_GAP {
        return;
    }
    let (effort, budget) = match budget.time_limit().zip(budget.time_left()) {
        Some((limit, left)) => (u64::MAX, budget.clone().with_time_limit(limit - left / 2)),
        None => (PROOF_EFFORT, budget.clone()),
    };
    if let Ok(Some(path)) = prover.run(anytime.length() + slack, effort, &budget) {
        anytime.best = Some(path);
    }
}
