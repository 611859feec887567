//! A text of many puzzles.

use super::forms::json;
use super::keys::Key;
use super::options::ReadOptions;
use super::outline::key_line;
use super::read_text;
use super::stacked::lines_of_board;
use crate::catalogue;
use crate::error::{Error, ErrorCode, Place};
use crate::puzzle::Puzzle;

const MOST_ENTRIES: usize = 4_000_000;

/// One puzzle of a batch, not yet read.
#[derive(Clone, Debug)]
pub struct BatchEntry {
    line: usize,
    text: String,
}

impl BatchEntry {
    /// The entries of a batch. Each line is one: a board, a JSON object or a catalogue name. Blank lines and comments
    /// are skipped. A `kind:` line begins a puzzle in full, which runs to the next such line, JSON object or
    /// further board with `/`. Rows that together make a tiles board are one entry, with their size header.
    pub fn split(text: &str) -> Result<Vec<Self>, Error> {
        let mut entries: Vec<Self> = Vec::new();
        let (mut in_full, mut has_rows) = (false, false);
        for (line, number) in text.lines().flat_map(|line| line.split('\r')).zip(1..) {
            let key = key_line(line).map(|(key, _)| Key::find(key));
            let states_kind = key == Some(Some(Key::Kind));
            let stands_alone = json::is_object(line) || has_rows && key.is_none() && line.contains('/');
            if let Some(entry) = entries.last_mut().filter(|_| in_full && !states_kind && !stands_alone) {
                entry.text.extend(["\n", line]);
                has_rows = key.is_none() && (has_rows || !is_blank_or_comment(line));
            } else if entries.len() == MOST_ENTRIES {
                let message = format!("the batch has more puzzles than the limit of {MOST_ENTRIES}");
                return Err(Error::new(ErrorCode::TooLarge, message));
            } else if !is_blank_or_comment(line) {
                entries.push(Self { line: number, text: line.into() });
                (in_full, has_rows) = (states_kind, false);
            }
        }
        Ok(Self::with_grids_joined(entries))
    }

    fn with_grids_joined(entries: Vec<Self>) -> Vec<Self> {
        let mut joined = Vec::with_capacity(entries.len());
        let mut rest = entries.into_iter();
        while let Some(mut entry) = rest.next() {
            let below = rest.as_slice().iter().zip(entry.line + 1..).take_while(|(next, line)| next.line == *line);
            let lines = lines_of_board(std::iter::once(&*entry.text).chain(below.map(|(next, _)| &*next.text)));
            rest.by_ref().take(lines - 1).for_each(|row| entry.text.extend(["\n", &row.text]));
            joined.push(entry);
        }
        joined
    }

    /// The line of the batch on which it begins, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The puzzle. An error always has a place, in the lines of the whole batch.
    pub fn read(&self, options: &ReadOptions) -> Result<Puzzle, Error> {
        let name = self.text.trim();
        let read = match catalogue::entry(name) {
            Some(entry) => read_text(entry.text(), options),
            None => read_text(&self.text, options).map_err(|error| catalogue::unknown(name).unwrap_or(error)),
        };
        read.map_err(|error| {
            let mut place = error.place().cloned().unwrap_or(Place { line: 1, column: None, excerpt: <_>::default() });
            if !self.text.contains('\n') {
                place = Place { line: 1, column: place.column.filter(|_| catalogue::entry(name).is_none()), ..place };
            }
            error.with_place(Place { line: self.line + place.line - 1, ..place })
        })
    }
}

fn is_blank_or_comment(line: &str) -> bool {
    let line = line.trim_matches(|letter: char| letter.is_whitespace() || matches!(letter, ',' | ';' | '\x1a'));
    line.is_empty() || (line.starts_with("# ") && !line.contains('/'))
}
