//! A rectangle of the board, seen turned or mirrored, so that one piece of code serves all sides.

use super::grid::{Coord, Grid};
use crate::grid::Direction;

/// Its own coordinates run from (0, 0) to (`rows` - 1, `columns` - 1).
#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    /// The board cell of the frame's (0, 0).
    origin: Coord,
    /// The board's names for the frame's down and right.
    down: Direction,
    right: Direction,
    pub(super) rows: isize,
    pub(super) columns: isize,
}

impl Frame {
    pub(super) fn whole(grid: &Grid) -> Self {
        let (rows, columns) = (grid.rows as isize, grid.columns as isize);
        Self { origin: (0, 0), down: Direction::Down, right: Direction::Right, rows, columns }
    }

    /// The smallest frame around all misplaced tiles, the blank and its home, grown by `margin`.
    pub(super) fn around_disorder(grid: &Grid, margin: isize) -> Self {
        let mut low = grid.coord(grid.blank());
        let mut high = low;
        for (row, column) in grid.misplaced().chain([grid.blank_home()]).map(|cell| grid.coord(cell)) {
            low = (low.0.min(row), low.1.min(column));
            high = (high.0.max(row), high.1.max(column));
        }
        let corner = (low.0 - margin, low.1 - margin);
        Self::whole(grid).part(corner, high.0 + margin + 1 - corner.0, high.1 + margin + 1 - corner.1)
    }

    /// The part of a rectangle that lies inside this frame.
    pub(super) fn part(self, corner: Coord, rows: isize, columns: isize) -> Self {
        let (top, left) = (corner.0.max(0), corner.1.max(0));
        Self {
            origin: self.to_board((top, left)),
            rows: (corner.0 + rows).min(self.rows) - top,
            columns: (corner.1 + columns).min(self.columns) - left,
            ..self
        }
    }

    pub(super) fn without_top(self, rows: isize) -> Self {
        self.part((rows, 0), self.rows - rows, self.columns)
    }

    pub(super) fn transposed(self) -> Self {
        Self { down: self.right, right: self.down, rows: self.columns, columns: self.rows, ..self }
    }

    /// Left and right exchanged.
    pub(super) fn mirrored(self) -> Self {
        Self { origin: self.to_board((0, self.columns - 1)), right: self.right.opposite(), ..self }
    }

    /// Top and bottom exchanged.
    pub(super) fn flipped(self) -> Self {
        self.transposed().mirrored().transposed()
    }

    /// Flipped, if that puts the top farther from `cell`.
    pub(super) fn with_top_far_from(self, grid: &Grid, cell: usize) -> Self {
        if 2 * self.coord(grid, cell).0 < self.rows - 1 { self.flipped() } else { self }
    }

    /// Mirrored, if that puts the left side nearer to the blank.
    pub(super) fn with_left_near_blank(self, grid: &Grid) -> Self {
        if 2 * self.blank(grid).1 > self.columns - 1 { self.mirrored() } else { self }
    }

    pub(super) fn area(self) -> usize {
        (self.rows * self.columns) as usize
    }

    pub(super) fn contains(self, (row, column): Coord) -> bool {
        (0..self.rows).contains(&row) && (0..self.columns).contains(&column)
    }

    /// Every cell, in reading order.
    pub(super) fn coords(self) -> impl Iterator<Item = Coord> + Clone {
        (0..self.rows).flat_map(move |row| (0..self.columns).map(move |column| (row, column)))
    }

    fn to_board(self, (row, column): Coord) -> Coord {
        let (down, right) = (self.down.offset(), self.right.offset());
        (self.origin.0 + row * down.0 + column * right.0, self.origin.1 + row * down.1 + column * right.1)
    }

    pub(super) fn cell(self, grid: &Grid, coord: Coord) -> usize {
        grid.cell(self.to_board(coord))
    }

    /// Where `cell` lies in the frame's coordinates; it may be outside.
    pub(super) fn coord(self, grid: &Grid, cell: usize) -> Coord {
        let (row, column) = grid.coord(cell);
        let along = |(down, right): Coord| (row - self.origin.0) * down + (column - self.origin.1) * right;
        (along(self.down.offset()), along(self.right.offset()))
    }

    pub(super) fn blank(self, grid: &Grid) -> Coord {
        self.coord(grid, grid.blank())
    }

    /// Where the tile that belongs in `home` is now.
    pub(super) fn find(self, grid: &Grid, home: Coord) -> Coord {
        self.coord(grid, grid.cell_of(self.cell(grid, home)))
    }

    /// Where the tile in `coord` belongs.
    pub(super) fn home(self, grid: &Grid, coord: Coord) -> Coord {
        self.coord(grid, grid.tile_in(self.cell(grid, coord)))
    }

    /// The board's name for a step in the frame.
    pub(super) fn step(self, step: Direction) -> Direction {
        [self.down.opposite(), self.down, self.right.opposite(), self.right][step as usize]
    }
}
