//! Why an input or a request was refused.

use serde::Serialize;

/// A stable name for a kind of error. In JSON it is written in kebab case, such as `ragged-row`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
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
}

/// A refusal, with its cause and, where there is one, its place in the input.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    code: ErrorCode,
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    help: Option<String>,
}

impl Error {
    /// An error with no place.
    pub fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), help: None }
    }

    /// Adds a suggested fix.
    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// The kind of error.
    pub fn code(&self) -> ErrorCode {
        self.code
    }

    /// The suggested fix, if there is one.
    pub fn help(&self) -> Option<&str> {
        self.help.as_deref()
    }

    pub(crate) fn unknown_keyword(noun: &str, word: &str, known: &[&str]) -> Self {
        Self::new(ErrorCode::BadValue, format!("unknown {noun} {word:?}"))
            .with_help(format!("use one of: {}", known.join(", ")))
    }
}
