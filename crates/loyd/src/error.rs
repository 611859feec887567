//! Why an input or a request was refused.

use loyd_search::Limit;
use serde::Serialize;

use crate::grid::Cell;

/// A stable name for a kind of error. In JSON it is written in kebab case, such as `ragged-row`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ErrorCode {
    /// The input holds no puzzle.
    Empty,
    /// The input is not text.
    NotText,
    /// A row is longer or shorter than the others.
    RaggedRow,
    /// A tile appears twice.
    DuplicateTile,
    /// One label is on separate patches.
    SplitPiece,
    /// The puzzle has no goal, and none can be assumed.
    MissingGoal,
    /// The goal does not fit the board.
    GoalMismatch,
    /// A cell's content or name is wrong.
    BadCell,
    /// A key does not exist, or belongs to another family.
    UnknownKey,
    /// A key or option has a value that it does not take.
    BadValue,
    /// Brackets or JSON are malformed.
    Syntax,
    /// The input can be read in two ways.
    Ambiguous,
    /// The input is past a stated limit.
    TooLarge,
    /// A move breaks the rules or cannot be read.
    IllegalMove,
    /// The request does not suit this puzzle.
    Unsupported,
    /// A file or connection failed.
    Io,
    /// A limit ended work that has no partial result. [`Error::limit`] says which.
    Limit,
    /// A solution was asked for, and it is proved that there is none.
    Unsolvable,
    /// A bug in loyd.
    Internal,
}

/// Where in the input an error lies.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Place {
    /// The line, counted from 1.
    pub line: usize,
    /// The character of that line, counted from 1. It is absent when the puzzle was a string inside the line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub column: Option<usize>,
    /// The text before the fault, the fault, and the text after it: shortened, and free of control characters.
    #[serde(skip)]
    #[doc(hidden)]
    pub excerpt: [String; 3],
}

/// A refusal, with its cause and, where there is one, its place in the input.
///
/// Its texts hold no control characters. They name a key or an option in backticks, as in `` `kind: jump` `` or
/// `` `time_limit` ``, so that a front end can spell it in its own way.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[error("{message}")]
pub struct Error {
    code: ErrorCode,
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    help: Option<String>,
    #[serde(flatten)]
    place: Option<Box<Place>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cell: Option<Cell>,
    /// Every copy of a repeated tile, or every cell of a split piece, up to 1,000.
    #[serde(default, skip_serializing_if = "<[Cell]>::is_empty")]
    cells: Box<[Cell]>,
    #[serde(skip)]
    limit: Option<Limit>,
}

impl From<Limit> for Error {
    fn from(limit: Limit) -> Self {
        Self { limit: Some(limit), ..Self::new(ErrorCode::Limit, limit.to_string()) }
    }
}

impl Error {
    /// An error with no place.
    pub fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        Self {
            code,
            message: printable(message.into()),
            help: None,
            place: None,
            cell: None,
            cells: Box::default(),
            limit: None,
        }
    }

    /// Adds a suggested fix.
    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(printable(help.into())), ..self }
    }

    /// The same error in other words, for a front end that respells it.
    #[doc(hidden)]
    pub fn reworded(self, message: String, help: Option<String>) -> Self {
        Self { message: printable(message), help: help.map(printable), ..self }
    }

    /// The kind of error.
    pub fn code(&self) -> ErrorCode {
        self.code
    }

    /// The suggested fix, if there is one.
    pub fn help(&self) -> Option<&str> {
        self.help.as_deref()
    }

    /// The place in the text, if one is to blame.
    pub fn place(&self) -> Option<&Place> {
        self.place.as_deref()
    }

    /// The cell of the board or goal, if one is to blame.
    pub fn cell(&self) -> Option<Cell> {
        self.cell
    }

    /// The cells that share the blame, up to 1,000: every copy of a repeated tile, or every cell of a split piece.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The limit that ended the work, if that is the cause.
    pub fn limit(&self) -> Option<Limit> {
        self.limit
    }

    pub(crate) fn with_place(self, place: Place) -> Self {
        Self { place: Some(Box::new(place)), ..self }
    }

    pub(crate) fn with_cell(self, cell: Cell) -> Self {
        Self { cell: Some(cell), ..self }
    }

    pub(crate) fn with_cells(self, cells: impl Iterator<Item = Cell>) -> Self {
        const MAX_CELLS: usize = 1000;
        Self { cells: cells.take(MAX_CELLS).collect(), ..self }
    }

    pub(crate) fn unknown_keyword(noun: &str, word: &str, known: &[&str]) -> Self {
        let help = match closest(word, known.iter().copied()) {
            Some(meant) => format!("did you mean {meant}?"),
            None => format!("use one of: {}", known.join(", ")),
        };
        Self::new(ErrorCode::BadValue, format!("unknown {noun} {}", quoted(word))).with_help(help)
    }
}

fn printable(text: String) -> String {
    if text.contains(char::is_control) { text.replace(char::is_control, "\u{fffd}") } else { text }
}

/// The user's `text` for a message: in quotes, and cut short if it is long.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 40;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("\"{}...\"", &text[..end]),
        None => format!("\"{text}\""),
    }
}

/// The one of `known` that `word` could be a slip for.
pub(crate) fn closest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_COMPARED: usize = 40;
    let word: String = word.chars().take(LONGEST_COMPARED).flat_map(char::to_lowercase).collect();
    let slips = |name: &'a str| (strsim::osa_distance(&word, name), name);
    let length = word.chars().count();
    let of_like_length = known.into_iter().filter(|name| name.len().abs_diff(length) <= name.len() / 3);
    let near = of_like_length.map(slips).filter(|&(count, name)| count <= name.len() / 3);
    near.min_by_key(|&(count, _)| count).map(|(_, name)| name)
}
