//! What one thread needs to search, and the two ways that it runs a beam.

use super::beam::{Beam, Window as _};
use super::frame::Frame;
use super::grid::Grid;
use super::learned::{LearnedHeuristic, Weights};
use super::work_meter::{Work, WorkMeter};
use crate::families::tiles::model::Metric;

/// The work of one position evaluated by the [`LearnedHeuristic`].
pub(super) const EVALUATION_WORK: Work = 110;
/// The work of setting up a window, for each pair of its cells.
const SET_UP_WORK: Work = 9;
/// A narrower beam often fails to reach the goal.
const MIN_WIDTH: usize = 32;
/// A narrower beam than this does more harm than carrying.
const MIN_USEFUL_WIDTH: usize = 16;
/// One layer of a wider beam would take too long between two looks at the clock.
const MAX_WIDTH: usize = 1 << 19;
/// A search has stalled after this many layers with no cheaper position.
const PATIENCE: usize = 60;
/// The share of a plan that is carried out.
const PLAN_SHARE: f32 = 0.5;
/// In the units of the heuristic, on a whole board and in a window. These gave the fewest slides on random boards.
const TURN_COSTS: [i32; 2] = [76, 60];

pub(super) struct Worker {
    pub(super) beam: Beam,
    pub(super) heuristic: LearnedHeuristic,
    pub(super) meter: WorkMeter,
    pub(super) metric: Metric,
    /// The bytes that the beam may take.
    memory: usize,
}

impl Worker {
    pub(super) fn new(frame: Frame, meter: WorkMeter, metric: Metric, memory: usize) -> Self {
        let heuristic = LearnedHeuristic::new(Weights::learned(frame));
        Self { beam: Beam::default(), heuristic, meter, metric, memory }
    }

    /// What a change of direction costs a beam, if slides are counted.
    fn turn_cost(&self, cost: i32) -> i32 {
        if self.metric == Metric::Slides { cost } else { 0 }
    }

    /// The work left before the meter has counted `until`, or time runs out.
    pub(super) fn left(&self, until: Work) -> Work {
        self.meter.left().min(until.saturating_sub(self.meter.done()))
    }

    /// The widest beam that fits in memory, for positions of `size` bytes.
    fn max_width(&self, size: usize, depth: usize) -> usize {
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
        let goal = self.heuristic.set_frame(grid, frame);
        let affordable =
            |work: Work, layers: usize| (work / EVALUATION_WORK / layers as Work).min(MAX_WIDTH as Work) as usize;
        let max_layers = length + length / 4 + 1;
        let max_width =
            affordable(work, length + 1).min(self.max_width(self.heuristic.start().0.len(), max_layers)).max(MIN_WIDTH);
        self.beam.turn_cost = self.turn_cost(TURN_COSTS[0]);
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
            self.heuristic.follow(beam);
            let cheapest = beam.cheapest();
            if cheapest.1 < best.1 {
                (best_depth, best) = (beam.depth(), cheapest);
            }
        }
        beam.path(best_depth, best.0).into_iter().for_each(|step| grid.slide(frame.step(step)));
        grid.is_solved()
    }

    /// Receding horizon in the `window` that the heuristic is set to. It makes the first moves of the best plan, since
    /// the rest were chosen with too little in view, and none if no plan lowers the cost.
    pub(super) fn look_ahead(&mut self, grid: &mut Grid, window: Frame, width: usize, moves_per_doubling: f32) {
        let width = width.min(self.max_width(self.heuristic.start().0.len(), 200)).max(MIN_USEFUL_WIDTH);
        let depth = moves_per_doubling * (width as f32).log2();
        self.beam.turn_cost = self.turn_cost(TURN_COSTS[1]);
        let beam = &mut self.beam;
        beam.start(&self.heuristic, width);
        self.meter.spend(SET_UP_WORK * window.area().pow(2) as Work);
        let (mut least, mut best) = (0, (0, 0));
        while beam.depth() < depth as usize && self.meter.left() > 0 && beam.advance(&self.heuristic, width) {
            self.meter.spend(beam.nodes().len() as Work * EVALUATION_WORK);
            let (index, cost) = beam.cheapest();
            if cost < least {
                (least, best) = (cost, (beam.depth(), index));
            }
        }
        let plan = beam.path(best.0, best.1).into_iter().take(((PLAN_SHARE * depth) as usize).max(6));
        plan.for_each(|step| grid.slide(window.step(step)));
    }
}

/// The width of a [`Worker::look_ahead`] that takes this much work for each move that it makes, if it is of any use.
pub(super) fn affordable_width(work_per_move: Work) -> Option<usize> {
    let positions = work_per_move.saturating_sub(400 * SET_UP_WORK) / EVALUATION_WORK;
    Some((PLAN_SHARE * positions as f32) as usize).filter(|&width| width >= MIN_USEFUL_WIDTH)
}
