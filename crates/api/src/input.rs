//! Puzzles as requests give them.

use std::borrow::Cow;
use std::collections::BTreeMap;

use loyd::generate::Style;
use loyd::{Error, Key, Puzzle, ReadOptions, catalogue};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;

use crate::values::Scalar;

/// Puzzle text in any form that loyd reads, or a catalogue name. Never a file's path.
#[derive(Deserialize, JsonSchema)]
#[serde(transparent)]
pub(crate) struct PuzzleText(String);

impl PuzzleText {
    pub fn read(&self) -> Result<Puzzle, Error> {
        read(&self.0, &ReadOptions::new())
    }
}

pub(crate) fn read(text: &str, options: &ReadOptions) -> Result<Puzzle, Error> {
    let read = Puzzle::read_str(catalogue::entry(text.trim()).map_or(text, |entry| entry.text()), options);
    read.map_err(|error| catalogue::unknown(text.trim()).unwrap_or(error))
}

/// A puzzle, and keys that win over those in its text.
#[derive(Debug, Deserialize, JsonSchema)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[non_exhaustive]
pub struct PuzzleInput {
    /// Puzzle text or a catalogue name
    #[cfg_attr(feature = "clap", arg(help = "A file, - for standard input, a catalogue name, or the puzzle text"))]
    #[schemars(with = "PuzzleText")]
    pub puzzle: String,
    /// Keys that win over those in the puzzle text
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(default)]
    pub rules: Rules,
}

impl PuzzleInput {
    /// The puzzle. Its text is never taken for a file's path.
    pub fn read(&self) -> Result<Puzzle, Error> {
        read(&self.puzzle, &self.rules.options())
    }
}

/// Keys of puzzle text with their values. `FOR_STYLES` offers only the keys that some generator takes.
#[derive(Debug, Default, Deserialize)]
#[serde(transparent)]
pub struct Rules<const FOR_STYLES: bool = false>(pub(crate) BTreeMap<String, Scalar>);

impl<const FOR_STYLES: bool> Rules<FOR_STYLES> {
    /// Each key that was given, with its value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, String)> {
        self.0.iter().map(|(key, value)| (key.as_str(), value.to_string()))
    }

    /// The options that read a puzzle under these rules.
    pub fn options(&self) -> ReadOptions {
        self.iter().fold(ReadOptions::new(), |options, (key, value)| options.key(key, value))
    }

    pub(crate) fn keys() -> impl Iterator<Item = Key> {
        Key::all().filter(|key| !FOR_STYLES || Style::ALL.iter().any(|style| style.options().contains(&key.name)))
    }
}

impl<const FOR_STYLES: bool> JsonSchema for Rules<FOR_STYLES> {
    fn schema_name() -> Cow<'static, str> {
        if FOR_STYLES { "StyleRules" } else { "Rules" }.into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let describe = |key: Key| {
            let mut value = generator.subschema_for::<Scalar>();
            value.insert("description".into(), key.about().into());
            (key.name, value)
        };
        let keys: BTreeMap<_, _> = Self::keys().map(describe).collect();
        json_schema!({"type": "object", "properties": keys, "additionalProperties": false})
    }
}
