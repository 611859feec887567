//! A board in the middle of being solved.

use super::path::push_cancelling;
use crate::families::tiles::board::Board;
use crate::grid::Direction::{self, Down, Left, Right, Up};

/// A row and a column. Signed, so that a step off the board can be named and then refused.
pub(super) type Coord = (isize, isize);

pub(super) fn stepped((row, column): Coord, step: Direction) -> Coord {
    (row + step.offset().0, column + step.offset().1)
}

pub(super) fn distance(from: Coord, to: Coord) -> usize {
    from.0.abs_diff(to.0) + from.1.abs_diff(to.1)
}

/// The vertical and the horizontal step that bring `from` nearer to `to`, where there is one.
pub(super) fn steps_towards(from: Coord, to: Coord) -> [Option<Direction>; 2] {
    [
        (from.0 != to.0).then_some(if from.0 < to.0 { Down } else { Up }),
        (from.1 != to.1).then_some(if from.1 < to.1 { Right } else { Left }),
    ]
}

/// A position, and the moves that led to it.
///
/// Each tile, the blank included, is named by its home cell, so every goal looks the same:
/// cell `i` holds tile `i`.
#[derive(Clone, Debug)]
pub(super) struct Grid {
    pub(super) rows: usize,
    pub(super) columns: usize,
    tiles: Vec<u32>,
    /// The inverse of `tiles`. The blank's entries in both are stale: see `blank`.
    cells: Vec<u32>,
    blank: usize,
    blank_home: usize,
    pub(super) path: Vec<Direction>,
}

impl Grid {
    /// `tiles[cell]` is the home of the tile in `cell`.
    pub(super) fn new(rows: usize, columns: usize, tiles: Vec<u32>, blank_home: usize) -> Self {
        let mut cells = vec![0; tiles.len()];
        for (cell, &tile) in tiles.iter().enumerate() {
            cells[tile as usize] = cell as u32;
        }
        let blank = cells[blank_home] as usize;
        Self { rows, columns, tiles, cells, blank, blank_home, path: Vec::new() }
    }

    pub(super) fn of(board: &Board) -> Self {
        let homes = board.homes();
        let tiles = board.tiles().iter().map(|&number| homes[number as usize]).collect();
        Self::new(board.size().rows, board.size().columns, tiles, homes[0] as usize)
    }

    pub(super) fn area(&self) -> usize {
        self.tiles.len()
    }

    pub(super) fn blank(&self) -> usize {
        self.blank
    }

    pub(super) fn blank_home(&self) -> usize {
        self.blank_home
    }

    pub(super) fn tile_in(&self, cell: usize) -> usize {
        if cell == self.blank { self.blank_home } else { self.tiles[cell] as usize }
    }

    pub(super) fn cell_of(&self, tile: usize) -> usize {
        if tile == self.blank_home { self.blank } else { self.cells[tile] as usize }
    }

    pub(super) fn coord(&self, cell: usize) -> Coord {
        let (cell, columns) = (cell as u32, self.columns as u32);
        ((cell / columns) as isize, (cell % columns) as isize)
    }

    pub(super) fn cell(&self, (row, column): Coord) -> usize {
        row as usize * self.columns + column as usize
    }

    /// How the blank's cell number changes with `step`.
    pub(super) fn stride(&self, step: Direction) -> isize {
        let (down, right) = step.offset();
        down * self.columns as isize + right
    }

    /// Makes a move, which must stay on the board.
    #[inline]
    pub(super) fn slide(&mut self, step: Direction) {
        self.swap_blank_with(self.blank.wrapping_add_signed(self.stride(step)));
        push_cancelling(&mut self.path, step);
    }

    pub(super) fn slide_all(&mut self, steps: &[Direction]) {
        steps.iter().for_each(|&step| self.slide(step));
    }

    /// Plays `pattern` `times` over. No move of it may undo the one before it in the pattern.
    pub(super) fn repeat<const N: usize>(&mut self, pattern: [Direction; N], mut times: usize) {
        while times > 0 && self.path.last() == Some(&pattern[0].opposite()) {
            self.slide_all(&pattern);
            times -= 1;
        }
        let strides = pattern.map(|step| self.stride(step));
        let (tiles, cells, mut blank) = (&mut self.tiles[..], &mut self.cells[..], self.blank);
        for _ in 0..times {
            for stride in strides {
                let next = blank.wrapping_add_signed(stride);
                let tile = tiles[next];
                tiles[blank] = tile;
                cells[tile as usize] = blank as u32;
                blank = next;
            }
            self.path.extend_from_slice(&pattern);
        }
        self.blank = blank;
    }

    /// Puts the blank in `cell` without recording a move.
    #[inline]
    pub(super) fn swap_blank_with(&mut self, cell: usize) {
        if cell != self.blank {
            let tile = self.tiles[cell];
            self.tiles[self.blank] = tile;
            self.cells[tile as usize] = self.blank as u32;
            self.blank = cell;
        }
    }

    /// The cells that hold a tile other than their own, the blank's cell left out.
    pub(super) fn misplaced(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.area()).filter(|&cell| cell != self.blank && self.tiles[cell] as usize != cell)
    }

    pub(super) fn is_solved(&self) -> bool {
        self.misplaced().next().is_none()
    }

    /// The sum of the tiles' distances from home.
    pub(super) fn manhattan(&self) -> u64 {
        let away = |cell| distance(self.coord(cell), self.coord(self.tile_in(cell)));
        self.misplaced().map(|cell| away(cell) as u64).sum()
    }

    /// The puzzle with start and goal exchanged. Its solutions, reversed, solve this one.
    pub(super) fn inverse(&self) -> Self {
        let tiles = (0..self.area()).map(|tile| self.cell_of(tile) as u32).collect();
        Self::new(self.rows, self.columns, tiles, self.blank)
    }

    /// This position as the start of a puzzle, with no moves made.
    pub(super) fn position(&self) -> Self {
        let (tiles, cells) = (self.tiles.clone(), self.cells.clone());
        Self { tiles, cells, path: Vec::new(), ..*self }
    }
}
