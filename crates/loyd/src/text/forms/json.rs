//! JSON objects: a block list, or a `puzzle` with keys beside it. Bare arrays are array literals like any others.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::block_list::BlockList;
use crate::error::{Error, ErrorCode, Place};
use crate::puzzle::Puzzle;

use crate::text::keys::Key;
use crate::text::options::ReadOptions;
use crate::text::source::place_of;

const BOARD_FIELDS: [&str; 4] = ["puzzle", "board", "grid", "tiles"];
/// With the limit on fields, this bounds the memory that an object can take.
const LONGEST_BLOCK_LIST: usize = 1 << 20;
const MOST_FIELDS: usize = 10_000;

pub fn is_object(text: &str) -> bool {
    let Some(inside) = text.trim_start().strip_prefix('{') else { return false };
    let first_name = inside.trim_start().strip_prefix('"').and_then(|rest| rest.split_once('"'));
    first_name.is_some_and(|(_, rest)| rest.trim_start().starts_with(':'))
}

/// Reads the object in `text`. `read_lines` reads the puzzle text that it comes to.
pub fn read(
    text: &str,
    options: &ReadOptions,
    read_lines: fn(&str, &ReadOptions) -> Result<Puzzle, Error>,
) -> Result<Puzzle, Error> {
    if text.matches("\":").nth(MOST_FIELDS).is_some() {
        return Err(Error::new(
            ErrorCode::TooLarge,
            format!("the JSON has more fields than the limit of {MOST_FIELDS}"),
        ));
    }
    let fields: BTreeMap<String, &RawValue> = parse(text)?;
    let options = keys_among(&fields, text)?.under(options);
    if let Some(blocks) = fields.get("blocks") {
        if blocks.get().len() > LONGEST_BLOCK_LIST {
            return Err(Error::new(ErrorCode::TooLarge, "the block list is longer than the limit of 1 MiB"));
        }
        let board = parse::<BlockList>(text)?.to_text()?;
        return read_lines(&board, &options).map_err(|error| blame(error, blocks.get(), text));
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

/// The fields that are keys of puzzle text. Others, such as an `id`, are passed over unless they look like a slip.
fn keys_among(fields: &BTreeMap<String, &RawValue>, text: &str) -> Result<ReadOptions, Error> {
    let mut options = ReadOptions::new();
    for (name, value) in fields.iter().filter(|(_, value)| value.get() != "null") {
        match Key::find(name) {
            Some(Key::Start) if is_board(value) => {}
            Some(key) => options = options.key(key.keyword(), as_text(value)?),
            None if Key::resembling(name).is_none() || ["game", "num", "side"].contains(&name.as_str()) => {}
            None => Key::named(name)
                .map(drop)
                .map_err(|fault| place_of(value.get(), text).into_iter().fold(fault.error, Error::with_place))?,
        }
    }
    Ok(options)
}

fn as_text(value: &RawValue) -> Result<Cow<'_, str>, Error> {
    if value.get().starts_with('"') { parse(value.get()).map(Cow::Owned) } else { Ok(value.get().into()) }
}

fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, Error> {
    serde_json::from_str(text).map_err(|failure| {
        let described = failure.to_string();
        let cause: String =
            described.rsplit_once(" at line ").map_or("", |(cause, _)| cause).chars().take(200).collect();
        let mut error = Error::new(ErrorCode::Syntax, format!("the JSON is malformed: {cause}"));
        if cause == "trailing characters" {
            error = error.with_help("for an object to a line, use --batch");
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
