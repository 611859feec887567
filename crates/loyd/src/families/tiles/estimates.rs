//! The admissible heuristics that need no tables, for any goal. Each takes the tiles in reading order, 0 for the blank.

use std::cell::RefCell;

use super::model::Board;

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
