//! A board with one blank that plays billions of moves quickly.

use super::model::{ANY, Tiles};
use crate::grid::{Direction, Size};

const WALL: u32 = u32::MAX;

/// A board inside a wall, so that a move needs no division to find the edge.
pub(super) struct Player {
    cells: Vec<u32>,
    blank: usize,
    strides: [isize; 4],
}

impl Player {
    pub(super) fn new(tiles: &Tiles) -> Self {
        let (Size { rows, columns }, blank) = (tiles.size(), tiles.blanks()[0]);
        // The wall at the end of one row also stands before the start of the next.
        let mut cells = vec![WALL; (rows + 2) * (columns + 1)];
        let place = |cell: usize| columns + 1 + cell + cell / columns;
        tiles.labels().enumerate().for_each(|(cell, label)| cells[place(cell)] = label);
        let strides = Direction::ALL.map(Direction::offset).map(|(down, right)| down * (columns as isize + 1) + right);
        Self { cells, blank: place(blank), strides }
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

    /// The direction of `tile` from the blank and its distance, if it is in line and within `reach`.
    pub(super) fn find(&self, tile: u32, reach: usize) -> Option<(Direction, usize)> {
        Direction::ALL.into_iter().find_map(|direction| {
            let at = |count: usize| {
                self.cells[self.blank.wrapping_add_signed(self.strides[direction as usize] * count as isize)]
            };
            (1..=reach)
                .take_while(|&count| at(count) != WALL)
                .find(|&count| at(count) == tile)
                .map(|count| (direction, count))
        })
    }

    pub(super) fn meets(&self, goal: &[u32]) -> bool {
        self.cells
            .iter()
            .filter(|&&cell| cell != WALL)
            .zip(goal)
            .all(|(label, wanted)| label == wanted || *wanted == ANY)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::families::tiles::{Board, Goal};
    use crate::random::Random;

    #[test]
    fn the_player_agrees_with_the_plain_board() {
        let mut random = Random::new(1);
        for (rows, columns) in [(1, 1), (1, 4), (4, 1), (2, 2), (3, 5)] {
            let size = Size::new(rows, columns);
            let mut board = Board::new(size, Goal::Snail.tiles(size), Goal::Standard.tiles(size));
            let mut player = Player::new(&board.clone().into());
            for _ in 0..300 {
                let direction = random.pick(&Direction::ALL);
                assert_eq!(player.slide(direction).is_some(), board.slide(direction));
                assert!(player.meets(board.tiles()));
            }
        }
    }
}
