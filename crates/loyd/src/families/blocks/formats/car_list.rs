//! Rush Hour as a CSV of cars, whose top left cells count from 1. `X` must reach the right edge.
//!
//! ```text
//! car,orientation,col,row,length
//! A,V,4,2,2
//! X,H,1,3,2
//! ```

use super::rectangle;
use crate::assumed::Assumed;
use crate::error::{ErrorCode, quoted};
use crate::families::Kind;
use crate::families::blocks::Blocks;
use crate::families::blocks::read::board::Conventions;
use crate::families::blocks::read::goal::UsualGoal;
use crate::families::blocks::read::pieces::EMPTY;
use crate::grid::{Cell, Size};
use crate::text::keys::items;
use crate::text::layout::Table;
use crate::text::numbers::number;
use crate::text::parse_error::{ParseError, ParseResult};

/// The names of each column, which may come in any order.
const COLUMNS: [&[&str]; 5] = [
    &["car", "id", "name", "vehicle"],
    &["orientation", "direction"],
    &["col", "column"],
    &["row"],
    &["length", "size"],
];
const RED: &str = "X";
/// The boards that these files are made for.
const USUAL_SIDES: [usize; 3] = [6, 9, 12];

struct Car<'a> {
    label: &'a str,
    corner: Cell,
    shape: Size,
}

/// The lines below the header, and where each of [`COLUMNS`] stands in them.
pub struct CarList<'a, 'b>(&'b [&'a str], [usize; 5]);

/// The list, if one of `lines` names its columns.
pub fn find<'a, 'b>(lines: &'b [&'a str]) -> Option<CarList<'a, 'b>> {
    lines.iter().enumerate().find_map(|(index, line)| Some(CarList(&lines[index + 1..], column_order(line)?)))
}

impl<'a> CarList<'a, '_> {
    pub fn board(&self, size: Option<Size>, assumed: &mut Assumed) -> ParseResult<'a, (Table<'a>, Conventions<'a>)> {
        let is_car = |line: &&&str| {
            items(line).next().is_some_and(|first| !first.starts_with(['#', '`']) && !line.contains("--"))
        };
        let cars: Vec<_> = self.0.iter().filter(is_car).map(|line| car(line, self.1)).collect::<Result<_, _>>()?;
        let red = cars.iter().find(|car| car.label.eq_ignore_ascii_case(RED));
        let size = size.map_or_else(|| usual_size(&cars, red).inspect(|size| assumed.add("size", size)), Ok)?;
        let table = draw(&cars, size)?;
        let goal = match red {
            Some(&Car { label, corner, shape }) if shape.rows == 1 => {
                UsualGoal::At(label, Cell::new(corner.row, size.columns - shape.columns))
            }
            Some(&Car { label, corner, shape }) => {
                UsualGoal::At(label, Cell::new(size.rows - shape.rows, corner.column))
            }
            None => UsualGoal::RedCar(Some((size.rows - 1) / 2)),
        };
        Ok((table, Conventions::on_rails(goal)))
    }
}

fn draw<'a>(cars: &[Car<'a>], size: Size) -> ParseResult<'a, Table<'a>> {
    let mut table = Table::of_labels(size, Vec::new());
    table.check_side(Kind::Blocks, Blocks::MAX_SIDE)?;
    table.cells = vec![EMPTY; size.area()];
    for &Car { label, corner, shape } in cars {
        let refuse = |why: &str| {
            let fault = ParseError::new(ErrorCode::BadCell, format!("car {} {why}", quoted(label))).at(label);
            fault.help("each car has a name of its own; col and row are those of its top left cell, counted from 1")
        };
        if table.cells.contains(&label) || label.is_empty() || label.contains(['.', '#', '-']) {
            return Err(refuse("is listed twice, or has no name"));
        }
        for index in rectangle(size, corner, shape).ok_or_else(|| refuse(&format!("does not fit the {size} board")))? {
            if std::mem::replace(&mut table.cells[index], label) != EMPTY {
                return Err(refuse("overlaps another"));
            }
        }
    }
    Ok(table)
}

/// Where each of [`COLUMNS`] stands in `line`, if it names them all.
fn column_order(line: &str) -> Option<[usize; 5]> {
    if line.len() < 20 {
        return None;
    }
    let mut order = [0; 5];
    for (place, names) in order.iter_mut().zip(COLUMNS) {
        *place = fields(line).position(|word| names.iter().any(|name| name.eq_ignore_ascii_case(word)))?;
    }
    Some(order)
}

/// An empty field keeps its place, as columns that are not read may have some.
fn fields(line: &str) -> impl Iterator<Item = &str> {
    let is_delimited = line.contains([',', ';', '\t', '|']);
    let fields = line.split(move |letter| if is_delimited { ",;\t|".contains(letter) } else { letter == ' ' });
    fields.map(|field| field.trim_matches([' ', '"'])).filter(move |field| is_delimited || !field.is_empty())
}

fn car(line: &str, order: [usize; 5]) -> ParseResult<'_, Car<'_>> {
    let fields: Vec<_> = fields(line).collect();
    if order.iter().any(|&place| place >= fields.len()) {
        let fault =
            ParseError::new(ErrorCode::RaggedRow, "a car needs a name, an orientation, a column, a row and a length");
        return Err(fault.at(line));
    }
    let [label, orientation, column, row, length] = order.map(|place| fields[place]);
    let count = |field| match number(field) {
        Ok(number @ 1..) => Ok(number as usize),
        _ => Err(ParseError::new(ErrorCode::BadCell, format!("{} is not a whole number from 1", quoted(field)))
            .at(field)
            .help("count rows and columns from 1, from the top left")),
    };
    let shape = match &*orientation.to_ascii_lowercase() {
        "h" | "horizontal" => Size::new(1, count(length)?),
        "v" | "vertical" => Size::new(count(length)?, 1),
        _ => {
            return Err(
                ParseError::new(ErrorCode::BadCell, format!("{} is not H or V", quoted(orientation))).at(orientation)
            );
        }
    };
    Ok(Car { label, corner: Cell::new(count(row)? - 1, count(column)? - 1), shape })
}

/// The files do not state their size. The exit is in the middle row, and cars usually reach the far sides.
fn usual_size(cars: &[Car<'_>], red: Option<&Car<'_>>) -> ParseResult<'static, Size> {
    let reach = |car: &Car<'_>| (car.corner.row + car.shape.rows).max(car.corner.column + car.shape.columns);
    let extent = cars.iter().map(reach).max().unwrap_or_default();
    let has_exit_row = |side: &usize| *side >= extent && red.is_some_and(|red| red.corner.row == (side - 1) / 2);
    let side = USUAL_SIDES.into_iter().find(has_exit_row).or(USUAL_SIDES.contains(&extent).then_some(extent));
    side.map(|side| Size::new(side, side)).ok_or_else(|| {
        let fault = ParseError::new(ErrorCode::Ambiguous, "this list of cars does not show the size of its board");
        fault.help("add it, as in `size: 6x6`")
    })
}
