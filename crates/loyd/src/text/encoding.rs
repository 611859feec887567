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
    if bytes.len() > MAX_INPUT_BYTES {
        let message = format!("the input is longer than the limit of {} MiB", MAX_INPUT_BYTES >> 20);
        return Err(Error::new(ErrorCode::TooLarge, message));
    }
    let (text, _, is_malformed) = guess_encoding(bytes).decode(bytes);
    if is_malformed || text.contains('\0') || text.starts_with("%PDF-") { Err(not_text()) } else { Ok(text) }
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
