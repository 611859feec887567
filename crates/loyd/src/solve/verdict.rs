//! The result of checking a list of moves.

use serde::Serialize;

/// What [`Puzzle::verify`](crate::Puzzle::verify) found, which is also its JSON form.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Verdict {
    /// Whether every move is legal and the last ends on the goal.
    pub valid: bool,
    /// The number of legal moves that were played.
    pub length: u64,
    /// On a tiles board, the legal moves counted one tile at a time.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub steps: Option<u64>,
    /// On a tiles board, the legal moves counted one run of tiles at a time.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub slides: Option<u64>,
    /// The number of the first illegal move, counted from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub illegal_move: Option<u64>,
    /// Why the moves do not solve the puzzle, in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

impl Verdict {
    pub(crate) fn of_legal_moves(length: u64, solved: bool) -> Self {
        let reason =
            if length == 0 { "no moves were given" } else { "the moves are legal, but do not end on the goal" };
        Self {
            valid: solved,
            length,
            steps: None,
            slides: None,
            illegal_move: None,
            reason: (!solved).then(|| reason.into()),
        }
    }

    pub(crate) fn of_illegal_move(played: u64, text: &str, why: &str) -> Self {
        let reason = illegal_move(played, text, why);
        Self {
            valid: false,
            length: played,
            steps: None,
            slides: None,
            illegal_move: Some(played + 1),
            reason: Some(reason),
        }
    }
}

/// Says why `text`, which came after `played` moves, cannot be made.
pub(crate) fn illegal_move(played: u64, text: &str, why: &str) -> String {
    format!("move {} ({}) is illegal: {why}", played + 1, text.escape_debug())
}
