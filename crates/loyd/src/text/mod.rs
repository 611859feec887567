//! Reading puzzle text, in stages:
//!
//! ```text
//! bytes --encoding--> text --source--> plain text --outline--> keys and lines --layout--> cells
//!       --recognise--> a family --its Format--> a checked model
//! ```
//!
//! It knows no family. Every line and cell is a slice of the plain text, so a [`ParseError`](parse_error::ParseError) needs only that
//! slice to be given its line and column.

mod batch;
mod draft;
mod encoding;
mod format;
pub(crate) mod goal;
pub(crate) mod json;
pub(crate) mod keys;
pub(crate) mod layout;
mod names;
pub(crate) mod numbers;
mod options;
pub(crate) mod outline;
pub(crate) mod parse_error;
mod recognise;
pub(crate) mod source;
mod stacked;
mod write;

use std::str::FromStr;

pub use self::batch::BatchEntry;
pub use self::draft::Draft;
pub use self::encoding::{MAX_INPUT_BYTES, decode_text};
pub(crate) use self::encoding::{SAMPLE_BYTES, guess_encoding, not_text};
pub(crate) use self::format::{Content, Fit, Format, Titled};
pub use self::keys::Key;
use self::layout::{Hints, Table};
pub use self::options::ReadOptions;
use self::outline::Outline;
use self::parse_error::ParseResult;
use self::source::Source;
pub use self::write::Form;
use crate::error::Error;
use crate::families::{Kind, with_kind};
use crate::puzzle::Puzzle;

impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::read_str(text, &ReadOptions::new())
    }
}

impl Puzzle {
    /// Reads a puzzle from the bytes of a file, in any form and encoding that is recognised.
    ///
    /// ```
    /// use loyd::{Puzzle, ReadOptions};
    ///
    /// let puzzle = Puzzle::read(b"[[0,1,3],[4,2,5],[7,8,6]]", &ReadOptions::new().key("goal", "snail"))?;
    /// assert_eq!(puzzle.size().to_string(), "3x3");
    /// # Ok::<(), loyd::Error>(())
    /// ```
    pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<Self, Error> {
        read_text(&decode_text(bytes)?, options)
    }

    /// As [`read`](Self::read), for text. A program that calls only this carries no tables of encodings.
    ///
    /// ```
    /// let puzzle = loyd::Puzzle::read_str("\u{feff}1 2/0 3", &loyd::ReadOptions::new())?;
    /// assert!(puzzle.after("R")?.is_solved());
    /// # Ok::<(), loyd::Error>(())
    /// ```
    pub fn read_str(text: &str, options: &ReadOptions) -> Result<Self, Error> {
        read_text(encoding::checked(text)?, options)
    }

    /// The puzzle of this `kind` on a grid of cells, each as puzzle text writes it. `options` hold its other keys.
    ///
    /// ```
    /// use loyd::{Kind, Puzzle, ReadOptions};
    ///
    /// let board = Puzzle::from_grid(Kind::Tiles, [[1, 2], [0, 3]], &ReadOptions::new())?;
    /// assert!(board.after("R")?.is_solved());
    /// let tray = Puzzle::from_grid(Kind::Blocks, ["AA.", "B.."].map(str::chars), &ReadOptions::new().key("goal", "A"))?;
    /// assert!(tray.after("A:R")?.is_solved());
    /// # Ok::<(), loyd::Error>(())
    /// ```
    pub fn from_grid(
        kind: Kind,
        rows: impl IntoIterator<Item: IntoIterator<Item: ToString>>,
        options: &ReadOptions,
    ) -> Result<Self, Error> {
        let rows: Vec<Vec<String>> =
            rows.into_iter().map(|row| row.into_iter().map(|cell| cell.to_string()).collect()).collect();
        let read = || -> ParseResult<'_, Self> {
            let mut outline = Outline { text_has_kind: true, ..Outline::default() };
            options.apply(&mut outline)?;
            outline.keys.set(Key::KIND, kind.keyword());
            let table = Table::of_rows(&rows, kind.alphabet())?;
            let hints = Hints { kind: outline.keys.kind()?, size: Some(table.size), stated: true };
            with_kind!(kind, F => F::build(hints, |assumed| F::read(table, &outline, hints, assumed)))
        };
        let puzzle = read().map_err(|fault| fault.error)?;
        Ok(Self { name: options.get(Key::NAME).and_then(outline::tidy_name), ..puzzle })
    }
}

fn read_text(text: &str, options: &ReadOptions) -> Result<Puzzle, Error> {
    match json::object(text) {
        Some(object) => json::read(&object, options, read_lines),
        None => read_lines(text, options),
    }
}

fn read_lines(text: &str, options: &ReadOptions) -> Result<Puzzle, Error> {
    let source = Source::new(text);
    let read = || -> ParseResult<'_, Puzzle> {
        let mut outline = Outline::of(source.plain())?;
        options.apply(&mut outline)?;
        let (title, puzzle) = recognise::puzzle(&outline)?;
        let name = options.get(Key::NAME).or_else(|| Some(source.as_typed(outline.keys.get(Key::NAME).or(title)?)));
        Ok(Puzzle { name: name.and_then(outline::tidy_name), ..puzzle })
    };
    read().map_err(|fault| source.locate(fault))
}
