//! Puzzles as requests give them.

use loyd::scene::Scene;
use loyd::{Error, ErrorCode, Puzzle, catalogue};
use schemars::JsonSchema;
use serde::Deserialize;

/// Past this, a scene is tens of megabytes and its cells are too small to see.
const MOST_CELLS_SHOWN: usize = 200 * 200;

/// Puzzle text in any form that loyd reads, or a catalogue name. Never a file's path.
#[derive(Deserialize, JsonSchema)]
#[serde(transparent)]
pub(super) struct PuzzleText(String);

impl PuzzleText {
    pub fn read(&self) -> Result<Puzzle, Error> {
        catalogue::get(self.0.trim()).map_or_else(|| self.0.parse(), Ok)
    }
}

/// The scene of a puzzle that is small enough for the page.
pub(super) fn scene_to_show(puzzle: &Puzzle) -> Result<Scene, Error> {
    let scene = puzzle.scene();
    if scene.size.area() <= MOST_CELLS_SHOWN {
        return Ok(scene);
    }
    let message = format!("this board is {}, and the app shows at most {MOST_CELLS_SHOWN} cells", scene.size);
    Err(Error::new(ErrorCode::TooLarge, message).with_help("use loyd solve or loyd render for a larger board"))
}
