//! Short answers on boards of any size.

mod band;
mod bound;
mod constructive;
mod frame;
mod grid;
mod path;
#[cfg(test)]
mod tests;

use loyd_search::{Budget, Finding, Limit, Progress, Search};

use self::grid::Grid;
use super::board::Board;
use super::notation::{letters, moves};
use crate::moves::Moves;

/// A longer solution is not kept, but worked out again when it is printed.
const MOST_MOVES_HELD: usize = 32 << 20;

/// Places the tiles one by one.
pub(super) fn construct(board: &Board, budget: &Budget) -> Search<Moves> {
    let grid = Grid::of(board);
    let lower_bound = bound::lower_bound(&grid);
    match constructed(grid, lower_bound, budget) {
        Ok(path) => Search::new(Finding::Unproved { path, lower_bound }, 0),
        Err(limit) => Search::stopped(limit, lower_bound, 0),
    }
}

fn constructed(grid: Grid, lower_bound: u64, budget: &Budget) -> Result<Moves, Limit> {
    let most_held = MOST_MOVES_HELD.min(budget.memory_limit() / 4) as u64;
    let (mut length, mut text) = (0, Some(String::new()));
    constructive::stream(&grid, |piece| {
        if length > 0 {
            budget.check()?;
            budget.report(Progress::new("placing tiles", length).of(length.max(4 * lower_bound)));
        }
        length += piece.len() as u64;
        text = text.take().filter(|_| length.max(lower_bound) <= most_held).map(|text| text + &letters(piece));
        Ok(())
    })?;
    Ok(match text {
        Some(text) => Moves::held(length, text),
        None => Moves::streamed(length, move |out| constructive::stream(&grid, |piece| out.write_str(&letters(piece)))),
    })
}

/// A shortest solution by a search that needs no tables, which ends soon only on a nearly solved board.
pub(super) fn prove(board: &Board, budget: &Budget) -> Search<Moves> {
    let mut prover = bound::Prover::new(&Grid::of(board));
    match prover.run(u64::MAX, u64::MAX, budget) {
        Ok(path) => Search::new(Finding::Shortest(moves(&path.expect("no solution was in hand"))), prover.expanded),
        Err(limit) => Search::stopped(limit, prover.bound, prover.expanded),
    }
}
