//! The libraries name keys and options in backticks, as `` `kind: jump` `` or `` `time_limit` ``. Each face respells them.

use loyd::{Error, Key};
use schemars::Schema;
use serde_json::Value;

/// How a face writes keys and options.
pub trait Spelling {
    /// How to write the key or option `name`, with `value` if there is one. `None` if this face lacks it.
    fn spell(&self, name: &str, value: Option<&str>) -> Option<String>;

    /// `text` with each name that this face has respelled. Anything else in backticks may be a user's, and stays.
    fn text(&self, text: &str) -> String {
        respell(self, text).0
    }

    /// `error` respelled, without those alternatives of its help that name an option which this face lacks.
    fn error(&self, error: Error) -> Error {
        let usable = |part: &str| Some(respell(self, part)).filter(|(_, has_all)| *has_all).map(|(text, _)| text);
        let clause = |clause: &str| rejoin(clause, ", or ", usable);
        let (message, help) = (self.text(&error.to_string()), error.help().and_then(|help| rejoin(help, "; ", clause)));
        error.reworded(message, help)
    }
}

/// The parts of `text` as `keep` rewrites them, if it keeps any.
fn rejoin(text: &str, separator: &str, keep: impl Fn(&str) -> Option<String>) -> Option<String> {
    Some(text.split(separator).filter_map(keep).collect::<Vec<_>>().join(separator)).filter(|kept| !kept.is_empty())
}

/// The respelled text, and whether the face has every name in it.
fn respell(spelling: &(impl Spelling + ?Sized), text: &str) -> (String, bool) {
    let (mut written, mut rest, mut has_all) = (String::new(), text, true);
    while let Some((before, after)) = rest.split_once('`') {
        let span = after.split_once('`').map_or("", |(span, _)| span);
        let (name, value) = span.split_once(": ").map_or((span, None), |(name, value)| (name, Some(value)));
        let is_name = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_');
        let spelled = is_name.then(|| spelling.spell(name, value)).flatten();
        has_all &= !is_name || spelled.is_some();
        written.extend([before, spelled.as_deref().unwrap_or("`")]);
        rest = if spelled.is_some() { &after[span.len() + 1..] } else { after };
    }
    (written + rest, has_all)
}

/// Spells names as the fields of the JSON request whose schema this makes.
pub(crate) struct Fields(pub fn() -> Schema);

impl Spelling for Fields {
    fn spell(&self, name: &str, value: Option<&str>) -> Option<String> {
        let schema = self.0();
        let has_field = |name| schema.as_value()["properties"].get(name).is_some();
        let field = value.map_or(format!("\"{name}\""), |value| format!("\"{name}\": {}", Value::from(value)));
        match value {
            _ if has_field(name) => Some(field),
            _ if Key::all().all(|key| key.name != name) => None,
            None if has_field("rules") => Some(format!("{field} in \"rules\"")),
            Some(_) if has_field("rules") => Some(format!("\"rules\": {{{field}}}")),
            // With no `rules` field, a key is a line of the puzzle text.
            Some(value) => Some(format!("\"{name}: {value}\"")),
            None => Some(field),
        }
    }
}
