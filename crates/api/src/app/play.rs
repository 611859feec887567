//! Opening a puzzle, and asking what may be done in a position.

use loyd::scene::{Move, Scene};
use loyd::{Error, ErrorCode, Kind};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::scene_to_show;
use crate::input::PuzzleText;
use crate::{Context, Request};

/// The cells in all the paths of one answer, which is about 5 MB of JSON. The moves of any one piece fit.
const MAX_PATH_CELLS: usize = 500_000;

/// Reads a puzzle, and describes it and any moves already made.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Open {
    puzzle: PuzzleText,
    /// Moves from the start, to be described.
    #[serde(default)]
    moves: String,
}

#[derive(Serialize, JsonSchema)]
pub struct Opened {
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

impl Request for Open {
    type Answer = Opened;

    fn run(self, _context: &Context) -> Result<Opened, Error> {
        let mut puzzle = self.puzzle.read()?;
        let (kind, text, rules, scene) = (puzzle.kind(), puzzle.to_string(), puzzle.rules(), scene_to_show(&puzzle)?);
        Ok(Opened { kind, puzzle: text, rules, scene, played: puzzle.play(&self.moves)? })
    }
}

/// Lists the legal moves of a position.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LegalMoves {
    puzzle: PuzzleText,
    /// Moves from the start to the position.
    #[serde(default)]
    after: String,
    /// List the moves of only these pieces, by their indices in the scene. All, if absent.
    pieces: Option<Vec<usize>>,
}

#[derive(Serialize, JsonSchema)]
pub struct Choices {
    /// Whether the position meets the goal.
    solved: bool,
    /// Every piece that has a legal move, whether or not it was asked for.
    movable: Vec<usize>,
    /// One move for each position that a move can reach.
    moves: Vec<Move>,
}

impl Request for LegalMoves {
    type Answer = Choices;

    fn run(self, context: &Context) -> Result<Choices, Error> {
        let position = self.puzzle.read()?.after(&self.after)?;
        let movable = position.movable_pieces();
        let is_wanted = |piece: &&usize| self.pieces.as_ref().is_none_or(|wanted| wanted.contains(piece));
        let (mut moves, mut cells) = (Vec::new(), 0);
        for &piece in movable.iter().filter(is_wanted) {
            context.budget.check()?;
            let own = position.legal_moves_of(piece);
            cells += own.iter().map(|legal| legal.path.len()).sum::<usize>();
            if cells > MAX_PATH_CELLS {
                return Err(Error::new(
                    ErrorCode::Limit,
                    "there are too many moves to list; name fewer pieces in `pieces`",
                ));
            }
            moves.extend(own);
        }
        Ok(Choices { solved: position.is_solved(), movable, moves })
    }
}
