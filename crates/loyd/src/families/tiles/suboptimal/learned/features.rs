//! The features of a position. The heuristic is their weighted sum.
//!
//! | kind | about |
//! |---|---|
//! | tile | one tile: how far it is from home, and how early its home should be filled |
//! | neighbours | two cells that touch: the ways that their tiles must go |
//! | conflict | two tiles in the same or adjacent lines that must pass each other |
//!
//! Facts that are the same after turning or mirroring the board share one number, and so one weight.

use crate::families::tiles::suboptimal::grid::Coord;

/// Features are numbered below this.
pub const FEATURES: usize = 2048;
const BLANK: usize = 40;
const EDGE_CONFLICT: usize = 50;
const CONFLICT: usize = 100;
const SIDE_BY_SIDE: usize = 200;
const CORNER_TO_CORNER: usize = 1000;
const BESIDE_BLANK: usize = 1700;
const ASKEW_OF_BLANK: usize = 1750;

/// Neighbours and conflicts see no difference between offsets longer than this.
pub(super) const HORIZON: isize = 2;

/// What a cell holds, as its neighbours see it.
#[derive(Clone, Copy)]
pub(super) enum Content {
    /// A tile, with the rows and columns to its home.
    Tile(Coord),
    Blank,
    Wall,
}

/// A rectangle that is to be solved completely.
#[derive(Clone, Copy)]
pub struct Target {
    pub rows: isize,
    pub columns: isize,
    pub blank_home: Coord,
}

impl Target {
    /// How far `coord` is from where the solution ends.
    fn remoteness(self, coord: Coord) -> f32 {
        (((coord.0 - self.blank_home.0).pow(2) + (coord.1 - self.blank_home.1).pow(2)) as f32).sqrt()
    }

    /// For each axis, 1 if `coord` is `depth` lines in from an edge.
    fn at_depth(self, coord: Coord, depth: isize) -> [f32; 2] {
        [(coord.0, self.rows), (coord.1, self.columns)].map(|(at, lines)| f32::from(at.min(lines - 1 - at) == depth))
    }

    /// For each axis 1 at an edge, falling away inwards; the two are added.
    fn outwardness(self, coord: Coord) -> f32 {
        [(coord.0, self.rows), (coord.1, self.columns)]
            .map(|(at, lines)| 2.0 / (2 + at.min(lines - 1 - at)) as f32)
            .iter()
            .sum()
    }

    pub(super) fn tile(self, home: Coord, coord: Coord, emit: &mut impl FnMut(usize, f32)) {
        if home == coord {
            return;
        }
        let [down, across] = [home.0 - coord.0, home.1 - coord.1].map(|offset| offset.abs() as f32);
        let (steps, squares) = (down + across, down * down + across * across);
        let beyond = |limit: f32| (down - limit).max(0.0) + (across - limit).max(0.0);
        let (remote_home, remote_coord) = (self.remoteness(home), self.remoteness(coord));
        let ([home_row, home_column], [row, column]) = (self.at_depth(home, 0), self.at_depth(coord, 0));
        let (home_edges, edges) = (home_row + home_column, row + column);
        let smallness = 12.0 / (self.rows + self.columns) as f32;
        let values = [
            1.0,
            steps,
            squares * 0.2,
            down * across * 0.2,
            down.min(across) * 0.5,
            beyond(1.0) * 0.5,
            beyond(2.0) * 0.5,
            beyond(4.0) * 0.5,
            f32::from(steps == 1.0),
            f32::from(down * across == 0.0),
            f32::from(down * across == 0.0) * steps * 0.3,
            remote_home * 0.2,
            remote_home * steps * 0.1,
            remote_home * squares * 0.02,
            remote_coord * 0.2,
            remote_coord * steps * 0.1,
            home_edges,
            home_edges * steps * 0.3,
            (home_row * down + home_column * across) * 0.3,
            home_row * down.min(1.0) + home_column * across.min(1.0),
            home_edges * remote_home * steps * 0.05,
            home_row * home_column,
            home_row * home_column * steps * 0.3,
            self.at_depth(home, 1).iter().sum::<f32>() * steps * 0.3,
            edges,
            edges * steps * 0.3,
            (row * down + column * across) * 0.3,
            row * column,
            smallness * steps,
            smallness * squares * 0.2,
            smallness * remote_home * steps * 0.1,
            smallness * remote_home * remote_home * steps * 0.01,
            smallness * remote_home * remote_home * 0.02,
            self.outwardness(home) * steps * 0.3,
            self.outwardness(home),
            self.outwardness(coord) * steps * 0.3,
            beyond(7.0) * 0.5,
        ];
        values.into_iter().enumerate().for_each(|(feature, value)| emit(feature, value));
    }

    pub(super) fn blank(self, coord: Coord, emit: &mut impl FnMut(usize, f32)) {
        let [row, column] = self.at_depth(coord, 0);
        let values = [self.remoteness(coord), row + column, row * column, self.outwardness(coord)];
        values.into_iter().enumerate().for_each(|(feature, value)| emit(BLANK + feature, value));
    }
}

/// One number for a list of offsets, each cut to `-horizon..=horizon`.
fn number(offsets: &[isize], horizon: isize) -> usize {
    offsets.iter().fold(0, |number, offset| number * (2 * horizon + 1) + offset.clamp(&-horizon, &horizon) + horizon)
        as usize
}

/// `second` lies at `offset`, one of the eight around, from `first`.
pub(super) fn neighbours(first: Content, offset: Coord, second: Content, emit: &mut impl FnMut(usize, f32)) {
    let askew = offset.0 != 0 && offset.1 != 0;
    // Turn the board so that `second` is to the right of `first`, or below and to the right.
    let turned = |(down, right): Coord| match offset {
        (0, way) => (down, right * way),
        (way, 0) => (right, down * way),
        _ => (down * offset.0, right * offset.1),
    };
    let mirrored = |(down, right): Coord| if askew { (right, down) } else { (-down, right) };
    match (first, second) {
        (Content::Tile(first), Content::Tile(second)) => {
            let (first, second) = (turned(first), turned(second));
            let least = |horizon| {
                let images = [(first, second), (mirrored(first), mirrored(second))];
                let ends =
                    images.map(|(one, other)| [[one.0, one.1, other.0, other.1], [-other.0, -other.1, -one.0, -one.1]]);
                ends.as_flattened().iter().map(|offsets| number(offsets, horizon)).min().unwrap_or(0)
            };
            // The coarse feature learns quickly from many cases, and the fine one corrects it.
            let base = if askew { CORNER_TO_CORNER } else { SIDE_BY_SIDE };
            emit(base + least(1), 1.0);
            if !askew {
                emit(base + 100 + least(HORIZON), 0.6);
            }
        }
        (Content::Blank, Content::Tile(tile)) => {
            let images = [turned(tile), mirrored(turned(tile))].map(|(down, right)| number(&[down, right], HORIZON));
            emit(if askew { ASKEW_OF_BLANK } else { BESIDE_BLANK } + images[0].min(images[1]), 1.0);
        }
        (Content::Tile(_), Content::Blank) => neighbours(second, (-offset.0, -offset.1), first, emit),
        _ => {}
    }
}

/// Two tiles must pass each other along the lines of one axis. Each is given as (its line, its home line),
/// and their lines are the same or adjacent. `edges` are the lines, if any, that have a wall beside them.
pub(super) fn conflict(first: Coord, second: Coord, edges: [Option<isize>; 2], emit: &mut impl FnMut(usize, f32)) {
    let (apart, one, other) = (second.0 - first.0, first.1 - first.0, second.1 - second.0);
    if one.abs().max(other.abs()) > HORIZON {
        return;
    }
    let images = [[apart, one, other], [-apart, -one, -other], [-apart, other, one], [apart, -other, -one]];
    emit(CONFLICT + images.iter().map(|offsets| number(offsets, HORIZON)).min().unwrap_or(0), 1.0);
    for edge in edges.into_iter().flatten() {
        let depth = [first.0, first.1, second.0, second.1].map(|line| line.abs_diff(edge)).into_iter().max();
        if let Some(depth @ 0..=2) = depth {
            emit(EDGE_CONFLICT + depth, 1.0);
        }
    }
}
