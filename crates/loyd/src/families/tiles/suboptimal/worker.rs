//! What one thread needs to search, and the two ways that it runs a beam.

use super::beam::{Beam, Window};
use super::frame::Frame;
use super::grid::Grid;
use super::learned::{LearnedHeuristic, Target, Weights};
use super::work_meter::{Work, WorkMeter};
use crate::grid::Direction;

/// The work of one position evaluated by the [`LearnedHeuristic`].
pub(super) const EVALUATION_WORK: Work = 110;
/// A narrower beam often fails to reach the goal.
pub(super) const MIN_WIDTH: usize = 32;
/// One layer of a wider beam would take too long between two looks at the clock.
const MAX_WIDTH: usize = 1 << 19;
/// A search has stalled after this many layers with no cheaper position.
const PATIENCE: usize = 60;
/// A beam of twice the width looks this many moves farther ahead.
const MOVES_PER_DOUBLING: f32 = 4.0;

pub(super) struct Worker {
    pub(super) beam: Beam,
    pub(super) heuristic: LearnedHeuristic,
    pub(super) meter: WorkMeter,
    /// The bytes that the beam may take.
    memory: usize,
}

impl Worker {
    pub(super) fn new(meter: WorkMeter, memory: usize) -> Self {
        Self { beam: Beam::default(), heuristic: LearnedHeuristic::new(Weights::learned()), meter, memory }
    }

    /// The work left before the meter has counted `until`, or time runs out.
    pub(super) fn left(&self, until: Work) -> Work {
        self.meter.left().min(until.saturating_sub(self.meter.done()))
    }

    /// The widest beam that fits in memory, for positions of `size` bytes.
    pub(super) fn max_width(&self, size: usize, depth: usize) -> usize {
        (self.memory / Beam::bytes_per_width(size, depth)).min(MAX_WIDTH)
    }

    /// One beam search from `grid` to its goal, inside `frame`, which must hold all misplaced tiles and fit the
    /// heuristic.
    ///
    /// It plans to spend `work` on `length` moves, less if time runs short, and gives up after `longest` moves.
    /// Returns whether it solved the grid; if not, the grid is left in the best position that it saw.
    pub(super) fn solve_whole(
        &mut self,
        grid: &mut Grid,
        frame: Frame,
        work: Work,
        length: usize,
        longest: usize,
    ) -> bool {
        if grid.is_solved() {
            return true;
        }
        let blank_home = frame.coord(grid, grid.blank_home());
        let target = Target { rows: frame.rows, columns: frame.columns, blank_home };
        let goal =
            self.heuristic.set_target(target, |coord| Some(frame.home(grid, coord)).filter(|&home| home != blank_home));
        let affordable =
            |work: Work, layers: usize| (work / EVALUATION_WORK / layers as Work).min(MAX_WIDTH as Work) as usize;
        let max_layers = length + length / 4 + 1;
        let max_width =
            affordable(work, length + 1).min(self.max_width(self.heuristic.start().0.len(), max_layers)).max(MIN_WIDTH);
        let beam = &mut self.beam;
        beam.reserve(max_width * max_layers);
        beam.start(&self.heuristic, max_width);
        let (mut best_depth, mut best) = (0, (0, 0));
        while beam.depth() < longest.min(best_depth + PATIENCE) {
            let layers_left = length.saturating_sub(beam.depth()) + 8;
            let cap = if beam.depth() < length { max_width } else { max_width * length / beam.depth() / 8 };
            if !beam.advance(&self.heuristic, affordable(self.meter.left(), layers_left).min(cap).max(MIN_WIDTH)) {
                break;
            }
            self.meter.spend(beam.nodes().len() as Work * EVALUATION_WORK);
            if let Some(index) = beam.find(goal) {
                (best_depth, best.0) = (beam.depth(), index);
                break;
            }
            let cheapest = beam.cheapest();
            if cheapest.1 < best.1 {
                (best_depth, best) = (beam.depth(), cheapest);
            }
        }
        beam.path(best_depth, best.0).into_iter().for_each(|step| grid.slide(frame.step(step)));
        grid.is_solved()
    }
}

/// How many moves ahead it is worth looking with a beam of `width`.
pub(super) fn horizon(width: usize) -> usize {
    (MOVES_PER_DOUBLING * (width as f32).log2()) as usize
}

/// Receding horizon: the first half of the best plan of up to `depth` moves, since the rest was chosen with too little
/// in view. It is empty if no plan lowers the cost.
pub(super) fn look_ahead(beam: &mut Beam, window: &impl Window, width: usize, depth: usize) -> Vec<Direction> {
    beam.start(window, width);
    let (mut least, mut best) = (0, (0, 0));
    while beam.depth() < depth && beam.advance(window, width) {
        let (index, cost) = beam.cheapest();
        if cost < least {
            (least, best) = (cost, (beam.depth(), index));
        }
    }
    let mut plan = beam.path(best.0, best.1);
    plan.truncate((depth / 2).max(6));
    plan
}
