//! What a family provides so that its puzzles can be read and written.

use std::fmt;

use super::json::Fields;
use super::layout::{Alphabet, Body, Hints, Table};
use super::outline::Outline;
use super::parse_error::{ParseError, ParseResult};
use super::{Form, Key};
use crate::assumed::Assumed;
use crate::error::Error;
use crate::families::{Kind, Model, with_kind};
use crate::puzzle::Puzzle;

/// What the cells of a family's board hold, which decides how its rows are cut.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Content {
    Numbers,
    /// Each number once.
    Permutation,
    Labels,
    /// Words of the family's own, which [`Format::is_cell`] knows.
    Words,
}

impl Kind {
    pub(crate) fn content(self) -> Content {
        with_kind!(self, F => F::CONTENT)
    }

    pub(crate) fn alphabet(self) -> Alphabet {
        match self.content() {
            Content::Numbers | Content::Permutation => Alphabet::Numbers,
            Content::Labels => Alphabet::Labels,
            Content::Words => Alphabet::Words(self),
        }
    }

    /// See [`Format::is_cell`].
    pub(crate) fn is_cell(self, word: &str) -> bool {
        with_kind!(self, F => F::is_cell(word))
    }

    /// The family whose own words these lines are made of.
    pub(crate) fn by_words(lines: &[&str]) -> Option<Self> {
        Self::ALL.iter().copied().find(|&kind| with_kind!(kind, F => F::claims_board(lines)))
    }
}

/// How well a grid of no stated kind suits a family.
pub(crate) enum Fit {
    No,
    /// It cannot be read as this family's, but may be meant as one: a possible reading is then refused. It holds what
    /// the grid could be, and how to write that.
    Rival(&'static str, &'static str),
    Possible,
    Certain,
}

/// A board's title, and the puzzle.
pub(crate) type Titled<'a> = (Option<&'a str>, Puzzle);

pub(crate) trait Format: Sized + Into<Model> {
    const KIND: Kind;
    /// One of its puzzles, in a message: "a jump maze".
    const NOUN: &str;
    const CONTENT: Content;
    const KEYS: &[Key];

    /// Whether no other family has a goal of this form.
    fn claims_goal(outline: &Outline<'_>) -> bool;

    /// Whether `lines` are made of its [words](Content::Words), as no other family's board would be.
    fn claims_board(_lines: &[&str]) -> bool {
        false
    }

    /// Whether `word` is one of its [words](Content::Words).
    fn is_cell(_word: &str) -> bool {
        false
    }

    fn fit(table: &Table<'_>, outline: &Outline<'_>) -> Fit;

    /// Checks all that the model relies on, and notes each guess in `assumed`.
    fn read<'a>(table: Table<'a>, outline: &Outline<'a>, hints: Hints, assumed: &mut Assumed) -> ParseResult<'a, Self>;

    /// The puzzle, if `body` is in another tool's form, which is no plain grid.
    fn read_form<'a>(_body: &Body<'a>, _outline: &Outline<'a>, _hints: Hints) -> ParseResult<'a, Option<Titled<'a>>> {
        Ok(None)
    }

    /// The puzzle text of a JSON object in another tool's form.
    fn json_as_text(_fields: &Fields<'_>, _json: &str, _has_goal: bool) -> Result<Option<String>, Error> {
        Ok(None)
    }

    /// A truer cause of `fault`, if the board is in a form of this family that is not read.
    fn diagnose<'a>(_fault: &ParseError<'a>, _outline: &Outline<'a>) -> Option<ParseError<'a>> {
        None
    }

    /// Whether a comment line of a batch belongs to the board below it.
    fn heads_board(_line: &str) -> bool {
        false
    }

    /// Whether a line of digits in a batch is a whole board, and so no row of a larger one.
    fn is_board_in_digits(_line: &str) -> bool {
        false
    }

    /// Writes the canonical form after its `kind` and `name` lines: other keys, a blank line, the grids.
    fn write_canonical(&self, out: &mut impl fmt::Write) -> fmt::Result;

    /// Whether the canonical board needs a `size` key to be read in its shape.
    fn needs_size_key(&self) -> bool {
        false
    }

    /// The board in `form`, if the family writes that in a way of its own. The caller checks that nothing is lost.
    fn write_form(&self, _form: Form) -> Option<String> {
        None
    }

    /// The same puzzle with its labels in a fixed order, if it has labels.
    fn relabelled(&self) -> Option<Self> {
        None
    }

    /// The puzzle that `read` gives, with its guesses.
    fn build<'a>(hints: Hints, read: impl FnOnce(&mut Assumed) -> ParseResult<'a, Self>) -> ParseResult<'a, Puzzle> {
        let mut assumed = Assumed::default();
        if hints.kind.is_none() {
            assumed.add("kind", Self::KIND);
        }
        let model = read(&mut assumed)?;
        Ok(Puzzle { assumed, ..Puzzle::unnamed(model) })
    }
}
