//! The text of a list of moves, from a stream of any length: bare, or the `moves` of a JSON object.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;
use struson::reader::{JsonReader, JsonStreamReader, ReaderError, ValueType};

use super::Verdict;
use crate::error::{Error, ErrorCode};
use crate::text::{SAMPLE_BYTES, guess_encoding, not_text};

/// Gives `judge` the moves in `source`, as UTF-8. JSON is checked to its end, however much `judge` reads.
pub(super) fn read(
    mut source: impl Read,
    judge: impl FnOnce(&mut dyn Read) -> Result<Verdict, Error>,
) -> Result<Verdict, Error> {
    let mut head = Vec::new();
    source.by_ref().take(SAMPLE_BYTES as u64).read_to_end(&mut head).map_err(unreadable)?;
    let encoding = guess_encoding(&head);
    let is_guess = encoding != UTF_8 && Encoding::for_bom(&head).is_none();
    let decoded = DecodeReaderBytesBuilder::new().encoding(Some(encoding)).bom_override(true).build(head.chain(source));
    let verdict = read_utf8(BufReader::with_capacity(1 << 16, decoded), judge)?;
    // Lone labels give little to guess an encoding from, so the fault may be the guess's and not the player's.
    match verdict.reason.as_ref().filter(|reason| is_guess && !reason.is_ascii()) {
        Some(reason) => Err(Error::new(ErrorCode::NotText, format!("read as {}, {reason}", encoding.name()))
            .with_help("save the moves as UTF-8")),
        None => Ok(verdict),
    }
}

/// As [`read`], with no decoders, so that the static site can leave those out.
pub(super) fn read_utf8(
    mut text: impl BufRead,
    judge: impl FnOnce(&mut dyn Read) -> Result<Verdict, Error>,
) -> Result<Verdict, Error> {
    match text.fill_buf().map_err(unreadable)?.trim_ascii_start() {
        start if start.contains(&0) => Err(not_text()),
        // A block's label may be a brace.
        [b'{', rest @ ..] if !rest.starts_with(b":") => in_json(JsonStreamReader::new(text), judge),
        _ => judge(&mut text),
    }
}

fn in_json<T>(mut json: impl JsonReader, consume: impl FnOnce(&mut dyn Read) -> Result<T, Error>) -> Result<T, Error> {
    json.begin_object().map_err(malformed)?;
    if !find_moves(&mut json).map_err(malformed)? || json.peek().map_err(malformed)? != ValueType::String {
        return Err(Error::new(ErrorCode::BadValue, "the JSON holds no string named \"moves\""));
    }
    let mut string = json.next_string_reader().map_err(malformed)?;
    let consumed = consume(&mut string)?;
    io::copy(&mut string, &mut io::sink()).map_err(unreadable)?;
    drop(string);
    if find_moves(&mut json).map_err(malformed)? {
        return Err(Error::new(ErrorCode::Ambiguous, "the JSON gives \"moves\" twice").with_help("keep one"));
    }
    json.end_object().and_then(|()| json.consume_trailing_whitespace()).map_err(malformed)?;
    Ok(consumed)
}

/// Skips the fields before the next one named `moves`. False if the object ends first.
fn find_moves(json: &mut impl JsonReader) -> Result<bool, ReaderError> {
    while json.has_next()? {
        if json.next_name()? == "moves" {
            return Ok(true);
        }
        json.skip_value()?;
    }
    Ok(false)
}

fn malformed(error: ReaderError) -> Error {
    Error::new(ErrorCode::Syntax, format!("the moves are not one whole JSON object: {error}"))
        .with_help("give the moves alone, or one result of solving")
}

pub(crate) fn unreadable(error: io::Error) -> Error {
    Error::new(ErrorCode::Io, format!("cannot read the moves: {error}"))
}
