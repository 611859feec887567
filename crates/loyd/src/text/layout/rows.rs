//! Rows of cells, and the rectangle that they make.

use crate::text::Content;
use std::ops::Range;

use super::Table;
use super::hints::Hints;
use super::lines::{Alphabet, commonest};
use crate::error::ErrorCode;
use crate::grid::{Cell, Size};
use crate::text::parse_error::{ParseError, ParseResult, counted};

/// The longest side of any family's board, which is a jump maze's.
pub(crate) const MAX_SIDE: usize = 2048;
/// Room for blank rows and columns round the largest board.
const MARGIN: usize = 64;

/// Rows that may differ in length. An empty cell is an empty slice, which still has its place.
pub(crate) struct Rows<'a> {
    pub cells: Vec<&'a str>,
    /// Each row's text and its range of `cells`.
    pub spans: Vec<(&'a str, Range<usize>)>,
    pub alphabet: Alphabet,
    /// One character to a cell.
    pub is_packed: bool,
    /// From an array literal, where an empty cell is never padding.
    pub is_literal: bool,
}

/// What rows must become.
#[derive(Clone, Copy)]
pub(crate) enum Fit {
    Board(Hints),
    /// A blocks goal, whose blank rows and columns count if that gives it this size.
    Goal(Size),
}

impl<'a> Rows<'a> {
    pub fn new(alphabet: Alphabet) -> Self {
        let (cells, spans) = (Vec::with_capacity(64), Vec::with_capacity(16));
        Self { cells, spans, alphabet, is_packed: false, is_literal: false }
    }

    /// Adds a cell to the row that [`end_row`](Self::end_row) will close.
    pub fn push(&mut self, cell: &'a str) -> ParseResult<'a, ()> {
        // A first row may be a whole board as a flat list.
        let most = match self.spans.last() {
            None => MAX_SIDE * MAX_SIDE,
            Some((_, last)) => last.end + MAX_SIDE + MARGIN,
        };
        if self.cells.len() >= most.min((MAX_SIDE + MARGIN).pow(2)) {
            return Err(too_large().at(cell));
        }
        self.cells.push(cell);
        Ok(())
    }

    pub fn end_row(&mut self, text: &'a str) -> ParseResult<'a, ()> {
        // Blank rows may alternate with full ones.
        if self.spans.len() >= 2 * (MAX_SIDE + MARGIN) {
            return Err(too_large().at(text));
        }
        let start = self.spans.last().map_or(0, |(_, last)| last.end);
        self.spans.push((text, start..self.cells.len()));
        Ok(())
    }

    pub fn push_row(&mut self, text: &'a str, cells: impl IntoIterator<Item = &'a str>) -> ParseResult<'a, ()> {
        cells.into_iter().try_for_each(|cell| self.push(cell))?;
        self.end_row(text)
    }

    pub fn row(&self, index: usize) -> &[&'a str] {
        &self.cells[self.spans[index].1.clone()]
    }

    /// The cells, if they lie in one row or column and each is itself a row.
    pub fn cells_that_are_rows(&mut self, alphabet: Alphabet, hints: Hints) -> Option<&[&'a str]> {
        let filled = |row: &[&str]| row.iter().filter(|cell| !cell.is_empty()).count();
        let is_row = |cell: &&str| match alphabet {
            Alphabet::Labels => cell.chars().nth(1).is_some(),
            Alphabet::Numbers | Alphabet::Words(_) => cell.contains([' ', '\t', ',', ';']),
        };
        let is_packed_row =
            |cell: &&str| cell.len() > 2 && cell.len() == self.cells[0].len() && cell.is_ascii() && !cell.contains('.');
        let cells = || self.cells.iter().filter(|cell| !cell.is_empty());
        let may_be_packed =
            !hints.is(Content::Words) && (self.is_literal || !(hints.stated && hints.is(Content::Numbers)));
        let all_rows = cells().all(is_row)
            || may_be_packed
                && cells().all(is_packed_row)
                && hints.size.is_none_or(|size| size.area() != cells().count());
        let counts = || (0..self.spans.len()).map(|row| filled(self.row(row))).filter(|&count| count > 0);
        if self.is_packed || !all_rows || counts().nth(1).is_some() && counts().any(|count| count > 1) {
            return None;
        }
        self.cells.retain(|cell| !cell.is_empty());
        Some(&self.cells)
    }

    /// Cuts away the blank rows and columns round the board, and checks that the rest is a rectangle.
    pub fn into_table(mut self, fit: Fit) -> ParseResult<'a, Table<'a>> {
        let mut columns = self.used_columns();
        self.spans.retain(|(_, span)| !span.is_empty());
        let mut pads = false;
        match fit {
            Fit::Goal(size) if columns.end <= size.columns && !self.cells.contains(&".") => {
                let last_used = (0..self.spans.len()).rfind(|&row| !self.is_blank(row)).unwrap_or_default();
                if self.spans.len() == size.rows || last_used + 1 == size.rows {
                    self.spans.truncate(size.rows);
                    (columns, pads) = (0..size.columns, true);
                }
            }
            Fit::Board(hints) if self.alphabet == Alphabet::Numbers => {
                columns = self.with_outer_blank(columns, hints.size);
                pads = !hints.is(Content::Permutation) && self.has_exits();
            }
            // A blank at the very end of lettered tiles is seldom typed.
            Fit::Board(hints) if hints.is(Content::Permutation) => {
                let cells = self.spans.iter().map(|(_, span)| span.len().min(columns.end)).sum::<usize>();
                pads = cells + 1 == self.spans.len() * columns.end
                    && self.spans.last().is_some_and(|(_, last)| last.len() < columns.end);
            }
            _ => {}
        }
        if !pads || self.alphabet == Alphabet::Numbers {
            self.drop_blank_rows(columns.end);
        }
        if self.spans.len() > 1 && columns.len() > MAX_SIDE + MARGIN {
            return Err(too_large());
        }
        if !pads {
            self.check_widths(&columns)?;
        }
        Ok(self.crop(columns))
    }

    fn is_blank(&self, row: usize) -> bool {
        self.row(row).iter().all(|cell| cell.is_empty())
    }

    /// A lone `x` may be the blank of a tiles board, which must not be padded.
    pub fn has_exits(&self) -> bool {
        self.cells.iter().filter(|&&cell| cell == "x" || cell == "X").nth(1).is_some()
    }

    fn used_columns(&self) -> Range<usize> {
        let rows = || (0..self.spans.len()).map(|row| self.row(row).iter());
        let left = rows().filter_map(|mut row| row.position(|cell| !cell.is_empty())).min();
        let right = rows().filter_map(|mut row| row.rposition(|cell| !cell.is_empty())).max();
        left.unwrap_or(0)..right.map_or(0, |last| last + 1)
    }

    /// In the flat list `,1,3,4,2,5,7,8,6` the empty cell is the blank, not a margin.
    fn with_outer_blank(&self, used: Range<usize>, size: Option<Size>) -> Range<usize> {
        let mut full_rows = (0..self.spans.len()).filter(|&row| !self.is_blank(row));
        let (Some(only), None) = (full_rows.next(), full_rows.next()) else { return used };
        let (length, area) = (self.row(only).len(), used.len() + 1);
        let completes = size.map_or(area.isqrt().pow(2) == area, |size| size.area() == area);
        if (completes || self.is_literal) && length == area { 0..length } else { used }
    }

    /// Between the rows of a blocks board with no dots, a blank row of full width is a row of empty cells.
    fn drop_blank_rows(&mut self, width: usize) {
        let may_be_cells = self.alphabet == Alphabet::Labels && !self.cells.contains(&".");
        let blank: Vec<_> = (0..self.spans.len()).map(|row| self.is_blank(row)).collect();
        let first = blank.iter().position(|blank| !blank).unwrap_or_default();
        let last = blank.iter().rposition(|blank| !blank).unwrap_or_default();
        let mut rows = 0..;
        self.spans.retain(|(_, span)| {
            let row = rows.next().unwrap_or_default();
            !blank[row] || may_be_cells && (first..last).contains(&row) && span.len() >= width
        });
    }

    fn check_widths(&self, columns: &Range<usize>) -> ParseResult<'a, ()> {
        if self.spans.iter().all(|(_, span)| span.len() >= columns.end) {
            return Ok(());
        }
        let width = |span: &Range<usize>| span.len().min(columns.end).saturating_sub(columns.start);
        let usual = commonest(self.spans.iter().rev().map(|(_, span)| width(span))).unwrap_or_default();
        let row = self.spans.iter().position(|(_, span)| width(span) != usual).unwrap_or_default();
        let (text, span) = &self.spans[row];
        let found = width(span);
        let message = format!("row {} has {}, and the others have {usual}", row + 1, counted(found, "cell"));
        let help = match (found < usual, self.alphabet) {
            (true, Alphabet::Numbers) if found == 1 && usual > 2 && text.trim_ascii() == usual.to_string() => {
                "if this is the size of a second board, `batch` reads several"
            }
            (true, Alphabet::Numbers) => "add what is missing; on a tiles board, write 0 for the blank",
            (true, Alphabet::Labels) => "add what is missing, with . for each empty cell",
            (true, Alphabet::Words(_)) => "add what is missing; a cell holds no space",
            (false, _) => "remove what is extra; begin a comment with #",
        };
        let cell = Cell::new(row, found.min(usual));
        Err(ParseError::new(ErrorCode::RaggedRow, message).at(text.trim_ascii()).on(cell).help(help))
    }

    fn crop(self, columns: Range<usize>) -> Table<'a> {
        let Self { mut cells, spans, alphabet, is_packed, is_literal } = self;
        let size = Size::new(spans.len(), columns.len());
        if cells.len() != size.area() || spans.iter().any(|(_, span)| span.len() != columns.len()) {
            let cell = |row: usize, column: usize| {
                let (text, span) = &spans[row];
                cells[span.clone()].get(column).copied().unwrap_or(&text[text.len()..])
            };
            cells = size.cells().map(|at| cell(at.row, columns.start + at.column)).collect();
        }
        Table { size, cells, alphabet, is_packed, is_literal, has_margin: columns.start > 0 }
    }
}

pub(crate) fn too_large() -> ParseError<'static> {
    ParseError::new(ErrorCode::TooLarge, format!("the board is larger than the limit of {MAX_SIDE}x{MAX_SIDE}"))
}
