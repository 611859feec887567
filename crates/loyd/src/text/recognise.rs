//! Deciding which family a board belongs to.

use super::families::blocks::{self, Custom};
use super::families::{goal_kind, jump, tiles};
use super::fault::{Fault, Reading};
use super::forms::{arrows, klotski_code, rush_hour};
use super::keys::{Key, items};
use super::layout::{Alphabet, Body, Hints, Table};
use super::numbers::{Census, number};
use super::outline::Outline;
use crate::blocks::KLOTSKI_SIZE;
use crate::error::ErrorCode;
use crate::family::Kind;
use crate::grid::Size;
use crate::puzzle::Model;

/// The board's title, and the puzzle.
pub(super) type Titled<'a> = (Option<&'a str>, Model);

pub(super) fn model<'a>(outline: &Outline<'a>) -> Reading<'a, Titled<'a>> {
    let keys = &outline.keys;
    let kind = keys.kind()?.or_else(|| goal_kind(outline));
    let hints = Hints { kind, size: keys.size()?, stated: keys.get(Key::Kind).is_some() };
    match kind.map_or_else(|| Alphabet::guess(&outline.board), Alphabet::of) {
        Alphabet::Labels => of_labels(outline, hints),
        Alphabet::Numbers if kind.is_some() => of_numbers(outline, hints).map_err(|fault| blame_goal(fault, outline)),
        // Digits can be labels too. If neither reading works, the fault is told in terms of numbers.
        Alphabet::Numbers => of_numbers(outline, hints).or_else(|fault| {
            let has_marks = outline.board.iter().any(|line| line.contains(['.', '#', '@']));
            match fault.error.code() {
                ErrorCode::Ambiguous | ErrorCode::TooLarge | ErrorCode::DuplicateTile => Err(fault),
                _ => of_labels(outline, hints).map_err(|as_blocks| match as_blocks.error.code() {
                    ErrorCode::MissingGoal | ErrorCode::GoalMismatch if has_marks => as_blocks,
                    _ => fault,
                }),
            }
        }),
    }
}

/// A board of labels is read as numbers only because its goal suits another family, so the goal is at fault.
fn blame_goal<'a>(fault: Fault<'a>, outline: &Outline<'a>) -> Fault<'a> {
    let goal_decided = outline.keys.kind().is_ok_and(|kind| kind.is_none());
    match outline.goal.iter().flatten().next() {
        Some(goal) if goal_decided && Alphabet::guess(&outline.board) == Alphabet::Labels => {
            Fault::new(ErrorCode::GoalMismatch, "this board has pieces, but its goal is not a grid")
                .at(goal)
                .help("draw where the pieces must go, as in --goal ..../..../..../.AA./.AA.")
        }
        _ => fault,
    }
}

/// The board of a notation that takes one line.
fn one_line_form<'a>(body: &Body<'a>, outline: &Outline<'a>, hints: Hints) -> Reading<'a, Option<Model>> {
    let Some(line) = body.only_line().filter(|_| hints.kind.is_none_or(|kind| kind == Kind::Blocks)) else {
        return Ok(None);
    };
    if hints.stated && outline.text_has_goal {
        return Ok(None);
    }
    let (mut table, custom) = match (rush_hour::from_line(line), klotski_code::read(line, hints.kind)?) {
        (Some(table), _) => (table, Custom::RushHour),
        (_, Some(table)) => (table, Custom::Klotski),
        _ => return Ok(None),
    };
    apply_size(&mut table, outline, hints)?;
    Ok(Some(Model::Blocks(blocks::read(table, outline, custom)?)))
}

fn of_labels<'a>(outline: &Outline<'a>, hints: Hints) -> Reading<'a, Titled<'a>> {
    let body = Body::of(&outline.board, Alphabet::Labels)?;
    if let Some(model) = one_line_form(&body, outline, hints)? {
        return Ok((body.title, model));
    }
    let mut table = body.table(hints)?;
    apply_size(&mut table, outline, hints)?;
    let mut custom = Custom::Klotski;
    if outline.goal.is_none() && rush_hour::convert(&mut table) {
        custom = Custom::RushHour;
    } else if !outline.text_has_goal {
        arrows::convert(&mut table)?;
    }
    let read = blocks::read(table, outline, custom);
    if read.is_err() {
        refuse_second_board(&body, hints)?;
    }
    Ok((body.title, Model::Blocks(read?)))
}

fn of_numbers<'a>(outline: &Outline<'a>, hints: Hints) -> Reading<'a, Titled<'a>> {
    if hints.kind != Some(Kind::Jump) {
        refuse_hash_for_blank(&outline.board)?;
    }
    let body = Body::of(&outline.board, Alphabet::Numbers)?;
    if let Some(model) = one_line_form(&body, outline, hints)? {
        return Ok((body.title, model));
    }
    let mut table = body.table(hints)?;
    apply_size(&mut table, outline, hints)?;
    let kind = hints.kind.map_or_else(|| kind_of_numbers(&table, outline), Ok)?;
    shape_flat_list(&mut table, kind, hints, body.only_line().is_some_and(|line| line.contains('/')))?;
    let model = match kind {
        Kind::Tiles => Model::Tiles(tiles::read(table, outline, hints.kind.is_none())?),
        _ => {
            refuse_second_board(&body, hints)?;
            Model::Jump(jump::read(table, outline)?)
        }
    };
    Ok((body.title, model))
}

fn kind_of_numbers<'a>(table: &Table<'a>, outline: &Outline<'a>) -> Reading<'a, Kind> {
    let census = Census::of(&table.cells);
    if census.is_complete() || census.is_nearly_complete() {
        return Ok(Kind::Tiles);
    }
    refuse_several_tiles_boards(table)?;
    if table.size == KLOTSKI_SIZE && outline.goal.is_none() && is_klotski(table) {
        let fault =
            Fault::new(ErrorCode::Ambiguous, "this board could be a jump maze or a Klotski with numbered pieces");
        return Err(fault.help("add --kind jump or --kind blocks"));
    }
    Ok(Kind::Jump)
}

fn is_klotski(table: &Table<'_>) -> bool {
    let is_number = |cell: &&str| cell.bytes().all(|byte| byte.is_ascii_digit() || byte == b'_');
    table.cells.iter().all(is_number)
        && blocks::read(table.clone(), &Outline::default(), Custom::Klotski)
            .is_ok_and(|blocks| blocks.pieces.iter().map(|piece| piece.cells.len()).sum::<usize>() < blocks.size.area())
}

/// Read as a comment, a `#` that stands for the blank would take tiles with it and might leave a sound maze.
fn refuse_hash_for_blank<'a>(lines: &[&'a str]) -> Reading<'a, ()> {
    const MOST_CELLS: usize = 1024;
    if !lines.iter().any(|line| line.contains('#')) {
        return Ok(());
    }
    let is_row = |line: &&&str| {
        items(line).nth(1).is_some() && items(line).take(MOST_CELLS).all(|item| item == "#" || number(item).is_ok())
    };
    let mut cells: Vec<_> = lines.iter().filter(is_row).flat_map(|line| items(line)).take(MOST_CELLS).collect();
    let Some(hash) = cells.iter_mut().find(|cell| **cell == "#").map(|cell| std::mem::replace(cell, "0")) else {
        return Ok(());
    };
    if cells.len() >= 9 && Census::of(&cells).is_complete() {
        let fault = Fault::new(ErrorCode::Ambiguous, "this # could be the blank or begin a comment").at(hash);
        return Err(fault.help("write 0 for the blank, or add --kind jump for a comment above a maze"));
    }
    Ok(())
}

/// A start above or beside its goal, or a list of boards, must not be taken for one maze.
fn refuse_several_tiles_boards<'a>(table: &Table<'a>) -> Reading<'a, ()> {
    const SMALLEST: usize = 6;
    const WIDEST_PAIRED: usize = 32;
    let Size { rows, columns } = table.size;
    let is_board = |cells: &[&str]| cells.len() >= SMALLEST && Census::of(cells).is_complete();
    let mut heights =
        (1..rows).filter(|&height| rows % height == 0 && (height > 1 || columns.isqrt().pow(2) == columns));
    let below = heights.find(|height| table.cells.chunks(height * columns).all(is_board)).map(|rows| rows * columns);
    let is_board_in = |columns| is_board(&table.part(0..rows, columns).cells);
    let is_pair = |&half: &usize| {
        half * 2 == columns && half <= WIDEST_PAIRED && is_board_in(0..half) && is_board_in(half..columns)
    };
    match below.or_else(|| Some(columns / 2).filter(is_pair)) {
        Some(second) => Err(table
            .fault(
                second,
                ErrorCode::Ambiguous,
                "this could be one jump maze, or a second tiles board could begin here",
            )
            .help("put \"goal:\" above a goal, use --batch for several boards, or add --kind jump")),
        None => Ok(()),
    }
}

fn refuse_second_board<'a>(body: &Body<'a>, hints: Hints) -> Reading<'a, ()> {
    match body.second_group().filter(|_| !hints.stated || hints.kind == Some(Kind::Blocks)) {
        Some(line) => Err(Fault::new(ErrorCode::Ambiguous, "a second board seems to begin here")
            .at(line.trim())
            .help("put \"goal:\" above a goal grid, or remove the blank line if it is one board")),
        None => Ok(()),
    }
}

fn apply_size<'a>(table: &mut Table<'a>, outline: &Outline<'a>, hints: Hints) -> Reading<'a, ()> {
    let (Some(size), Some(value)) = (hints.size, outline.keys.get(Key::Size)) else { return Ok(()) };
    table.fold(size);
    if table.size != size {
        let fault = Fault::new(ErrorCode::BadValue, format!("the size is {size}, but the board is {}", table.size));
        return Err(fault.at(value).help("a size is ROWSxCOLUMNS"));
    }
    Ok(())
}

/// Decides whether a single row or column is meant as it stands, or is a whole board as a list.
fn shape_flat_list<'a>(table: &mut Table<'a>, kind: Kind, hints: Hints, has_slashes: bool) -> Reading<'a, ()> {
    let (found, area) = (table.size, table.size.area());
    if found.rows.min(found.columns) > 1 || hints.size.is_some() {
        return Ok(());
    }
    let rows = (1..=area.isqrt()).rfind(|rows| area % rows == 0).unwrap_or(1);
    let (folded, is_square) = (Size::new(rows, area / rows), rows * rows == area);
    let is_in_doubt = match kind {
        Kind::Tiles if is_square && (found.rows == 1 || !hints.stated && !has_slashes) => {
            table.fold(folded);
            false
        }
        Kind::Tiles => rows > 1 && !hints.stated && table.is_permutation(),
        _ if is_square && area > 4 && table.is_literal => {
            table.fold(folded);
            false
        }
        _ => !hints.stated && (is_square && area > 4 || table.is_packed && hints.kind.is_none()),
    };
    match is_in_doubt {
        true if folded == found || rows == 1 => {
            Err(Fault::new(ErrorCode::Ambiguous, "one run of digits is not clearly a board")
                .at(table.cells[0])
                .help(format!("for a maze of one row, add --size {found}")))
        }
        true => {
            Err(Fault::new(ErrorCode::Ambiguous, format!("these {area} cells could be a {found} or a {folded} board"))
                .at(table.cells[0])
                .help(format!("add --size {folded}, or whichever size is meant")))
        }
        false => Ok(()),
    }
}
