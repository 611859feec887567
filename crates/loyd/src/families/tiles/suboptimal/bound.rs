//! A lower bound on a solution's length, and a proof search for boards that are nearly solved.

use loyd_search::{Budget, Limit, Progress};

use super::frame::Frame;
use super::grid::{Coord, Grid, distance, stepped};
use crate::families::tiles::estimates::out_of_order;
use crate::grid::Direction;

/// Expansions between two looks at the budget.
const POLL_INTERVAL: u64 = 512;

/// The Manhattan distance plus linear conflicts: two moves for each tile that must leave its home line to let others
/// pass.
pub(super) fn lower_bound(grid: &Grid) -> u64 {
    let disorder = Frame::around_disorder(grid, 0);
    let mut chain = Vec::new();
    let mut in_rows = |frame: Frame| (0..frame.rows).map(|row| must_leave(grid, frame, row, &mut chain)).sum::<u64>();
    grid.manhattan() + 2 * (in_rows(disorder) + in_rows(disorder.transposed()))
}

/// Of the tiles in `row` that belong there, how many lie outside a longest increasing subsequence.
fn must_leave(grid: &Grid, frame: Frame, row: isize, chain: &mut Vec<isize>) -> u64 {
    let cells = (0..frame.columns).map(|column| frame.cell(grid, (row, column)));
    let homes = cells.filter(|&cell| cell != grid.blank()).map(|cell| frame.coord(grid, grid.tile_in(cell)));
    out_of_order(homes.filter(|home| home.0 == row).map(|home| home.1), chain)
}

/// IDA* on [`lower_bound`]. It needs no tables, so it takes a board of any size.
pub(super) struct Prover {
    grid: Grid,
    /// Outside this rectangle (first and last cell) every tile has been at home all along.
    touched: (Coord, Coord),
    chain: Vec<isize>,
    pub(super) start_estimate: u64,
    /// No solution is shorter than this.
    pub(super) bound: u64,
    pub(super) expanded: u64,
}

/// A position on the search's current line.
struct Visit {
    estimate: u64,
    untried: std::array::IntoIter<Direction, 4>,
}

impl Visit {
    fn new(estimate: u64) -> Self {
        Self { estimate, untried: Direction::ALL.into_iter() }
    }
}

impl Prover {
    pub(super) fn new(grid: &Grid) -> Self {
        let disorder = Frame::around_disorder(grid, 0);
        let corner = |coord| grid.coord(disorder.cell(grid, coord));
        let touched = (corner((0, 0)), corner((disorder.rows - 1, disorder.columns - 1)));
        let bound = lower_bound(grid);
        Self { grid: grid.position(), touched, chain: Vec::new(), start_estimate: bound, bound, expanded: 0 }
    }

    /// Raises the bound until it finds a shortest solution, or reaches `known` (`None`): the length of
    /// a solution in hand. It gives up after `effort` more expansions, and can be called again.
    pub(super) fn run(&mut self, known: u64, effort: u64, budget: &Budget) -> Result<Option<Vec<Direction>>, Limit> {
        let last_expansion = self.expanded.saturating_add(effort);
        while self.bound < known {
            let found = self.search(last_expansion, budget);
            let path = self.grid.path.clone();
            path.iter().rev().for_each(|step| self.grid.slide(step.opposite()));
            if found? {
                return Ok(Some(path));
            }
            // Each move changes the blank's colour on a chessboard, so all lengths have one parity.
            self.bound += 2;
        }
        Ok(None)
    }

    /// Looks for a solution of `bound` moves, and leaves it in the grid's path.
    fn search(&mut self, last_expansion: u64, budget: &Budget) -> Result<bool, Limit> {
        let mut line = vec![Visit::new(self.start_estimate)];
        while let Some(visit) = line.last_mut() {
            if visit.estimate == 0 {
                return Ok(true);
            }
            let Some(step) = visit.untried.next() else {
                line.pop();
                if let Some(&last) = self.grid.path.last() {
                    self.grid.slide(last.opposite());
                }
                continue;
            };
            let Some(estimate) = self.try_step(step, visit.estimate) else { continue };
            line.push(Visit::new(estimate));
            self.expanded += 1;
            if self.expanded >= last_expansion {
                return Err(Limit::Effort);
            }
            if self.expanded.is_multiple_of(POLL_INTERVAL) {
                budget.report(Progress::new("proving", self.expanded).at_depth(self.bound));
                budget.check()?;
            }
        }
        Ok(false)
    }

    /// Makes the move and returns the new estimate, unless it is barred, goes back or passes the bound.
    fn try_step(&mut self, step: Direction, estimate: u64) -> Option<u64> {
        let to = self.grid.coord(self.grid.blank());
        let from = stepped(to, step);
        if !Frame::whole(&self.grid).contains(from) || self.grid.path.last() == Some(&step.opposite()) {
            return None;
        }
        let (low, high) = self.touched;
        self.touched = ((low.0.min(from.0), low.1.min(from.1)), (high.0.max(from.0), high.1.max(from.1)));
        let home = self.grid.coord(self.grid.tile_in(self.grid.cell(from)));
        let before = distance(from, home) as u64 + 2 * self.leaving_home_line(step, [from, to], home);
        self.grid.slide(step);
        let after = distance(to, home) as u64 + 2 * self.leaving_home_line(step, [from, to], home);
        let estimate = estimate + after - before;
        if self.grid.path.len() as u64 + estimate > self.bound {
            self.grid.slide(step.opposite());
            return None;
        }
        Some(estimate)
    }

    /// [`must_leave`] for the one line that a tile's move can change: its home line, if it enters or leaves it.
    fn leaving_home_line(&mut self, step: Direction, coords: [Coord; 2], home: Coord) -> u64 {
        let line_of = |coord: Coord| if step.is_vertical() { coord.0 } else { coord.1 };
        if !coords.map(line_of).contains(&line_of(home)) {
            return 0;
        }
        let (low, high) = self.touched;
        let touched = Frame::whole(&self.grid).part(low, high.0 + 1 - low.0, high.1 + 1 - low.1);
        let frame = if step.is_vertical() { touched } else { touched.transposed() };
        must_leave(&self.grid, frame, line_of(home) - line_of(low), &mut self.chain)
    }
}
