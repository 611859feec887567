//! Larger boards as a search space, with a byte for each cell. Only the first levels of one can be explored.

use loyd_search::Space;

use super::model::Board;
use super::notation;
use crate::error::{Error, ErrorCode};
use crate::family::MoveSpace;
use crate::grid::{Direction, Size};
use crate::solve::Moves;

pub(super) const MAX_CELLS: usize = 256;

type Tiles = [u8; MAX_CELLS];

pub(super) struct WideSpace {
    size: Size,
    start: Tiles,
    goal: Tiles,
}

impl WideSpace {
    pub fn new(board: &Board) -> Result<Self, Error> {
        if board.size().area() > MAX_CELLS {
            let message = format!("exploring every position takes tile boards of at most {MAX_CELLS} cells");
            return Err(Error::new(ErrorCode::TooLarge, message));
        }
        let pack = |tiles: &[u32]| std::array::from_fn(|index| tiles.get(index).map_or(0, |&tile| tile as u8));
        Ok(Self { size: board.size(), start: pack(board.tiles()), goal: pack(board.goal()) })
    }

    fn slides(&self, tiles: Tiles) -> impl Iterator<Item = (Direction, Tiles)> {
        let blank = tiles.iter().take_while(|&&tile| tile != 0).count();
        Direction::ALL.into_iter().filter_map(move |direction| {
            let mut after = tiles;
            after.swap(blank, self.size.index(self.size.offset(self.size.cell(blank), direction.offset())?));
            Some((direction, after))
        })
    }
}

impl Space for WideSpace {
    type State = Tiles;

    fn start(&self) -> Tiles {
        self.start
    }

    fn is_goal(&self, tiles: Tiles) -> bool {
        tiles == self.goal
    }

    fn successors(&self, tiles: Tiles, emit: impl FnMut(Tiles)) {
        self.slides(tiles).map(|(_, after)| after).for_each(emit);
    }
}

impl MoveSpace for WideSpace {
    fn moves(&self, path: &[Tiles]) -> Moves {
        let joining = |step: &[Tiles]| self.slides(step[0]).find(|(_, after)| *after == step[1]);
        notation::moves(&path.windows(2).filter_map(joining).map(|(direction, _)| direction).collect::<Vec<_>>())
    }
}

#[cfg(test)]
mod tests {
    use loyd_search::{Budget, survey};

    use super::*;
    use crate::families::tiles::model::Goal;
    use crate::families::tiles::space::PackedSpace;

    #[test]
    fn has_the_levels_of_the_packed_space() {
        let size = Size::new(2, 3);
        let board = Board::new(size, vec![4, 1, 3, 2, 0, 5], Goal::Standard.tiles(size));
        let wide = survey(&WideSpace::new(&board).unwrap(), &Budget::new());
        let packed = survey(&PackedSpace::new(&board).unwrap(), &Budget::new());
        assert_eq!((wide.states, wide.depths, wide.shortest), (360, packed.depths, packed.shortest));
    }
}
