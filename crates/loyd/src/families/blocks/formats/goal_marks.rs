//! Telling boards that mark their own goal or exit. Read as pieces, the marks would make another puzzle.

use crate::error::{ErrorCode, quoted};
use crate::text::parse_error::ParseError;

/// The refusal, if the rows of labels in `lines` have a mark beside them, in their wall, or on the floor.
pub fn refusal<'a>(lines: &[&'a str]) -> Option<ParseError<'a>> {
    let is_size = |line: &&str| line.split_ascii_whitespace().all(|word| word.parse::<u8>().is_ok());
    let rows: Vec<_> = lines
        .iter()
        .flat_map(|line| line.split('/'))
        .skip_while(is_size)
        .filter(|row| !row.trim_ascii().is_empty())
        .collect();
    let mark = (rows.len() > 2).then(|| beside_row(&rows).or_else(|| in_wall(&rows)).or_else(|| on_floor(&rows)))??;
    let message = format!("{} seems to mark the goal on the board, in a form that loyd does not read", quoted(mark));
    let help = "draw only the tray, with . for each empty cell, # for a wall and - for a gate; then name a piece and \
        the cell for its top left corner, as in `goal: A r4c2`; for cars, add `rails: yes`";
    Some(ParseError::new(ErrorCode::Unsupported, message).at(mark).help(help))
}

fn width(row: &str) -> usize {
    row.chars().filter(|letter| !" \t,;".contains(*letter)).count()
}

/// An arrow or a word that makes one row longer than the rest.
fn beside_row<'a>(rows: &[&'a str]) -> Option<&'a str> {
    const MARKS: [&str; 18] =
        ["exit", "EXIT", "Exit", "out", "OUT", "==>", "<-", "<=", "->", "=>", "<", ">", "=", "→", "←", "*", "k", "K"];
    let usual = rows.iter().map(|row| width(row)).min()?;
    let mut longer = rows.iter().filter(|row| width(row) > usual).map(|row| row.trim_ascii());
    let (Some(row), None) = (longer.next(), longer.next()) else { return None };
    let at_an_end = |mark: &&str| {
        let part = if row.ends_with(mark) { &row[row.len() - mark.len()..] } else { row.get(..mark.len())? };
        // A letter that other cells have is a label.
        (part == *mark && rows.iter().map(|row| row.matches(mark).count()).sum::<usize>() == 1).then_some(part)
    };
    MARKS.iter().find_map(at_an_end)
}

/// A sign in the wall round the board, which is neither that wall nor an opening.
fn in_wall<'a>(rows: &[&'a str]) -> Option<&'a str> {
    let rows: Vec<_> = rows.iter().map(|row| row.trim_ascii()).collect();
    let wall = rows[0].chars().next().filter(|&wall| wall != '.')?;
    let (first, last) = (rows[0], rows[rows.len() - 1]);
    let ends = rows.iter().flat_map(|row| row.matches(|_| true).take(1).chain(row.rmatches(|_| true).take(1)));
    let rim = [first, last].into_iter().flat_map(|row| row.matches(|letter| !" \t,".contains(letter))).chain(ends);
    let others: Vec<_> = rim.filter(|cell| !cell.starts_with(wall)).collect();
    let is_sign = |cell: &str| !matches!(cell, "." | "-" | "_" | "0");
    let has_corners = [first, last].iter().all(|row| row.starts_with(wall) && row.ends_with(wall));
    let is_opening = (1..=3).contains(&others.len()) && others.iter().all(|&cell| cell == others[0] && is_sign(cell));
    let is_even = rows.iter().all(|row| row.chars().count() == first.chars().count());
    (is_even && rows.len() > 4 && width(first) > 4 && has_corners && is_opening).then(|| others[0])
}

/// In GNOME Klotski's levels, `*` must reach the dots, and spaces are empty.
fn on_floor<'a>(rows: &[&'a str]) -> Option<&'a str> {
    let count = |mark: char| rows.iter().map(|row| row.matches(mark).count()).sum::<usize>();
    let has_spaces = rows.iter().any(|row| row.trim_ascii().contains("  "));
    rows.iter().find_map(|row| row.matches('.').next()).filter(|_| has_spaces && count('*') == count('.'))
}
