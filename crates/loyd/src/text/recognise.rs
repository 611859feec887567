//! Deciding which family a board belongs to, and which notation it is in.

use super::families::blocks::{self, Custom};
use super::families::blocks_goal::UsualGoal;
use super::families::{goal_kind, jump, tiles};
use super::fault::{Fault, Reading};
use super::forms::{
    self, arrows, bricks, car_list, coordinates, goal_marks, hex_tiles, k_exit, klotski_code, klotski_line, rush_hour,
};
use super::keys::{Key, items};
use super::layout::{Alphabet, Body, Hints, Table};
use super::numbers::{Census, number};
use super::outline::Outline;
use super::plausible;
use crate::assumed::Assumed;
use crate::error::ErrorCode;
use crate::family::Kind;
use crate::grid::Size;
use crate::puzzle::{Model, Puzzle};

/// The board's title, and the puzzle.
pub(super) type Titled<'a> = (Option<&'a str>, Puzzle);

pub(super) fn puzzle<'a>(outline: &Outline<'a>) -> Reading<'a, Titled<'a>> {
    let keys = &outline.keys;
    let kind = keys.kind()?.or_else(|| goal_kind(outline));
    let hints = Hints { kind, size: keys.size()?, stated: keys.get(Key::Kind).is_some() };
    let is_canonical = outline.text_has_kind && outline.text_has_goal;
    if is_canonical || kind.is_some_and(|kind| kind != Kind::Blocks) || !forms::is_small(&outline.board) {
        return of_grid(outline, hints);
    }
    match of_course_file(outline, hints)? {
        Some(titled) => Ok(titled),
        None => of_grid(outline, hints).map_err(|fault| blame_notation(fault, outline)),
    }
}

/// Builds the puzzle of this `kind` with `read`, which notes its guesses.
fn build<'a>(kind: Kind, hints: Hints, read: impl FnOnce(&mut Assumed) -> Reading<'a, Model>) -> Reading<'a, Puzzle> {
    let mut assumed = Assumed::default();
    if hints.kind.is_none() {
        assumed.add("kind", kind);
    }
    let model = read(&mut assumed)?;
    Ok(Puzzle { assumed, ..Puzzle::unnamed(model) })
}

fn build_blocks<'a>(table: Table<'a>, custom: Custom<'a>, outline: &Outline<'a>, hints: Hints) -> Reading<'a, Puzzle> {
    build(Kind::Blocks, hints, |assumed| blocks::read(table, outline, custom, assumed).map(Model::Blocks))
}

/// Blocks in a notation whose lines are not a grid of labels.
fn of_course_file<'a>(outline: &Outline<'a>, hints: Hints) -> Reading<'a, Option<Titled<'a>>> {
    if let Some(list) = car_list::find(&outline.board) {
        let read = |assumed: &mut Assumed| {
            let (table, custom) = list.board(hints.size, assumed)?;
            blocks::read(table, outline, custom, assumed).map(Model::Blocks)
        };
        return Ok(Some((None, build(Kind::Blocks, hints, read)?)));
    }
    if outline.board.iter().any(|line| line.contains("-1"))
        && let Ok(body) = Body::of(&outline.board, Alphabet::Numbers)
        && let Ok(mut table) = body.table(hints)
        && bricks::is_form(&table)
    {
        let custom = bricks::convert(&mut table, outline.goal.is_some())?;
        return Ok(Some((body.title, build_blocks(table, custom, outline, hints)?)));
    }
    Ok(None)
}

/// If a board was refused because it is in a notation that is not read, says that in place of `fault`, whose advice
/// might lead to another puzzle.
fn blame_notation<'a>(fault: Fault<'a>, outline: &Outline<'a>) -> Fault<'a> {
    use ErrorCode::{BadCell, Empty, MissingGoal, RaggedRow, SplitPiece, Syntax};
    let lines = &outline.board;
    if !matches!(fault.error.code(), BadCell | Empty | MissingGoal | RaggedRow | SplitPiece | Syntax) {
        return fault;
    }
    if coordinates::lists_cars(lines)
        || coordinates::lists_rectangles(lines)
        || coordinates::names_coordinates(&lines.join(" "))
    {
        return coordinates::refusal().into();
    }
    goal_marks::refusal(lines).filter(|_| Alphabet::guess(lines) == Alphabet::Labels).unwrap_or(fault)
}

fn of_grid<'a>(outline: &Outline<'a>, hints: Hints) -> Reading<'a, Titled<'a>> {
    if hints.kind.is_none_or(|kind| kind == Kind::Tiles)
        && let Some(table) = hex_tiles::read(&outline.board)
    {
        let read = |assumed: &mut Assumed| tiles::read(table, outline, false, assumed).map(Model::Tiles);
        match build(Kind::Tiles, hints, read) {
            // With a goal for only some of them, the tiles are blocks.
            Err(_) if hints.kind.is_none() => {}
            puzzle => return Ok((None, puzzle?)),
        }
    }
    match hints.kind.map_or_else(|| Alphabet::guess(&outline.board), Alphabet::of) {
        Alphabet::Labels => of_labels(outline, hints),
        Alphabet::Numbers if hints.kind.is_some() => {
            of_numbers(outline, hints).map_err(|fault| blame_goal(fault, outline))
        }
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
            Fault::new(ErrorCode::GoalMismatch, "this board has pieces, but its goal names none")
                .at(goal)
                .help("name the piece too, as in --goal 'A r4c2', or draw a grid")
        }
        _ => fault,
    }
}

/// The board of a notation that takes one line.
fn one_line_form<'a>(body: &Body<'a>, outline: &Outline<'a>, hints: Hints) -> Reading<'a, Option<Puzzle>> {
    let Some(line) = body.only_line().filter(|_| hints.kind.is_none_or(|kind| kind == Kind::Blocks)) else {
        return Ok(None);
    };
    // A board of one row has a goal that is as long.
    let is_goal_as_long =
        outline.goal.iter().flatten().any(|goal| goal.trim_ascii().len() == line.len() && line.len() < 10);
    if outline.text_has_kind && outline.text_has_goal || is_goal_as_long && !line.contains('/') {
        return Ok(None);
    }
    let (mut table, custom) = match (rush_hour::from_line(line), klotski_code::read(line, hints.kind)?) {
        (Some(mut table), _) => {
            let is_rush_hour = outline.text_has_kind && rush_hour::convert_letters(&mut table)
                || rush_hour::convert(&mut table, outline, false)?;
            (table, if is_rush_hour { Custom::on_rails(UsualGoal::RedCar(None)) } else { Custom::default() })
        }
        (_, Some(table)) => (table, Custom::default()),
        _ => return Ok(None),
    };
    apply_size(&mut table, outline, hints)?;
    build_blocks(table, custom, outline, hints).map(Some)
}

fn of_labels<'a>(outline: &Outline<'a>, hints: Hints) -> Reading<'a, Titled<'a>> {
    let mut body = Body::of(&outline.board, Alphabet::Labels)?;
    if let Some(puzzle) = one_line_form(&body, outline, hints)? {
        return Ok((body.title, puzzle));
    }
    let mut exit = None;
    if !(outline.text_has_kind && outline.text_has_goal) && forms::is_small(&outline.board) {
        // An exit beside the first row makes it look like a title.
        let untitled = body.title.map(|_| Body::without_title(&outline.board, Alphabet::Labels)).transpose()?;
        for lines in untitled.iter().chain([&body]) {
            if let Some((table, custom)) = k_exit::read(lines.filled_lines())? {
                return Ok((lines.title, build_blocks(table, custom, outline, hints)?));
            }
        }
        let marked = |lines: &Body<'a>| {
            rush_hour::without_exit_mark(lines.filled_lines()).map(|(rows, row)| (lines.with_lines(rows), Some(row)))
        };
        if let Some(found) = marked(&body).or_else(|| marked(untitled.as_ref()?)) {
            (body, exit) = found;
        }
    }
    let mut table = body.table(hints)?;
    apply_size(&mut table, outline, hints)?;
    if hints.size.is_none() {
        klotski_line::fold(&mut table);
    }
    let exit_row = exit.and_then(|from_last| table.size.rows.checked_sub(from_last + 1));
    let mut custom = Custom::default();
    if rush_hour::convert(&mut table, outline, exit.is_some())? {
        custom = Custom::on_rails(UsualGoal::RedCar(exit_row));
    } else if exit.is_some() && outline.goal.is_none() {
        let fault = Fault::new(ErrorCode::Unsupported, "> marks the goal on the board, which loyd reads only for cars");
        return Err(
            fault.help("remove it, and name a piece and the cell for its top left corner, as in --goal 'A r4c2'")
        );
    } else if !outline.text_has_goal {
        arrows::convert(&mut table)?;
    }
    let read = build_blocks(table, custom, outline, hints);
    if read.is_err() {
        refuse_second_board(&body, hints)?;
    }
    Ok((body.title, read?))
}

fn of_numbers<'a>(outline: &Outline<'a>, hints: Hints) -> Reading<'a, Titled<'a>> {
    if hints.kind != Some(Kind::Jump) {
        refuse_hash_for_blank(&outline.board)?;
    }
    let body = Body::of(&outline.board, Alphabet::Numbers)?;
    if let Some(puzzle) = one_line_form(&body, outline, hints)? {
        return Ok((body.title, puzzle));
    }
    let mut table = body.table(hints)?;
    apply_size(&mut table, outline, hints)?;
    let kind = hints.kind.unwrap_or_else(|| if plausible::is_tiles(&table) { Kind::Tiles } else { Kind::Jump });
    let typed_size = table.size;
    shape_flat_list(&mut table, kind, hints, body.only_line().is_some_and(|line| line.contains('/')))?;
    let puzzle = build(kind, hints, |assumed| {
        if table.size != typed_size {
            assumed.add("size", table.size);
        }
        if kind == Kind::Tiles {
            return tiles::read(table, outline, hints.kind.is_none(), assumed).map(Model::Tiles);
        }
        if hints.kind.is_none() && outline.goal.is_none() {
            plausible::refuse_other_readings(&table, &outline.board)?;
        }
        refuse_second_board(&body, hints)?;
        jump::read(table, outline, assumed).map(Model::Jump)
    })?;
    Ok((body.title, puzzle))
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
    if found.rows.min(found.columns) > 1 || hints.size.is_some() && kind == Kind::Tiles {
        return Ok(());
    }
    let rows = (1..=area.isqrt()).rfind(|rows| area % rows == 0).unwrap_or(1);
    let (folded, is_square) = (Size::new(rows, area / rows), rows * rows == area);
    let is_square_tiles = kind == Kind::Tiles && is_square && (found.rows == 1 || !hints.stated && !has_slashes);
    if is_square_tiles || kind != Kind::Tiles && is_square && area > 4 && table.is_literal && hints.size.is_none() {
        table.fold(folded);
        return Ok(());
    }
    let fault = match kind {
        _ if hints.stated => return Ok(()),
        Kind::Tiles if rows == 1 || !table.is_permutation() => return Ok(()),
        Kind::Tiles => {
            Fault::new(ErrorCode::Ambiguous, format!("these {area} cells could be a {found} or a {folded} board"))
                .help(format!("add --size {folded}, or whichever size is meant"))
        }
        _ => Fault::new(ErrorCode::Ambiguous, format!("these {area} numbers are in one line, and are no set of tiles"))
            .help("join a board's rows with /, or add its --size; for a maze that is one line, add --kind jump"),
    };
    Err(fault.at(table.cells[0]))
}
