//! Text made plain, with the way back to what was typed.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use super::parse_error::{ParseError, offset_in};
use crate::error::{Error, Place};

/// Stands in for a control character.
pub(crate) const UNPRINTABLE: char = char::REPLACEMENT_CHARACTER;

pub(crate) struct Source<'a> {
    /// With `\n` for every line end, and no control or invisible characters.
    typed: Cow<'a, str>,
    /// The same, with look-alikes in ASCII. It has one character for each in `typed`.
    plain: Option<String>,
}

impl<'a> Source<'a> {
    pub fn new(text: &'a str) -> Self {
        if text.bytes().fold(true, |plain, byte| plain & matches!(byte, b' '..=b'~' | b'\n' | b'\t')) {
            return Self { typed: text.into(), plain: None };
        }
        let typed = visible(text);
        let plain = typed.contains(|letter| plain(letter) != letter).then(|| typed.chars().map(plain).collect());
        Self { typed: typed.into(), plain }
    }

    pub fn plain(&self) -> &str {
        self.plain.as_deref().unwrap_or(&self.typed)
    }

    pub fn typed(&self) -> &str {
        &self.typed
    }

    /// What was typed for `part`, a slice of the plain text.
    pub fn as_typed<'b>(&'b self, part: &'b str) -> &'b str {
        let Some(offset) = self.plain.as_deref().and_then(|plain| offset_in(plain, part)) else { return part };
        let rest = after_chars(&self.typed, self.plain()[..offset].chars().count());
        &rest[..rest.len() - after_chars(rest, part.chars().count()).len()]
    }

    /// Gives `fault` its place, if its culprit is in this text.
    pub fn locate(&self, fault: ParseError<'_>) -> Error {
        match fault.culprit.and_then(|culprit| place_of(self.as_typed(culprit), &self.typed)) {
            Some(place) => fault.error.with_place(place),
            None => fault.error,
        }
    }
}

/// The place of `culprit`, if it is a slice of `text`.
pub(crate) fn place_of(culprit: &str, text: &str) -> Option<Place> {
    const CONTEXT: usize = 40;
    let (above, rest) = text.split_at(offset_in(text, culprit)?);
    let before = above.rsplit('\n').next().unwrap_or_default();
    let rest = rest.lines().next().unwrap_or_default();
    let (culprit, after) = rest.split_at(culprit.len().min(rest.len()));
    let column = before.chars().count();
    let shown = |text: &str| -> String {
        let end = text.len() - after_chars(text, CONTEXT).len();
        visible(&text[..end]).replace(['\t', '\n'], " ") + if end < text.len() { "..." } else { "" }
    };
    let cut = if column > CONTEXT { "..." } else { "" };
    let before = cut.to_owned() + &shown(after_chars(before, column.saturating_sub(CONTEXT)));
    let line = above.bytes().filter(|&byte| byte == b'\n').count() + 1;
    Some(Place { line, column: Some(column + 1), excerpt: [before, shown(culprit), shown(after)] })
}

fn after_chars(text: &str, count: usize) -> &str {
    &text[text.char_indices().nth(count).map_or(text.len(), |(offset, _)| offset)..]
}

fn visible(text: &str) -> String {
    const DOS_END_OF_FILE: char = '\x1a';
    let mut previous = ' ';
    let letters = text.trim_end_matches(DOS_END_OF_FILE).chars().filter_map(|letter| {
        match (std::mem::replace(&mut previous, letter), letter) {
            ('\r', '\n') => None,
            (_, '\n' | '\r' | '\x0b' | '\x0c' | '\u{85}' | '\u{2028}' | '\u{2029}') => Some('\n'),
            (_, letter) if is_invisible(letter) => None,
            (_, letter) if letter.is_control() && letter != '\t' => Some(UNPRINTABLE),
            (_, letter) => Some(letter),
        }
    });
    // An accent typed after its letter becomes one character with it.
    if text.is_ascii() { letters.collect() } else { letters.nfc().collect() }
}

/// Soft hyphens, zero-width spaces, direction marks, variation selectors and stray byte-order marks.
fn is_invisible(letter: char) -> bool {
    matches!(letter, '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}')
        || matches!(letter, '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}

/// The ASCII character that `letter` stands for, or else `letter`.
fn plain(letter: char) -> char {
    const FULL_WIDTH_SHIFT: u32 = '！' as u32 - '!' as u32;
    match letter {
        _ if letter.is_ascii() => letter,
        _ if letter.is_whitespace() => ' ',
        '！'..='～' => char::from_u32(letter as u32 - FULL_WIDTH_SHIFT).unwrap_or(letter),
        '\u{2212}' | '\u{2010}'..='\u{2015}' | '─' | '━' | '═' | '┄' | '┈' | '╌' => '-',
        '│' | '┃' | '║' | '┆' | '┊' | '╎' => '|',
        '\u{2500}'..='\u{257f}' => '+',
        '“' | '”' | '„' => '"',
        '‘' | '’' => '\'',
        '·' | '・' | '。' => '.',
        '、' => ',',
        '×' => 'x',
        '█' => '#',
        _ => letter,
    }
}
