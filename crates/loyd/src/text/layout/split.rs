//! Finding what separates the cells of a row, and cutting there.

use super::align;
use super::hints::Hints;
use super::lines::{Alphabet, is_blank};
use super::rows::Rows;
use crate::error::ErrorCode;
use crate::text::Content;
use crate::text::numbers::TileSet;
use crate::text::outline::push_line;
use crate::text::parse_error::{ParseError, ParseResult};

pub(crate) fn rows<'a>(lines: &[&'a str], alphabet: Alphabet, hints: Hints) -> ParseResult<'a, Rows<'a>> {
    let mut lines = split_at_slashes(lines, hints)?;
    if lines.iter().all(|line| is_blank(line) || is_framed(line)) {
        lines.retain(|line| !is_blank(line));
        lines.iter_mut().for_each(|line| *line = &line.trim_ascii()[1..line.trim_ascii().len() - 1]);
    }
    if lines.iter().all(|line| line.is_empty() || unquote(line).len() < line.len()) {
        lines.iter_mut().for_each(|line| *line = unquote(line));
    }
    let mut rows = Rows::new(alphabet);
    match delimiter(&lines).filter(|&delimiter| delimiter != '\t' || !tabs_only_align(&lines, alphabet)) {
        Some(delimiter) => lines.iter().try_for_each(|line| rows.push_row(line, fields(line, delimiter)))?,
        None if is_spaced(&lines, alphabet, hints) => {
            lines.iter().try_for_each(|line| rows.push_row(line, line.split_ascii_whitespace().map(unquote)))?;
            return align::restore_gaps(rows);
        }
        None => return packed(&lines, rows),
    }
    Ok(rows)
}

fn split_at_slashes<'a>(lines: &[&'a str], hints: Hints) -> ParseResult<'a, Vec<&'a str>> {
    let mut whole_boards = lines.iter().filter(|line| line.trim_ascii().trim_end_matches('/').contains('/'));
    if let Some(second) = whole_boards.nth(1).filter(|_| !hints.stated) {
        let fault = ParseError::new(ErrorCode::Ambiguous, "these lines could be one board or a board each").at(second);
        return Err(fault.help("use `batch` for a board to a line, or state the `kind` of the one board"));
    }
    let mut rows = Vec::with_capacity(lines.len().max(8));
    for &line in lines {
        match line.contains('/') {
            true if line.contains(" / ") => {
                line.split('/').try_for_each(|row| push_line(&mut rows, row.trim_ascii()))?
            }
            true => unquote(line).split('/').try_for_each(|row| push_line(&mut rows, row))?,
            false => rows.push(line),
        }
    }
    Ok(rows)
}

fn is_framed(line: &str) -> bool {
    let line = line.trim_ascii();
    line.len() > 1 && line.starts_with('|') && line.ends_with('|')
}

/// The strongest delimiter that stands between two cells. Weaker ones are then inside cells.
fn delimiter(lines: &[&str]) -> Option<char> {
    let has_any =
        |line: &&str| line.bytes().fold(false, |found, byte| found | matches!(byte, b'|' | b';' | b',' | b'\t'));
    if !lines.iter().any(has_any) {
        return None;
    }
    let separates =
        |delimiter: char| lines.iter().any(|line| line.trim_matches([' ', '\t', ',', ';']).contains(delimiter));
    let found = ['|', ';', ',', '\t'].into_iter().find(|&delimiter| separates(delimiter));
    let pads = || [';', ','].into_iter().find(|&delimiter| lines.iter().any(|line| line.contains(delimiter)));
    found.or_else(pads)
}

/// Whether tabs stand beside spaces, or are doubled in every row, and so mark no empty cells.
fn tabs_only_align(lines: &[&str], alphabet: Alphabet) -> bool {
    let rows = || lines.iter().map(|line| line.trim_ascii()).filter(|row| !row.is_empty());
    let is_doubled = |row: &str| row.contains("\t\t") && !row.contains(['x', 'X']);
    rows().any(|row| row.split('\t').any(|cell| cell.trim_ascii().contains(' ')))
        || alphabet != Alphabet::Labels && rows().nth(1).is_some() && rows().all(is_doubled)
}

/// The cells between delimiters that are not in double quotes.
fn fields(line: &str, delimiter: char) -> impl Iterator<Item = &str> {
    let mut in_quotes = false;
    let cut = move |letter: char| {
        in_quotes ^= letter == '"';
        letter == delimiter && !in_quotes
    };
    line.split(cut)
        .map(|field| without_emphasis(unquote(field.trim_ascii()).trim_ascii()))
        .filter(move |_| !line.is_empty())
}

/// A cell of a Markdown table may be bold or code.
fn without_emphasis(cell: &str) -> &str {
    let inside = |mark| cell.strip_prefix(mark)?.strip_suffix(mark).filter(|inner| !inner.trim_matches('*').is_empty());
    if cell.len() > 2 { inside("**").or_else(|| inside("`")).unwrap_or(cell) } else { cell }
}

pub(crate) fn unquote(text: &str) -> &str {
    match text.as_bytes() {
        [first @ (b'"' | b'\''), inner @ .., last] if first == last && !inner.contains(first) => {
            &text[1..text.len() - 1]
        }
        _ => text,
    }
}

/// Whether spaces separate cells. If not, each character is a cell, and a space is an empty one.
fn is_spaced(lines: &[&str], alphabet: Alphabet, hints: Hints) -> bool {
    let rows = || lines.iter().map(|line| line.trim_ascii()).filter(|line| !line.is_empty());
    let with_gaps = rows().filter(|row| row.contains([' ', '\t'])).count();
    let mostly_gaps = with_gaps > 0 && with_gaps * 2 >= rows().count();
    match alphabet {
        Alphabet::Numbers if with_gaps == 0 => {
            let is_tall = hints.is(Content::Permutation) && rows().any(|row| row.len() == 1);
            let is_column = hints.size.is_some_and(|size| size.columns == 1 && size.rows == rows().count());
            let is_list_of_tiles = || TileSet::of(&rows().collect::<Vec<_>>()).is_nearly_complete();
            is_tall
                || is_column
                || hints.may_be_permutation() && rows().any(|row| row.len() == 1) && is_list_of_tiles()
                || rows().all(|row| row.len() <= 3 && row.parse::<i32>().is_ok())
                    && rows().any(|row| row.starts_with('-'))
        }
        Alphabet::Numbers => mostly_gaps,
        Alphabet::Words(kind) => {
            let is_packed = |row: &str| row.split_inclusive(|_| true).all(|letter| kind.is_cell(letter));
            with_gaps > 0 || rows().all(|row| kind.is_cell(row)) || !rows().all(is_packed)
        }
        Alphabet::Labels if with_gaps == 0 => false,
        Alphabet::Labels => {
            let words = || rows().flat_map(str::split_ascii_whitespace);
            let marks_empty_cells = words().any(|word| word.contains('.') || ["_", "@", "0", "-1"].contains(&word));
            mostly_gaps && (marks_empty_cells || words().all(|word| word.chars().nth(1).is_none()))
                || rows().nth(1).is_none()
                    && words().nth(2).is_some()
                    && words().all(|word| word.chars().nth(2).is_some())
        }
    }
}

fn packed<'a>(lines: &[&'a str], mut rows: Rows<'a>) -> ParseResult<'a, Rows<'a>> {
    let lengths = || lines.iter().map(|line| line.trim_ascii().len()).filter(|&length| length > 0);
    // Spaces at the ends of a row are cells only where nothing else marks an empty one.
    let trims = match rows.alphabet {
        Alphabet::Labels => lines.iter().any(|line| line.contains('.')),
        Alphabet::Words(_) => true,
        Alphabet::Numbers => lengths().min() == lengths().max() && !lines.iter().any(|line| line.contains(['x', 'X'])),
    };
    rows.is_packed = true;
    for line in lines {
        let row = if trims { line.trim_ascii() } else { line.trim_matches('\t') };
        let cells =
            row.char_indices().map(|(at, letter)| &row[at..at + if letter == ' ' { 0 } else { letter.len_utf8() }]);
        rows.push_row(row, cells)?;
    }
    Ok(rows)
}
