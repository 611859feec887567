//! The well-known puzzles.

use loyd::Kind;
use loyd::catalogue::ENTRIES;
use loyd::scene::Scene;
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Serialize, JsonSchema)]
pub(super) struct Catalogue {
    entries: Vec<Entry>,
}

#[derive(Serialize, JsonSchema)]
struct Entry {
    /// What any route takes in place of the puzzle text.
    name: &'static str,
    /// What it is, and who made it where that is known.
    about: &'static str,
    kind: Kind,
    /// The puzzle in canonical form.
    puzzle: String,
    scene: Scene,
}

pub(super) fn catalogue() -> Catalogue {
    let entries = ENTRIES.iter().map(|entry| {
        let puzzle = entry.puzzle();
        let (name, about) = (entry.name, entry.about);
        Entry { name, about, kind: puzzle.kind(), puzzle: puzzle.to_string(), scene: puzzle.scene() }
    });
    Catalogue { entries: entries.collect() }
}
