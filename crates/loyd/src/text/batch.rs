//! A text of many puzzles.

use std::ops::Range;

use serde_json::value::RawValue;

use super::keys::{Key, Keys};
use super::options::ReadOptions;
use super::outline::{Heading, heading_of, key_line};
use super::stacked::{self, Line};
use super::{json, read_text};
use crate::catalogue;
use crate::error::{Error, ErrorCode, Place};
use crate::grid::Size;
use crate::puzzle::Puzzle;

const MAX_ENTRIES: usize = 4_000_000;

/// One puzzle of a batch, not yet read.
#[derive(Clone, Debug)]
pub struct BatchEntry {
    line: usize,
    text: String,
}

impl BatchEntry {
    /// The entries of a batch. Each line is one: a board, a JSON object or a catalogue name. Blank lines and comments
    /// are skipped, and so is a count of the puzzles above them. A `kind:` line begins a puzzle in full, which runs to
    /// the next such line, JSON object or further board with `/`. Rows that together draw a board are one entry, with
    /// their size header and keys.
    pub fn split(text: &str) -> Result<Vec<Self>, Error> {
        Self::split_for(text, &ReadOptions::new())
    }

    /// The entries for reading with `options`, whose `size` makes each flat list of that many cells a board.
    pub fn split_for(text: &str, options: &ReadOptions) -> Result<Vec<Self>, Error> {
        let mut entries: Vec<Self> = Vec::new();
        let (mut in_full, mut has_rows) = (false, false);
        for (line, number) in text.lines().flat_map(|line| line.split('\r')).zip(1..) {
            let key = key_line(line).map(|(key, _)| Key::find(key));
            let states_kind = key == Some(Some(Key::KIND));
            let stands_alone = json::is_object(line) || has_rows && key.is_none() && line.contains('/');
            if let Some(entry) = entries.last_mut().filter(|_| in_full && !states_kind && !stands_alone) {
                entry.text.extend(["\n", line]);
                has_rows = key.is_none() && (has_rows || !is_blank_or_comment(line));
            } else if entries.len() == MAX_ENTRIES {
                let message = format!("the batch has more puzzles than the limit of {MAX_ENTRIES}");
                return Err(Error::new(ErrorCode::TooLarge, message));
            } else if !is_blank_or_comment(line) || stacked::heads_board(line) {
                entries.push(Self { line: number, text: line.into() });
                (in_full, has_rows) = (states_kind, false);
            }
        }
        let mut keys = Keys::default();
        options.get(Key::SIZE).and_then(|size| keys.set(Key::SIZE, size));
        Ok(Self::with_grids_joined(Self::with_paragraphs_joined(entries, options), keys.size().ok().flatten()))
    }

    /// Joins each run of adjoining lines that has a key or a heading, or that is one board of labels. Apart from its
    /// keys, a board would be solved under other rules.
    fn with_paragraphs_joined(entries: Vec<Self>, options: &ReadOptions) -> Vec<Self> {
        const MAX_LINES_TRIED: usize = 300;
        let heading = |entry: &Self| heading_of(&entry.text).filter(|_| !entry.text.contains('\n'));
        let is_one_board = |lines: &[Self]| {
            let texts: Vec<_> = lines.iter().take(MAX_LINES_TRIED).map(|entry| entry.text.as_str()).collect();
            let reads = |text: &str| catalogue::entry(text.trim()).is_some() || read_text(text, options).is_ok();
            let may_be =
                (3..MAX_LINES_TRIED).contains(&texts.len()) && !texts.iter().any(|text| text.contains(['/', '\n']));
            may_be
                && texts.iter().any(|text| text.contains(['.', 'H', 'h']))
                && !reads(texts[texts.len() - 1])
                && reads(&texts.join("\n"))
        };
        let (mut joined, mut awaits_board) = (Vec::<Self>::with_capacity(entries.len()), false);
        let mut previous_start = 0;
        for lines in entries.chunk_by(|one, next| one.line + 1 == next.line) {
            let is_goal = heading(&lines[0]) == Some(Heading::GoalGrid)
                && lines.iter().skip(1).all(|line| heading(line).is_none());
            let start = if awaits_board || is_goal { previous_start } else { joined.len() };
            let is_whole = awaits_board || lines.iter().any(|line| heading(line).is_some()) || is_one_board(lines);
            joined.extend_from_slice(lines);
            if is_whole {
                let rest = joined.split_off(start + 1);
                let first = &mut joined[start];
                // Blank lines keep each line's number.
                let mut last_line = first.line + first.text.matches('\n').count();
                for entry in rest {
                    first.text.extend(["\n".repeat(entry.line - last_line), entry.text]);
                    last_line = entry.line;
                }
            }
            (previous_start, awaits_board) = (start, lines.iter().all(|line| heading(line) == Some(Heading::Key)));
        }
        joined
    }

    fn with_grids_joined(mut entries: Vec<Self>, size: Option<Size>) -> Vec<Self> {
        let is_adjacent = |index: usize| index > 0 && entries[index - 1].line + 1 == entries[index].line;
        let lines =
            entries.iter().enumerate().map(|(index, entry)| Line { text: &entry.text, adjoins: is_adjacent(index) });
        let boards = stacked::boards(&lines.collect::<Vec<_>>(), size);
        let join = |lines: Range<usize>| {
            let mut text = std::mem::take(&mut entries[lines.start].text);
            entries[lines.start + 1..lines.end].iter().for_each(|row| text.extend(["\n", &row.text]));
            Self { line: entries[lines.start].line, text }
        };
        boards.into_iter().map(join).collect()
    }

    /// The line of the batch on which it begins, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// A field of its JSON object, such as `id`, exactly as it was written.
    pub fn field(&self, name: &str) -> Option<&RawValue> {
        let fields: json::Fields<'_> = json::is_object(&self.text).then(|| json::parse(&self.text).ok())??;
        fields.get(name)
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
