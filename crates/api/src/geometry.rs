//! A puzzle and its solution as coordinates, for programs that have no parser for puzzle text.

use std::collections::HashSet;

use loyd::scene::{Move, Piece, Side, Square};
use loyd::{Budget, Cell, Error, Moves, Puzzle};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// About what one move takes, as text, as a scene's move and as a step.
const BYTES_PER_STEP: usize = 320;

/// `[row, column]`, from 0.
type Point = [usize; 2];

/// The choice of adding coordinates to a result.
#[derive(Debug, Deserialize, JsonSchema)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
pub struct GeometryOption {
    /// Add the board, each piece's cells and each move's path to the JSON, as [row, column] from 0
    #[cfg_attr(feature = "clap", arg(long))]
    #[serde(default)]
    pub geometry: bool,
}

/// Where everything is, and where it goes.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Geometry {
    /// The fixed part of the board.
    layout: Layout,
    /// The things that move: blocks, tiles, or a maze's player.
    pieces: Vec<PlacedPiece>,
    /// The moves of the solution, if there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<Vec<Step>>,
}

#[derive(Debug, Serialize, JsonSchema)]
struct Layout {
    rows: usize,
    columns: usize,
    /// In reading order.
    squares: Vec<Square>,
    /// The side that has an opening beside the goal.
    #[serde(skip_serializing_if = "Option::is_none")]
    exit: Option<Side>,
}

#[derive(Debug, Serialize, JsonSchema)]
struct PlacedPiece {
    label: String,
    /// In reading order.
    cells: Vec<Point>,
    /// The cells that the goal wants it on.
    #[serde(skip_serializing_if = "Option::is_none")]
    goal: Option<Vec<Point>>,
}

#[derive(Debug, Serialize, JsonSchema)]
struct Step {
    /// An index into the pieces.
    piece: usize,
    /// The way of its first cell, from where it stood.
    path: Vec<Point>,
    /// The other pieces that go the same way.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pushed: Vec<usize>,
}

fn points(cells: &[Cell]) -> Vec<Point> {
    cells.iter().map(|cell| [cell.row, cell.column]).collect()
}

/// Gives each goal to the piece that `solution` leaves on it, since like pieces may take each other's.
fn give_goals_as_met(pieces: &mut [Piece], solution: &[Move]) {
    let (goals, mut ends): (HashSet<_>, _) =
        (pieces.iter().flat_map(|piece| piece.goal.clone()).collect(), pieces.to_vec());
    for one in solution {
        one.pushed.iter().chain([&one.piece]).for_each(|&index| one.carry(&mut ends[index]));
    }
    pieces
        .iter_mut()
        .zip(ends)
        .for_each(|(piece, end)| piece.goal = Some(end.cells).filter(|cells| goals.contains(cells)));
}

impl GeometryOption {
    /// The geometry of `puzzle`, if it was asked for. `solution` is in the default notation.
    pub fn of(&self, puzzle: &Puzzle, solution: Option<&Moves>, budget: &Budget) -> Result<Option<Geometry>, Error> {
        if !self.geometry {
            return Ok(None);
        }
        let bytes = solution.map_or(0, |moves| BYTES_PER_STEP.saturating_mul(moves.length() as usize));
        let room = puzzle.reserve_scene(budget).and_then(|budget| budget.check_memory(bytes));
        room.map_err(|limit| Error::from(limit).with_help("raise `memory_limit`, or leave `geometry` out"))?;
        let played = solution.map(|moves| puzzle.clone().play(&moves.to_string())).transpose()?;
        let mut scene = puzzle.scene();
        played.iter().for_each(|moves| give_goals_as_met(&mut scene.pieces, moves));
        let step = |one: Move| Step { piece: one.piece, path: points(&one.path), pushed: one.pushed };
        let steps = played.map(|moves| moves.into_iter().map(step).collect());
        let pieces = scene.pieces.into_iter().map(|piece| PlacedPiece {
            label: piece.label,
            cells: points(&piece.cells),
            goal: piece.goal.as_deref().map(points),
        });
        let layout =
            Layout { rows: scene.size.rows, columns: scene.size.columns, squares: scene.squares, exit: scene.exit };
        Ok(Some(Geometry { layout, pieces: pieces.collect(), steps }))
    }
}
