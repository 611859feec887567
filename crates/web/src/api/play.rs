//! Opening a puzzle, and asking what may be done in a position.

use loyd::Kind;
use loyd::scene::{Move, Scene};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::input::{PuzzleText, scene_to_show};
use super::route::Route;
use crate::queue::Lane;
use crate::refusal::Refusal;
use crate::work::Work;

/// Reads a puzzle, and describes it and any moves already made.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Open {
    puzzle: PuzzleText,
    /// Moves from the start, to be described.
    #[serde(default)]
    moves: String,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Opened {
    kind: Kind,
    /// The start, in canonical form.
    puzzle: String,
    /// The rules in force, one sentence each.
    rules: Vec<String>,
    /// The start, for drawing.
    scene: Scene,
    /// The moves that the request gave.
    played: Vec<Move>,
}

impl Route for Open {
    const PATH: &'static str = "/api/open";
    const LANE: Lane = Lane::Quick;
    type Answer = Opened;

    fn answer(self, _work: Work) -> Result<Opened, Refusal> {
        let mut puzzle = self.puzzle.read()?;
        let (kind, text, rules, scene) = (puzzle.kind(), puzzle.to_string(), puzzle.rules(), scene_to_show(&puzzle)?);
        Ok(Opened { kind, puzzle: text, rules, scene, played: puzzle.play(&self.moves)? })
    }
}

/// Lists the legal moves of a position.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct LegalMoves {
    puzzle: PuzzleText,
    /// Moves from the start to the position.
    #[serde(default)]
    after: String,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Choices {
    /// Whether the position meets the goal.
    solved: bool,
    /// One move for each position that a move can reach.
    moves: Vec<Move>,
}

impl Route for LegalMoves {
    const PATH: &'static str = "/api/moves";
    const LANE: Lane = Lane::Quick;
    type Answer = Choices;

    fn answer(self, _work: Work) -> Result<Choices, Refusal> {
        let position = self.puzzle.read()?.after(&self.after)?;
        Ok(Choices { solved: position.is_solved(), moves: position.legal_moves() })
    }
}
