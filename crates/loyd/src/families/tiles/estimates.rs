//! The admissible heuristics that need no tables, for any goal. Each takes the labels in reading order, 0 for a blank.

use std::cell::RefCell;

use super::board::Board;
use super::model::{ANY, BLANK, Metric, Tiles};

/// A row and a column.
type Coord = [u8; 2];

pub(super) struct Estimates {
    columns: usize,
    /// By index.
    coords: Vec<Coord>,
    /// By tile.
    homes: Vec<Coord>,
    chain: RefCell<Vec<isize>>,
}

impl Estimates {
    /// `board` has at most 256 cells.
    pub fn new(board: &Board) -> Self {
        let coords: Vec<_> = board.size().cells().map(|cell| [cell.row as u8, cell.column as u8]).collect();
        let homes = board.homes().iter().map(|&home| coords[home as usize]).collect();
        Self { columns: board.size().columns, coords, homes, chain: RefCell::default() }
    }

    pub fn misplaced(&self, tiles: &[u8]) -> u32 {
        self.sum(tiles, |at, home| (at != home).into())
    }

    pub fn manhattan(&self, tiles: &[u8]) -> u32 {
        self.sum(tiles, |at, home| u32::from(at[0].abs_diff(home[0])) + u32::from(at[1].abs_diff(home[1])))
    }

    /// A tile that leaves its home row makes two vertical moves that the Manhattan distance does not count, and one
    /// that leaves its home column two horizontal ones, so rows and columns add up.
    pub fn linear_conflict(&self, tiles: &[u8]) -> u32 {
        let chain = &mut *self.chain.borrow_mut();
        let mut leaving = 0;
        for (row, line) in tiles.chunks(self.columns).enumerate() {
            leaving += out_of_order(self.places_along(line.iter(), 0, row), chain);
        }
        for column in 0..self.columns {
            leaving += out_of_order(self.places_along(tiles[column..].iter().step_by(self.columns), 1, column), chain);
        }
        self.manhattan(tiles) + 2 * leaving as u32
    }

    fn sum(&self, tiles: &[u8], cost: impl Fn(Coord, Coord) -> u32) -> u32 {
        let placed = tiles.iter().zip(&self.coords).filter(|&(&tile, _)| tile != 0);
        placed.map(|(&tile, &at)| cost(at, self.homes[usize::from(tile)])).sum()
    }

    /// Where along line `number` of `axis` each of its own tiles belongs.
    fn places_along<'a>(
        &self,
        line: impl Iterator<Item = &'a u8>,
        axis: usize,
        number: usize,
    ) -> impl Iterator<Item = isize> {
        let homes = line.filter(|&&tile| tile != 0).map(|&tile| self.homes[usize::from(tile)]);
        homes.filter(move |home| usize::from(home[axis]) == number).map(move |home| home[1 - axis].into())
    }
}

/// The most tiles that one move takes a cell along a line of this length.
fn tiles_per_move(tiles: &Tiles, length: usize) -> u64 {
    if tiles.metric == Metric::Steps { 1 } else { length.max(2) as u64 - 1 }
}

/// In any metric and for any goal: the moves that it takes to bring a tile to each cell that lacks its own.
pub(super) fn unfilled(tiles: &Tiles, labels: impl Iterator<Item = u32>) -> u64 {
    let cells = labels.zip(tiles.goal()).filter(|&(label, &wanted)| ![label, BLANK, ANY].contains(&wanted));
    (cells.count() as u64).div_ceil(tiles_per_move(tiles, tiles.size().rows.max(tiles.size().columns)))
}

/// In any metric and for any goal: the vertical moves and the horizontal ones that a solution needs.
///
/// For each label, enough tiles must cross each line to fill the goal's cells beyond it. That is the earth mover's
/// distance along one axis, and the Manhattan distance where each tile has one home.
pub(super) fn by_axis(tiles: &Tiles, labels: impl Iterator<Item = u32> + Clone) -> [u64; 2] {
    let size = tiles.size();
    let along = |line_of: &dyn Fn(usize) -> usize, length: usize| {
        let sorted = |labels: &mut dyn Iterator<Item = u32>| {
            let placed = labels.enumerate().filter(|(_, label)| ![BLANK, ANY].contains(label));
            let mut lines: Vec<_> = placed.map(|(cell, label)| (label, line_of(cell) as u32)).collect();
            lines.sort_unstable();
            lines
        };
        let (held, wanted) = (sorted(&mut labels.clone()), sorted(&mut tiles.goal().iter().copied()));
        let (mut groups, mut steps) = (held.chunk_by(|one, next| one.0 == next.0), 0);
        for wanted in wanted.chunk_by(|one, next| one.0 == next.0) {
            let held = groups.find(|held| held[0].0 == wanted[0].0).expect("the board has each label of the goal");
            let back = held.iter().zip(wanted).map(|(held, wanted)| held.1.saturating_sub(wanted.1));
            let on = held.iter().rev().zip(wanted.iter().rev()).map(|(held, wanted)| wanted.1.saturating_sub(held.1));
            steps += back.chain(on).map(u64::from).sum::<u64>();
        }
        steps.div_ceil(tiles_per_move(tiles, length))
    };
    [along(&|cell| cell / size.columns, size.rows), along(&|cell| cell % size.columns, size.columns)]
}

/// No solution is shorter. One blank's shortest slides take the two axes in turn.
pub(super) fn lower_bound(tiles: &Tiles) -> u64 {
    let [vertical, horizontal] = by_axis(tiles, tiles.labels());
    let alternates = tiles.metric == Metric::Slides && !tiles.has_several_blanks();
    let in_turn = if alternates { (2 * vertical.max(horizontal)).saturating_sub(1) } else { 0 };
    (vertical + horizontal).max(in_turn).max((!tiles.meets_goal()).into())
}

/// How many of `places` lie outside a longest increasing subsequence: the fewest tiles that must leave a line. Counting
/// the pairs in conflict would overestimate. `chain` is working memory.
#[inline]
pub(super) fn out_of_order(places: impl Iterator<Item = isize>, chain: &mut Vec<isize>) -> u64 {
    chain.clear();
    let mut leaving = 0;
    for place in places {
        // `chain[n]` is the least place that a run of n + 1 tiles can end in.
        let length = chain.partition_point(|&end| end < place);
        if length == chain.len() {
            chain.push(place);
        } else {
            chain[length] = place;
            leaving += 1;
        }
    }
    leaving
}
