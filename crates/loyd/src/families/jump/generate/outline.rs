//! The shape of a Klondike: a disc or the user's drawing, ringed with exits.

use crate::error::{Error, ErrorCode};
use crate::families::jump::model::{Maze, Square};
use crate::grid::{Cell, Direction, Size};
use crate::maze::Compass;

/// The most rows or columns, with the exits.
pub(super) const MAX_SIDE: usize = 255;

const FLOOR: Square = Square::Number(1);
const MIN_CELLS: usize = 9;

/// The disc or ellipse that fills `size` with its exits. At 23x23 it is Loyd's.
pub(super) fn disc(size: Size) -> Result<Maze, Error> {
    if size.rows.is_multiple_of(2) || size.columns.is_multiple_of(2) {
        let message = format!("a disc needs a centre, so its sides must be odd, not {size}");
        return Err(Error::new(ErrorCode::BadValue, message).with_help("Loyd's is 23x23, with its ring of exits"));
    }
    let centre = Cell::new(size.rows / 2, size.columns / 2);
    // The extra 1 blunts the four tips, as Loyd did.
    let [tall, wide] = [centre.row, centre.column].map(|half| (half as u64 - 1).pow(2) + 1);
    let square = |cell: Cell| {
        let [down, across] = [cell.row.abs_diff(centre.row), cell.column.abs_diff(centre.column)].map(|gap| gap as u64);
        if down * down * wide + across * across * tall <= tall * wide { FLOOR } else { Square::Outside }
    };
    Ok(with_exits(size, size.cells().map(square).collect(), centre))
}

/// The outline in `drawing`. Its start is the cell marked `S`, or else the one nearest its centre.
pub(super) fn from_drawing(drawing: &str) -> Result<Maze, Error> {
    let marks = marks(drawing)?;
    if marks.len() < MIN_CELLS {
        let message = format!("the mask has {} cells, and a maze needs at least {MIN_CELLS}", marks.len());
        return Err(Error::new(ErrorCode::Empty, message).with_help("draw each cell as #, and the rest as . or space"));
    }
    let extent = |along: fn(&(Cell, char)) -> usize| {
        marks.iter().map(along).fold((usize::MAX, 0), |(least, most), at| (least.min(at), most.max(at)))
    };
    let ((top, bottom), (left, right)) = (extent(|(cell, _)| cell.row), extent(|(cell, _)| cell.column));
    let size = Size::new(bottom - top + 3, right - left + 3);
    if size.rows.max(size.columns) > MAX_SIDE {
        return Err(too_large());
    }
    let placed = |drawn: Cell| Cell::new(drawn.row - top + 1, drawn.column - left + 1);
    let mut squares = vec![Square::Outside; size.area()];
    for &(cell, _) in &marks {
        squares[size.index(placed(cell))] = FLOOR;
    }
    let start = placed(drawn_start(&marks));
    let joined = flood(size, &squares, start, Compass::ALL.iter().map(|compass| compass.offset()));
    if let Some((stray, _)) = marks.iter().find(|&&(cell, _)| !joined[size.index(placed(cell))]) {
        let message = format!("the mask is in separate patches: no jump can reach its cell {stray}");
        return Err(Error::new(ErrorCode::BadCell, message));
    }
    Ok(with_exits(size, squares, start))
}

fn too_large() -> Error {
    Error::new(ErrorCode::TooLarge, format!("a mask may have at most {} rows and columns", MAX_SIDE - 2))
}

/// The drawn cells with their characters.
fn marks(drawing: &str) -> Result<Vec<(Cell, char)>, Error> {
    let drawing = drawing.trim_start_matches('\u{feff}');
    if drawing.contains(|mark: char| mark.is_control() && !"\r\n".contains(mark)) {
        return Err(Error::new(ErrorCode::NotText, "the mask holds a tab or another control character"));
    }
    let in_line = |(row, line): (usize, _)| (0..).map(move |column| Cell::new(row, column)).zip(str::chars(line));
    let inked = drawing.lines().enumerate().flat_map(in_line).filter(|(_, mark)| !mark.is_whitespace());
    let mut marks: Vec<_> = inked.take(4 * MAX_SIDE * MAX_SIDE + 1).collect();
    if marks.len() > 4 * MAX_SIDE * MAX_SIDE {
        return Err(too_large());
    }
    let is_spaced = marks.iter().all(|(cell, _)| cell.column % 2 == marks[0].0.column % 2);
    if is_spaced {
        marks.iter_mut().for_each(|(cell, _)| cell.column /= 2);
    }
    // On a copy of a board, x is an exit; in a drawing with no numbers it is ink.
    let is_board = marks.iter().any(|(_, mark)| ('1'..='9').contains(mark));
    marks.retain(|&(_, mark)| !("._0".contains(mark) || (is_board && mark == 'x')));
    Ok(marks)
}

fn drawn_start(marks: &[(Cell, char)]) -> Cell {
    let mut starts = marks.iter().filter(|(_, mark)| *mark == 'S');
    if let (Some(&(only, _)), None) = (starts.next(), starts.next()) {
        return only;
    }
    let cells = || marks.iter().map(|&(cell, _)| cell);
    let mean =
        |along: fn(Cell) -> usize| (cells().map(along).map(|at| at as u64).sum::<u64>() / marks.len() as u64) as usize;
    let centre = Cell::new(mean(|cell| cell.row), mean(|cell| cell.column));
    let remoteness = |cell: &Cell| cell.row.abs_diff(centre.row).pow(2) + cell.column.abs_diff(centre.column).pow(2);
    cells().min_by_key(remoteness).unwrap_or(centre)
}

/// Turns each outside cell that has floor beside it into an exit. Holes stay holes. The border must hold no floor.
fn with_exits(size: Size, mut squares: Vec<Square>, start: Cell) -> Maze {
    let sides = Direction::ALL.map(Direction::offset);
    let outdoors = flood(size, &squares, Cell::new(0, 0), sides.into_iter());
    for (index, cell) in size.cells().enumerate() {
        let mut beside = sides.iter().filter_map(|&side| size.offset(cell, side));
        if outdoors[index] && beside.any(|other| squares[size.index(other)] == FLOOR) {
            squares[index] = Square::Exit;
        }
    }
    Maze::new(size, squares, start, Vec::new())
}

/// For each cell, whether `steps` lead to it from `first` over squares like that one.
fn flood(
    size: Size,
    squares: &[Square],
    first: Cell,
    steps: impl Iterator<Item = (isize, isize)> + Clone,
) -> Vec<bool> {
    let (mut flooded, mut stack) = (vec![false; size.area()], vec![first]);
    while let Some(cell) = stack.pop() {
        let index = size.index(cell);
        if squares[index] == squares[size.index(first)] && !std::mem::replace(&mut flooded[index], true) {
            stack.extend(steps.clone().filter_map(|step| size.offset(cell, step)));
        }
    }
    flooded
}
