//! The keys that puzzle text left open, and the values that were guessed for them.

use serde::{Serialize, Serializer};

/// What was guessed in reading a puzzle. Stating these keys reads the same puzzle with no guess.
///
/// ```
/// let maze: loyd::Puzzle = "2 1 2/1 1 2/1 2 0".parse()?;
/// assert_eq!(maze.assumed().iter().collect::<Vec<_>>(), [("kind", "jump"), ("goal", "r3c3")]);
/// # Ok::<(), loyd::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Assumed(
    #[cfg_attr(feature = "schema", schemars(with = "std::collections::BTreeMap<String, String>"))]
    Vec<(&'static str, String)>,
);

impl Assumed {
    /// Whether nothing was guessed.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Each key with its value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(key, value)| (*key, value.as_str()))
    }

    pub(crate) fn add_first(&mut self, key: &'static str, value: impl ToString) {
        self.0.insert(0, (key, value.to_string()));
    }

    pub(crate) fn add(&mut self, key: &'static str, value: impl ToString) {
        self.0.push((key, value.to_string()));
    }
}

impl Serialize for Assumed {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}
