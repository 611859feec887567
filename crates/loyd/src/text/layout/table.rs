//! A board as a rectangle of cells, before any family has read it.

use std::ops::Range;

use super::{Alphabet, Hints};
use crate::error::ErrorCode;
use crate::families::Kind;
use crate::grid::Size;
use crate::text::numbers::TileSet;
use crate::text::outline::Outline;
use crate::text::parse_error::{ParseError, ParseResult};
use crate::text::{Content, Key};

/// A rectangle of cells in reading order.
#[derive(Clone)]
pub(crate) struct Table<'a> {
    pub size: Size,
    pub cells: Vec<&'a str>,
    pub alphabet: Alphabet,
    pub is_packed: bool,
    pub is_literal: bool,
    /// Whether blank columns were cut from the left.
    pub has_margin: bool,
}

impl<'a> Table<'a> {
    /// A board of labels that another notation spelled out.
    pub fn of_labels(size: Size, cells: Vec<&'a str>) -> Self {
        Self { size, cells, alphabet: Alphabet::Labels, is_packed: true, is_literal: false, has_margin: false }
    }

    /// A board that a program gave as rows of cells.
    pub fn of_rows(rows: &'a [Vec<String>], alphabet: Alphabet) -> ParseResult<'a, Self> {
        let size = Size::new(rows.len(), rows.first().map_or(0, Vec::len));
        if let Some(row) = rows.iter().position(|row| row.len() != size.columns) {
            return Err(ParseError::new(ErrorCode::RaggedRow, format!("row {} is not as long as the first", row + 1)));
        }
        if size.area() < 2 {
            return Err(ParseError::new(ErrorCode::Empty, "a board needs at least two cells"));
        }
        Ok(Self { alphabet, ..Self::of_labels(size, rows.iter().flatten().map(String::as_str).collect()) })
    }

    /// Gives a single row or column the shape `size`, if it has that many cells.
    pub fn fold(&mut self, size: Size) {
        if self.is_line() && self.size.area() == size.area() {
            self.size = size;
        }
    }

    /// Folds a flat array of square length, and says whether it was one.
    pub fn fold_square_literal(&mut self) -> bool {
        let side = self.size.columns.isqrt();
        let is_square = self.is_literal && self.size == Size::new(1, side * side) && side > 2;
        if is_square {
            self.size = Size::new(side, side);
        }
        is_square
    }

    /// Folds a flat list to the stated size, or refuses a board of another.
    pub fn apply_size(&mut self, outline: &Outline<'a>, hints: Hints) -> ParseResult<'a, ()> {
        let (Some(size), Some(value)) = (hints.size, outline.keys.get(Key::SIZE)) else { return Ok(()) };
        self.fold(size);
        if self.size != size {
            let fault =
                ParseError::new(ErrorCode::BadValue, format!("the size is {size}, but the board is {}", self.size));
            return Err(fault.at(value).help("a size is ROWSxCOLUMNS"));
        }
        Ok(())
    }

    /// Whether it was cut as labels, and has letters.
    pub fn is_lettered(&self) -> bool {
        self.alphabet == Alphabet::Labels && self.cells.iter().any(|cell| cell.contains(char::is_alphabetic))
    }

    /// Whether it is a single row or column.
    pub fn is_line(&self) -> bool {
        self.size.rows.min(self.size.columns) == 1
    }

    pub fn part(&self, rows: Range<usize>, columns: Range<usize>) -> Self {
        let size = Size::new(rows.len(), columns.len());
        let cells = rows.flat_map(|row| &self.cells[row * self.size.columns..][columns.clone()]);
        Self { size, cells: cells.copied().collect(), ..*self }
    }

    pub fn is_permutation(&self) -> bool {
        TileSet::of(&self.cells).is_complete()
    }

    /// Blames the cell at this position in reading order.
    pub fn error_at(&self, index: usize, code: ErrorCode, message: impl Into<String>) -> ParseError<'a> {
        ParseError::new(code, message).at(self.cells[index]).on(self.size.cell(index))
    }

    pub fn check_side(&self, kind: Kind, most: usize) -> ParseResult<'a, ()> {
        if self.size.rows.max(self.size.columns) > most {
            let message = format!("the board is {}, and the limit for {kind} is {most}x{most}", self.size);
            let fault = ParseError::new(ErrorCode::TooLarge, message);
            let is_a_line_of_labels = kind.content() == Content::Labels && self.size.rows == 1;
            return Err(if is_a_line_of_labels { fault.help("join rows with /") } else { fault });
        }
        Ok(())
    }
}
