//! A board in the form that the searches use.

use super::grid::{Cell, Grid, Tiles};

/// Where the blank belongs on a grid. Tiles are named by their homes, so this is all of a goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Goal {
    pub grid: Grid,
    pub blank: Cell,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Position {
    pub goal: Goal,
    pub tiles: Tiles,
    pub blank: Cell,
}

impl Position {
    pub fn move_blank(&mut self, to: Cell) {
        self.tiles.swap(self.blank.into(), to.into());
        self.blank = to;
    }

    pub fn manhattan(&self) -> u16 {
        let cells = self.goal.grid.cells().filter(|&cell| cell != self.blank);
        cells.map(|cell| u16::from(self.goal.grid.distance(cell, self.tiles[usize::from(cell)]))).sum()
    }
}
