//! Fills the top rows of a frame one tile at a time, never touching a finished cell.
//!
//! ```text
//!   # # # 1 3 . 7 7     # finished, and locked
//!   # # # 2 4 . 8 8     1, 2, 3 ... the order of work
//!   . . . . . . . .     7 7, 8 8: the last two tiles of a row go in together
//! ```
//!
//! The locked cells always form a staircase in the top left corner. So between any two free cells
//! there is a shortest path of free cells, and the blank can always walk around a tile.

use std::ops::Range;

use super::frame::Frame;
use super::grid::{Coord, Grid, stepped, steps_towards};
use super::path::across;
use crate::grid::Direction::{self, Down, Left, Right, Up};

/// The eight cells around a tile, clockwise, each with the step that leads to the next.
const RING: [(Coord, Direction); 8] = [
    ((-1, 0), Right),
    ((-1, 1), Down),
    ((0, 1), Down),
    ((1, 1), Left),
    ((1, 0), Left),
    ((1, -1), Up),
    ((0, -1), Up),
    ((-1, -1), Right),
];

/// Exchanges the last two tiles of a row, with the blank below the first of them.
const EXCHANGE: [Direction; 17] =
    [Up, Right, Down, Down, Left, Up, Right, Up, Left, Down, Down, Right, Up, Left, Up, Right, Down];

/// The top `height` rows of a frame that has at least two more rows, and at least two columns.
pub(super) struct Band {
    pub(super) frame: Frame,
    pub(super) height: isize,
    /// The columns of each row of the band that are not locked.
    free: Vec<Range<isize>>,
    /// How many turns (single tiles, then pairs) are finished.
    finished: isize,
}

impl Band {
    pub(super) fn new(frame: Frame, height: isize) -> Self {
        debug_assert!(frame.rows >= height + 2 && frame.columns >= 2);
        Self { frame, height, free: vec![0..frame.columns; height as usize], finished: 0 }
    }

    /// The next cell to fill. In the last column but one, it stands for its right neighbour too.
    pub(super) fn next(&self) -> Option<Coord> {
        let coord = (self.finished % self.height, self.finished / self.height);
        (coord.1 < self.frame.columns - 1).then_some(coord)
    }

    /// The cells that are filled in the same turn as `coord`.
    pub(super) fn turn_of(&self, (row, column): Coord) -> impl Iterator<Item = Coord> + use<> {
        let width = if column == self.frame.columns - 2 { 2 } else { 1 };
        (column..column + width).map(move |column| (row, column))
    }

    pub(super) fn is_free(&self, coord: Coord) -> bool {
        self.frame.contains(coord) && self.free.get(coord.0 as usize).is_none_or(|free| free.contains(&coord.1))
    }

    /// Locks every next cell that holds its own tile already, and says whether there was one.
    pub(super) fn lock_placed(&mut self, grid: &Grid) -> bool {
        let before = self.finished;
        while let Some(coord) = self.next()
            && self.turn_of(coord).all(|home| self.frame.find(grid, home) == home)
        {
            self.free[coord.0 as usize].start += self.turn_of(coord).count() as isize;
            self.finished += 1;
        }
        self.finished > before
    }

    /// Fills and locks the next unfinished cell. Returns false once the band is finished.
    pub(super) fn place_next(&mut self, grid: &mut Grid) -> bool {
        self.lock_placed(grid);
        let Some(home) = self.next() else { return false };
        if home.1 == self.frame.columns - 2 {
            self.place_pair(grid, home);
        } else {
            self.carry(grid, self.frame.find(grid, home), home);
        }
        self.lock_placed(grid);
        true
    }

    /// ```text
    ///   # _ a   right, down   # a b
    ///   . . b   ---------->   . . _
    /// ```
    fn place_pair(&mut self, grid: &mut Grid, first: Coord) {
        let second = stepped(first, Right);
        self.carry(grid, self.frame.find(grid, first), second);
        if self.frame.blank(grid) == first {
            self.slide(grid, Down);
        }
        self.free[first.0 as usize].end -= 1;
        let trapped = self.frame.find(grid, second);
        if trapped == first {
            self.walk(grid, stepped(first, Down), 0);
            EXCHANGE.iter().for_each(|&step| self.slide(grid, step));
        } else {
            let below = stepped(second, Down);
            self.carry(grid, trapped, below);
            let blank = self.walk(grid, below, 1);
            let arc = self.arc_around(below, blank, first).expect("the row below is free");
            self.go_around(grid, arc);
            self.slide(grid, Right);
            self.slide(grid, Down);
        }
        self.free[first.0 as usize].end += 1;
    }

    fn slide(&self, grid: &mut Grid, step: Direction) {
        grid.slide(self.frame.step(step));
    }

    /// Walks the blank until it is within `reach` rows and columns of `to`, and returns its cell.
    pub(super) fn walk(&self, grid: &mut Grid, to: Coord, reach: usize) -> Coord {
        let mut blank = self.frame.blank(grid);
        while blank.0.abs_diff(to.0).max(blank.1.abs_diff(to.1)) > reach {
            let mut steps = steps_towards(blank, to).into_iter().flatten();
            let step = steps.find(|&step| self.is_free(stepped(blank, step))).expect("locked cells form a staircase");
            self.slide(grid, step);
            blank = stepped(blank, step);
        }
        blank
    }

    /// Moves the tile in `tile` to `to`: diagonally while it can (3 moves a cell), then straight (5).
    fn carry(&self, grid: &mut Grid, mut tile: Coord, to: Coord) {
        if tile == to {
            return;
        }
        let mut blank = self.walk(grid, tile, 1);
        while tile != to {
            let (step, arc) = (steps_towards(tile, to).into_iter().flatten())
                .filter_map(|step| Some((step, self.arc_around(tile, blank, stepped(tile, step))?)))
                .min_by_key(|(_, arc)| arc.length)
                .expect("locked cells form a staircase");
            self.go_around(grid, arc);
            self.slide(grid, step.opposite());
            tile = self.carry_in_bulk(grid, stepped(tile, step), step, to);
            blank = stepped(tile, step.opposite());
        }
    }

    /// The bulk of a long carry, as one repeated pattern in the open rows below the band.
    /// The tile has just gone `ahead`, so the blank is behind it, and is so again afterwards.
    fn carry_in_bulk(&self, grid: &mut Grid, tile: Coord, ahead: Direction, to: Coord) -> Coord {
        if tile.0 < self.height + isize::from(ahead == Down) {
            return tile;
        }
        let to = (to.0.max(self.height), to.1);
        let room = |step: Direction| (to.0 - tile.0) * step.offset().0 + (to.1 - tile.1) * step.offset().1;
        let sides = [across(ahead), across(ahead).opposite()];
        let (back, on_board) = (ahead.opposite(), |step| self.frame.step(step));
        let moved = |(row, column): Coord, step: Direction, times| {
            (row + step.offset().0 * times, column + step.offset().1 * times)
        };
        if let Some(side) = sides.into_iter().find(|&side| room(side) > 0) {
            let times = room(ahead).min(room(side)).max(0);
            grid.repeat([side, ahead, side.opposite(), ahead, side, back].map(on_board), times as usize);
            moved(moved(tile, ahead, times), side, times)
        } else if let Some(side) = sides
            .into_iter()
            .find(|&side| stepped(tile, side).0 >= self.height && self.frame.contains(stepped(tile, side)))
        {
            let times = room(ahead).max(0);
            grid.repeat([side, ahead, ahead, side.opposite(), back].map(on_board), times as usize);
            moved(tile, ahead, times)
        } else {
            tile
        }
    }

    /// The shorter free way from `from` to `to`, both next to `tile`, that leaves `tile` alone.
    fn arc_around(&self, tile: Coord, from: Coord, to: Coord) -> Option<RingArc> {
        let index = |coord: Coord| RING.iter().position(|(offset, _)| *offset == (coord.0 - tile.0, coord.1 - tile.1));
        let (start, end) = (index(from)?, index(to)?);
        let is_open = |arc: &RingArc| {
            let coord = |index: usize| (tile.0 + RING[index].0.0, tile.1 + RING[index].0.1);
            (1..=arc.length).all(|count| self.is_free(coord(arc.index(count))))
        };
        let arcs = [
            RingArc { start, length: (end + 8 - start) % 8, clockwise: true },
            RingArc { start, length: (start + 8 - end) % 8, clockwise: false },
        ];
        arcs.into_iter().filter(is_open).min_by_key(|arc| arc.length)
    }

    fn go_around(&self, grid: &mut Grid, arc: RingArc) {
        for count in 0..arc.length {
            let step = if arc.clockwise { RING[arc.index(count)].1 } else { RING[arc.index(count + 1)].1.opposite() };
            self.slide(grid, step);
        }
    }
}

/// An arc of [`RING`].
#[derive(Clone, Copy)]
struct RingArc {
    start: usize,
    length: usize,
    clockwise: bool,
}

impl RingArc {
    fn index(self, steps: usize) -> usize {
        (if self.clockwise { self.start + steps } else { self.start + 8 - steps }) % 8
    }
}
