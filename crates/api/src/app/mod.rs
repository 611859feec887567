//! The requests that only the app makes. A face reaches them by name, through [`Route`](crate::Route).

pub mod assess;
pub mod catalogue;
pub mod draft;
pub mod map;
pub mod play;
pub mod playback;
pub mod trace;

use loyd::scene::Scene;
use loyd::{Error, ErrorCode, Puzzle};

/// Past this, a scene is tens of megabytes and its cells are too small to see.
const MAX_CELLS_SHOWN: usize = 200 * 200;

/// The scene of a puzzle that is small enough for the page.
fn scene_to_show(puzzle: &Puzzle) -> Result<Scene, Error> {
    if puzzle.size().area() <= MAX_CELLS_SHOWN {
        return Ok(puzzle.scene());
    }
    let message = format!("this board is {}, and the app shows at most {MAX_CELLS_SHOWN} cells", puzzle.size());
    Err(Error::new(ErrorCode::TooLarge, message).with_help("use loyd solve or loyd render for a larger board"))
}
