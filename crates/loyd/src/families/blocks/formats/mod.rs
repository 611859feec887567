//! Other tools' notations, one to a file.

pub(super) mod arrows;
pub(super) mod block_list;
mod bricks;
mod car_list;
pub(super) mod coordinates;
mod goal_marks;
mod k_exit;
pub(super) mod klotski_code;
pub(super) mod klotski_line;
pub(super) mod rush_hour;

use super::Blocks;
use super::read::board::{self, Conventions};
use super::read::goal::UsualGoal;
use crate::error::ErrorCode;
use crate::grid::{Cell, Size};
use crate::text::layout::{Alphabet, Body, Hints, Table};
use crate::text::outline::Outline;
use crate::text::parse_error::{ParseError, ParseResult};
use crate::text::{Format, Titled};

/// Whether the board may be in another tool's notation. Canonical text never is.
fn may_be_foreign(outline: &Outline<'_>) -> bool {
    !(outline.text_has_kind && outline.text_has_goal) && is_small(&outline.board)
}

/// The puzzle, if `body` is in a notation that is no plain grid of labels.
pub(super) fn read<'a>(body: &Body<'a>, outline: &Outline<'a>, hints: Hints) -> ParseResult<'a, Option<Titled<'a>>> {
    if !may_be_foreign(outline) {
        return Ok(None);
    }
    if let Some(list) = car_list::find(&outline.board) {
        let puzzle = Blocks::build(hints, |assumed| {
            let (table, conventions) = list.board(hints.size, assumed)?;
            board::read(table, outline, conventions, assumed)
        });
        return Ok(Some((None, puzzle?)));
    }
    for form in [in_bricks, on_one_line, with_exit] {
        if let Some((title, mut table, conventions)) = form(body, outline, hints)? {
            table.apply_size(outline, hints)?;
            return Ok(Some((
                title,
                Blocks::build(hints, |assumed| board::read(table, outline, conventions, assumed))?,
            )));
        }
    }
    Ok(None)
}

/// A title, a board with the usual marks, and the rules that its notation implies.
type Converted<'a> = ParseResult<'a, Option<(Option<&'a str>, Table<'a>, Conventions<'a>)>>;

fn in_bricks<'a>(_: &Body<'a>, outline: &Outline<'a>, hints: Hints) -> Converted<'a> {
    if outline.board.iter().any(|line| line.contains("-1"))
        && let Ok(body) = Body::of(&outline.board, Alphabet::Numbers)
        && let Ok(mut table) = body.table(hints)
        && bricks::is_form(&table)
    {
        let conventions = bricks::convert(&mut table, outline.goal.is_some())?;
        return Ok(Some((body.title, table, conventions)));
    }
    Ok(None)
}

fn on_one_line<'a>(body: &Body<'a>, outline: &Outline<'a>, hints: Hints) -> Converted<'a> {
    let Some(line) = body.only_line() else { return Ok(None) };
    if let Some(mut table) = rush_hour::from_line(line) {
        let is_rush_hour = outline.text_has_kind && rush_hour::convert_letters(&mut table)
            || rush_hour::convert(&mut table, outline, false)?;
        let conventions =
            if is_rush_hour { Conventions::on_rails(UsualGoal::RedCar(None)) } else { Conventions::default() };
        return Ok(Some((body.title, table, conventions)));
    }
    // A board of one row has a goal that is as long.
    if outline.goal.iter().flatten().any(|goal| goal.trim_ascii().len() == line.len() && !goal.contains(' ')) {
        return Ok(None);
    }
    Ok(klotski_code::read(line, hints.kind)?.map(|table| (body.title, table, Conventions::default())))
}

/// A grid with `K` or `>` beside it.
fn with_exit<'a>(body: &Body<'a>, outline: &Outline<'a>, hints: Hints) -> Converted<'a> {
    if body.alphabet != Alphabet::Labels {
        return Ok(None);
    }
    // An exit beside the first row makes it look like a title.
    let untitled = body.title.map(|_| Body::without_title(&outline.board, Alphabet::Labels)).transpose()?;
    for lines in untitled.iter().chain([body]) {
        if let Some((table, conventions)) = k_exit::read(lines.filled_lines())? {
            return Ok(Some((lines.title, table, conventions)));
        }
    }
    let marked = |lines: &Body<'a>| {
        rush_hour::without_exit_mark(lines.filled_lines()).map(|(rows, row)| (lines.with_lines(rows), row))
    };
    let Some((body, from_last)) = marked(body).or_else(|| marked(untitled.as_ref()?)) else { return Ok(None) };
    let mut table = body.table(hints)?;
    let conventions = match rush_hour::convert(&mut table, outline, true)? {
        true => Conventions::on_rails(UsualGoal::RedCar(table.size.rows.checked_sub(from_last + 1))),
        false if outline.goal.is_some() => Conventions::default(),
        false => {
            let fault = ParseError::new(
                ErrorCode::Unsupported,
                "> marks the goal on the board, which loyd reads only for cars",
            );
            return Err(
                fault.help("remove it, and name a piece and the cell for its top left corner, as in `goal: A r4c2`")
            );
        }
    };
    Ok(Some((body.title, table, conventions)))
}

/// The refusal for a notation that is not read, to be given in place of `fault`, whose advice might lead to another
/// puzzle.
pub(super) fn diagnose<'a>(fault: &ParseError<'a>, outline: &Outline<'a>) -> Option<ParseError<'a>> {
    use ErrorCode::{BadCell, Empty, MissingGoal, RaggedRow, SplitPiece, Syntax};
    let lines = &outline.board;
    if !may_be_foreign(outline) || car_list::find(lines).is_some() {
        return None;
    }
    let is_about_layout = matches!(fault.error.code(), BadCell | Empty | MissingGoal | RaggedRow | SplitPiece | Syntax);
    let is_list = || coordinates::lists_cars(lines) || coordinates::lists_rectangles(lines);
    if is_about_layout && is_list() || coordinates::names_coordinates(&lines.join(" ")) {
        return Some(coordinates::refusal().into());
    }
    goal_marks::refusal(lines).filter(|_| is_about_layout && Alphabet::guess(lines) == Alphabet::Labels)
}

/// Whether `lines` are few and short enough to be a blocks puzzle in any notation.
pub(crate) fn is_small(lines: &[&str]) -> bool {
    lines.len() <= 512 && lines.iter().map(|line| line.len()).sum::<usize>() <= 1 << 14
}

/// The label of the `index`th piece, in a notation that has none of its own. The 2x2 piece, or the red car, is `A`.
fn letter(index: usize) -> Option<&'static str> {
    "ABCDEFGHIJKLMNOPQRSTUVWXYZ".get(index..=index)
}

/// The cells of a rectangle with its top left at `corner`, if all are on the board.
pub(crate) fn rectangle(board: Size, corner: Cell, shape: Size) -> Option<impl Iterator<Item = usize> + Clone> {
    let fits = corner.row.saturating_add(shape.rows) <= board.rows
        && corner.column.saturating_add(shape.columns) <= board.columns;
    let index =
        move |at: usize| board.index(Cell::new(corner.row + at / shape.columns, corner.column + at % shape.columns));
    fits.then(|| (0..shape.area()).map(index))
}

/// The height and width of `cells`, which are in reading order, if they fill a rectangle.
pub(crate) fn extent(cells: &[Cell]) -> Option<Size> {
    let (first, last) = (cells.first()?, cells.last()?);
    let size = Size::new(last.row - first.row + 1, last.column.checked_sub(first.column)? + 1);
    let is_inside = |cell: &Cell| (first.column..=last.column).contains(&cell.column);
    (size.area() == cells.len() && cells.iter().all(is_inside)).then_some(size)
}

/// Whether `cells`, which are in reading order, are a 2x2 square.
pub(crate) fn is_square(cells: &[Cell]) -> bool {
    extent(cells) == Some(Size::new(2, 2))
}
