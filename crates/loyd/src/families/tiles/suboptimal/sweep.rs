//! The second stage on a large board: sorting tiles that are some cells from home, where single paths gain too little.
//!
//! The blank is drawn along lanes, across the board and down it in turn. A beam picks the moves that most lower the
//! tiles' distances from home, and the learned costs of the ways in which they block each other.
//!
//! ```text
//!   > > > > > > > > v
//!   v < < < < < < < <
//!   > > > > > > > > >
//! ```

use super::finish;
use super::frame::Frame;
use super::grid::{Coord, Grid, distance};
use super::learned::{SPAN, WindowShape};
use super::work_meter::Work;
use super::worker::{Worker, affordable_width};

// These were found by an evolution strategy on random boards.
/// The mean distances from home at which sweeping begins and ends, and at which a board is finished with no sweep.
const FAR: f32 = 5.5;
const NEAR: f32 = 2.4;
const NEAR_UNSWEPT: f32 = 3.5;
const LANE_GAP: isize = 3;
const WINDOW_ROWS: isize = 8;
const WINDOW_COLUMNS: isize = 9;
/// The share of the window that lies behind the blank.
const BEHIND: f32 = 0.3;
/// The reward for each column that the blank advances, in typical gains of a move.
const PULL: f32 = 0.75;
/// How much stronger the pull is near the edges. Far more tiles must cross the middle, so the blank lingers there.
const EDGE_PULL: f32 = 1.3;
/// The cost of straying from the lane, as a share of the pull.
const LANE_PULL: f32 = 0.04;
/// The pull grows by this factor for as long as the blank makes no headway.
const PULL_GROWTH: f32 = 1.3;
/// A tile's cost on each axis is mostly its distance to this power, and for the rest its plain distance.
const POWER: f32 = 2.0;
const PLAIN_SHARE: f32 = 0.18;
const DIAGONAL_COST: f32 = 0.1;
/// How much more a tile counts if its home is far from the blank's, and so is filled early.
const REMOTE_WEIGHT: f32 = 0.1;
/// The typical gain of a move, in the units of the learned costs.
const UNIT_COST: f32 = 2.4;
/// The phase whose learned costs are used.
const PHASE: usize = 3;
/// A beam of twice the width looks this many moves farther ahead.
const MOVES_PER_DOUBLING: f32 = 4.5;
/// Finishing a tile deserves the work of this many moves of a sweep.
const FINISH_MOVES: f32 = 7.0;

/// A board thinner than this is only swept along its length.
const THIN: isize = 6;
/// Sweeping takes about this many moves for each unit of Manhattan distance.
const MOVES_PER_STEP: f32 = 1.7;

/// The width that `work` allows from a `mean` distance on, if it is of any use.
fn width(frame: Frame, mean: f32, work: Work) -> Option<usize> {
    let moves = (MOVES_PER_STEP * (mean - NEAR + 0.3) + FINISH_MOVES) * frame.area() as f32;
    affordable_width(work / moves as Work)
}

/// The mean distance from home at which this stage should take over, if `work` is left.
pub(super) fn start_distance(frame: Frame, work: Work) -> f32 {
    if width(frame, FAR, work / 2).is_some() { FAR } else { NEAR_UNSWEPT }
}

/// Sweeps `frame` until its tiles are near home, or the worker has too little left of its work up to `until`.
pub(super) fn sweep(worker: &mut Worker, grid: &mut Grid, frame: Frame, until: Work) {
    let long = if frame.columns >= frame.rows { frame } else { frame.transposed() };
    let (mut least, mut fruitless) = (u64::MAX, 0);
    for number in 0.. {
        let manhattan = grid.manhattan();
        // On a few boards no short plan helps, such as one whose tiles must all go round together.
        (least, fruitless) = if manhattan < least { (manhattan, 0) } else { (least, fruitless + 1) };
        let (mean, reserve) = (manhattan as f32 / frame.area() as f32, finish::min_work(manhattan));
        if mean < NEAR || fruitless > 8 {
            return;
        }
        let Some(width) = width(frame, mean, worker.left(until).saturating_sub(reserve)) else { return };
        let turned = if number % 2 == 1 && long.rows >= THIN { long.transposed() } else { long };
        let frame = turned.with_top_far_from(grid, grid.blank()).flipped();
        let typical = (if long.rows < THIN { mean } else { mean / 2.0 }).min(FAR);
        let cost = |lines: f32| PLAIN_SHARE * lines + typical / POWER * (lines / typical).powf(POWER);
        let pass = Pass { frame, along: std::array::from_fn(|lines| cost(lines as f32)), width, reserve };
        let gap = LANE_GAP.min(frame.rows);
        for lane in (number / 2 % gap..frame.rows).step_by(gap as usize) {
            pass.sweep_lane(worker, grid, lane);
        }
    }
}

/// One sweep of a frame from top to bottom.
struct Pass {
    frame: Frame,
    /// The cost of each distance on one axis.
    along: [f32; SPAN as usize],
    width: usize,
    /// The pass ends early to leave this much work.
    reserve: Work,
}

impl Pass {
    fn sweep_lane(&self, worker: &mut Worker, grid: &mut Grid, lane: isize) {
        let frame = self.frame.with_left_near_blank(grid);
        let (mut farthest, mut boost) = (frame.blank(grid).1, 1.0);
        while farthest < frame.columns - 2 && worker.meter.left() > self.reserve {
            self.advance(worker, grid, frame, lane, boost);
            let column = frame.blank(grid).1;
            boost = if column > farthest { 1.0 } else { (boost * PULL_GROWTH).min(1e3) };
            farthest = farthest.max(column);
        }
    }

    /// Searches a window around the lane and mostly ahead of the blank, and makes the first moves of the best plan.
    fn advance(&self, worker: &mut Worker, grid: &mut Grid, frame: Frame, lane: isize, boost: f32) {
        let (blank, height) = (frame.blank(grid), frame.rows.min(WINDOW_ROWS));
        let top = (lane - height / 2).clamp(blank.0 + 1 - height, blank.0).clamp(0, frame.rows - height);
        let left = (blank.1 - (BEHIND * WINDOW_COLUMNS as f32) as isize).min(frame.columns - WINDOW_COLUMNS).max(0);
        let window = frame.part((top, left), height, WINDOW_COLUMNS);

        let pull = boost * PULL * pull_factor(frame, blank);
        let blank_cost = |(row, column): Coord| pull * (LANE_PULL * (top + row - lane).pow(2) as f32 - column as f32);
        let (blank, blank_home) = (window.blank(grid), window.coord(grid, grid.blank_home()));
        let holds = |coord| Some((coord != blank).then(|| window.home(grid, coord)));
        worker.heuristic.set(WindowShape::within(frame, (top, left), window), PHASE, holds, |home| {
            let remoteness = |home| (4 * distance(home, blank_home)) as f32 / (frame.rows + frame.columns) as f32 - 2.0;
            let weight = UNIT_COST * (1.0 + REMOTE_WEIGHT * home.map_or(0.0, remoteness));
            move |coord: Coord| {
                let Some(home) = home else { return weight * blank_cost(coord) };
                let (down, across) = (home.0.abs_diff(coord.0), home.1.abs_diff(coord.1));
                weight * (self.along[down] + self.along[across] + DIAGONAL_COST * (down * across) as f32)
            }
        });
        worker.look_ahead(grid, window, self.width, MOVES_PER_DOUBLING);
    }
}

/// A factor on the pull that is 1 on average, and least in the middle.
fn pull_factor(frame: Frame, (row, column): Coord) -> f32 {
    let outward = |at: isize, lines: isize| {
        if lines < THIN { 0.0 } else { ((2 * at + 1) as f32 / lines as f32 - 1.0).powi(2) - 1.0 / 3.0 }
    };
    (1.0 + EDGE_PULL * (outward(row, frame.rows) + outward(column, frame.columns))).max(0.1)
}
