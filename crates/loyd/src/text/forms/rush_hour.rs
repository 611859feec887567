//! Rush Hour boards: 36 letters, with `o` or `.` for empty and `x` for a wall.

use super::letter;
use crate::blocks::Blocks;
use crate::grid::Size;
use crate::scene::Ground;
use crate::text::keys::items;
use crate::text::layout::Table;

const SIZE: Size = Size::new(6, 6);

/// The board on `line`, which may stand between a count of moves and a count of states.
pub fn from_line(line: &str) -> Option<Table<'_>> {
    let mut words = items(line).filter(|word| !word.bytes().all(|byte| byte.is_ascii_digit()));
    let board = words.next().filter(|board| board.len() == SIZE.area() && board.is_ascii())?;
    let mut table = Table::of_labels(SIZE, (0..board.len()).map(|at| &board[at..=at]).collect());
    (words.next().is_none() && items(line).nth(3).is_none() && convert(&mut table)).then_some(table)
}

/// Gives `table` the usual marks for empty cells and walls, if it is a Rush Hour board.
pub fn convert(table: &mut Table<'_>) -> bool {
    let is_mark = |cell: &&str| matches!(cell.as_bytes(), [] | [b'.' | b'#' | b'A'..=b'Z' | b'a'..=b'z']);
    if table.size != SIZE || !table.cells.iter().all(is_mark) {
        return false;
    }
    for cell in &mut table.cells {
        match *cell {
            "o" => *cell = ".",
            "x" => *cell = "#",
            _ => {}
        }
    }
    true
}

/// The 36 letters of a 6x6 board. Labels are kept if the notation allows them.
pub fn write(blocks: &Blocks) -> Option<String> {
    let red = blocks.targets.first().filter(|_| blocks.size == SIZE)?.piece;
    let is_capital = |label: &str| matches!(label.as_bytes(), [b'A'..=b'Z']);
    let keeps_labels = blocks.pieces[red].label == "A" && blocks.pieces.iter().all(|piece| is_capital(&piece.label));
    let mut marks: Vec<_> =
        blocks.ground.iter().map(|&ground| if ground == Ground::Wall { "x" } else { "o" }).collect();
    let others = (0..blocks.pieces.len()).filter(|&piece| piece != red);
    for (rank, piece) in std::iter::once(red).chain(others).map(|piece| &blocks.pieces[piece]).enumerate() {
        let label = if keeps_labels { &piece.label } else { letter(rank)? };
        piece.cells.iter().for_each(|&cell| marks[SIZE.index(cell)] = label);
    }
    Some(marks.concat())
}
