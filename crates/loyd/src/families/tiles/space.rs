//! Small boards as a search space, with a whole board in one integer.

use loyd_search::Space;

use super::model::Board;
use super::notation;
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
}

impl PackedSpace {
    pub fn new(board: &Board) -> Result<Self, Error> {
        if board.size().area() > MAX_CELLS {
            let message = format!("a search through every position takes boards of at most {MAX_CELLS} cells");
            return Err(Error::new(ErrorCode::Unsupported, message));
        }
        let pack = |tiles: &[u32]| tiles.iter().rev().fold(0, |packed, &tile| packed << TILE_BITS | u128::from(tile));
        Ok(Self { size: board.size(), start: pack(board.tiles()), goal: pack(board.goal()) })
    }

    /// The tiles of `state` in reading order, and then zeros.
    pub fn tiles(state: u128) -> [u8; MAX_CELLS] {
        std::array::from_fn(|index| (state >> (index * TILE_BITS) & TILE_MASK) as u8)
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

impl MoveSpace for PackedSpace {
    fn moves(&self, path: &[u128]) -> Moves {
        let joining = |step: &[u128]| self.slides(step[0]).find(|&(_, next)| next == step[1]);
        notation::moves(&path.windows(2).filter_map(joining).map(|(direction, _)| direction).collect::<Vec<_>>())
    }
}
