//! Bytes to text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use crate::error::{Error, ErrorCode};

/// The longest input that is read: 64 MiB. One byte more is enough to be refused, so read no further than that.
pub const MAX_INPUT_BYTES: usize = 64 << 20;

/// The detector takes a seventh of a second for this much, and would take ten for the longest input.
pub(crate) const SAMPLE_BYTES: usize = 1 << 20;

/// The text in `bytes`, whatever their encoding.
pub fn decode_text(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    check_length(bytes)?;
    let (text, _, is_malformed) = guess_encoding(bytes).decode(bytes);
    if is_malformed || is_binary(&text) { Err(not_text()) } else { Ok(text) }
}

/// As [`decode_text`], for text that is already decoded.
pub(super) fn checked(text: &str) -> Result<&str, Error> {
    check_length(text.as_bytes())?;
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    if is_binary(text) { Err(not_text()) } else { Ok(text) }
}

fn check_length(bytes: &[u8]) -> Result<(), Error> {
    if bytes.len() <= MAX_INPUT_BYTES {
        return Ok(());
    }
    Err(Error::new(ErrorCode::TooLarge, format!("the input is longer than the limit of {} MiB", MAX_INPUT_BYTES >> 20)))
}

fn is_binary(text: &str) -> bool {
    text.contains('\0') || text.starts_with("%PDF-")
}

/// The encoding of a text, from its first [`SAMPLE_BYTES`]. In decoding, a byte-order mark overrides it.
pub(crate) fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..bytes.len().min(SAMPLE_BYTES)], bytes.len() < SAMPLE_BYTES);
    detector.guess(None, Utf8Detection::Allow)
}

pub(crate) fn not_text() -> Error {
    Error::new(ErrorCode::NotText, "the input is not text").with_help("save it as plain text, CSV or JSON, in UTF-8")
}
