//! Array literals, as programming languages print them. The innermost brackets are the rows.

use super::lines::Alphabet;
use super::rows::Rows;
use super::split::unquote;
use crate::error::{ErrorCode, quoted};
use crate::text::parse_error::{ParseError, ParseResult};

const DEEPEST: usize = 8;

pub(crate) fn is_literal(lines: &[&str], alphabet: Alphabet) -> bool {
    // Round brackets alone may be labels.
    let is_tuple = |line: &str| {
        alphabet != Alphabet::Labels
            || line.trim_start().starts_with('(') && line.contains(['\'', '"'])
            || line.contains("= (")
    };
    let has_bracket = |line: &&&str| line.bytes().any(|byte| matches!(byte, b'[' | b'{' | b'('));
    lines.iter().take(DEEPEST).filter(has_bracket).any(|line| line.contains(['[', '{']) || is_tuple(line))
}

pub(crate) fn rows<'a>(lines: &[&'a str], alphabet: Alphabet) -> ParseResult<'a, Rows<'a>> {
    let rows = Rows { is_literal: true, ..Rows::new(alphabet) };
    let mut scanner = Scanner { rows, open: Vec::new(), row_start: None, stray: None, arrays: 0 };
    for (index, line) in lines.iter().filter(|line| !line.is_empty()).enumerate() {
        let code = if index == 0 { after_declaration(line) } else { line };
        tokens(code).try_for_each(|token| scanner.take(token))?;
    }
    scanner.finish()
}

/// What follows the `=` in `int board[3][3] = {`.
fn after_declaration(line: &str) -> &str {
    let mut depth = 0isize;
    let is_assignment = |letter: char| {
        depth += isize::from("[{(".contains(letter)) - isize::from("]})".contains(letter));
        letter == '=' && depth == 0
    };
    line.split_once(is_assignment).map_or(line, |(_, value)| value)
}

/// Brackets, semicolons, quoted strings, and words. Commas and spaces only separate them.
fn tokens(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches([' ', '\t', ',']);
        let length = match rest.bytes().next()? {
            b'[' | b']' | b'{' | b'}' | b'(' | b')' | b';' => 1,
            quote @ (b'"' | b'\'') => rest[1..].find(char::from(quote)).map_or(rest.len(), |end| end + 2),
            _ => rest.bytes().position(|byte| b" \t,[]{}();".contains(&byte)).unwrap_or(rest.len()),
        };
        let token;
        (token, rest) = rest.split_at(length);
        Some(token)
    })
}

struct Scanner<'a> {
    rows: Rows<'a>,
    open: Vec<&'a str>,
    /// The bracket or semicolon that began the row being read, while no other bracket has followed it.
    row_start: Option<&'a str>,
    /// A cell that is in no innermost brackets.
    stray: Option<&'a str>,
    /// How many outermost brackets have held brackets.
    arrays: usize,
}

impl<'a> Scanner<'a> {
    fn take(&mut self, token: &'a str) -> ParseResult<'a, ()> {
        match token {
            "[" | "{" | "(" => self.open(token),
            "]" | "}" | ")" => self.close(token),
            ";" if self.row_start.is_some() => {
                self.end_row()?;
                self.row_start = Some(token);
                Ok(())
            }
            ";" => Ok(()),
            _ if self.row_start.is_some() => self.rows.push(unquote(token).trim_ascii()),
            _ => {
                self.skip(token);
                Ok(())
            }
        }
    }

    /// Names such as `vec!`, `new int` and `dtype=int8` may stand between the brackets.
    fn skip(&mut self, token: &'a str) {
        let is_before_numbers =
            self.rows.alphabet == Alphabet::Numbers && self.open.is_empty() && self.rows.cells.is_empty();
        let may_be_cell = token.len() == 1 && token != "&" && (!is_before_numbers || "xXgG".contains(token));
        if may_be_cell || !token.starts_with(|letter: char| letter.is_ascii_alphabetic() || letter == '&') {
            self.stray = self.stray.or(Some(token));
        }
    }

    fn open(&mut self, bracket: &'a str) -> ParseResult<'a, ()> {
        if self.open.len() == DEEPEST {
            let message = format!("brackets are nested deeper than the limit of {DEEPEST}");
            return Err(ParseError::new(ErrorCode::TooLarge, message).at(bracket));
        }
        while self.rows.cells.len() > self.closed_cells() {
            self.rows.cells.pop().into_iter().for_each(|token| self.skip(token));
        }
        // In `[3][3]int{...}` and `int[3,3]{...}`, what came before was a type.
        if self.open.is_empty()
            && bracket == "{"
            && self.rows.spans.len() <= 2
            && self.rows.spans.iter().all(|(start, span)| *start == "[" && span.len() * self.rows.spans.len() <= 2)
        {
            self.rows.cells.clear();
            self.rows.spans.clear();
        }
        self.open.push(bracket);
        self.row_start = Some(bracket);
        Ok(())
    }

    fn close(&mut self, bracket: &'a str) -> ParseResult<'a, ()> {
        if !matches!((self.open.pop(), bracket), (Some("["), "]") | (Some("{"), "}") | (Some("("), ")")) {
            return Err(ParseError::new(ErrorCode::Syntax, format!("this {bracket} closes nothing")).at(bracket));
        }
        // In `[1] [2] [ ]`, the last is an empty cell.
        let is_spaced = |start: &str| start == "[" && bracket.as_ptr().addr() > start.as_ptr().addr() + 1;
        if self.open.is_empty() && self.rows.cells.len() == self.closed_cells() && self.row_start.is_some_and(is_spaced)
        {
            self.rows.push("_")?;
        }
        self.arrays += usize::from(self.open.is_empty() && self.row_start.is_none());
        if self.arrays > 1 {
            let fault = ParseError::new(ErrorCode::Ambiguous, "a second array ends here").at(bracket);
            return Err(fault.help("put \"goal:\" above a goal, or use `batch` for a board to a line"));
        }
        self.end_row()
    }

    fn closed_cells(&self) -> usize {
        self.rows.spans.last().map_or(0, |(_, span)| span.end)
    }

    fn end_row(&mut self) -> ParseResult<'a, ()> {
        match self.row_start.take() {
            Some(start) if self.rows.cells.len() > self.closed_cells() => self.rows.end_row(start),
            _ => Ok(()),
        }
    }

    fn finish(self) -> ParseResult<'a, Rows<'a>> {
        match (self.open.last(), self.stray) {
            (Some(bracket), _) => {
                Err(ParseError::new(ErrorCode::Syntax, format!("this {bracket} is never closed")).at(bracket))
            }
            (_, Some(colon)) if colon.starts_with(':') => {
                Err(ParseError::new(ErrorCode::Syntax, "this is neither an array of cells nor one JSON object")
                    .at(colon)
                    .help("give one object, with its names in double quotes; or an object to a line, with `batch`"))
            }
            (_, Some(stray)) => Err(ParseError::new(ErrorCode::Syntax, format!("{} is in no row", quoted(stray)))
                .at(stray)
                .help("put each row in brackets of its own")),
            _ => Ok(self.rows),
        }
    }
}
