//! Keys that come from outside the text.

use super::keys::Key;
use super::outline::{Outline, lines_of};
use super::parse_error::ParseResult;
use super::source::Source;

/// Keys that win over those in the puzzle text.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    keys: Vec<(String, String)>,
    /// Whether the `kind` among the keys is a field of the JSON that holds the board, and so part of the text.
    kind_is_text: bool,
}

impl ReadOptions {
    /// No keys.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets a key, as a `key: value` line would. The last value given to a key counts.
    pub fn key(mut self, key: impl Into<String>, value: impl Into<String>) -> Self {
        let (key, value) = (key.into(), value.into());
        let source = Source::new(&value);
        let value = if Key::find(&key) == Some(Key::NAME) { source.typed() } else { source.plain() };
        self.keys.push((key, value.into()));
        self
    }

    /// These keys, which are fields of a JSON object, and then `stronger`'s.
    pub(crate) fn under(mut self, stronger: &Self) -> Self {
        self.kind_is_text = self.get(Key::KIND).is_some();
        self.keys.extend_from_slice(&stronger.keys);
        self
    }

    pub(crate) fn get(&self, wanted: Key) -> Option<&str> {
        self.keys.iter().rfind(|(key, _)| Key::find(key) == Some(wanted)).map(|(_, value)| value.as_str())
    }

    pub(crate) fn apply<'a>(&'a self, outline: &mut Outline<'a>) -> ParseResult<'a, ()> {
        outline.text_has_kind |= self.kind_is_text;
        for (key, value) in &self.keys {
            match Key::named(key)? {
                Key::GOAL => outline.goal = Some(lines_of(value)?),
                key => drop(outline.keys.set(key, value.trim())),
            }
        }
        Ok(())
    }
}
