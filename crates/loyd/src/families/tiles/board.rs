//! A board as the fast solvers take it: one blank, and a home for each tile.

use std::sync::Arc;

use crate::grid::{Cell, Direction, Size};
use crate::keyword::keyword_enum;

keyword_enum! {
    /// A goal that has a name.
    pub(crate) enum Goal as "goal" {
        Standard,
        BlankFirst,
        Snail,
    }
}

impl Goal {
    /// The tiles of this goal, in reading order.
    pub fn tiles(self, size: Size) -> Vec<u32> {
        let area = size.area() as u32;
        match self {
            Self::Standard => (1..area).chain([0]).collect(),
            Self::BlankFirst => (0..area).collect(),
            Self::Snail => snail(size),
        }
    }
}

fn snail(size: Size) -> Vec<u32> {
    let mut tiles = vec![0; size.area()];
    let (mut cell, mut turns) = (Cell::new(0, 0), 0);
    let mut tile = 1;
    while (tile as usize) < size.area() {
        tiles[size.index(cell)] = tile;
        let heading = [Direction::Right, Direction::Down, Direction::Left, Direction::Up][turns % 4];
        match size.offset(cell, heading.offset()).filter(|&next| tiles[size.index(next)] == 0) {
            Some(next) => (cell, tile) = (next, tile + 1),
            None => turns += 1,
        }
    }
    tiles
}

/// Tiles and their goal, each in reading order with 0 for the blank.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Board {
    size: Size,
    tiles: Vec<u32>,
    goal: Arc<[u32]>,
    blank: usize,
}

impl Board {
    pub const MAX_SIDE: usize = 1000;

    /// Both `tiles` and `goal` must hold each of `0..size.area()` once.
    pub fn new(size: Size, tiles: Vec<u32>, goal: impl Into<Arc<[u32]>>) -> Self {
        let blank = tiles.iter().position(|&tile| tile == 0).expect("a board has a blank");
        Self { size, tiles, goal: goal.into(), blank }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn tiles(&self) -> &[u32] {
        &self.tiles
    }

    pub fn goal(&self) -> &[u32] {
        &self.goal
    }

    /// The blank's index.
    pub fn blank(&self) -> usize {
        self.blank
    }

    /// For each tile, its index in the goal.
    pub fn homes(&self) -> Vec<u32> {
        let mut homes = vec![0; self.goal.len()];
        for (index, &tile) in self.goal.iter().enumerate() {
            homes[tile as usize] = index as u32;
        }
        homes
    }

    /// The index beside the blank, if the board goes on that way.
    pub fn beside_blank(&self, direction: Direction) -> Option<usize> {
        Some(self.size.index(self.size.offset(self.size.cell(self.blank), direction.offset())?))
    }

    /// Moves the blank if it can, and says whether it could.
    pub fn slide(&mut self, direction: Direction) -> bool {
        let Some(to) = self.beside_blank(direction) else { return false };
        self.tiles.swap(self.blank, to);
        self.blank = to;
        true
    }
}
