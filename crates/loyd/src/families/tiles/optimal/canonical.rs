//! Canonical form: turns a user's board into the one orientation that the searches know, and their moves back.
//!
//! Tiles are renamed after their homes, a wide board is stood upright, and the board is turned so
//! that the blank's home is the lowest cell possible. All goals with the blank in a corner then
//! share their tables, and likewise for each other kind of cell.

use super::grid::{Cell, Grid, MAX_CELLS, Tiles};
use super::position::{Goal, Position};
use crate::families::tiles::board::Board;
use crate::grid::{Direction, Size};

pub(super) struct Canonical {
    pub position: Position,
    size: Size,
    /// The board's index for each cell of the position.
    to_board: [usize; MAX_CELLS],
}

/// The upright grid for a size of at most [`MAX_CELLS`] cells.
pub(super) fn upright(size: Size) -> Grid {
    Grid { rows: size.rows.max(size.columns) as u8, columns: size.rows.min(size.columns) as u8 }
}

impl Canonical {
    pub fn new(board: &Board) -> Self {
        let (size, homes) = (board.size(), board.homes());
        let grid = upright(size);
        let stood_up = |index: usize| match size.cell(index) {
            cell if size.columns > size.rows => cell.column * size.rows + cell.row,
            _ => index,
        };
        let blank_home = stood_up(homes[0] as usize);
        let turn =
            grid.symmetries().into_iter().min_by_key(|turn| turn[blank_home]).expect("the identity is a symmetry");
        let cell_of = |index: usize| turn[stood_up(index)];

        let (mut tiles, mut to_board) = (Tiles::default(), [0; MAX_CELLS]);
        for (index, &tile) in board.tiles().iter().enumerate() {
            tiles[usize::from(cell_of(index))] = cell_of(homes[tile as usize] as usize);
            to_board[usize::from(cell_of(index))] = index;
        }
        let goal = Goal { grid, blank: turn[blank_home] };
        Self { position: Position { goal, tiles, blank: cell_of(board.blank()) }, size, to_board }
    }

    /// Another board of this size and goal, given the index of each tile's home in reading order.
    pub fn position_of(&self, homes: impl Iterator<Item = usize>) -> Position {
        let mut cell_of = Tiles::default();
        self.position.goal.grid.cells().for_each(|cell| cell_of[self.to_board[usize::from(cell)]] = cell);
        let mut position = self.position;
        for (&cell, home) in cell_of.iter().zip(homes) {
            position.tiles[usize::from(cell)] = cell_of[home];
            if cell_of[home] == position.goal.blank {
                position.blank = cell;
            }
        }
        position
    }

    /// The directions on the user's board in which the blank visits `cells`.
    pub fn directions(&self, cells: &[Cell]) -> Vec<Direction> {
        let on_board = |&cell: &Cell| self.size.cell(self.to_board[usize::from(cell)]);
        let steps = [self.position.blank].into_iter().chain(cells.iter().copied()).zip(cells);
        steps
            .map(|(from, to)| {
                let leads_there =
                    |way: &Direction| self.size.offset(on_board(&from), way.offset()) == Some(on_board(to));
                Direction::ALL.into_iter().find(leads_there).expect("the blank moves to a neighbour")
            })
            .collect()
    }
}
