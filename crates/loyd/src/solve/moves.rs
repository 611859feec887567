//! The text of a solution.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use serde::{Serialize, Serializer};

/// A list of moves, which prints in the form that [`Puzzle::after`](crate::Puzzle::after) reads.
///
/// A very long list is not kept but worked out again each time that it is printed, so write it
/// straight to its destination (`write!`, or a serde writer) rather than to a `String`.
#[derive(Clone)]
pub struct Moves {
    text: Text,
    length: u64,
}

type Source = dyn Fn(&mut dyn fmt::Write) -> fmt::Result + Send + Sync;

#[derive(Clone)]
enum Text {
    Held(Arc<String>),
    Streamed(Arc<Source>),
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
        Self::held(length, text)
    }

    /// `length` moves, written out in `text`.
    pub(crate) fn held(length: u64, text: String) -> Self {
        Self { text: Text::Held(Arc::new(text)), length }
    }

    /// `length` moves, which `source` writes afresh, and the same, each time that it is called.
    pub(crate) fn streamed(
        length: u64,
        source: impl Fn(&mut dyn fmt::Write) -> fmt::Result + Send + Sync + 'static,
    ) -> Self {
        Self { text: Text::Streamed(Arc::new(source)), length }
    }

    /// The number of moves.
    pub fn length(&self) -> u64 {
        self.length
    }

    /// Each move, as [`Puzzle::play`](crate::Puzzle::play) reads it. This holds the whole list as text.
    ///
    /// ```
    /// let maze: loyd::Puzzle = "1 2 2/2 1 1/2 1 0".parse()?;
    /// let outcome = maze.solve(&loyd::SolveOptions::new(), &loyd::Budget::new())?;
    /// assert_eq!(outcome.solution()?.iter().collect::<Vec<_>>(), ["s", "e", "s"]);
    /// # Ok::<(), loyd::Error>(())
    /// ```
    pub fn iter(&self) -> MovesIter {
        let text = self.to_string();
        MovesIter { is_run_together: self.length > 1 && !text.contains(' '), text, next: 0 }
    }

    /// Text that begins with the first `count` moves of a solver's list. One that is not kept is made only that far.
    #[doc(hidden)]
    pub fn opening(&self, count: u64) -> Cow<'_, str> {
        match &self.text {
            Text::Held(text) => text.as_str().into(),
            Text::Streamed(source) => {
                let mut opening = Opening { text: String::new(), wanted: count };
                // The error is the sign that enough was written.
                source(&mut opening).ok();
                opening.text.into()
            }
        }
    }
}

/// The moves of a [`Moves`], one by one.
#[derive(Clone, Debug)]
pub struct MovesIter {
    text: String,
    /// Whether each move is one letter and its count, with no spaces between.
    is_run_together: bool,
    next: usize,
}

impl Iterator for MovesIter {
    type Item = String;

    fn next(&mut self) -> Option<String> {
        let rest = self.text.get(self.next..).filter(|rest| !rest.is_empty())?;
        let one = if self.is_run_together {
            &rest[..1 + rest[1..].bytes().take_while(u8::is_ascii_digit).count()]
        } else {
            rest.split(' ').next()?
        };
        self.next += one.len() + usize::from(!self.is_run_together);
        Some(one.into())
    }
}

impl IntoIterator for &Moves {
    type Item = String;
    type IntoIter = MovesIter;

    fn into_iter(self) -> MovesIter {
        self.iter()
    }
}

/// Keeps the beginning of a streamed list, in which each move is one letter and its count.
struct Opening {
    text: String,
    wanted: u64,
}

impl fmt::Write for Opening {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.text.push_str(text);
        let letters = text.bytes().filter(u8::is_ascii_alphabetic).count();
        self.wanted = self.wanted.checked_sub(letters as u64).ok_or(fmt::Error)?;
        Ok(())
    }
}

impl PartialEq for Moves {
    fn eq(&self, other: &Self) -> bool {
        self.length == other.length && self.to_string() == other.to_string()
    }
}

impl fmt::Display for Moves {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.text {
            Text::Held(text) => formatter.write_str(text),
            Text::Streamed(source) => source(formatter),
        }
    }
}

impl fmt::Debug for Moves {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = match &self.text {
            Text::Held(text) => text,
            Text::Streamed(_) => "(streamed)",
        };
        formatter.debug_struct("Moves").field("text", &text).field("length", &self.length).finish()
    }
}

impl Serialize for Moves {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
