//! Finding the boards that a batch draws as grids, whose rows might each pass for a puzzle.

use std::ops::Range;

use super::Format;
use super::keys::items;
use super::layout::MAX_SIDE;
use super::numbers::{TileSet, number, tile};
use crate::catalogue;
use crate::families::{Kind, with_kind};
use crate::grid::Size;

const MAX_TILES_SIDE: usize = 32;
/// Two rows of two are too few to tell from two small boards.
const FEWEST_TILES: usize = 6;
const MAX_SLIPS: usize = 2;

/// A line of a batch that is neither blank nor a comment.
#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    pub text: &'a str,
    /// Whether it is directly below the one before.
    pub adjoins: bool,
}

/// The lines of each puzzle. `size` is that of the boards, if a key gives it.
pub(crate) fn boards(lines: &[Line<'_>], size: Option<Size>) -> Vec<Range<usize>> {
    // Contest input has a count above the puzzles, or a 0 or -1 below them.
    let is_end =
        |line: &Line<'_>| items(line.text).nth(2).is_none() && items(line.text).all(|word| matches!(word, "0" | "-1"));
    let has_end = |boards: &[Range<usize>]| {
        boards.len() > 1 && boards.last().is_some_and(|last| last.len() == 1 && is_end(&lines[last.start]))
    };
    let from = |mut start: usize| {
        let mut boards = Vec::new();
        while start < lines.len() {
            let length = lines_of_board(&lines[start..], size);
            boards.push(start..start + length);
            start += length;
        }
        boards.truncate(boards.len() - usize::from(has_end(&boards)));
        boards
    };
    let count = lines.first().and_then(|first| header(first.text)).filter(|header| header.1.is_none());
    // Where the number is the first board's size too, it stays with that board.
    let is_size = |boards: &[Range<usize>]| boards[0].len() > 1 && below_header(lines, size) == Some(boards[0].end);
    let counted = count.and_then(|(count, _)| Some(from(1)).filter(|boards| boards.len() == count && !is_size(boards)));
    counted.unwrap_or_else(|| from(0))
}

/// Whether a comment belongs to the board below it.
pub(super) fn heads_board(line: &str) -> bool {
    Kind::ALL.iter().any(|&kind| with_kind!(kind, F => F::heads_board(line)))
}

/// How many of `lines`, from the first, draw one board with its headings.
fn lines_of_board(lines: &[Line<'_>], size: Option<Size>) -> usize {
    if heads_board(lines[0].text) {
        return 1 + lines.get(1).map_or(0, |_| below_header(&lines[1..], size).unwrap_or(1));
    }
    if is_flat_tiles(lines) {
        return 1;
    }
    if let Some(length) = rows_of_words(lines) {
        return length;
    }
    let adjoining =
        || lines.iter().enumerate().take_while(|&(index, line)| index == 0 || line.adjoins).map(|(_, line)| line.text);
    if let Some(length) = rows_of_tiles(adjoining()).or_else(|| below_header(lines, size)) {
        return length;
    }
    let Some(first) = cells(lines[0].text) else { return rows_of_labels(adjoining()) };
    if is_whole_board(lines[0].text, size) && (first.len() > FEWEST_TILES || is_list(adjoining(), size)) {
        return 1;
    }
    // Rows of the wrong length stay, to be reported. Left out, they would leave a smaller maze.
    let is_row = |&index: &usize| {
        let begins_board = || below_header(&lines[index..], size).is_some();
        let cells = cells(lines[index].text).filter(|cells| {
            cells.len() > 1 && (cells.len() == first.len() || !is_whole_board(lines[index].text, size))
        });
        lines[index].adjoins && first.len() > 1 && cells.is_some() && (first.len() <= 2 || !begins_board())
    };
    1 + (1..lines.len()).take_while(is_row).count()
}

/// The rows of a board in some family's own words, with the size header above them if there is one.
fn rows_of_words(lines: &[Line<'_>]) -> Option<usize> {
    let is_row = |line: &Line<'_>| !line.text.contains(['/', '[', '{', '\n']);
    let first = usize::from(header(lines[0].text).is_some());
    let row = lines.get(first).filter(|line| is_row(line))?;
    let is_spoken = |kind: &&Kind| items(row.text).any(|word| word.contains(char::is_alphabetic) && kind.is_cell(word));
    let kind = *Kind::ALL.iter().find(is_spoken)?;
    let goes_on = |line: &&Line<'_>| line.adjoins && is_row(line) && items(line.text).any(|word| kind.is_cell(word));
    let end = first + 1 + lines[first + 1..].iter().take(MAX_SIDE).take_while(goes_on).count();
    let rows: Vec<_> = lines[first..end].iter().map(|line| line.text).collect();
    (Kind::by_words(&rows) == Some(kind)).then_some(end)
}

/// Whether the first of `lines` is a whole set of tiles that the next line does not go on with. Nearly every line of a
/// long batch leaves here.
fn is_flat_tiles(lines: &[Line<'_>]) -> bool {
    let cells: Vec<_> = items(lines[0].text).take(MAX_TILES_SIDE).collect();
    let is_repeat = |cell| tile(cell).is_some_and(|tile| (1..cells.len()).contains(&(tile as usize)));
    let ends = lines.get(1).is_none_or(|next| items(next.text).take(2).any(is_repeat));
    (FEWEST_TILES + 1..MAX_TILES_SIDE).contains(&cells.len()) && ends && TileSet::of(&cells).is_complete()
}

/// The lines of a size header and of the board that it measures.
fn below_header(lines: &[Line<'_>], size: Option<Size>) -> Option<usize> {
    let (first, second) = header(lines[0].text)?;
    let second = second.unwrap_or(first);
    let width = cells(lines.get(1)?.text)?.len();
    let rows = match width {
        _ if width == second => first,
        _ if width == first => second,
        _ if width == first * second => return Some(2),
        1 => first * second,
        _ => return None,
    };
    let rows = lines.get(1..=rows).filter(|rows| rows.len() > 1)?;
    let is_row = |line: &Line<'_>| {
        cells(line.text)
            .is_some_and(|cells| cells.len() == width || width == 1 && number(line.text.trim_ascii()).is_ok())
    };
    (rows.iter().all(is_row) && !is_list(rows.iter().map(|line| line.text), size)).then_some(rows.len() + 1)
}

/// The one or two numbers of a line that may be a count or a size.
fn header(line: &str) -> Option<(usize, Option<usize>)> {
    let mut numbers =
        items(line).map(|word| word.parse::<u32>().ok().filter(|&number| number > 0).map(|number| number as usize));
    let (first, second) = (numbers.next()??, numbers.next().map_or(Some(None), |second| second.map(Some))?);
    numbers.next().is_none().then_some((first, second))
}

/// Whether most of the first few `lines` are whole boards.
fn is_list<'a>(lines: impl Iterator<Item = &'a str>, size: Option<Size>) -> bool {
    const SAMPLE: usize = 8;
    let votes: Vec<_> = lines.take(SAMPLE).map(|line| cells(line).is_none() || is_whole_board(line, size)).collect();
    votes.iter().filter(|&&is_whole| is_whole).count() * 2 > votes.len()
}

/// Whether a line of numbers is a permutation, a board in some family's code, or as many cells as `size` has.
fn is_whole_board(line: &str, size: Option<Size>) -> bool {
    cells(line).is_some_and(|cells| {
        let tile_set = TileSet::of(&cells);
        let is_tiles = cells.len() >= 4 && tile_set.is_complete() || tile_set.is_nearly_complete();
        is_tiles
            || size.is_some_and(|size| size.area() == cells.len())
            || Kind::ALL.iter().any(|&kind| with_kind!(kind, F => F::is_board_in_digits(line.trim_ascii())))
    })
}

/// The rows of the tallest tiles board, mistyped or not, that `lines` begin with.
fn rows_of_tiles<'a>(lines: impl Iterator<Item = &'a str>) -> Option<usize> {
    let mut rows = lines.take(MAX_TILES_SIDE).map_while(cells);
    let mut all = rows.next().filter(|row| row.len() <= MAX_TILES_SIDE)?;
    let (columns, mut complete, mut mistyped) = (all.len(), None, None);
    for row in rows.take_while(|row| row.len() == columns) {
        all.extend(row);
        let mut tiles: Vec<_> = all.iter().map(|cell| tile(cell)).collect();
        tiles.sort_unstable();
        // More rows cannot mend repeats, so a long list of flat boards is passed over quickly.
        if tiles.windows(2).filter(|pair| pair[0] == pair[1]).count() > MAX_SLIPS {
            break;
        }
        match TileSet::of(&all) {
            tile_set if tile_set.is_complete() && all.len() >= FEWEST_TILES => complete = Some(all.len() / columns),
            tile_set if tile_set.is_nearly_complete() && all.len() == columns * columns => mistyped = Some(columns),
            _ => {}
        }
    }
    complete.max(mistyped)
}

/// The rows of the grid of labels that `lines` begin with, or 1. A row such as `AABBCC` would pass for a board in hex,
/// but no code has an empty cell.
fn rows_of_labels<'a>(mut lines: impl Iterator<Item = &'a str>) -> usize {
    const SHORTEST_BOARD_ON_A_LINE: usize = 16;
    let width = |line: &str| line.chars().filter(|letter| !" \t,;>".contains(*letter)).count();
    let is_row = |line: &&str| !line.contains(['/', '[', '{', '\n']) && catalogue::entry(line.trim_ascii()).is_none();
    let Some(first) = lines.next().filter(is_row).filter(|first| width(first) < SHORTEST_BOARD_ON_A_LINE) else {
        return 1;
    };
    let below = lines.take(MAX_TILES_SIDE).take_while(|line| is_row(line) && width(line) == width(first));
    let rows: Vec<_> = std::iter::once(first).chain(below).collect();
    if rows.len() > 2 && rows.iter().any(|row| row.contains(['.', 'o', '-', '_', '@'])) { rows.len() } else { 1 }
}

/// The cells of a line of numbers, which may be packed, and may have a comment.
fn cells(line: &str) -> Option<Vec<&str>> {
    let is_cell = |cell: &&str| tile(cell).is_some() || number(cell).is_ok() || matches!(*cell, "G" | "g");
    if line.contains(['/', '[', '{', '\n']) {
        return None;
    }
    let mut cells: Vec<_> = items(line.split('#').next()?)
        .map(|cell| Some(cell).filter(|cell| is_cell(cell) || cell.len() > 1))
        .collect::<Option<_>>()?;
    if let [word] = cells[..]
        && word.is_ascii()
        && !word.starts_with('-')
    {
        cells = (0..word.len()).map(|at| &word[at..=at]).collect();
    }
    let has_digit = || {
        cells.iter().any(|cell| {
            cell.starts_with(|letter: char| letter.is_ascii_digit())
                || cell.len() > 1
                || matches!(*cell, "x" | "X" | "_")
        })
    };
    (cells.iter().all(is_cell) && has_digit()).then_some(cells)
}
