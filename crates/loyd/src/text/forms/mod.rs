//! Other tools' notations.

pub(super) mod arrows;
mod block_list;
pub(super) mod bricks;
pub(super) mod car_list;
pub(super) mod coordinates;
pub(super) mod forty_two;
pub(super) mod goal_marks;
pub(super) mod hex_tiles;
pub(super) mod json;
pub(super) mod k_exit;
pub(super) mod klotski_code;
pub(super) mod klotski_line;
pub(super) mod rush_hour;

pub(super) use self::block_list::write as write_block_list;
use crate::grid::{Cell, Size};

/// Whether `lines` are few and short enough to be a blocks puzzle in any notation.
pub(super) fn is_small(lines: &[&str]) -> bool {
    lines.len() <= 512 && lines.iter().map(|line| line.len()).sum::<usize>() <= 1 << 14
}

/// The label of the `index`th piece, in a notation that has none of its own. The 2x2 piece, or the red car, is `A`.
fn letter(index: usize) -> Option<&'static str> {
    "ABCDEFGHIJKLMNOPQRSTUVWXYZ".get(index..=index)
}

/// The cells of a rectangle with its top left at `corner`, if all are on the board.
pub(super) fn rectangle(board: Size, corner: Cell, shape: Size) -> Option<impl Iterator<Item = usize> + Clone> {
    let fits = corner.row.saturating_add(shape.rows) <= board.rows
        && corner.column.saturating_add(shape.columns) <= board.columns;
    let index =
        move |at: usize| board.index(Cell::new(corner.row + at / shape.columns, corner.column + at % shape.columns));
    fits.then(|| (0..shape.area()).map(index))
}

/// The height and width of `cells`, which are in reading order, if they fill a rectangle.
pub(super) fn extent(cells: &[Cell]) -> Option<Size> {
    let (first, last) = (cells.first()?, cells.last()?);
    let size = Size::new(last.row - first.row + 1, last.column.checked_sub(first.column)? + 1);
    let is_inside = |cell: &Cell| (first.column..=last.column).contains(&cell.column);
    (size.area() == cells.len() && cells.iter().all(is_inside)).then_some(size)
}

/// Whether `cells`, which are in reading order, are a 2x2 square.
pub(super) fn is_square(cells: &[Cell]) -> bool {
    extent(cells) == Some(Size::new(2, 2))
}
