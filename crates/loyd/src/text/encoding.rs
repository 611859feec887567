//! Bytes to text.

use std::borrow::Cow;

use encoding_rs::{Encoding, GBK, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::error::{Error, ErrorCode};

/// The longest input that is read: 64 MiB. One byte more is enough to be refused, so read no further than that.
pub const MAX_INPUT_BYTES: usize = 64 << 20;

/// How much of the input is looked at to tell what it is.
const SAMPLE_BYTES: usize = 4096;

pub(super) struct Decoded<'a> {
    pub likely: Cow<'a, str>,
    /// Bytes that are valid GBK are valid Windows-1252 too, and a board is too short to be sure which is meant.
    pub possible: Option<Cow<'a, str>>,
}

/// The text in `bytes`, which may be UTF-8, UTF-16, GBK or Windows-1252.
pub fn decode_text(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    decode(bytes).map(|decoded| decoded.likely)
}

pub(super) fn decode(bytes: &[u8]) -> Result<Decoded<'_>, Error> {
    if bytes.len() > MAX_INPUT_BYTES {
        let message = format!("the input is longer than the limit of {} MiB", MAX_INPUT_BYTES >> 20);
        return Err(Error::new(ErrorCode::TooLarge, message));
    }
    let sample = &bytes[..bytes.len().min(SAMPLE_BYTES)];
    let decoded = match Encoding::for_bom(bytes).or_else(|| Some((unmarked_utf16(sample)?, 0))) {
        Some((encoding, mark)) => {
            Decoded { likely: strictly(encoding, &bytes[mark..]).ok_or_else(not_text)?, possible: None }
        }
        None if sample.contains(&0) => return Err(not_text()),
        None => strictly(UTF_8, bytes).map_or_else(|| legacy(bytes), |likely| Decoded { likely, possible: None }),
    };
    if decoded.likely.contains('\0') || decoded.likely.starts_with("%PDF-") { Err(not_text()) } else { Ok(decoded) }
}

fn not_text() -> Error {
    Error::new(ErrorCode::NotText, "the input is not text").with_help("save the puzzle as plain text, CSV or JSON")
}

fn strictly<'a>(encoding: &'static Encoding, bytes: &'a [u8]) -> Option<Cow<'a, str>> {
    encoding.decode_without_bom_handling_and_without_replacement(bytes)
}

/// In UTF-16, ASCII characters put zeros on one side of each pair of bytes.
fn unmarked_utf16(sample: &[u8]) -> Option<&'static Encoding> {
    if !sample.contains(&0) {
        return None;
    }
    let ascii_pairs = |zero: usize| {
        let is_ascii = |pair: &&[u8]| pair[zero] == 0 && matches!(pair[1 - zero], b'\t' | b'\n' | b'\r' | b' '..=b'~');
        sample.chunks_exact(2).filter(is_ascii).count()
    };
    let (little, big) = (ascii_pairs(1), ascii_pairs(0));
    (little.max(big) * 20 > sample.len()).then_some(if little >= big { UTF_16LE } else { UTF_16BE })
}

fn legacy(bytes: &[u8]) -> Decoded<'_> {
    let western = WINDOWS_1252.decode_without_bom_handling(bytes).0;
    // Chinese characters are mostly two high bytes, where accented letters stand alone or inside a word.
    let (mut chinese_signs, mut western_signs) = (0, 0);
    for three in bytes.windows(3).filter(|three| !three[1].is_ascii()) {
        let is_alone = three[0].is_ascii() && three[2].is_ascii();
        western_signs += usize::from(is_alone || three[0].is_ascii_lowercase() || three[2].is_ascii_lowercase());
        chinese_signs += usize::from(!three[2].is_ascii());
    }
    match strictly(GBK, bytes) {
        Some(chinese) if chinese_signs > western_signs => Decoded { likely: chinese, possible: Some(western) },
        chinese => Decoded { likely: western, possible: chinese },
    }
}
