//! An error with the slice of the input that caused it, from which its line and column are worked out.

use crate::error::{Error, ErrorCode};
use crate::grid::Cell;

pub(crate) type ParseResult<'a, T> = Result<T, ParseError<'a>>;

/// An error, and the slice of the input that is to blame.
#[derive(Debug)]
pub(crate) struct ParseError<'a> {
    pub error: Error,
    pub culprit: Option<&'a str>,
}

impl<'a> ParseError<'a> {
    pub fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        Error::new(code, message).into()
    }

    pub fn at(self, culprit: &'a str) -> Self {
        Self { culprit: Some(culprit), ..self }
    }

    pub fn on(self, cell: Cell) -> Self {
        Self { error: self.error.with_cell(cell), ..self }
    }

    pub fn on_all(self, cells: impl Iterator<Item = Cell>) -> Self {
        Self { error: self.error.with_cells(cells), ..self }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { error: self.error.with_help(help), ..self }
    }
}

impl From<Error> for ParseError<'_> {
    fn from(error: Error) -> Self {
        Self { error, culprit: None }
    }
}

/// Where `part` begins in `whole`, if it is a slice of it.
pub(crate) fn offset_in(whole: &str, part: &str) -> Option<usize> {
    part.as_ptr().addr().checked_sub(whole.as_ptr().addr()).filter(|offset| offset + part.len() <= whole.len())
}

/// A number with its noun, such as `1 cell` or `3 cells`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
