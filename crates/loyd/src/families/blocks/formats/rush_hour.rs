//! Rush Hour boards: 36 letters, with `o` or `.` for empty and `x` for a wall, and perhaps `>` beside the exit.

use super::letter;
use crate::error::ErrorCode;
use crate::families::blocks::read::goal;
use crate::families::blocks::read::pieces::{self, EMPTY, GATE, Patch, WALL, is_level, is_straight};
use crate::families::blocks::{Block, Blocks, keys};
use crate::grid::{Cell, Size};
use crate::scene::Ground;
use crate::text::keys::items;
use crate::text::layout::Table;
use crate::text::outline::Outline;
use crate::text::parse_error::{ParseError, ParseResult};

const SIZE: Size = Size::new(6, 6);
const EXIT_ROW: usize = 2;
/// What the red car is usually called.
const RED_LABELS: [&str; 4] = ["A", "X", "R", "r"];

/// The board on `line`, which may stand between a count of moves and a count of states.
pub fn from_line(line: &str) -> Option<Table<'_>> {
    let mut words = items(line).filter(|word| !word.bytes().all(|byte| byte.is_ascii_digit()));
    let is_mark = |byte: u8| byte.is_ascii_alphanumeric() || b".#-_".contains(&byte);
    let board = words.next().filter(|board| board.len() == SIZE.area() && board.bytes().all(is_mark))?;
    let table = Table::of_labels(SIZE, (0..board.len()).map(|at| &board[at..=at]).collect());
    (words.next().is_none() && items(line).nth(3).is_none()).then_some(table)
}

/// The rows of `lines` without the `>` that stands after one of them, and the index of that row from the last.
pub fn without_exit_mark<'a>(lines: impl Iterator<Item = &'a str>) -> Option<(Vec<&'a str>, usize)> {
    let mut rows: Vec<_> = lines.flat_map(|line| line.split('/')).collect();
    let mut marked = (0..rows.len()).filter(|&row| rows[row].contains('>'));
    let (Some(row), None) = (marked.next(), marked.next()) else { return None };
    let width = |row: &str| row.chars().filter(|letter| !" \t,;".contains(*letter)).count();
    let other = rows[if row + 1 == rows.len() { row.checked_sub(1)? } else { row + 1 }];
    let text = rows[row].trim_ascii_end();
    let mut shortened = [">", "=>", "->", "-->"].into_iter().filter_map(|arrow| text.strip_suffix(arrow));
    rows[row] = shortened.find(|rest| width(rest) == width(other))?;
    let from_last = rows.len() - 1 - row;
    Some((rows, from_last))
}

/// Gives `table` the usual marks for empty cells and walls, if it is a Rush Hour board: 6x6 unless its exit is marked,
/// with every piece straight and no gate.
pub fn convert<'a>(table: &mut Table<'a>, outline: &Outline<'a>, has_exit: bool) -> ParseResult<'a, bool> {
    // Straight patches that are joined are no cars.
    if !has_exit && outline.keys.get(keys::JOINED).is_some_and(|list| !list.eq_ignore_ascii_case("none")) {
        return Ok(false);
    }
    if outline.text_has_kind && !has_exit {
        if outline.goal.is_some() && goal::in_words(outline, table).is_none() {
            return Ok(false);
        }
        if convert_letters(table) {
            return Ok(true);
        }
    }
    let Some(mut board) = inside_wall(table).or_else(|| (table.size == SIZE || has_exit).then(|| table.clone())) else {
        return Ok(false);
    };
    let empty_mark = pieces::unify_marks(&mut board, !outline.text_has_kind);
    let patches = pieces::patches(&board, |cell| Some(cell) == empty_mark, |_| false);
    let suits = |patch: &Patch<'_>| is_straight(&patch.cells) || ["o", "x"].contains(&patch.label);
    if !patches.iter().all(suits) || board.cells.contains(&GATE) || outline.keys.get(keys::GATES).is_some() {
        return Ok(false);
    }
    for (mark, meaning) in [("o", EMPTY), ("x", WALL)] {
        if !is_car(mark, &patches, &board)? {
            board.cells.iter_mut().filter(|cell| **cell == mark).for_each(|cell| *cell = meaning);
        }
    }
    *table = board;
    Ok(true)
}

/// Reads `o` and `x` as the notation has them, on a 6x6 board of letters.
pub fn convert_letters(table: &mut Table<'_>) -> bool {
    let is_mark = |cell: &&str| matches!(cell.as_bytes(), [] | [b'.' | b'#' | b'A'..=b'Z' | b'a'..=b'z']);
    if table.size != SIZE || !table.cells.iter().all(is_mark) {
        return false;
    }
    for cell in &mut table.cells {
        match *cell {
            "o" => *cell = EMPTY,
            "x" => *cell = WALL,
            _ => {}
        }
    }
    true
}

/// What a wall of `#` encloses, if that is 6x6 and the wall is open only where the red car leaves.
fn inside_wall<'a>(table: &Table<'a>) -> Option<Table<'a>> {
    let walled = Size::new(SIZE.rows + 2, SIZE.columns + 2);
    let is_inside = |row, column| (1..=SIZE.rows).contains(&row) && (1..=SIZE.columns).contains(&column);
    let is_exit = |row, column| (row, column) == (EXIT_ROW + 1, SIZE.columns + 1);
    let mut cells = walled.cells().zip(&table.cells).map(|(at, &cell)| (at.row, at.column, cell));
    let fits = |(row, column, cell)| {
        cell == WALL || is_inside(row, column) || is_exit(row, column) && matches!(cell, "" | EMPTY | ">")
    };
    (table.size == walled && cells.all(fits)).then(|| table.part(1..SIZE.rows + 1, 1..SIZE.columns + 1))
}

/// Whether `mark`, which is `o` or `x`, labels a car. It does where the other cars are in lower case too.
fn is_car<'a>(mark: &str, patches: &[Patch<'a>], board: &Table<'a>) -> ParseResult<'a, bool> {
    let mut own = patches.iter().filter(|patch| patch.label == mark);
    let (Some(Patch { cells, .. }), None) = (own.next(), own.next()) else { return Ok(false) };
    let covered: usize = patches.iter().map(|patch| patch.cells.len()).sum();
    let has_other_empty = covered + board.cells.iter().filter(|&&cell| cell == WALL).count() < SIZE.area();
    if !(2..=3).contains(&cells.len()) || !is_straight(cells) || mark == "o" && !has_other_empty {
        return Ok(false);
    }
    let others = || patches.iter().filter(|patch| !["o", "x"].contains(&patch.label));
    if others().filter(|patch| patch.label.starts_with(char::is_lowercase)).count() * 2 > others().count() {
        return Ok(true);
    }
    let faces_exit = |patch: &Patch<'_>| patch.cells.len() > 1 && patch.cells.iter().all(|at| at.row == EXIT_ROW);
    let (what, sign) = if mark == "o" { ("empty cells", EMPTY) } else { ("walls", WALL) };
    if mark == "o" || cells.iter().all(|at| at.row == EXIT_ROW) && !others().any(faces_exit) {
        let fault = board.error_at(
            board.size.index(cells[0]),
            ErrorCode::Ambiguous,
            format!("{mark} could be a car or {what}"),
        );
        return Err(fault.help(format!("write the car in capitals, or {sign} for {what}")));
    }
    Ok(false)
}

/// The piece that must leave. `exit_row` is the row that `>` marks.
pub fn red_car(blocks: &Blocks, exit_row: Option<usize>, text_has_kind: bool) -> ParseResult<'static, usize> {
    const ADVICE: &str = "name the car that must leave, as in `goal: X`";
    let (row, pieces) = (exit_row.unwrap_or(EXIT_ROW), &blocks.pieces);
    let lies_along =
        |piece: &usize| pieces[*piece].cells.len() > 1 && pieces[*piece].cells.iter().all(|at| at.row == row);
    let cars: Vec<_> = (0..pieces.len()).filter(lies_along).collect();
    let reds: Vec<_> = cars.iter().copied().filter(|&car| RED_LABELS.contains(&&*pieces[car].label)).collect();
    let car_a = pieces.iter().position(|piece| piece.label == "A" && is_level(&piece.cells) && exit_row.is_none());
    let has_x = || cars.iter().any(|&car| pieces[car].label == "X");
    let red = match (&cars[..], &reds[..], car_a) {
        // With its kind stated, a board is in the notation whose red car is A.
        (.., Some(car)) if text_has_kind && (cars.contains(&car) || !has_x()) => return Ok(car),
        (&[car], ..) | (_, &[car], _) | ([], _, Some(car)) => car,
        ([], ..) => {
            let message = format!("no car of this Rush Hour board lies along row {}", row + 1);
            return Err(ParseError::new(ErrorCode::MissingGoal, message).help(ADVICE));
        }
        _ => {
            let labels: Vec<_> = cars.iter().map(|&car| &*pieces[car].label).collect();
            let message = format!("the car that must leave could be {}", labels.join(" or "));
            return Err(ParseError::new(ErrorCode::Ambiguous, message).help(ADVICE));
        }
    };
    // A lone cell on the rim is more likely an exit than a piece.
    let singles: Vec<_> = pieces.iter().filter(|piece| piece.cells.len() == 1).collect();
    let exit = Cell::new(pieces[red].cells[0].row, blocks.size.columns - 1);
    let is_mark = |at: Cell| at == exit || singles.len() == 1 && blocks.size.is_on_rim(at);
    match singles.iter().find(|piece| is_mark(piece.cells[0])) {
        Some(Block { label, cells }) => {
            let message = format!("{label} at {} could be a piece or mark the goal on the board", cells[0]);
            let help = format!(
                "for a mark, write . there and name a car and its place, as in `goal: X r3c1`; for a piece, add `goal: {}`",
                pieces[red].label
            );
            Err(ParseError::new(ErrorCode::Ambiguous, message).on(cells[0]).help(help))
        }
        None => Ok(red),
    }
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
