//! The shapes of pieces, and the list in which a user names them.

use crate::error::{Error, ErrorCode};
use crate::families::blocks::model::shape;
use crate::grid::{Cell, Direction, Size};

/// One for each piece, in the order in which they are given out. The first is for the piece that must reach the goal.
pub(super) const LABELS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwyz123456789";

/// Where each cell of a piece lies from its first cell in reading order, which is its anchor.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Shape(Vec<(isize, isize)>);

impl Shape {
    pub fn rectangle(rows: usize, columns: usize) -> Self {
        Self::of(&Size::new(rows, columns).cells().collect::<Vec<_>>())
    }

    /// The shape of `cells`, which are in reading order.
    pub fn of(cells: &[Cell]) -> Self {
        Self(shape(cells).collect())
    }

    /// The four ways to leave one cell out of a 2x2 square.
    pub fn corners() -> impl Iterator<Item = Self> {
        let square = || Size::new(2, 2).cells();
        square().map(move |gap| Self::of(&square().filter(|&cell| cell != gap).collect::<Vec<_>>()))
    }

    pub fn area(&self) -> usize {
        self.0.len()
    }

    pub fn offsets(&self) -> &[(isize, isize)] {
        &self.0
    }

    /// The cells covered with the anchor at `anchor`, if all are on the board.
    pub fn at(&self, anchor: Cell, size: Size) -> Option<Vec<Cell>> {
        self.0.iter().map(|&offset| size.offset(anchor, offset)).collect()
    }
}

/// Reads a list such as `2x2 4*2x1 ##/#.` into one shape for each piece.
pub(super) fn read_list(list: &str, board: Size) -> Result<Vec<Shape>, Error> {
    let mut shapes = Vec::new();
    for word in list.split(|mark: char| mark.is_whitespace() || mark == ',').filter(|word| !word.is_empty()) {
        let (count, drawing) = word.split_once('*').unwrap_or(("1", word));
        let count =
            count.parse().ok().filter(|&count| count > 0).ok_or_else(|| bad_piece(word, "has no good count"))?;
        if count > LABELS.len() - shapes.len() {
            return Err(Error::new(ErrorCode::TooLarge, format!("a set may have at most {} pieces", LABELS.len())));
        }
        let shape = read_shape(drawing, board).map_err(|why| bad_piece(word, &why))?;
        shapes.extend(std::iter::repeat_n(shape, count));
    }
    if shapes.is_empty() { Err(Error::new(ErrorCode::Empty, "the list of pieces is empty")) } else { Ok(shapes) }
}

fn bad_piece(word: &str, why: &str) -> Error {
    Error::new(ErrorCode::BadValue, format!("the piece {word:?} {why}"))
        .with_help("write a rectangle as 2x1 (rows first), any other shape as ##/#., and several alike as 4*2x1")
}

fn read_shape(text: &str, board: Size) -> Result<Shape, String> {
    let too_large = || format!("does not fit a {board} board");
    if let Ok(Size { rows, columns }) = text.parse() {
        let fits = rows <= board.rows && columns <= board.columns;
        return fits.then(|| Shape::rectangle(rows, columns)).ok_or_else(too_large);
    }
    if !text.contains('#') || text.contains(|mark| !"#./".contains(mark)) {
        return Err("is neither a size nor a drawing".into());
    }
    let in_row =
        |(row, marks): (usize, _)| str::match_indices(marks, '#').map(move |(column, _)| Cell::new(row, column));
    let cells: Vec<_> = text.split('/').enumerate().flat_map(in_row).collect();
    if !cells.iter().all(|&cell| board.contains(cell)) {
        return Err(too_large());
    }
    if is_connected(&cells, board) { Ok(Shape::of(&cells)) } else { Err("is in separate patches".into()) }
}

fn is_connected(cells: &[Cell], board: Size) -> bool {
    let (mut joined, mut next) = (vec![cells[0]], 0);
    while let Some(&cell) = joined.get(next) {
        for beside in Direction::ALL.iter().filter_map(|direction| board.offset(cell, direction.offset())) {
            if cells.contains(&beside) && !joined.contains(&beside) {
                joined.push(beside);
            }
        }
        next += 1;
    }
    joined.len() == cells.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_rectangles_drawings_and_counts() {
        let shapes = read_list("2x2, 2*2x1 .#/##", Size::new(4, 4)).unwrap();
        assert_eq!(shapes[..3], [Shape::rectangle(2, 2), Shape::rectangle(2, 1), Shape::rectangle(2, 1)]);
        assert_eq!(shapes[3].offsets(), [(0, 0), (1, -1), (1, 0)]);
    }

    #[test]
    fn names_the_fault_in_a_bad_list() {
        let faults =
            [("5x1", "fit"), ("#./.#", "patches"), ("0*1x1", "count"), ("L", "neither"), ("99*1x1", "at most")];
        for (list, fault) in faults {
            assert!(read_list(list, Size::new(4, 4)).unwrap_err().to_string().contains(fault), "{list}");
        }
    }
}
