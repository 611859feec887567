//! Cells, sizes and directions on a rectangular grid.

use std::fmt;

use serde::{Serialize, Serializer};

/// A place on a board, counted from 0. As text it is counted from 1: row 4, column 2 is `r5c3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    /// Rows below the top one.
    pub row: usize,
    /// Columns right of the leftmost one.
    pub column: usize,
}

impl Cell {
    /// The cell in this row and column, both counted from 0.
    pub const fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "r{}c{}", self.row + 1, self.column + 1)
    }
}

impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// The extent of a board. As text it is `ROWSxCOLUMNS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Size {
    /// The height.
    pub rows: usize,
    /// The width.
    pub columns: usize,
}

impl Size {
    /// A board of this height and width.
    pub const fn new(rows: usize, columns: usize) -> Self {
        Self { rows, columns }
    }

    /// The number of cells.
    pub fn area(self) -> usize {
        self.rows.saturating_mul(self.columns)
    }

    /// Whether `cell` is on the board.
    pub fn contains(self, cell: Cell) -> bool {
        cell.row < self.rows && cell.column < self.columns
    }

    /// The position of `cell` in reading order.
    pub fn index(self, cell: Cell) -> usize {
        cell.row * self.columns + cell.column
    }

    /// The cell at this position in reading order.
    pub fn cell(self, index: usize) -> Cell {
        Cell::new(index / self.columns, index % self.columns)
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.rows).flat_map(move |row| (0..self.columns).map(move |column| Cell::new(row, column)))
    }

    /// Whether `cell` is in the first or last row or column.
    pub(crate) fn is_on_rim(self, cell: Cell) -> bool {
        cell.row == 0 || cell.column == 0 || cell.row + 1 == self.rows || cell.column + 1 == self.columns
    }

    /// The cell `down` rows and `right` columns from `cell`, if it is on the board.
    pub(crate) fn offset(self, cell: Cell, (down, right): (isize, isize)) -> Option<Cell> {
        let moved = Cell::new(cell.row.checked_add_signed(down)?, cell.column.checked_add_signed(right)?);
        self.contains(moved).then_some(moved)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}x{}", self.rows, self.columns)
    }
}

/// A way to slide. Opposites differ in their lowest bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub(crate) enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// Reads `U`, `D`, `L` or `R` in either case.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.letter() == letter.to_ascii_uppercase())
    }

    pub fn letter(self) -> char {
        b"UDLR"[self as usize].into()
    }

    pub fn word(self) -> &'static str {
        ["up", "down", "left", "right"][self as usize]
    }

    /// Rows down and columns right.
    pub fn offset(self) -> (isize, isize) {
        [(-1, 0), (1, 0), (0, -1), (0, 1)][self as usize]
    }

    pub fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    pub fn is_vertical(self) -> bool {
        matches!(self, Self::Up | Self::Down)
    }
}
