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
mod recognise;
mod source;
mod stacked;
#[cfg(test)]
mod tests;
mod write;

use std::str::FromStr;

pub use self::batch::BatchEntry;
pub use self::encoding::{MAX_INPUT_BYTES, decode_text};
use self::fault::Reading;
pub use self::options::ReadOptions;
use self::outline::Outline;
use self::source::Source;
pub use self::write::Form;
use crate::error::{Error, ErrorCode};
use crate::puzzle::{Model, Puzzle};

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
        let decoded = encoding::decode(bytes)?;
        let likely = read_text(&decoded.likely, options);
        // The encoding changes the board only where labels are not ASCII.
        let is_settled = likely.as_ref().is_ok_and(|puzzle| !matches!(puzzle.model, Model::Blocks(_)));
        let possible = decoded.possible.filter(|_| !is_settled).and_then(|text| read_text(&text, options).ok());
        match (likely, possible) {
            (Ok(one), Some(other)) if one.scene().size != other.scene().size => {
                Err(Error::new(ErrorCode::Ambiguous, "the text is one puzzle in GBK and another in Windows-1252")
                    .with_help("save the file as UTF-8"))
            }
            (Err(_), Some(other)) => Ok(other),
            (likely, _) => likely,
        }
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
        let (title, model) = recognise::model(&outline)?;
        let name = options.name().or_else(|| Some(source.as_typed(outline.keys.get(keys::Key::Name).or(title)?)));
        Ok(Puzzle { name: name.and_then(outline::tidy_name), model })
    };
    read().map_err(|fault| source.locate(fault))
}
