//! The catalogue, with a scene of each puzzle.

use loyd::Kind;
use loyd::catalogue::ENTRIES;
use loyd::scene::Scene;
use schemars::JsonSchema;
use serde::Serialize;

use crate::{ApiError, Context, Reply};

#[derive(Serialize, JsonSchema)]
pub struct Catalogue {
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

pub fn reply(_body: &[u8], context: &Context) -> Result<Reply, ApiError> {
    let entries = ENTRIES.iter().map(|entry| {
        let puzzle = entry.puzzle();
        let (name, about) = (entry.name, entry.about);
        Entry { name, about, kind: puzzle.kind(), puzzle: puzzle.to_string(), scene: puzzle.scene() }
    });
    Ok(Reply::json(&Catalogue { entries: entries.collect() }, &context.budget)?)
}
