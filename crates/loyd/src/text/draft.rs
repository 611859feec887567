//! Puzzle text as keys and cells, with none of a family's checks, so that an editor can hold an unfinished puzzle.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::goal::check_goal_size;
use super::keys::Key;
use super::layout::{self, Alphabet, Body, Hints, Table};
use super::outline::Outline;
use super::parse_error::{ParseError, ParseResult};
use super::source::Source;
use crate::error::{Error, ErrorCode};
use crate::families::Kind;
use crate::grid::Size;

/// Cells are padded to the widest, but no further than this, so that one long word cannot multiply the text's size.
const MAX_PADDED_WIDTH: usize = 16;

/// A puzzle being drawn, which may lack a goal or break its family's rules.
///
/// It is read from text that states its `kind` and has no title or size header, such as the canonical form. Nothing
/// is guessed.
///
/// ```
/// use loyd::{Draft, Puzzle};
///
/// let mut draft: Draft = "kind: tiles\n1 2/2 0".parse()?;
/// assert!(draft.to_string().parse::<Puzzle>().is_err());
/// draft.grid[1][0] = "3".into();
/// assert!(draft.to_string().parse::<Puzzle>()?.is_solved());
/// # Ok::<(), loyd::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Draft {
    /// The family.
    pub kind: Kind,
    /// The other keys. One with an empty value is not written.
    pub keys: BTreeMap<String, String>,
    /// The board's cells, by row.
    pub grid: Vec<Vec<String>>,
    /// The goal's cells, if it is drawn. It takes the place of a `goal` key.
    pub goal: Option<Vec<Vec<String>>>,
}

impl FromStr for Draft {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let source = Source::new(text);
        read(&source).map_err(|error| source.locate(error))
    }
}

fn read<'a>(source: &'a Source<'_>) -> ParseResult<'a, Draft> {
    let outline = Outline::of(source.plain())?;
    let unstated = || ParseError::new(ErrorCode::Ambiguous, "a draft must state its kind");
    let (kind, size) = (outline.keys.parse(Key::KIND)?.ok_or_else(unstated)?, outline.keys.size()?);
    let hints = Hints { kind: Some(kind), size, stated: true };
    let mut board = Body::without_title(&outline.board, kind.alphabet())?.whole_table(hints)?;
    if board.cells.is_empty() {
        return Err(ParseError::new(ErrorCode::Empty, "the input holds no board"));
    }
    board.fold(size.unwrap_or(board.size));
    let (goal_key, goal) = match outline.goal.as_deref() {
        None => (None, None),
        Some(&[value]) => (Some(value), None),
        Some(lines) => (None, Some(layout::goal(lines, &board, kind)?)),
    };
    goal.iter().try_for_each(|goal| check_goal_size(goal, board.size))?;
    let value_of = |key| match key {
        Key::KIND => None,
        Key::SIZE if size == Some(board.size) => None,
        Key::GOAL => goal_key,
        Key::NAME => outline.keys.get(key).map(|name| source.as_typed(name)),
        _ => outline.keys.get(key),
    };
    let keys = Key::all().filter_map(|key| Some((key.name.into(), value_of(key)?.into()))).collect();
    Ok(Draft { kind, keys, grid: rows_of(&board)?, goal: goal.as_ref().map(rows_of).transpose()? })
}

fn rows_of<'a>(table: &Table<'a>) -> ParseResult<'a, Vec<Vec<String>>> {
    if let Some(index) = table.cells.iter().position(|cell| cell.is_empty()) {
        return Err(table.error_at(index, ErrorCode::BadCell, "a draft needs a mark in every cell"));
    }
    Ok(table.cells.chunks(table.size.columns).map(|row| row.iter().map(|&cell| cell.into()).collect()).collect())
}

impl fmt::Display for Draft {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = Size::new(self.grid.len(), self.grid.first().map_or(0, Vec::len));
        let cells = self.grid.iter().chain(self.goal.iter().flatten()).flatten();
        let width = cells.map(|cell| cell.chars().count()).max().unwrap_or(1).min(MAX_PADDED_WIDTH);
        let separator = if self.kind.alphabet() == Alphabet::Labels && width == 1 { "" } else { " " };
        let lines = |grid: &[Vec<String>]| -> String {
            let padded = |row: &[String]| row.iter().map(|cell| format!("{cell:>width$}")).collect::<Vec<_>>();
            grid.iter().map(|row| padded(row).join(separator) + "\n").collect()
        };
        let is_written = |key: &str| key != Key::GOAL.name || self.goal.is_none();
        let mut keys: Vec<_> =
            self.keys.iter().filter(|(key, value)| is_written(key) && !value.trim().is_empty()).collect();
        keys.sort_by_key(|(key, _)| self.kind.keys().iter().position(|own| own.name == *key));
        let keys: String = keys.into_iter().map(|(key, value)| format!("{key}: {}\n", value.trim())).collect();
        let goal = self.goal.as_deref().map(|goal| format!("\ngoal:\n{}", lines(goal))).unwrap_or_default();
        let board = lines(&self.grid);
        let is_list = size.rows.min(size.columns) == 1 && !separator.is_empty();
        // Without a size, one row or column could be taken for a whole board as a list, or a first row for a header.
        let needs_size = !self.keys.contains_key(Key::SIZE.name)
            && (is_list || size_as_read(&board, self.kind).is_some_and(|read| read != size));
        let size = if needs_size { format!("size: {size}\n") } else { String::new() };
        write!(formatter, "kind: {}\n{size}{keys}\n{board}{goal}", self.kind)
    }
}

/// The size that a puzzle's reader would find for `board`.
fn size_as_read(board: &str, kind: Kind) -> Option<Size> {
    let body = Body::without_title(&board.lines().collect::<Vec<_>>(), kind.alphabet()).ok()?;
    Some(body.table(Hints { kind: Some(kind), size: None, stated: true }).ok()?.size)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Puzzle;

    #[test]
    fn a_puzzle_is_the_same_after_being_a_draft() {
        for entry in crate::catalogue::ENTRIES {
            let canonical = entry.puzzle().to_string();
            let written = canonical.parse::<Draft>().unwrap().to_string();
            assert_eq!(written.parse::<Puzzle>().unwrap().to_string(), canonical, "{}", entry.name);
        }
    }

    #[test]
    fn unfinished_drawings_are_written_as_they_were_read() {
        let texts = [
            "kind: blocks\nname: Ａ·B # 1\nrails: no\n\n....\n....\n",
            "kind: blocks\n\n####\nA-.A\n####\n\ngoal:\n....\n.BB.\n....\n",
            "kind: blocks\n\nA\n.\n#\n",
            "kind: jump\nstart: r9c9\n\n -1   x\n  _ abc\n",
            "kind: tiles\ngoal: snail\n\n 1  1  1\n 1 10  1\n",
            "kind: tiles\nsize: 1x4\n\n1 2 3 3\n",
            "kind: jump\nsize: 3x1\n\n2\n1\n1\n",
            "kind: tiles\nsize: 3x2\n\n2 2\n1 3\n2 0\n",
            "kind: tiles\nsize: 2x2\n\n2 1\n1 2\n",
            "kind: tiles\nsize: 9x9\n\n1 2\n3 0\n",
        ];
        for text in texts {
            assert_eq!(text.parse::<Draft>().unwrap().to_string(), text);
        }
    }

    #[test]
    fn a_first_row_is_never_taken_for_a_size_header() {
        assert_eq!("kind: tiles\n\n2 1\n1 2\n".parse::<Draft>().unwrap().grid, [["2", "1"], ["1", "2"]]);
    }

    #[test]
    fn text_that_is_no_rectangle_of_a_stated_kind_is_refused() {
        let refusals = [
            ("1 2\n3 0", ErrorCode::Ambiguous),
            ("kind: blocks\n\nAAB\nAA\n...", ErrorCode::RaggedRow),
            ("kind: blocks\n\nA.\n..\n\ngoal:\n..A\n...", ErrorCode::GoalMismatch),
            ("kind: tiles\n\n1,2,3\n4,,5", ErrorCode::BadCell),
            ("kind: tiles\n", ErrorCode::Empty),
        ];
        for (text, code) in refusals {
            assert_eq!(text.parse::<Draft>().unwrap_err().code(), code, "{text}");
        }
    }
}
