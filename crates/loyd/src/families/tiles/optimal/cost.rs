//! Rough costs, for deciding what is worth building.
//!
//! They are counted, not timed, so no clock is needed. The unit is about a nanosecond of one core;
//! only the ratios matter, except in judging whether a build fits a time limit.

use super::grid::Grid;
use super::orders::order_count;

pub(super) type Cost = u64;

pub(super) const MANHATTAN_NODE: Cost = 20;
pub(super) const TABLE_NODE: Cost = 80;

/// How many times larger each pass of IDA* is than the last.
pub(super) const PASS_GROWTH: u64 = 6;

fn sets(grid: Grid, tiles: usize) -> u64 {
    (0..tiles as u64).fold(1, |sets, chosen| sets * (grid.cell_count() as u64 - chosen) / (chosen + 1))
}

fn placements(grid: Grid, tiles: usize) -> u64 {
    sets(grid, tiles) * order_count(tiles) as u64
}

pub(super) fn building_table(grid: Grid, tiles: usize) -> Cost {
    50_000 + 1000 * sets(grid, tiles) + 15 * placements(grid, tiles)
}

pub(super) fn loading_table(grid: Grid, tiles: usize) -> Cost {
    50_000 + 30 * sets(grid, tiles) + placements(grid, tiles) / 16
}

/// The walks of the blank that making a pruning machine of this depth looks at.
pub(super) fn fsm_walks(grid: Grid, depth: u32) -> u64 {
    let (rows, columns) = (f64::from(grid.rows), f64::from(grid.columns));
    let branching = 1.07 * (3.0 - 2.0 / rows - 2.0 / columns);
    (4.0 * rows * columns * branching.powi(depth as i32)) as u64
}

pub(super) fn building_fsm(grid: Grid, depth: u32) -> Cost {
    50 * fsm_walks(grid, depth)
}
