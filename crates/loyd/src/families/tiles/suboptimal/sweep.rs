//! The first stage on a large board: bringing all tiles near their homes at once.
//!
//! Carrying one tile takes 3 to 5 moves a cell, because the other moves do nothing useful. Here four
//! moves in five help some tile. The blank is drawn along lanes, across the board and down it in turn,
//! and a small beam picks the moves that most lower the sum of the tiles' squared distances from home.
//!
//! ```text
//!   > > > > > > > > v      the first slab, on one thread
//!   v < < < < < < < <
//!   v - - - - - - - -      the blank crosses at a known cell, so the slabs are independent
//!   > > > > > > > > v      the second slab, on another
//!   < < < < < < < < <
//! ```

use std::ops::Range;

use loyd_search::map_in_parallel;

use super::distance_window::{self, DistanceCosts, DistanceWindow};
use super::finish;
use super::frame::Frame;
use super::grid::{Coord, Grid, steps_towards};
use super::work_meter::Work;
use super::worker::{Worker, horizon, look_ahead};
use crate::grid::Direction;

// These were found by a search over random boards.
/// Sweeping ends when the mean distance from home is below this.
const NEAR_ENOUGH: f32 = 3.0;
const LANE_GAP: isize = 3;
/// The reward for each column that the blank advances, in typical gains of a move.
const PULL: f32 = 0.75;
/// How much stronger the pull is near the edges. Far more tiles must cross the middle, so the blank lingers there.
const EDGE_PULL: f32 = 1.3;
/// The cost of straying from the lane, as a share of the pull.
const LANE_PULL: f32 = 0.04;
/// The pull grows by this factor for as long as the blank makes no headway.
const PULL_GROWTH: f32 = 1.3;
/// A tile's cost on each axis is mostly its distance to this power, and for the rest its plain distance.
const POWER: f32 = 2.4;
const PLAIN_SHARE: f32 = 0.18;

/// A slab has at least this many rows.
const MIN_SLAB_ROWS: isize = 16;
/// A board thinner than this is only swept along its length.
const THIN: isize = 6;
const MIN_WIDTH: usize = 16;
/// The work of one position, and of setting up a window.
const POSITION: Work = 25;
const SET_UP: Work = 5000;
/// Sweeping takes about this many moves for each unit of Manhattan distance.
const MOVES_PER_STEP: f64 = 1.6;

/// How many threads can share a sweep of `frame`.
pub(super) fn max_slabs(frame: Frame) -> usize {
    (frame.rows.min(frame.columns) / MIN_SLAB_ROWS).max(1) as usize
}

/// Sweeps `frame` until its tiles are near home, or the first worker has only enough left of its
/// work up to `until` to finish the board. Different `variant`s give different moves.
pub(super) fn sweep(workers: &mut [Worker], grid: &mut Grid, frame: Frame, until: Work, variant: usize) {
    let (long, slabs) =
        (if frame.columns >= frame.rows { frame } else { frame.transposed() }, max_slabs(frame).min(workers.len()));
    let (mut least, mut fruitless) = (u64::MAX, 0);
    for number in variant.. {
        let manhattan = grid.manhattan();
        // On a few boards no short plan helps, such as one whose tiles must all go round together.
        (least, fruitless) = if manhattan < least { (manhattan, 0) } else { (least, fruitless + 1) };
        let mean = manhattan as f32 / frame.area() as f32;
        let reserve = finish::min_work(manhattan);
        let work = workers[0].left(until).saturating_sub(reserve);
        if mean < NEAR_ENOUGH || fruitless > 8 || work == 0 {
            return;
        }
        let moves =
            MOVES_PER_STEP * (manhattan as f64 - f64::from(NEAR_ENOUGH - 1.0) * frame.area() as f64) / slabs as f64;
        let work_per_move = work as f64 / (moves + finish::share(frame));
        let width = (work_per_move as Work).saturating_sub(SET_UP / 12) / (2 * POSITION);
        let turned = if number % 2 == 1 && long.rows >= THIN { long.transposed() } else { long };
        let frame = turned.with_top_far_from(grid, grid.blank()).flipped();
        let width = (width as usize).min(workers[0].max_width(distance_window::CELLS, 100)).max(MIN_WIDTH);
        let pass =
            Pass { frame, distance_costs: distance_costs(frame, mean), number: number as isize / 2, width, reserve };
        pass.run(&mut workers[..slabs], grid);
    }
}

/// Costs under which a move of a tile at the `mean` distance gains about 1.
fn distance_costs(frame: Frame, mean: f32) -> DistanceCosts {
    let typical = if frame.rows.min(frame.columns) < THIN { mean } else { mean / 2.0 };
    let cost = |lines: f32| PLAIN_SHARE * lines + (1.0 - PLAIN_SHARE) * typical / POWER * (lines / typical).powf(POWER);
    let costs: Vec<_> = (0..=frame.rows.max(frame.columns)).map(|lines| cost(lines as f32).min(MAX_COST)).collect();
    DistanceCosts::new(frame, |down, across| costs[down] + costs[across])
}

/// Keeps sums of costs far from overflow, even if one tile is very much farther out than the rest.
const MAX_COST: f32 = 1e6;

/// One sweep of a frame from top to bottom.
struct Pass {
    frame: Frame,
    distance_costs: DistanceCosts,
    /// Shifts the lanes and the slabs, so that no line is always a boundary.
    number: isize,
    width: usize,
    /// The pass ends early to leave this much work.
    reserve: Work,
}

impl Pass {
    fn run(&self, workers: &mut [Worker], grid: &mut Grid) {
        let (slabs, rows) = (workers.len() as isize, self.frame.rows);
        if let [worker] = workers {
            return self.sweep_rows(worker, grid, 0..rows);
        }
        let top_of = |slab: isize| {
            if slab % slabs == 0 { slab / slabs * rows } else { slab * rows / slabs + self.number % 5 * 2 - 4 }
        };
        let first_top = top_of(1);
        while self.frame.blank(grid).0 >= first_top {
            grid.slide(self.frame.step(Direction::Up));
        }
        // Each lane ends on the other side, so the blank leaves a slab where its last lane ends.
        let frame = self.frame.with_left_near_blank(grid);
        let crossing = |slab| self.lanes(0..top_of(slab)).count() as isize % 2 * (frame.columns - 1);
        let paths = map_in_parallel(slabs as usize, workers.iter_mut().zip(0..), |(worker, slab)| {
            let mut own = grid.position();
            if slab > 0 {
                own.swap_blank_with(frame.cell(&own, (top_of(slab), crossing(slab))));
            }
            worker.meter.resume();
            self.sweep_rows(worker, &mut own, top_of(slab)..top_of(slab + 1));
            if slab + 1 < slabs {
                walk(&mut own, frame, (top_of(slab + 1) - 1, crossing(slab + 1)));
                own.slide(frame.step(Direction::Down));
            }
            own.path
        });
        paths.iter().for_each(|path| grid.slide_all(path));
        workers[0].meter.resume();
    }

    fn lanes(&self, rows: Range<isize>) -> impl Iterator<Item = isize> {
        let gap = LANE_GAP.min(self.frame.rows);
        rows.filter(move |row| row % gap == self.number % gap)
    }

    fn sweep_rows(&self, worker: &mut Worker, grid: &mut Grid, rows: Range<isize>) {
        let mut distance_window = DistanceWindow::new();
        for lane in self.lanes(rows.clone()) {
            let frame = self.frame.with_left_near_blank(grid);
            let (mut farthest, mut pull_boost) = (frame.blank(grid).1, 1.0);
            while farthest < frame.columns - 2 && worker.meter.left() > self.reserve {
                let blank = frame.blank(grid);
                let (corner, window) = self.window(frame, &rows, lane, blank);
                let pull = pull_boost * PULL * pull_factor(frame, blank);
                let stray = |row: isize| LANE_PULL * ((corner.0 + row - lane).pow(2) - (blank.0 - lane).pow(2)) as f32;
                distance_window
                    .set(grid, window, &self.distance_costs, |(row, column)| pull * (stray(row) - column as f32));
                let before = worker.beam.expanded;
                let plan = look_ahead(&mut worker.beam, &distance_window, self.width, horizon(self.width));
                plan.into_iter().for_each(|step| grid.slide(window.step(step)));
                worker.meter.spend(SET_UP + (worker.beam.expanded - before) * POSITION);
                let column = frame.blank(grid).1;
                pull_boost = if column > farthest { 1.0 } else { (pull_boost * PULL_GROWTH).min(1e3) };
                farthest = farthest.max(column);
            }
        }
    }

    /// The window for the next few moves, and its corner: around the lane, and mostly ahead of the blank.
    fn window(&self, frame: Frame, rows: &Range<isize>, lane: isize, blank: Coord) -> (Coord, Frame) {
        let height = rows.len().min(8) as isize;
        let length = distance_window::CELLS as isize / height;
        let top = (lane - height / 2 + self.number % 2)
            .clamp(blank.0 + 1 - height, blank.0)
            .clamp(rows.start, rows.end - height);
        let left = (blank.1 - length / 4).min(frame.columns - length).max(0);
        ((top, left), frame.part((top, left), height, length))
    }
}

/// A factor on the pull that is 1 on average, and least in the middle.
fn pull_factor(frame: Frame, (row, column): Coord) -> f32 {
    let outward = |at: isize, lines: isize| {
        if lines < THIN { 0.0 } else { ((2 * at + 1) as f32 / lines as f32 - 1.0).powi(2) - 1.0 / 3.0 }
    };
    1.0 + EDGE_PULL * (outward(row, frame.rows) + outward(column, frame.columns))
}

fn walk(grid: &mut Grid, frame: Frame, to: Coord) {
    while let Some(step) = steps_towards(frame.blank(grid), to).into_iter().flatten().next() {
        grid.slide(frame.step(step));
    }
}
