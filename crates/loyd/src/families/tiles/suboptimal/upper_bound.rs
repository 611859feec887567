//! An upper bound for IDA*, from a fixed sequence of ever wider beams.
//!
//! The last pass of IDA* is the largest, and only finds a solution. If a beam has one of that length already, the pass
//! before is the whole proof. The sequence depends on the board alone, so its first shortest solution does too.

use loyd_search::{Budget, Limit, map_in_parallel};

use super::beam::Beam;
use super::frame::Frame;
use super::grid::Grid;
use super::learned::{LearnedHeuristic, Weights};
use super::path::reversed;
use super::work_meter::Work;
use super::worker::EVALUATION_WORK;
use crate::families::tiles::board::Board;
use crate::grid::Direction;

/// Each stage is a beam from either end, twice as wide as the last.
const FIRST_WIDTH: usize = 256;
const MAX_STAGES: u64 = 10;
/// A proof grows with the moves that the Manhattan distance misses. Up to this many, it is quicker than any beam.
const EASY_GAP: u64 = 14;
/// The beams may cost this share of the pass that they could save.
const SHARE: Work = 12;

pub(in crate::families::tiles) struct UpperBound {
    grid: Grid,
    stages_run: u64,
    /// The first of the shortest solutions found.
    pub best: Option<Vec<Direction>>,
    pub expanded: u64,
}

impl UpperBound {
    /// `None` for a board that the learned heuristic cannot hold.
    pub fn new(board: &Board) -> Option<Self> {
        let grid = Grid::of(board);
        LearnedHeuristic::fits(Frame::whole(&grid)).then_some(Self { grid, stages_run: 0, best: None, expanded: 0 })
    }

    /// A solution of `bound` moves, given that none is shorter, if one is found for a small part of `pass_work`.
    pub fn meet(&mut self, bound: u64, pass_work: Work, budget: &Budget) -> Result<Option<Vec<Direction>>, Limit> {
        let is_met = |best: &Vec<Direction>| best.len() as u64 == bound;
        let stages = (bound.saturating_sub(self.grid.manhattan() + EASY_GAP) * 3 / 4).min(MAX_STAGES);
        while self.stages_run < stages && !self.best.as_ref().is_some_and(is_met) {
            let width = FIRST_WIDTH << self.stages_run;
            if 2 * width as Work * bound * EVALUATION_WORK > pass_work / SHARE {
                break;
            }
            let longest = self.best.as_ref().map_or(4 * bound as usize, |best| best.len() - 1);
            let bytes = Beam::bytes_per_width(128, longest) * width;
            let threads = budget.threads().min(budget.memory_limit() / 4 / bytes);
            if threads == 0 {
                break;
            }
            let ends = [self.grid.position(), self.grid.inverse()];
            let found = map_in_parallel(threads, ends, |grid| solve(&grid, width, longest, budget));
            for (end, found) in found.into_iter().enumerate() {
                let (path, expanded) = found?;
                let path = path.map(|path| if end == 0 { path } else { reversed(&path) });
                self.best = self.best.take().into_iter().chain(path).min_by_key(Vec::len);
                self.expanded += expanded;
            }
            self.stages_run += 1;
        }
        Ok(self.best.clone().filter(is_met))
    }
}

/// A beam's solution of at most `longest` moves, and the positions that it expanded.
fn solve(grid: &Grid, width: usize, longest: usize, budget: &Budget) -> Result<(Option<Vec<Direction>>, u64), Limit> {
    let (mut heuristic, mut beam) = (LearnedHeuristic::new(Weights::learned(Frame::whole(grid))), Beam::default());
    let goal = heuristic.set_frame(grid, Frame::whole(grid));
    beam.start(&heuristic, width);
    while beam.depth() < longest && beam.advance(&heuristic, width) {
        budget.check()?;
        if let Some(index) = beam.find(goal) {
            // The beam knows the goal only by its hash.
            let mut played = grid.position();
            played.slide_all(&beam.path(beam.depth(), index));
            return Ok((played.is_solved().then_some(played.path), beam.expanded));
        }
        heuristic.follow(&mut beam);
    }
    Ok((None, beam.expanded))
}
