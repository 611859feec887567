//! A board that plays billions of moves quickly.

use super::model::Board;
use crate::grid::Direction;

const WALL: u32 = u32::MAX;

/// A board inside a wall, so that a move needs no division to find the edge.
pub(super) struct Player {
    cells: Vec<u32>,
    blank: usize,
    strides: [isize; 4],
}

impl Player {
    pub(super) fn new(board: &Board) -> Self {
        let columns = board.size().columns;
        // The wall at the end of one row also stands before the start of the next.
        let mut cells = vec![WALL; columns + 1];
        for row in board.tiles().chunks(columns) {
            cells.extend(row.iter().chain(&[WALL]));
        }
        cells.resize(cells.len() + columns + 1, WALL);
        let blank = columns + 1 + board.blank() + board.blank() / columns;
        let strides = Direction::ALL.map(Direction::offset).map(|(down, right)| down * (columns as isize + 1) + right);
        Self { cells, blank, strides }
    }

    fn beside_blank(&self, direction: Direction) -> usize {
        self.blank.wrapping_add_signed(self.strides[direction as usize])
    }

    /// Moves the blank if it can, and returns the tile that moved.
    #[inline]
    pub(super) fn slide(&mut self, direction: Direction) -> Option<u32> {
        let next = self.beside_blank(direction);
        let tile = Some(self.cells[next]).filter(|&tile| tile != WALL)?;
        (self.cells[self.blank], self.cells[next]) = (tile, 0);
        self.blank = next;
        Some(tile)
    }

    pub(super) fn slide_tile(&mut self, tile: u32) -> Option<u32> {
        self.slide(Direction::ALL.into_iter().find(|&direction| self.cells[self.beside_blank(direction)] == tile)?)
    }

    pub(super) fn holds(&self, tiles: &[u32]) -> bool {
        self.cells.iter().filter(|&&cell| cell != WALL).eq(tiles)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::families::tiles::Goal;
    use crate::grid::Size;
    use crate::random::Random;

    #[test]
    fn the_player_agrees_with_the_plain_board() {
        let mut random = Random::new(1);
        for (rows, columns) in [(1, 1), (1, 4), (4, 1), (2, 2), (3, 5)] {
            let size = Size::new(rows, columns);
            let mut board = Board::new(size, Goal::Snail.tiles(size), Goal::Standard.tiles(size));
            let mut player = Player::new(&board);
            for _ in 0..300 {
                let direction = random.pick(&Direction::ALL);
                assert_eq!(player.slide(direction).is_some(), board.slide(direction));
                assert!(player.holds(board.tiles()));
            }
        }
    }
}
