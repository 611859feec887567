//! What drawing will take, so that a memory limit can refuse it beforehand. `tests/memory.rs` checks these bounds.

use loyd::scene::{Ground, Move, Piece, Scene};

use crate::survey::{GoalView, goal_view, label_places};

/// The least that an allocation takes.
const ALLOCATION: usize = 32;
/// A square's number and grid lines, or its dot.
const SQUARE: usize = 450;
/// A gate's stripes, or the corners and star of a square that is not floor.
const ODD_SQUARE: usize = 2000;
/// One arrow on a square, with its share of their edge and letter.
const ARROW: usize = 1200;
/// The rasteriser's edges for a gate's stripes. A board's stripes are one path.
const GATE_EDGES: usize = 4000;
/// A piece's outline and label, and each further cell's share of the outline.
const PIECE: usize = 800;
const PIECE_CELL: usize = 250;
/// A move's arrow, number and words, and its turns.
const MOVE: usize = 3000;
const MOVE_CELL: usize = 100;

/// The memory of a copy of `scene`.
pub(crate) fn scene_bytes(scene: &Scene) -> usize {
    let piece = |piece: &Piece| size_of::<Piece>() + 3 * ALLOCATION + 2 * size_of_val(&piece.cells[1..]);
    size_of_val(&scene.squares[..]) + scene.pieces.iter().map(piece).sum::<usize>()
}

/// The memory of a copy of `moves`.
pub(crate) fn moves_bytes(moves: &[Move]) -> usize {
    let own = |one: &Move| one.text.len() + one.words.len() + size_of_val(&one.path[..]) + 3 * ALLOCATION;
    size_of_val(moves) + moves.iter().map(own).sum::<usize>()
}

/// The memory of one board as a drawing. As SVG or PDF text it takes no more again.
pub(crate) fn board_bytes(scene: &Scene) -> usize {
    let odd = scene.squares.iter().filter(|square| square.ground != Ground::Floor).count();
    let pieces: usize = scene.pieces.iter().map(piece_bytes).sum();
    let arrows: usize = scene.squares.iter().filter_map(|square| Some(square.arrows?.directions().count())).sum();
    scene.squares.len() * SQUARE + arrows * ARROW + odd * ODD_SQUARE + pieces
}

/// Each further patch of a joined piece has an outline, a label and a ring of its own.
fn piece_bytes(piece: &Piece) -> usize {
    let further_patches = if piece.cells.len() > 1 { label_places(&piece.cells).len() - 1 } else { 0 };
    PIECE * (1 + 3 * further_patches) + PIECE_CELL * (piece.cells.len() - 1)
}

/// As [`board_bytes`], with the goal's board and the marks of `moves`.
pub(crate) fn figure_bytes(scene: &Scene, moves: &[Move]) -> usize {
    let boards = if matches!(goal_view(scene), GoalView::Board) { 2 } else { 1 };
    boards * board_bytes(scene) + moves.iter().map(|one| MOVE + MOVE_CELL * one.path.len()).sum::<usize>()
}

/// The rasteriser's working memory, where it is more than the drawing's own slack.
pub(crate) fn edge_bytes(scene: &Scene) -> usize {
    scene.squares.iter().filter(|square| square.ground == Ground::Gate).count() * GATE_EDGES
}
