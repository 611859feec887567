//! The last stage on a large board: finishing it a band at a time, once its tiles are near home.
//!
//! A window travels along the band. Tiles count for more the sooner their homes are due, so the beam
//! places the next few while it still brings the later ones closer. If it is stuck, the tile is carried.
//!
//! ```text
//!   # # # # 9 6 4 3 2 2      # locked
//!   # # # # 7 5 3 2 2 2      a digit: the weight of the tile that belongs there
//!   2 2 2 3 4 3 2 2 2 2
//!   1 1 1 2 2 2 1 1 1 1
//! ```

use super::band::Band;
use super::constructive;
use super::frame::Frame;
use super::grid::{Coord, Grid, distance};
use super::learned::{SPAN, WindowShape};
use super::path::reversed;
use super::work_meter::Work;
use super::worker::{Worker, affordable_width};

// These were found by an evolution strategy on random boards.
const BAND_HEIGHT: isize = 2;
/// Bands are taken off until neither side is longer than this; the rest is solved whole.
const LAST_SIDE: isize = 11;
const WINDOW_ROWS: isize = 8;
const WINDOW_COLUMNS: isize = 10;
/// A tile's cost grows as its distance to this power on each axis.
const POWER: f32 = 1.63;
const UNIT_COST: f32 = 0.4;
const DIAGONAL_COST: f32 = 0.37;
/// The extra weight of tiles that belong in the band, and of those at its working end.
const BAND_WEIGHT: f32 = 1.15;
const FRONT_WEIGHT: f32 = 1.3;
const TOP_ROW_WEIGHT: f32 = 0.27;
/// The extra weight fades over this many columns from the working end, and rows from the band.
const FADE_ALONG: f32 = 2.3;
const FADE_BELOW: f32 = 1.65;
/// The cost of each cell between the blank and the tile that is due.
const PULL: f32 = 0.55;
/// For each search that placed nothing, the due tile's weight and the beam's width grow by these shares.
const DUE_WEIGHT_GROWTH: f32 = 0.4;
const WIDENING: f32 = 1.0;
/// After this many such searches the tile is carried.
const MAX_IDLE: isize = 10;
/// A beam of twice the width looks this many moves farther ahead.
const MOVES_PER_DOUBLING: f32 = 6.0;
/// The phase whose learned costs are used.
const PHASE: usize = 4;
/// The columns of the window that lie behind the working end.
const BEHIND: isize = 3;

const MOVES_PER_TILE: u64 = 5;
/// The work of carrying a tile one cell, and of writing those moves out.
const CARRY: Work = 60;

/// The work that it takes to finish a board by carrying each tile.
pub(super) fn min_work(manhattan: u64) -> Work {
    CARRY * manhattan
}

/// Solves `grid`, whose misplaced tiles are all in `rest`, by the time that the worker has done `until`.
pub(super) fn finish(worker: &mut Worker, grid: &mut Grid, mut rest: Frame, until: Work) {
    while let Some(mut band) = nearest_band(grid, rest) {
        let reserve = min_work(grid.manhattan());
        let (mut idle, moves_left) = (0, MOVES_PER_TILE * rest.area() as u64);
        band.lock_placed(grid);
        while let Some(next) = band.next() {
            let moves_left = moves_left - MOVES_PER_TILE * (next.1 * band.height) as u64;
            let work_per_move = worker.left(until).saturating_sub(reserve) / moves_left;
            if let Some(width) = affordable_width(work_per_move).filter(|_| idle < MAX_IDLE) {
                let front = Front { band: &band, next, due_weight: 1.0 + DUE_WEIGHT_GROWTH * idle as f32 };
                front.advance(worker, grid, (width as f32 * (1.0 + WIDENING * idle as f32)) as usize);
                idle = if band.lock_placed(grid) { 0 } else { idle + 1 };
            } else {
                band.place_next(grid);
                worker.meter.spend(CARRY * 4);
                idle = 0;
            }
        }
        rest = band.frame.without_top(band.height);
    }
    let length = MOVES_PER_TILE as usize * rest.area() * 3 / 4;
    worker.solve_whole(grid, rest, worker.left(until) / 4 * 3, length, usize::MAX);
    if !grid.is_solved() {
        // A search that is stuck often finds its way from the other end.
        let mut inverse = grid.inverse();
        worker.solve_whole(&mut inverse, rest, worker.left(until), length, usize::MAX);
        constructive::solve(&mut inverse);
        grid.slide_all(&reversed(&inverse.path));
    }
}

/// Of the bands that may come next, the one that starts nearest to the blank.
fn nearest_band(grid: &Grid, rest: Frame) -> Option<Band> {
    let sides = [rest, rest.flipped(), rest.transposed(), rest.transposed().flipped()];
    let is_open = |side: &Frame| side.rows > LAST_SIDE && side.coord(grid, grid.blank_home()).0 >= LAST_SIDE / 2;
    let frames = sides.into_iter().filter(is_open).map(|side| side.with_left_near_blank(grid));
    let frame = frames.min_by_key(|frame| distance(frame.blank(grid), (0, 0)))?;
    Some(Band::new(frame, BAND_HEIGHT.min(frame.rows - LAST_SIDE)))
}

/// The working end of a band.
struct Front<'a> {
    band: &'a Band,
    next: Coord,
    /// A factor on the weight of the tiles that are due.
    due_weight: f32,
}

impl Front<'_> {
    /// Searches a window around the blank, and makes the first moves of the best plan.
    fn advance(&self, worker: &mut Worker, grid: &mut Grid, width: usize) {
        let (frame, blank) = (self.band.frame, self.band.frame.blank(grid));
        let top = (blank.0 + 2 - WINDOW_ROWS).min(frame.rows - WINDOW_ROWS).max(0);
        let left = (self.next.1 - BEHIND).clamp(blank.1 + 2 - WINDOW_COLUMNS, blank.1 - 1);
        let left = left.min(frame.columns - WINDOW_COLUMNS).max(0);
        let window = frame.part((top, left), WINDOW_ROWS, WINDOW_COLUMNS);
        let in_frame = |(row, column): Coord| (row + top, column + left);

        let tiles_due = self.band.turn_of(self.next).map(|home| frame.find(grid, home));
        let due = tiles_due.max_by_key(|&coord| distance(coord, self.next)).unwrap_or(self.next);
        let along: [f32; SPAN as usize] = std::array::from_fn(|lines| (lines as f32).powf(POWER));
        let offset_cost =
            |down: usize, across: usize| along[down] + along[across] + DIAGONAL_COST * (down * across) as f32;
        let holds = |coord| {
            self.band.is_free(in_frame(coord)).then(|| (in_frame(coord) != blank).then(|| window.home(grid, coord)))
        };
        worker.heuristic.set(WindowShape::within(frame, (top, left), window), PHASE, holds, |home| {
            let weight =
                home.map_or(PULL * self.due_weight * self.due_weight, |home| UNIT_COST * self.weight(in_frame(home)));
            move |coord: Coord| match home {
                Some(home) => weight * offset_cost(home.0.abs_diff(coord.0), home.1.abs_diff(coord.1)),
                None => weight * distance(in_frame(coord), due) as f32,
            }
        });
        worker.look_ahead(grid, window, width, MOVES_PER_DOUBLING);
    }

    fn weight(&self, home: Coord) -> f32 {
        let below = home.0 + 1 - self.band.height;
        let by_row = if below > 0 { (-below as f32 / FADE_BELOW).exp() } else { 1.0 - TOP_ROW_WEIGHT * below as f32 };
        let by_column = BAND_WEIGHT + FRONT_WEIGHT * (-(home.1.abs_diff(self.next.1) as f32) / FADE_ALONG).exp();
        let is_due = self.band.turn_of(self.next).any(|due| due == home);
        (1.0 + by_row * by_column) * if is_due { self.due_weight } else { 1.0 }
    }
}
