//! Part of a scene.

use loyd::scene::{Piece, Scene};
use loyd::{Cell, Error, ErrorCode};

use crate::survey::extent;

/// The rectangle of `scene` between two opposite corners, and its top left cell.
pub(super) fn crop(scene: &Scene, corners: [Cell; 2]) -> Result<(Scene, Cell), Error> {
    if let Some(outside) = corners.iter().find(|&&corner| !scene.size.contains(corner)) {
        return Err(Error::new(ErrorCode::BadCell, format!("cannot crop at {outside}: the board is {}", scene.size)));
    }
    let (first, size) = extent(&corners);
    let within = |cell: &Cell| {
        let moved = Cell::new(cell.row.checked_sub(first.row)?, cell.column.checked_sub(first.column)?);
        size.contains(moved).then_some(moved)
    };
    let square =
        |cell: Cell| scene.squares[scene.size.index(Cell::new(first.row + cell.row, first.column + cell.column))];
    let part_of = |piece: &Piece| {
        let mut piece = piece.cells.iter().any(|cell| within(cell).is_some()).then(|| piece.clone())?;
        piece.cells = piece.cells.iter().filter_map(within).collect();
        piece.goal = piece.goal.take().map(|goal| goal.iter().filter_map(within).collect());
        Some(piece)
    };
    let (squares, pieces) = (size.cells().map(square).collect(), scene.pieces.iter().filter_map(part_of).collect());
    let part = Scene::from_parts(scene.title.clone(), size, squares, pieces);
    Ok((part, first))
}
