//! Reading a sliding-block puzzle.

pub(super) mod board;
pub(super) mod goal;
mod joined;
mod numbered;
pub(super) mod pieces;

use std::fmt;

use self::board::Conventions;
use self::goal::UsualGoal;
use super::formats::{self, arrows, block_list, klotski_code, klotski_line, rush_hour};
use super::{Blocks, keys, write};
use crate::assumed::Assumed;
use crate::error::Error;
use crate::families::Kind;
use crate::text::goal::{goal_items, is_cell};
use crate::text::json::Fields;
use crate::text::layout::{Alphabet, Body, Hints, Table};
use crate::text::outline::Outline;
use crate::text::parse_error::{ParseError, ParseResult};
use crate::text::{Content, Fit, Form, Format, Key, Titled};

impl Format for Blocks {
    const KIND: Kind = Kind::Blocks;
    const NOUN: &str = "sliding blocks";
    const CONTENT: Content = Content::Labels;
    const KEYS: &[Key] = keys::ALL;

    fn claims_goal(outline: &Outline<'_>) -> bool {
        let mut words = goal_items(outline);
        words.next().is_some_and(|label| !is_cell(label)) && words.next().is_some_and(is_cell)
    }

    fn fit(table: &Table<'_>, outline: &Outline<'_>) -> Fit {
        if table.alphabet == Alphabet::Labels { Fit::Possible } else { numbered::fit(table, &outline.board) }
    }

    fn read<'a>(
        mut table: Table<'a>,
        outline: &Outline<'a>,
        hints: Hints,
        assumed: &mut Assumed,
    ) -> ParseResult<'a, Self> {
        if hints.size.is_none() {
            klotski_line::fold(&mut table);
        }
        let mut conventions = Conventions::default();
        if rush_hour::convert(&mut table, outline, false)? {
            conventions = Conventions::on_rails(UsualGoal::RedCar(None));
        } else if !outline.text_has_goal {
            arrows::convert(&mut table)?;
        }
        board::read(table, outline, conventions, assumed)
    }

    fn read_form<'a>(body: &Body<'a>, outline: &Outline<'a>, hints: Hints) -> ParseResult<'a, Option<Titled<'a>>> {
        formats::read(body, outline, hints)
    }

    fn json_as_text(fields: &Fields<'_>, json: &str, has_goal: bool) -> Result<Option<String>, Error> {
        block_list::as_text(fields, json, has_goal)
    }

    fn diagnose<'a>(fault: &ParseError<'a>, outline: &Outline<'a>) -> Option<ParseError<'a>> {
        formats::diagnose(fault, outline)
    }

    fn is_board_in_digits(line: &str) -> bool {
        klotski_code::is_usual(line)
    }

    fn write_canonical(&self, out: &mut impl fmt::Write) -> fmt::Result {
        write::write(self, out)
    }

    fn write_form(&self, form: Form) -> Option<String> {
        match form {
            Form::Json => block_list::write(self),
            Form::Code => klotski_code::write(self),
            Form::RushHour => rush_hour::write(self),
            Form::Canonical | Form::Line => None,
        }
    }

    fn relabelled(&self) -> Option<Self> {
        Some(write::labelled_in_order(self))
    }
}
