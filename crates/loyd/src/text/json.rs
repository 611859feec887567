//! JSON objects: another tool's form, or a `puzzle` with keys beside it. Bare arrays are array literals like any others.

use std::borrow::Cow;
use std::fmt;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use super::Format;
use crate::error::{Error, ErrorCode, Place, quoted};
use crate::families::{Kind, with_kind};
use crate::puzzle::Puzzle;
use crate::text::keys::{Key, items};
use crate::text::layout::is_fence;
use crate::text::options::ReadOptions;
use crate::text::source::place_of;

const BOARD_FIELDS: [&str; 6] = ["puzzle", "board", "grid", "tiles", "maze", "initial"];
const MAX_FIELDS: usize = 10_000;

pub fn is_object(text: &str) -> bool {
    let Some(inside) = text.trim_start().strip_prefix('{') else { return false };
    let first_name = inside.trim_start().strip_prefix('"').and_then(|rest| rest.split_once('"'));
    first_name.is_some_and(|(_, rest)| rest.trim_start().starts_with(':'))
}

/// The object in `text`, if there is one: perhaps in a code fence, below comments, or as Python prints it. Its lines
/// keep their numbers.
pub fn object(text: &str) -> Option<Cow<'_, str>> {
    if is_object(text) {
        return Some(text.into());
    }
    let is_decoration = |line: &str| is_fence(line) || line.starts_with("//") || line.starts_with('#');
    let first = text.lines().find(|line| !line.trim_ascii().is_empty() && !is_decoration(line))?;
    if !first.trim_ascii_start().starts_with('{') || !text.contains(':') {
        return None;
    }
    let bare: String = text.lines().flat_map(|line| [if is_decoration(line) { "" } else { line }, "\n"]).collect();
    let bare = if bare.contains('"') { bare } else { bare.replace('\'', "\"") };
    is_object(&bare).then_some(bare.into())
}

/// An object's fields. A map would keep only the last of two with one name.
pub(crate) struct Fields<'a>(Vec<(String, &'a RawValue)>);

impl<'a> Fields<'a> {
    /// Whether one of them holds the board as text or as arrays.
    pub fn has_board(&self) -> bool {
        BOARD_FIELDS.iter().any(|name| self.get(name).is_some_and(|board| !board.get().contains('{')))
    }

    pub fn get(&self, name: &str) -> Option<&'a RawValue> {
        self.0.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|&(_, value)| value)
    }
}

impl<'a> Deserialize<'a> for Fields<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Fields<'a> {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(mut self, mut map: M) -> Result<Self, M::Error> {
        while let Some(field) = map.next_entry()? {
            if self.0.len() == MAX_FIELDS {
                return Err(serde::de::Error::custom(format!("it has more fields than the limit of {MAX_FIELDS}")));
            }
            self.0.push(field);
        }
        Ok(self)
    }
}

/// Reads the object in `text`. `read_lines` reads the puzzle text that it comes to.
pub fn read(
    text: &str,
    options: &ReadOptions,
    read_lines: fn(&str, &ReadOptions) -> Result<Puzzle, Error>,
) -> Result<Puzzle, Error> {
    if text.len() > MAX_FIELDS && text.matches("\":").nth(MAX_FIELDS).is_some() {
        return Err(Error::new(
            ErrorCode::TooLarge,
            format!("the JSON has more fields than the limit of {MAX_FIELDS}"),
        ));
    }
    let fields: Fields<'_> = parse(text)?;
    let foreign = |kind| with_kind!(kind, F => F::json_as_text(&fields, text, options.get(Key::GOAL).is_some() || fields.get("goal").is_some()));
    let foreign = Kind::ALL.iter().copied().find_map(|kind| foreign(kind).transpose()).transpose()?;
    let options = keys_among(&fields, text, foreign.is_some())?.under(options);
    if let Some(board) = foreign {
        return read_lines(&board, &options).map_err(|error| blame(error, text.trim_start(), text));
    }
    // Homework files call the board `start`, which is otherwise a cell.
    let start = fields.get("start").filter(|start| is_board(start));
    let Some(board) = BOARD_FIELDS.iter().find_map(|&name| fields.get(name)).or(start) else {
        let error = Error::new(ErrorCode::Empty, "the JSON object holds no puzzle");
        return Err(error.with_help("give it a \"puzzle\" field with the text or the grid, or a \"blocks\" list"));
    };
    let inner = as_text(board)?;
    let entry = crate::catalogue::entry(&inner);
    read_lines(entry.map_or(&inner, |entry| entry.text()), &options).map_err(|error| blame(error, board.get(), text))
}

fn is_board(value: &RawValue) -> bool {
    value.get().starts_with('[') && value.get().matches(',').nth(2).is_some()
}

/// The fields that are keys of puzzle text. Others, such as an `id`, are passed over unless they look like a rule.
fn keys_among(fields: &Fields<'_>, text: &str, is_foreign: bool) -> Result<ReadOptions, Error> {
    let side = |names: &[&str]| names.iter().find_map(|name| fields.get(name)?.get().parse::<usize>().ok());
    let mut options = match (side(&["rows", "height"]), side(&["columns", "cols", "width"])) {
        (Some(rows), Some(columns)) => ReadOptions::new().key("size", format!("{rows}x{columns}")),
        _ => ReadOptions::new(),
    };
    for (name, value) in fields.0.iter().filter(|(_, value)| value.get() != "null") {
        let placed = |error| place_of(value.get(), text).into_iter().fold(error, Error::with_place);
        let holds_board = BOARD_FIELDS.iter().any(|field| field.eq_ignore_ascii_case(name));
        let key = Key::find(name);
        if (holds_board || key.is_some()) && fields.get(name).is_some_and(|first| first.get() != value.get()) {
            return Err(placed(
                Error::new(ErrorCode::Ambiguous, format!("{name} is given twice")).with_help("keep one"),
            ));
        }
        match key {
            Some(key) if key.name == "start" && is_board(value) => {}
            // A record may as well link to the next or last one.
            Some(key) if key.is_common_word && !key.takes(value.get().trim_matches('"')) => {}
            Some(Key::SIZE) if value.get().starts_with('[') => {
                let sides = items(value.get()).map(str::trim).filter(|side| !side.is_empty());
                options = options.key("size", sides.take(3).collect::<Vec<_>>().join("x"));
            }
            Some(key) => options = options.key(key.name, as_text(value)?),
            None if holds_board => {}
            None => refuse_likely_rule(name, value, is_foreign).map_err(placed)?,
        }
    }
    Ok(options)
}

/// Passing over a misnamed goal or rule would solve another puzzle than the one that was meant.
fn refuse_likely_rule(name: &str, value: &RawValue, is_foreign: bool) -> Result<(), Error> {
    let lower = name.to_ascii_lowercase();
    let names_goal = ["goal", "target", "final", "exit", "escape"].iter().any(|word| lower.starts_with(word))
        || ["end", "finish", "solved"].contains(&lower.as_str());
    let help = match value.get().as_bytes() {
        // Another tool's form has its own name for the goal.
        _ if is_foreign && lower.starts_with("escape") => return Ok(()),
        [b'[' | b'"' | b'{', ..] if names_goal => "did you mean goal?",
        [b'{', ..] if lower == "rules" => "put each rule beside the puzzle, as a field of its own",
        _ if ["game", "num", "side"].contains(&name) || Key::resembling(name).is_none() => return Ok(()),
        _ => return Key::named(name).map(drop).map_err(|fault| fault.error),
    };
    Err(Error::new(ErrorCode::UnknownKey, format!("unknown key {}", quoted(name))).with_help(help))
}

fn as_text(value: &RawValue) -> Result<Cow<'_, str>, Error> {
    if value.get().starts_with('"') { parse(value.get()).map(Cow::Owned) } else { Ok(value.get().into()) }
}

pub(crate) fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, Error> {
    serde_json::from_str(text).map_err(|failure| {
        let described = failure.to_string();
        let cause: String =
            described.rsplit_once(" at line ").map_or("", |(cause, _)| cause).chars().take(200).collect();
        let mut error = Error::new(ErrorCode::Syntax, format!("the JSON is malformed: {cause}"));
        if cause == "trailing characters" {
            error = error.with_help("for an object to a line, use `batch`");
        }
        let line = text.split('\n').nth(failure.line().saturating_sub(1)).unwrap_or(text);
        let at = line.floor_char_boundary(failure.column().saturating_sub(1));
        place_of(&line[at..at], text).into_iter().fold(error, Error::with_place)
    })
}

/// Moves `error` from the text of `value` to its place in the whole `text`.
fn blame(error: Error, value: &str, text: &str) -> Error {
    let (Some(inner), Some(outer)) = (error.place().cloned(), place_of(value, text)) else { return error };
    let place = match inner.line {
        _ if value.starts_with('"') || value.contains('{') => Place { line: outer.line, column: None, ..inner },
        1 => Place {
            line: outer.line,
            column: inner.column.zip(outer.column).map(|(own, base)| own + base - 1),
            ..inner
        },
        line => Place { line: outer.line + line - 1, ..inner },
    };
    error.with_place(place)
}
