//! Other tools' notations.

pub(super) mod arrows;
mod block_list;
pub(super) mod json;
pub(super) mod klotski_code;
pub(super) mod rush_hour;

pub(super) use self::block_list::write as write_block_list;
use crate::grid::{Cell, Size};

/// The label of the `index`th piece, in a notation that has none of its own. The 2x2 piece, or the red car, is `A`.
fn letter(index: usize) -> Option<&'static str> {
    "ABCDEFGHIJKLMNOPQRSTUVWXYZ".get(index..=index)
}

/// The cells of a rectangle with its top left at `corner`, if all are on the board.
fn rectangle(board: Size, corner: Cell, shape: Size) -> Option<impl Iterator<Item = usize> + Clone> {
    let fits = corner.row.saturating_add(shape.rows) <= board.rows
        && corner.column.saturating_add(shape.columns) <= board.columns;
    let index =
        move |at: usize| board.index(Cell::new(corner.row + at / shape.columns, corner.column + at % shape.columns));
    fits.then(|| (0..shape.area()).map(index))
}

/// The height and width of `cells`, which are in reading order, if they fill a rectangle.
fn extent(cells: &[Cell]) -> Option<Size> {
    let (first, last) = (cells.first()?, cells.last()?);
    let size = Size::new(last.row - first.row + 1, last.column.checked_sub(first.column)? + 1);
    let is_inside = |cell: &Cell| (first.column..=last.column).contains(&cell.column);
    (size.area() == cells.len() && cells.iter().all(is_inside)).then_some(size)
}
