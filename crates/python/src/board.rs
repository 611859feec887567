//! A scene as the cells that puzzle text would give.

use loyd::Cell;
use loyd::scene::{Ground, Piece, PieceStyle, Scene, Square};
use pyo3::IntoPyObject;

#[derive(Clone, IntoPyObject)]
pub enum Content {
    Number(i32),
    Mark(&'static str),
    Label(String),
}

/// Each piece's name with some cells, counted from 0.
pub type Places = Vec<(Content, Vec<(usize, usize)>)>;

pub fn rows(scene: &Scene) -> Vec<Vec<Content>> {
    let is_numbered = scene.pieces.iter().all(|piece| matches!(name(piece), Content::Number(_)));
    let has_marker = scene.pieces.iter().any(|piece| piece.style == PieceStyle::Marker);
    let uncovered = |square: &Square| match (square.number, square.ground) {
        (Some(number), _) => Content::Number(number),
        _ if let Some(arrows) = square.arrows => Content::Label(arrows.to_string()),
        (_, Ground::Floor) if has_marker => Content::Mark(if square.goal { "G" } else { "_" }),
        (_, Ground::Wall) => Content::Mark("#"),
        (_, Ground::Gate) => Content::Mark("-"),
        (_, Ground::Exit) => Content::Mark("x"),
        (_, Ground::Outside) => Content::Mark("_"),
        _ if is_numbered => Content::Number(0),
        _ => Content::Mark("."),
    };
    let mut rows: Vec<Vec<_>> =
        scene.squares.chunks(scene.size.columns).map(|row| row.iter().map(uncovered).collect()).collect();
    for piece in scene.pieces.iter().filter(|piece| piece.style != PieceStyle::Marker) {
        piece.cells.iter().for_each(|cell| rows[cell.row][cell.column] = name(piece));
    }
    rows
}

pub fn pieces(scene: &Scene) -> Places {
    scene.pieces.iter().map(|piece| (name(piece), pairs(piece.cells.iter().copied()))).collect()
}

pub fn targets(scene: &Scene) -> Places {
    let goals = || scene.size.cells().zip(&scene.squares).filter(|(_, square)| square.goal).map(|(cell, _)| cell);
    let target = |piece: &Piece| match piece.style {
        PieceStyle::Marker => Some((name(piece), pairs(goals()))),
        _ => Some((name(piece), pairs(piece.goal.as_ref()?.iter().copied()))),
    };
    scene.pieces.iter().filter_map(target).collect()
}

fn name(piece: &Piece) -> Content {
    match (piece.style, piece.label.parse()) {
        (PieceStyle::Marker, _) => Content::Mark("player"),
        (PieceStyle::Tile, Ok(number)) => Content::Number(number),
        _ => Content::Label(piece.label.clone()),
    }
}

fn pairs(cells: impl Iterator<Item = Cell>) -> Vec<(usize, usize)> {
    cells.map(|cell| (cell.row, cell.column)).collect()
}
