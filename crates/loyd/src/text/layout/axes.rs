//! The column names and row numbers that spreadsheets and data frames put round a board.

use super::Table;
use super::hints::Hints;
use super::lines::Alphabet;
use crate::error::ErrorCode;
use crate::grid::Size;
use crate::text::numbers::{TileSet, is_null, number};
use crate::text::parse_error::{ParseError, ParseResult};

/// Removes the `A B C` or `0 1 2` above a board, and the row numbers beside it.
pub(crate) fn remove<'a>(table: &mut Table<'a>, hints: Hints) -> ParseResult<'a, ()> {
    if table.is_packed || table.size.rows < 3 || table.size.columns < 2 {
        return Ok(());
    }
    let inside = match table.alphabet {
        Alphabet::Numbers => numbers_inside(table, hints)?,
        Alphabet::Labels | Alphabet::Words(_) => labels_inside(table, hints),
    };
    if let Some(inside) = inside {
        *table = inside;
    }
    Ok(())
}

fn numbers_inside<'a>(table: &Table<'a>, hints: Hints) -> ParseResult<'a, Option<Table<'a>>> {
    let Size { rows, columns } = table.size;
    let has_corner = table.cells[0].is_empty();
    let headings = &table.cells[usize::from(has_corner)..columns];
    let is_name = |cell: &&str| cell.contains(char::is_alphabetic) && !is_null(cell) && number(cell).is_err();
    let is_named = headings.iter().all(is_name) && !headings.iter().all(|cell| ["x", "X", "G", "g"].contains(cell));
    let is_tiles = |part: &Table<'_>| hints.may_be_permutation() && part.cells.len() >= 9 && part.is_permutation();
    if counts(table.cells.iter().step_by(columns)) {
        let beside = table.part(0..rows, 1..columns);
        if is_tiles(&beside) && !table.is_permutation() {
            return Ok(Some(beside));
        }
    }
    let has_row_numbers = has_row_numbers(table);
    if !is_named && !counts(headings.iter()) || has_corner && !has_row_numbers || table.is_permutation() {
        return Ok(None);
    }
    let below = table.part(1..rows, 0..columns);
    let inner = has_row_numbers.then(|| table.part(1..rows, 1..columns));
    // No maze starts on a 0, and few are one row more than square.
    let may_be_numbered = columns >= 4 && (headings[0] == "0" || rows == columns + 1) && !hints.stated;
    match inner {
        _ if is_tiles(&below) => Ok(Some(below)),
        Some(inner) if has_corner || is_tiles(&inner) || is_named && hints.size == Some(inner.size) => Ok(Some(inner)),
        Some(inner) if is_named && hints.size.is_none() && !below.is_permutation() => {
            let fault = ParseError::new(ErrorCode::Ambiguous, "the first column could be row numbers or cells");
            let help = format!("add `size: {}` for row numbers, or `size: {}` for cells", inner.size, below.size);
            Err(fault.at(below.cells[0]).help(help))
        }
        _ if is_named || hints.size == Some(below.size) => Ok(Some(below)),
        _ if may_be_numbered && hints.size.is_none() && !TileSet::of(&table.cells).is_nearly_complete() => {
            let fault = ParseError::new(ErrorCode::Ambiguous, "the first row could be column numbers or cells");
            let help = format!("add `size: {}` for column numbers, or `size: {}` for cells", below.size, table.size);
            Err(fault.at(table.cells[0]).help(help))
        }
        _ => Ok(None),
    }
}

/// Letters and numbers may be labels, so only headings that no board would have count.
fn labels_inside<'a>(table: &Table<'a>, hints: Hints) -> Option<Table<'a>> {
    let Size { rows, columns } = table.size;
    let headings = &table.cells[..columns];
    let names: Option<Vec<_>> = headings.iter().map(|heading| heading.strip_prefix("Column")).collect();
    let are_letters = || headings[1..].iter().zip(b'A'..=b'Z').all(|(cell, letter)| cell.as_bytes() == [letter]);
    let has_both = columns > 3 && headings[0].is_empty() && has_row_numbers(table);
    match names {
        _ if hints.size == Some(table.size) => None,
        Some(numbers) if counts(numbers.iter()) => Some(table.part(1..rows, 0..columns)),
        _ => (has_both && (counts(headings[1..].iter()) || are_letters())).then(|| table.part(1..rows, 1..columns)),
    }
}

fn has_row_numbers(table: &Table<'_>) -> bool {
    counts(table.cells.iter().step_by(table.size.columns).skip(1))
}

/// Whether `cells` count up from 0 or 1.
pub(crate) fn counts<'a>(cells: impl Iterator<Item = &'a &'a str> + Clone) -> bool {
    (0..=1).any(|from| cells.clone().zip(from..).all(|(cell, number): (_, usize)| cell.parse() == Ok(number)))
}
