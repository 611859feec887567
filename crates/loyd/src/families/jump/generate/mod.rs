//! Generating jump mazes: the three styles and their defaults.

mod analyzer;
mod anneal;
mod generator;
mod mutable_maze;
mod outline;
mod plant;
mod quality;
mod sums;
mod template;
#[cfg(test)]
mod tests;

use self::generator::{Goal, MazeGenerator};
use self::quality::Constraints;
use self::template::Template;
use super::model::{Maze, Square, Turns};
use crate::error::{Error, ErrorCode};
use crate::generate::{Bands, CheckedGenerator, Lengths, Spec, Style, StyleSpec, scaled};
use crate::grid::{Cell, Size};
use crate::maze::Directions;

/// A Klondike's numbers are single digits.
const HIGHEST_DIGIT: u16 = 9;

pub(super) const STYLES: &[StyleSpec] = &[
    StyleSpec {
        style: Style::Klondike,
        about: "A jump maze like Sam Loyd's: from the centre of a disc to an exit, in eight directions",
        options: &["single-route", "mask", "directions"],
        build: |spec| Ok(CheckedGenerator::new(spec, klondike(spec)?)),
    },
    StyleSpec {
        style: Style::Rook,
        about: "A rectangular jump maze with one goal",
        options: &["single-route", "directions", "turns", "start", "goal"],
        build: |spec| Ok(CheckedGenerator::new(spec, rook(spec)?)),
    },
    StyleSpec {
        style: Style::Sum,
        about: "A jump maze like Schönbrunn's, where the numbers visited must add up to a total",
        options: &["single-route", "directions", "start", "goal", "sum"],
        build: |spec| Ok(CheckedGenerator::new(spec, sum(spec)?)),
    },
];

fn klondike(spec: &Spec) -> Result<MazeGenerator, Error> {
    let mut blank = match &spec.mask {
        Some(drawing) => outline::from_drawing(drawing)?,
        None => outline::disc(spec.size_or(Size::new(23, 23), 5..=outline::MAX_SIDE)?)?,
    };
    blank.directions = spec.rule("directions")?.unwrap_or(Directions::QUEEN);
    let template = Template::new(blank, HIGHEST_DIGIT);
    let moves_to_exit = plant::moves_to_exit(&template);
    let nearest_exit = moves_to_exit[template.start] as u64;
    let side = (template.floor.len().isqrt() as u64).clamp(9, 24);
    let bands = scaled(side, [(20, 30), (75, 100), (140, 165)]);
    let detour = nearest_exit.saturating_sub(2).min(outline::MAX_SIDE as u64);
    Ok(generator(
        spec,
        template,
        Goal::Exits { moves_to_exit },
        None,
        bands.map(|(min, max)| (min + detour, max + detour)),
    ))
}

fn rook(spec: &Spec) -> Result<MazeGenerator, Error> {
    let size = spec.size_or(Size::new(7, 7), 2..=64)?;
    let mut blank = rectangle(spec, size)?;
    blank.turns = spec.rule("turns")?.unwrap_or(Turns::Any);
    let goal = spec.cell("goal", size)?;
    blank.start = spec.cell("start", size)?.unwrap_or_else(|| open_corner(&blank, goal));
    let goal = goal.map_or(Ok(Goal::Anywhere), |goal| fixed_goal(&blank, goal))?;
    let bands = scaled((size.area().isqrt() as u64).min(14), [(70, 100), (170, 220), (310, 370)]);
    Ok(generator(spec, Template::new(blank, u16::MAX), goal, None, bands))
}

fn sum(spec: &Spec) -> Result<MazeGenerator, Error> {
    let size = spec.size_or(Size::new(5, 5), 3..=16)?;
    let mut blank = rectangle(spec, size)?;
    let total: i64 = spec.rules.get("sum").map_or(Ok(0), |text| {
        let complaint = |_| Error::new(ErrorCode::BadValue, format!("the sum must be a whole number, not {text:?}"));
        text.trim().parse().map_err(complaint)
    })?;
    blank.sum = Some(total);
    let (start, goal) = sum_ends(&blank, total, spec.cell("start", size)?, spec.cell("goal", size)?)?;
    blank.start = start;
    let goal = goal.map_or(Ok(Goal::Anywhere), |goal| fixed_goal(&blank, goal))?;
    let template = Template::new(blank, u16::MAX);
    let greatest: u64 = template.floor.iter().map(|&cell| template.highest(cell) as u64).sum();
    if total.unsigned_abs() > greatest {
        let message = format!("the numbers of a {size} board add up to at most {greatest}, so no route makes {total}");
        return Err(Error::new(ErrorCode::BadValue, message));
    }
    let bands = scaled((size.area().isqrt() as u64).min(8), [(80, 100), (160, 220), (290, 340)]);
    Ok(generator(spec, template, goal, Some(total), bands))
}

/// The start and goal of a sum maze: those given, or else as near to Schönbrunn's as the total allows.
fn sum_ends(blank: &Maze, total: i64, start: Option<Cell>, goal: Option<Cell>) -> Result<(Cell, Option<Cell>), Error> {
    let Size { rows, columns } = blank.size;
    // Straight jumps add up to an odd number exactly if they lead to a cell of the other colour on a chessboard.
    let is_straight = blank.directions.iter().all(|compass| Directions::ROOK.contains(compass));
    let is_odd = |from: Cell, to: Cell| (from.row + from.column + to.row + to.column) % 2 == 1;
    let suit = |from: Cell, to: Cell| from != to && (!is_straight || is_odd(from, to) == (total % 2 != 0));
    let middle_of = |row| [columns / 2, columns / 2 - 1].map(|column| Cell::new(row, column));
    let starts = middle_of(rows - 1).into_iter().chain(middle_of(0));
    let goals = middle_of(rows / 2).into_iter().chain(middle_of(rows / 2 - 1));
    // Schönbrunn's start and goal may not be joined under other directions.
    let is_usual = [Directions::ROOK, Directions::QUEEN].contains(&blank.directions);
    match (start, goal) {
        (Some(from), Some(to)) if from != to && !suit(from, to) => {
            let parity = if is_odd(from, to) { "odd" } else { "even" };
            let message = format!("straight jumps from {from} to {to} always make an {parity} sum, never {total}");
            Err(Error::new(ErrorCode::BadValue, message).with_help("move the start or the goal by one cell"))
        }
        (Some(from), None) if is_usual => Ok((from, { goals }.find(|&to| suit(from, to)))),
        (None, _) if is_usual => {
            let to = goal.unwrap_or(Cell::new(rows / 2, columns / 2));
            Ok(({ starts }.find(|&from| suit(from, to)).unwrap_or_else(|| open_corner(blank, goal)), Some(to)))
        }
        _ => Ok((start.unwrap_or_else(|| open_corner(blank, goal)), goal)),
    }
}

fn generator(spec: &Spec, template: Template, goal: Goal, sum: Option<i64>, bands: Bands) -> MazeGenerator {
    let constraints = Constraints {
        lengths: Lengths::ANY,
        unique: spec.unique,
        single_route: spec.single_route,
        no_dead_states: spec.style == Style::Rook && !spec.longest,
    };
    MazeGenerator { template, constraints, goal, sum, bands, wants_longest: spec.longest }
}

fn rectangle(spec: &Spec, size: Size) -> Result<Maze, Error> {
    let mut blank = Maze::new(size, vec![Square::Number(1); size.area()], Cell::new(0, 0), Vec::new());
    blank.directions = spec.rule("directions")?.unwrap_or(Directions::ROOK);
    Ok(blank)
}

fn fixed_goal(blank: &Maze, goal: Cell) -> Result<Goal, Error> {
    if goal == blank.start {
        return Err(Error::new(ErrorCode::BadCell, format!("the start and the goal are both {goal}")));
    }
    Ok(Goal::At(blank.size.index(goal)))
}

/// The first corner, other than the goal, that has the most directions to jump in.
fn open_corner(blank: &Maze, goal: Option<Cell>) -> Cell {
    let (bottom, right) = (blank.size.rows - 1, blank.size.columns - 1);
    let corners = [(0, 0), (0, right), (bottom, 0), (bottom, right)].map(|(row, column)| Cell::new(row, column));
    let closed_directions = |&corner: &Cell| {
        blank.directions.iter().filter(|compass| blank.size.offset(corner, compass.offset()).is_none()).count()
    };
    corners.into_iter().filter(|&corner| Some(corner) != goal).min_by_key(closed_directions).unwrap_or(corners[0])
}
