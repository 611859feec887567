//! Rush Hour with a `K` beside the grid, where car `P` leaves. A size and a count of cars may stand above.
//!
//! ```text
//! 4 4
//! 1
//! ..A.
//! PPA.K
//! ....
//! ....
//! ```

use crate::error::ErrorCode;
use crate::families::blocks::read::board::Conventions;
use crate::families::blocks::read::goal::UsualGoal;
use crate::grid::{Cell, Direction, Size};
use crate::text::keys::items;
use crate::text::layout::Table;
use crate::text::parse_error::{ParseError, ParseResult, offset_in};

const EXIT: &str = "K";
const RED: &str = "P";

/// The board, if `lines` are a grid with one `K` outside it.
pub fn read<'a>(lines: impl Iterator<Item = &'a str>) -> ParseResult<'a, Option<(Table<'a>, Conventions<'a>)>> {
    let lines: Vec<_> = lines.flat_map(|line| line.split('/')).collect();
    if lines.iter().map(|line| line.matches(EXIT).count()).sum::<usize>() != 1 {
        return Ok(None);
    }
    let is_header = |line: &&&str| items(line).all(|word| word.parse::<usize>().is_ok());
    let (header, lines) = lines.split_at(lines.iter().take(2).take_while(is_header).count());
    let stated: Vec<usize> = header.iter().take(1).flat_map(|line| items(line)).flat_map(str::parse).collect();
    let mut rows: Vec<_> = lines.iter().map(|&line| (line, cells(line))).collect();
    let Some((side, mark, place)) = take_exit(&mut rows, &stated) else { return Ok(None) };
    let size = Size::new(rows.len(), rows[0].1.len());
    let table = Table::of_labels(size, rows.iter().flat_map(|(_, cells)| cells).copied().collect());
    let red: Vec<_> = size.cells().filter(|&at| table.cells[size.index(at)] == RED).collect();
    let Some(&first) = red.first() else { return Ok(None) };
    if let [one, other] = stated[..]
        && ![Size::new(one, other), Size::new(other, one)].contains(&size)
    {
        let message = format!("the first line gives the size {one}x{other}, but the board below it is {size}");
        return Err(ParseError::new(ErrorCode::RaggedRow, message).at(header[0]).help("correct the size or the board"));
    }
    let place_of =
        |at: &Cell| if side.is_vertical() { indent(rows[at.row].0, rows[at.row].1[at.column]) } else { at.row };
    if !red.iter().all(|at| place_of(at) == place) {
        let fault = ParseError::new(ErrorCode::GoalMismatch, "the exit K is not in line with car P").at(mark);
        return Err(fault.help("put K at either end of the row or column along which P lies"));
    }
    let corner = match side {
        Direction::Up => Cell::new(0, first.column),
        Direction::Down => Cell::new(size.rows - red.len(), first.column),
        Direction::Left => Cell::new(first.row, 0),
        Direction::Right => Cell::new(first.row, size.columns - red.len()),
    };
    Ok(Some((table, Conventions::on_rails(UsualGoal::At(RED, corner)))))
}

fn cells(line: &str) -> Vec<&str> {
    let filled = line.char_indices().filter(|&(_, letter)| !" \t,;".contains(letter));
    filled.map(|(at, letter)| &line[at..at + letter.len_utf8()]).collect()
}

/// The characters of `line` before `cell`.
fn indent(line: &str, cell: &str) -> usize {
    line[..offset_in(line, cell).unwrap_or_default()].chars().count()
}

/// Removes the exit, if a rectangle is then left. Gives its side, its text, and its row or its indent.
fn take_exit<'a>(rows: &mut Vec<(&'a str, Vec<&'a str>)>, stated: &[usize]) -> Option<(Direction, &'a str, usize)> {
    let row = rows.iter().position(|(_, cells)| cells.contains(&EXIT))?;
    let (count, (line, cells)) = (rows.len(), &mut rows[row]);
    let index = cells.iter().position(|&cell| cell == EXIT)?;
    let mark = cells.remove(index);
    // Dots may pad the exit's line, if the size shows that it is no row.
    let is_padded = stated.first() == Some(&(count - 1)) && cells.iter().all(|&cell| cell == ".");
    let (side, place) = match (cells.is_empty() || is_padded, row, index) {
        (true, 0, _) => (Direction::Up, indent(line, mark)),
        (true, ..) if row + 1 == count => (Direction::Down, indent(line, mark)),
        (false, _, 0) => (Direction::Left, row),
        (false, ..) if index == cells.len() => (Direction::Right, row),
        _ => return None,
    };
    if side.is_vertical() {
        rows.remove(row);
    }
    let width = rows.get(1)?.1.len();
    rows.iter().all(|(_, cells)| cells.len() == width).then_some((side, mark, place))
}
