//! The fewest slides on boards of up to 16 cells, by IDA* with a pattern database for each axis.
//!
//! A slide moves several tiles, so the distances of groups of tiles do not add up. The abstraction keeps every tile
//! instead, and merges them into four classes.

mod build;
mod idastar;
mod pattern;

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use loyd_search::{Budget, Finding, Limit, Progress, Search};

use self::idastar::{Idastar, Lookup};
use self::pattern::{Ranking, Shape};
use super::cache::{Buffer, Location, Words};
use super::canonical::Canonical;
use super::grid::Cell;
use super::pdb_tiers::acquire;
use crate::families::tiles::board::Board;
use crate::grid::{Direction, Size};
use crate::solve::SolveOptions;

const MAX_CELLS: usize = 16;
/// The tables that stay in memory: those of every goal of one size.
const MAX_TABLES_HELD: usize = 8;

struct Table {
    shape: Shape,
    ranking: Ranking,
    distances: Words,
}

#[derive(Default)]
pub(super) struct SlideTables {
    /// The one used last is at the end.
    held: Vec<Arc<Table>>,
    has_warned: bool,
}

impl SlideTables {
    /// From memory, else from the cache, else by building it. Other tables give way if memory is short.
    fn get(&mut self, shape: Shape, location: Option<&Location>, budget: &Budget) -> Result<Arc<Table>, Limit> {
        if let Some(place) = self.held.iter().position(|table| table.shape == shape) {
            self.held[place..].rotate_left(1);
            return Ok(Arc::clone(&self.held[self.held.len() - 1]));
        }
        let ranking = Ranking::new(shape);
        let needed = |held: &[Arc<Table>]| {
            held.iter().map(|table| table.ranking.entries()).sum::<usize>()
                + ranking.entries()
                + build::bytes_to_fill(&ranking)
        };
        while self.held.len() >= MAX_TABLES_HELD
            || self.held.len() > 1 && budget.check_memory(needed(&self.held)).is_err()
        {
            self.held.remove(0);
        }
        budget.check_memory(needed(&self.held))?;
        let (name, words) =
            (format!("{}x{}-slides-{}", shape.rows, shape.columns, shape.home), ranking.entries().div_ceil(8));
        let distances = match location.map_or(Ok(None), |location| location.load(&name, words, budget))? {
            Some(saved) => saved,
            None => {
                let (mut buffer, task) =
                    (Buffer::zeroed(words)?, format!("building a {}x{} table for slides", shape.rows, shape.columns));
                let report =
                    |done: usize| budget.report(Progress::new(&task, done as u64).of(ranking.entries() as u64));
                build::fill(bytemuck::cast_slice_mut(&mut buffer), shape, &ranking, budget, &report)?;
                location.map_or(Ok(false), |location| {
                    location.save_or_warn(&name, &buffer, &mut self.has_warned, budget)
                })?;
                Words::Built(buffer)
            }
        };
        Ok(Arc::clone(self.held.push_mut(Arc::new(Table { shape, ranking, distances }))))
    }
}

/// Whether [`fewest_slides`] takes boards of this size.
pub(in crate::families::tiles) fn supports_slides(size: Size) -> bool {
    size.area() <= MAX_CELLS && size.rows.min(size.columns) >= 2
}

/// The blank's steps along a solution of the fewest slides, or the bound proved. The board must be solvable.
pub(in crate::families::tiles) fn fewest_slides(
    board: &Board,
    options: &SolveOptions,
    budget: &Budget,
) -> Search<Vec<Direction>> {
    if board.tiles() == board.goal() {
        return Search::new(Finding::Shortest(Vec::new()), 0);
    }
    let canonical = Canonical::new(board);
    let goal = canonical.position.goal;
    let shape = Shape { rows: goal.grid.rows.into(), columns: goal.grid.columns.into(), home: goal.blank.into() };
    let get = || {
        let mut store = acquire(&options.tables.pdb_cache.slides, true, budget)?.expect("waiting ends with the store");
        let location = options.tables.location.as_ref();
        Ok([store.get(shape, location, budget)?, store.get(shape.transposed(), location, budget)?])
    };
    let tables = match get() {
        Ok(tables) => tables,
        Err(limit) => return Search::stopped(limit, 1, 0),
    };
    let lookups = tables.each_ref().map(|table| Lookup {
        shape: table.shape,
        ranking: &table.ranking,
        distances: bytemuck::cast_slice(&table.distances),
    });
    let homes: Vec<_> = canonical.position.tiles[..shape.area()].iter().map(|&home| home.into()).collect();
    let search = Idastar::new(lookups, &homes, budget);
    let mut length = search.estimate().max(1);
    let finding = loop {
        budget.report(Progress::new("searching", search.expanded.load(Relaxed)).at_depth(length));
        let is_wanted = options.max_length.is_none_or(|most| length <= most);
        match if is_wanted { search.pass(length as usize) } else { Err(Limit::Effort) } {
            Ok(Some(ends)) => {
                break Finding::Shortest(
                    canonical.directions(&shape.steps(&ends).map(|cell| cell as Cell).collect::<Vec<_>>()),
                );
            }
            Ok(None) => length += 1,
            Err(limit) => break Finding::Stopped { limit, lower_bound: length },
        }
    };
    Search::new(finding, search.expanded.into_inner())
}
