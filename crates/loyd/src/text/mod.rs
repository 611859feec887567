//! Reading puzzle text, in stages:
//!
//! ```text
//! bytes --encoding--> text --source--> plain text --outline--> keys and lines --layout--> cells
//!       --recognise--> a family --families--> a checked model
//! ```
//!
//! `forms` holds other tools' notations, which join this path part of the way along. Every line and cell is a slice
//! of the plain text, so a [`Fault`](fault::Fault) needs only that slice to be given its line and column.

mod batch;
mod encoding;
mod families;
mod fault;
mod forms;
mod keys;
mod layout;
mod names;
mod numbers;
mod options;
mod outline;
mod plausible;
mod recognise;
mod source;
mod stacked;
#[cfg(test)]
mod tests;
mod write;

use std::str::FromStr;

pub use self::batch::BatchEntry;
pub use self::encoding::{MAX_INPUT_BYTES, decode_text};
pub(crate) use self::encoding::{guess_encoding, not_text};
use self::fault::Reading;
pub use self::options::ReadOptions;
use self::outline::Outline;
use self::source::Source;
pub use self::write::Form;
use crate::error::Error;
use crate::puzzle::Puzzle;

impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::read(text.as_bytes(), &ReadOptions::new())
    }
}

impl Puzzle {
    /// Reads a puzzle from the bytes of a file, in any form and encoding that is recognised.
    ///
    /// ```
    /// use loyd::{Puzzle, ReadOptions};
    ///
    /// let puzzle = Puzzle::read(b"[[0,1,3],[4,2,5],[7,8,6]]", &ReadOptions::new().key("goal", "snail"))?;
    /// assert_eq!(puzzle.kind(), loyd::Kind::Tiles);
    /// # Ok::<(), loyd::Error>(())
    /// ```
    pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<Self, Error> {
        read_text(&decode_text(bytes)?, options)
    }
}

fn read_text(text: &str, options: &ReadOptions) -> Result<Puzzle, Error> {
    match forms::json::object(text) {
        Some(object) => forms::json::read(&object, options, read_lines),
        None => read_lines(text, options),
    }
}

fn read_lines(text: &str, options: &ReadOptions) -> Result<Puzzle, Error> {
    let source = Source::new(text);
    let read = || -> Reading<'_, Puzzle> {
        let mut outline = Outline::of(source.plain())?;
        options.apply(&mut outline)?;
        let (title, puzzle) = recognise::puzzle(&outline)?;
        let name = options
            .get(keys::Key::Name)
            .or_else(|| Some(source.as_typed(outline.keys.get(keys::Key::Name).or(title)?)));
        Ok(Puzzle { name: name.and_then(outline::tidy_name), ..puzzle })
    };
    read().map_err(|fault| source.locate(fault))
}
