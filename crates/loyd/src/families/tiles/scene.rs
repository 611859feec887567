//! A tiles board as people see it: words and a scene.

use super::model::{Board, Goal};
use super::write::named_goal;
use crate::grid::Direction;
use crate::scene::{Ground, Move, Piece, PieceStyle, Scene, Square};

pub(crate) fn rules(board: &Board) -> Vec<String> {
    let goal = match named_goal(board) {
        Some(Goal::Standard) => "Put the tiles in order, with the blank last.",
        Some(Goal::BlankFirst) => "Put the tiles in order, with the blank first.",
        Some(Goal::Snail) => "Put the tiles in a clockwise spiral from the top left.",
        None => "Put the tiles in their places in the goal.",
    };
    vec![goal.into(), "One move slides one tile into the blank.".into()]
}

/// Tile `n` is piece `n - 1`, and its group is its row in the goal.
pub(crate) fn scene(board: &Board) -> Scene {
    let size = board.size();
    let mut places = vec![0; size.area()];
    for (index, &tile) in board.tiles().iter().enumerate() {
        places[tile as usize] = index;
    }
    let pieces = places.into_iter().zip(board.homes()).enumerate().skip(1).map(|(tile, (place, home))| {
        let home = size.cell(home as usize);
        let cells = vec![size.cell(place)];
        Piece { label: tile.to_string(), style: PieceStyle::Tile, cells, goal: Some(vec![home]), group: home.row }
    });
    Scene {
        title: None,
        size,
        squares: vec![Square::bare(Ground::Floor); size.area()],
        pieces: pieces.collect(),
        exit: None,
    }
}

/// Describes the blank's move before it is made; `None` if it would leave the board.
pub(crate) fn describe(board: &Board, direction: Direction) -> Option<Move> {
    let from = board.beside_blank(direction)?;
    let tile = board.tiles()[from];
    Some(Move {
        text: direction.letter().into(),
        words: format!("{tile} {}", direction.opposite().word()),
        piece: tile as usize - 1,
        path: vec![board.size().cell(from), board.size().cell(board.blank())],
    })
}
