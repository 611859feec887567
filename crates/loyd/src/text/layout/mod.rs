//! Lines to a rectangle of cells.
//!
//! `lines` drops what is not a row, `heading` finds the title and the size header, `split` and `literal` cut rows
//! into cells, `rows` squares them up, and `axes` removes column names and row numbers.

mod align;
mod axes;
mod heading;
mod hints;
mod lines;
mod literal;
mod rows;
mod split;
mod table;

pub(crate) use self::hints::Hints;
pub(crate) use self::lines::{Alphabet, is_fence};
pub(crate) use self::rows::MAX_SIDE;
use self::rows::{Fit, Rows};
pub(crate) use self::table::Table;
use super::Content;
use super::parse_error::{ParseError, ParseResult};
use crate::error::ErrorCode;
use crate::families::Kind;

/// The lines of a board, without its title and comments.
pub(crate) struct Body<'a> {
    pub title: Option<&'a str>,
    lines: Vec<&'a str>,
    pub alphabet: Alphabet,
}

impl<'a> Body<'a> {
    pub fn of(lines: &[&'a str], alphabet: Alphabet) -> ParseResult<'a, Self> {
        let mut body = Self::without_title(lines, alphabet)?;
        body.title = heading::take_title(&mut body.lines, alphabet)?;
        Ok(body)
    }

    /// The lines of a board that has no title.
    pub fn without_title(lines: &[&'a str], alphabet: Alphabet) -> ParseResult<'a, Self> {
        Ok(Self { title: None, lines: lines::content(lines, alphabet)?, alphabet })
    }

    /// The line, if there is just one.
    pub fn only_line(&self) -> Option<&'a str> {
        let mut lines = self.filled_lines();
        lines.next().filter(|_| lines.next().is_none()).map(|line| line.trim_matches(lines::PADDING))
    }

    /// The lines that are not blank.
    pub fn filled_lines(&self) -> impl Iterator<Item = &'a str> {
        self.lines.iter().copied().filter(|line| !lines::is_blank(line))
    }

    /// The same board in other lines.
    pub fn with_lines(&self, lines: Vec<&'a str>) -> Self {
        Self { lines, ..*self }
    }

    /// The first line of a second group of rows, which a blank line sets apart from a first group.
    pub fn second_group(&self) -> Option<&'a str> {
        let mut groups = self.lines.split(|line| lines::is_blank(line)).filter(|group| group.len() > 1);
        groups.nth(1).map(|group| group[0])
    }

    /// The rows as they stand, with no size header or axes taken off.
    pub fn whole_table(&self, hints: Hints) -> ParseResult<'a, Table<'a>> {
        cut(&self.lines, self.alphabet, hints)?.into_table(Fit::Board(hints))
    }

    pub fn table(&self, hints: Hints) -> ParseResult<'a, Table<'a>> {
        let read = |lines: &[&'a str]| cut(lines, self.alphabet, hints)?.into_table(Fit::Board(hints));
        let mut table = heading::below_size_header(&self.lines, hints, read)?;
        if table.cells.len() < 2 {
            let message =
                if table.cells.is_empty() { "the input holds no board" } else { "the board has only one cell" };
            return Err(ParseError::new(ErrorCode::Empty, message).help("write a row to a line, or join rows with /"));
        }
        axes::remove(&mut table, hints)?;
        Ok(table)
    }
}

/// The cells of a goal grid for `board`. They may not have its size.
pub(crate) fn goal<'a>(lines: &[&'a str], board: &Table<'_>, kind: Kind) -> ParseResult<'a, Table<'a>> {
    let alphabet =
        if kind.content() == Content::Permutation && board.is_lettered() { Alphabet::Labels } else { kind.alphabet() };
    let hints = Hints { kind: Some(kind), size: Some(board.size), stated: true };
    let fit = if alphabet == Alphabet::Labels && !board.has_margin { Fit::Goal(board.size) } else { Fit::Board(hints) };
    let read = |lines: &[&'a str]| cut(lines, alphabet, hints)?.into_table(fit);
    let mut table = heading::below_size_header(&lines::content(lines, alphabet)?, hints, read)?;
    table.fold(board.size);
    Ok(table)
}

fn cut<'a>(lines: &[&'a str], alphabet: Alphabet, hints: Hints) -> ParseResult<'a, Rows<'a>> {
    let mut rows = if literal::is_literal(lines, alphabet) {
        literal::rows(lines, alphabet)?
    } else {
        split::rows(lines, alphabet, hints)?
    };
    // In `1 2; 3 0` and `["AB", "A."]` the first cut finds only the rows. Quotes may hide one more level.
    for _ in 0..2 {
        match rows.cells_that_are_rows(alphabet, hints) {
            Some(lines) => rows = split::rows(lines, alphabet, hints)?,
            None => break,
        }
    }
    Ok(rows)
}
