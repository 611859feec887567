//! What the families of mazes share. In each, one marker jumps in straight lines from a start to a goal.

mod compass;
mod distance;

pub use self::compass::Compass;
pub(crate) use self::compass::Directions;
pub(crate) use self::distance::steps_to_goals;
use crate::grid::{Cell, Size};
use crate::scene::{Move, Piece, PieceStyle, Scene, Square};

/// A board with the marker on `player`.
pub(crate) fn maze_scene(size: Size, square: impl Fn(Cell) -> Square, player: Cell) -> Scene {
    let marker = Piece { label: String::new(), style: PieceStyle::Marker, cells: vec![player], goal: None, group: 0 };
    Scene::from_parts(None, size, size.cells().map(square).collect(), vec![marker])
}

/// A jump whose text is its direction alone.
pub(crate) fn describe_jump(compass: Compass, from: Cell, to: Cell) -> Move {
    let words = format!("{} {} to {to}", compass.word(), reach(from, to));
    Move { text: compass.keyword().into(), words, piece: 0, path: vec![from, to], pushed: Vec::new() }
}

/// The length of a jump, in cells: the Chebyshev distance.
pub(crate) fn reach(from: Cell, to: Cell) -> usize {
    from.row.abs_diff(to.row).max(from.column.abs_diff(to.column))
}

/// The words of a list of moves, without the punctuation of one such as `["e", "s"]`.
pub(crate) fn move_words(moves: &str) -> impl Iterator<Item = &str> {
    moves.split(|letter: char| letter.is_whitespace() || ",;[]\"'".contains(letter)).filter(|word| !word.is_empty())
}

pub(crate) fn cell_names(cells: &[Cell], separator: &str) -> String {
    cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(separator)
}
