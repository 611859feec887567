//! A solution in a form that the page can animate without knowing the rules.

use loyd::scene::Move;
use loyd::{Error, ErrorCode, Outcome, Puzzle, Size};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::scene_to_show;
use crate::input::PuzzleText;
use crate::{Context, Request};

const MAX_MOVES_DESCRIBED: u64 = 2_000;
/// About 60 MB of JSON. A shuffled 100x100 board takes under 3 million moves.
const MAX_MOVES_TRACKED: u64 = 5_000_000;

/// Solves, and gives the motion of each move.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Playback {
    puzzle: PuzzleText,
    /// Solve the position after these moves.
    #[serde(default)]
    after: String,
}

#[derive(Serialize, JsonSchema)]
pub struct Motion {
    outcome: Outcome,
    /// The moves of a solution of up to 2,000.
    steps: Vec<Move>,
    /// A longer solution, two numbers a move: the piece, and the cell that its anchor ends on, in reading order from 0.
    /// A run of tiles is given a tile at a time.
    track: Vec<u32>,
}

impl Request for Playback {
    type Answer = Motion;

    fn run(self, context: &Context) -> Result<Motion, Error> {
        let mut position = self.puzzle.read()?.after(&self.after)?;
        let size = scene_to_show(&position)?.size;
        let outcome = context.solve(&position, &context.options())?;
        let moves = outcome.moves.as_ref().map(ToString::to_string).unwrap_or_default();
        match outcome.length.unwrap_or_default() {
            ..=MAX_MOVES_DESCRIBED => Ok(Motion { outcome, steps: position.play(&moves)?, track: Vec::new() }),
            length if length <= MAX_MOVES_TRACKED => {
                Ok(Motion { outcome, steps: Vec::new(), track: track(position, size, &moves)? })
            }
            length => Err(Error::new(
                ErrorCode::Limit,
                format!("the solution has {length} moves, and the app plays at most {MAX_MOVES_TRACKED}"),
            )),
        }
    }
}

fn track(mut position: Puzzle, size: Size, moves: &str) -> Result<Vec<u32>, Error> {
    let mut track = Vec::new();
    for text in position.split_moves(moves) {
        for Move { piece, path, pushed, .. } in position.play(text)? {
            let (from, to) = (size.index(path[0]) as isize, size.index(path[path.len() - 1]) as isize);
            for (&piece, ahead) in pushed.iter().chain([&piece]).zip((0..=pushed.len()).rev()) {
                track.extend([piece as u32, (to + (to - from) * ahead as isize) as u32]);
            }
        }
    }
    Ok(track)
}
