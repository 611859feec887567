//! The labels on a blocks grid, as connected patches.

use unicode_width::UnicodeWidthStr;

use crate::error::{ErrorCode, quoted};
use crate::families::blocks::{Block, Blocks, DEFAULT_SINGLES, EMPTY_MARKS, spare_labels};
use crate::grid::{Cell, Direction};
use crate::text::keys::items;
use crate::text::layout::Table;
use crate::text::numbers::is_null;
use crate::text::parse_error::{ParseError, ParseResult};
use crate::text::source::UNPRINTABLE;

pub const EMPTY: &str = ".";
pub const WALL: &str = "#";
pub const GATE: &str = "-";

const MAX_LABEL_LENGTH: usize = 16;

/// Rewrites each way to mark an empty cell, a wall or a gate as the usual one. Returns the mark for empty that it found.
/// With `dash_may_be_empty`, `-` or `-1` is that mark on a board that has no other.
pub fn unify_marks(table: &mut Table<'_>, dash_may_be_empty: bool) -> Option<&'static str> {
    for cell in table.cells.iter_mut().filter(|cell| cell.len() != 1) {
        // Boards with long labels repeat a mark to keep their columns lined up.
        let is_run = cell.bytes().all(|byte| byte == cell.as_bytes()[0]) && cell.starts_with(['.', '#', '-', '_', '0']);
        if is_run || is_null(cell) {
            *cell = &cell[..usize::from(is_run)];
        }
    }
    let mark = [EMPTY, ""].into_iter().chain(EMPTY_MARKS).find(|mark| table.cells.contains(mark));
    if mark.is_none() && dash_may_be_empty {
        table.cells.iter_mut().filter(|cell| matches!(**cell, GATE | "-1")).for_each(|cell| *cell = EMPTY);
    }
    mark.filter(|&mark| mark != EMPTY && !mark.is_empty())
}

/// Cells of one label that hang together, or all those of a joined label.
pub struct Patch<'a> {
    pub label: &'a str,
    /// In reading order.
    pub cells: Vec<Cell>,
}

/// Whether `cells` lie in one row.
pub fn is_level(cells: &[Cell]) -> bool {
    cells.iter().all(|cell| cell.row == cells[0].row)
}

/// Whether `cells` lie in one row or one column.
pub fn is_straight(cells: &[Cell]) -> bool {
    is_level(cells) || cells.iter().all(|cell| cell.column == cells[0].column)
}

/// The patches of `table`, by label and then in reading order. `stands_alone` labels have a patch for each cell.
pub fn patches<'a>(
    table: &Table<'a>,
    is_empty: impl Fn(&str) -> bool,
    stands_alone: impl Fn(&str) -> bool,
) -> Vec<Patch<'a>> {
    let size = table.size;
    let mut taken = vec![false; size.area()];
    let mut patches = Vec::with_capacity(16);
    for (first, (&label, cell)) in table.cells.iter().zip(size.cells()).enumerate() {
        if taken[first] || matches!(label, "" | EMPTY | WALL | GATE) || is_empty(label) {
            continue;
        }
        taken[first] = true;
        let mut cells = Vec::with_capacity(4);
        cells.push(cell);
        let mut next = usize::from(stands_alone(label));
        while let Some(&from) = cells.get(next) {
            for beside in Direction::ALL.into_iter().filter_map(|direction| size.offset(from, direction.offset())) {
                let index = size.index(beside);
                if !taken[index] && table.cells[index] == label {
                    taken[index] = true;
                    cells.push(beside);
                }
            }
            next += 1;
        }
        cells.sort_unstable();
        patches.push(Patch { label, cells });
    }
    patches.sort_by_key(|patch| patch.label);
    patches
}

/// The value of the `singles` key.
#[derive(Clone, Copy)]
pub struct Singles<'a>(pub Option<&'a str>);

impl Singles<'_> {
    /// Labels may be listed with separators or run together.
    pub fn has(self, label: &str) -> bool {
        match self.0 {
            None => DEFAULT_SINGLES.contains(&label),
            Some(list) if list.eq_ignore_ascii_case("none") => false,
            Some(list) => {
                items(list).any(|item| item == label || label.chars().nth(1).is_none() && item.contains(label))
            }
        }
    }

    /// A listed label that is on no cell would leave the piece that was meant in one lump.
    pub fn check<'a>(list: Option<&'a str>, table: &Table<'_>) -> ParseResult<'a, Singles<'a>> {
        let Some(listed) = list.filter(|list| !list.eq_ignore_ascii_case("none")) else { return Ok(Singles(list)) };
        if listed.len() > Blocks::MAX_PIECES * MAX_LABEL_LENGTH {
            let message = format!("singles lists more labels than the limit of {}", Blocks::MAX_PIECES);
            return Err(ParseError::new(ErrorCode::TooLarge, message).at(listed));
        }
        let whole: Vec<_> =
            items(listed).filter(|item| item.chars().nth(1).is_some() && table.cells.contains(item)).collect();
        let is_also_labels =
            |item: &&&str| table.cells.iter().any(|cell| !cell.is_empty() && cell != *item && item.contains(cell));
        if let Some(item) = whole.iter().find(is_also_labels) {
            let message = format!("{} could be one label or several", quoted(item));
            return Err(ParseError::new(ErrorCode::Ambiguous, message)
                .at(item)
                .help("give those pieces labels of one character"));
        }
        if !table.cells.iter().any(|cell| !cell.is_empty() && Singles(list).has(cell)) {
            let message = format!("singles lists {}, which is not on the board", quoted(listed));
            return Err(ParseError::new(ErrorCode::BadValue, message).at(listed).help("case matters in labels"));
        }
        Ok(Singles(list))
    }
}

/// Checks that each of `patches` can be a piece.
pub fn check<'a>(patches: &[Patch<'a>], table: &Table<'a>) -> ParseResult<'a, ()> {
    let blame =
        |patch: &Patch<'_>, code, message: String| table.error_at(table.size.index(patch.cells[0]), code, message);
    for group in patches.chunk_by(|one, next| one.label == next.label) {
        let label = group[0].label;
        if !can_be_label(label) {
            let what = if label.contains(UNPRINTABLE) { "a control character".into() } else { quoted(label) };
            let fault = blame(&group[0], ErrorCode::BadCell, format!("{what} cannot be a label"));
            return Err(fault.help("use a letter or digit for a piece, . for empty, # for a wall and - for a gate"));
        }
        if group.len() > 1 && group.iter().any(|patch| patch.cells.len() > 1) {
            let message =
                format!("piece {label} is in separate patches, at {} and {}", group[0].cells[0], group[1].cells[0]);
            let mut help = String::from("give each piece a label of its own, as in BAAC/BAAC/DEEF/DGHF/I..J");
            // With no lone cell, the label more likely names a shape, and cutting it up would change the puzzle.
            if group.iter().any(|patch| patch.cells.len() == 1) {
                help += &format!(", or add `singles: {label}` if each of its cells is a piece");
            }
            help += &format!(", or add `joined: {label}` if the patches move as one piece");
            let cells = group.iter().flat_map(|patch| patch.cells.iter().copied());
            return Err(blame(&group[1], ErrorCode::SplitPiece, message).on_all(cells).help(help));
        }
    }
    if patches.len() > Blocks::MAX_PIECES {
        let message = format!("the board has {} pieces, and the limit is {}", patches.len(), Blocks::MAX_PIECES);
        return Err(ParseError::new(ErrorCode::TooLarge, message));
    }
    Ok(())
}

/// A label must show, and must be usable in a move such as `A:UL`.
fn can_be_label(label: &str) -> bool {
    let is_reserved = |letter: char| {
        matches!(letter, '.' | '#' | ':' | '/' | ',' | ';' | '|' | '"' | UNPRINTABLE) || letter.is_whitespace()
    };
    !label.contains(is_reserved)
        && label.chars().nth(MAX_LABEL_LENGTH).is_none()
        && (label.is_ascii() || label.width() > 0)
}

/// The pieces, in the order of `patches`. Where patches share a label, all but the first get a spare one.
pub fn label(patches: &[Patch<'_>]) -> Vec<Block> {
    let mut spares = spare_labels(|spare| patches.iter().any(|patch| patch.label == spare));
    let piece = |(index, patch): (usize, &Patch<'_>)| {
        let is_repeat = index > 0 && patches[index - 1].label == patch.label;
        let label = if is_repeat { spares.next().unwrap_or_default() } else { patch.label.into() };
        Block { label, cells: patch.cells.clone() }
    };
    patches.iter().enumerate().map(piece).collect()
}
