//! The text of a solution.

use std::fmt;

use serde::{Serialize, Serializer};

/// A list of moves, which prints in the form that [`Puzzle::after`](crate::Puzzle::after) reads.
#[derive(Clone, Debug)]
pub struct Moves {
    text: String,
    length: u64,
}

impl Moves {
    /// Moves with `separator` between them.
    pub(crate) fn joined(moves: impl IntoIterator<Item: AsRef<str>>, separator: &str) -> Self {
        let (mut text, mut length) = (String::new(), 0);
        for one in moves {
            if length > 0 {
                text.push_str(separator);
            }
            text.push_str(one.as_ref());
            length += 1;
        }
        Self { text, length }
    }

    /// The number of moves.
    pub fn length(&self) -> u64 {
        self.length
    }
}

impl fmt::Display for Moves {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}

impl Serialize for Moves {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
