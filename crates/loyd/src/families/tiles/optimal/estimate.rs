//! Pattern databases as a heuristic for any search. Each look-up walks a one-bit table downhill, so it is far slower
//! than the kernel's.

use std::sync::Arc;

use loyd_search::{Budget, Limit};

use super::canonical::Canonical;
use super::fixed_schedule::{base_tier, tables_of};
use super::heuristic::AdditivePdbs;
use super::selector;
use crate::families::tiles::board::Board;
use crate::solve::SolveOptions;

pub(crate) struct PdbEstimate {
    canonical: Canonical,
    homes: Vec<u32>,
    pdbs: Arc<AdditivePdbs>,
}

impl PdbEstimate {
    /// For boards with the goal of `board`, whose size is [supported](super::supports). Also gives the budget left.
    pub fn new(board: &Board, options: &SolveOptions, budget: &Budget) -> Result<(Self, Budget), Limit> {
        let canonical = Canonical::new(board);
        let selector = selector(&options.tables, canonical.position.goal, budget);
        let pdbs = tables_of(&selector, base_tier(&selector))?.heuristic;
        let left = budget.reserve(selector.wait_for_store()?.bytes_held())?;
        Ok((Self { canonical, homes: board.homes(), pdbs }, left))
    }

    /// The estimate for `tiles`, which are in reading order.
    pub fn of(&self, tiles: &[u8]) -> u32 {
        let position = self.canonical.position_of(tiles.iter().map(|&tile| self.homes[usize::from(tile)] as usize));
        self.pdbs.measure(&position).estimate().into()
    }
}
