//! Small boards as a search space, with a whole board in one integer.

use loyd_search::{Heuristic, Space};

use super::model::Board;
use crate::error::{Error, ErrorCode};
use crate::family::MoveSpace;
use crate::grid::{Direction, Size};
use crate::solve::Moves;

const TILE_BITS: usize = 5;
const TILE_MASK: u128 = (1 << TILE_BITS) - 1;
const MAX_CELLS: usize = u128::BITS as usize / TILE_BITS;

pub(super) struct PackedSpace {
    size: Size,
    start: u128,
    goal: u128,
    /// For each tile and index, its steps from home; 0 for the blank.
    distances: [[u8; MAX_CELLS]; MAX_CELLS],
}

impl PackedSpace {
    pub fn new(board: &Board) -> Result<Self, Error> {
        if board.size().area() > MAX_CELLS {
            let message = format!("a search through every position takes boards of at most {MAX_CELLS} cells");
            return Err(Error::new(ErrorCode::Unsupported, message));
        }
        let pack = |tiles: &[u32]| tiles.iter().rev().fold(0, |packed, &tile| packed << TILE_BITS | u128::from(tile));
        let size = board.size();
        let mut distances = [[0; MAX_CELLS]; MAX_CELLS];
        for (home, &tile) in size.cells().zip(board.goal()).filter(|&(_, &tile)| tile != 0) {
            for (distance, cell) in distances[tile as usize].iter_mut().zip(size.cells()) {
                *distance = (cell.row.abs_diff(home.row) + cell.column.abs_diff(home.column)) as u8;
            }
        }
        Ok(Self { size, start: pack(board.tiles()), goal: pack(board.goal()), distances })
    }

    fn slides(&self, state: u128) -> impl Iterator<Item = (Direction, u128)> {
        let tile_at = move |index: usize| state >> (index * TILE_BITS) & TILE_MASK;
        let blank = (0..self.size.area()).take_while(|&index| tile_at(index) != 0).count();
        Direction::ALL.into_iter().filter_map(move |direction| {
            let from = self.size.index(self.size.offset(self.size.cell(blank), direction.offset())?);
            Some((direction, state ^ tile_at(from) << (from * TILE_BITS) ^ tile_at(from) << (blank * TILE_BITS)))
        })
    }
}

impl Space for PackedSpace {
    type State = u128;

    fn start(&self) -> u128 {
        self.start
    }

    fn is_goal(&self, state: u128) -> bool {
        state == self.goal
    }

    fn successors(&self, state: u128, emit: impl FnMut(u128)) {
        self.slides(state).map(|(_, next)| next).for_each(emit);
    }
}

impl Heuristic for PackedSpace {
    /// The Manhattan distance.
    fn estimate(&self, state: u128) -> Option<u32> {
        let away = |index: usize| self.distances[(state >> (index * TILE_BITS) & TILE_MASK) as usize][index];
        Some((0..self.size.area()).map(|index| u32::from(away(index))).sum())
    }
}

impl MoveSpace for PackedSpace {
    fn moves(&self, path: &[u128]) -> Moves {
        let joining = |step: &[u128]| self.slides(step[0]).find(|&(_, next)| next == step[1]);
        Moves::joined(path.windows(2).filter_map(joining).map(|(direction, _)| direction.letter().to_string()), "")
    }
}
