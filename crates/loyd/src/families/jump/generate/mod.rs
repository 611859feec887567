//! Generating jump mazes: the three styles and their defaults.

mod anneal;
mod layout;
mod maker;
mod outline;
mod plant;
mod probe;
mod quality;
mod sketch;
mod sums;
#[cfg(test)]
mod tests;

use self::layout::Layout;
use self::maker::{Goal, MazeMaker};
use self::quality::Demands;
use super::compass::Directions;
use super::model::{Maze, Square, Turns};
use crate::error::{Error, ErrorCode};
use crate::generate::{Bands, Brief, Lengths, Style, StyleSpec, Workshop};
use crate::grid::{Cell, Size};

/// A Klondike's numbers are single digits.
const HIGHEST_DIGIT: u16 = 9;

pub(super) const STYLES: &[StyleSpec] = &[
    StyleSpec {
        style: Style::Klondike,
        about: "A jump maze like Sam Loyd's: from the centre of a disc to an exit, in eight directions",
        options: &["single-route", "mask", "directions"],
        build: |brief| Ok(Workshop::new(brief, klondike(brief)?)),
    },
    StyleSpec {
        style: Style::Rook,
        about: "A rectangular jump maze with one goal",
        options: &["single-route", "directions", "turns", "start", "goal"],
        build: |brief| Ok(Workshop::new(brief, rook(brief)?)),
    },
    StyleSpec {
        style: Style::Sum,
        about: "A jump maze like Schönbrunn's, where the numbers visited must add up to a total",
        options: &["single-route", "directions", "start", "goal", "sum"],
        build: |brief| Ok(Workshop::new(brief, sum(brief)?)),
    },
];

fn klondike(brief: &Brief) -> Result<MazeMaker, Error> {
    let mut blank = match &brief.mask {
        Some(drawing) => outline::from_drawing(drawing)?,
        None => outline::disc(brief.size_or(Size::new(23, 23), 5..=outline::MAX_SIDE)?)?,
    };
    blank.directions = brief.rule("directions")?.unwrap_or(Directions::QUEEN);
    let layout = Layout::new(blank, HIGHEST_DIGIT);
    let moves_to_exit = plant::moves_to_exit(&layout);
    let nearest_exit = moves_to_exit[layout.start] as u64;
    let side = (layout.floor.len().isqrt() as u64).clamp(9, 24);
    let bands = scaled(side, [(20, 30), (75, 100), (140, 165)]);
    let detour = nearest_exit.saturating_sub(2).min(outline::MAX_SIDE as u64);
    Ok(maker(brief, layout, Goal::Exits { moves_to_exit }, None, bands.map(|(min, max)| (min + detour, max + detour))))
}

fn rook(brief: &Brief) -> Result<MazeMaker, Error> {
    let size = brief.size_or(Size::new(7, 7), 2..=64)?;
    let mut blank = rectangle(brief, size)?;
    blank.turns = brief.rule("turns")?.unwrap_or(Turns::Any);
    let goal = cell_rule(brief, "goal", size)?;
    blank.start = cell_rule(brief, "start", size)?.unwrap_or_else(|| open_corner(&blank, goal));
    let goal = goal.map_or(Ok(Goal::Anywhere), |goal| fixed_goal(&blank, goal))?;
    let bands = scaled((size.area().isqrt() as u64).min(14), [(70, 100), (170, 220), (310, 370)]);
    Ok(maker(brief, Layout::new(blank, u16::MAX), goal, None, bands))
}

fn sum(brief: &Brief) -> Result<MazeMaker, Error> {
    let size = brief.size_or(Size::new(5, 5), 3..=16)?;
    let mut blank = rectangle(brief, size)?;
    let total: i64 = brief.rules.get("sum").map_or(Ok(0), |text| {
        let complaint = |_| Error::new(ErrorCode::BadValue, format!("the sum must be a whole number, not {text:?}"));
        text.trim().parse().map_err(complaint)
    })?;
    blank.sum = Some(total);
    let (start, goal) = sum_ends(&blank, total, cell_rule(brief, "start", size)?, cell_rule(brief, "goal", size)?)?;
    blank.start = start;
    let goal = goal.map_or(Ok(Goal::Anywhere), |goal| fixed_goal(&blank, goal))?;
    let layout = Layout::new(blank, u16::MAX);
    let greatest: u64 = layout.floor.iter().map(|&cell| layout.highest(cell) as u64).sum();
    if total.unsigned_abs() > greatest {
        let message = format!("the numbers of a {size} board add up to at most {greatest}, so no route makes {total}");
        return Err(Error::new(ErrorCode::BadValue, message));
    }
    let bands = scaled((size.area().isqrt() as u64).min(8), [(80, 100), (160, 220), (290, 340)]);
    Ok(maker(brief, layout, goal, Some(total), bands))
}

/// The start and goal of a sum maze: those given, or else as near to Schönbrunn's as the total allows.
fn sum_ends(blank: &Maze, total: i64, start: Option<Cell>, goal: Option<Cell>) -> Result<(Cell, Option<Cell>), Error> {
    let Size { rows, columns } = blank.size;
    // Straight jumps add up to an odd number exactly if they lead to a cell of the other colour on a chessboard.
    let is_straight = blank.directions.iter().all(|way| Directions::ROOK.contains(way));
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

fn maker(brief: &Brief, layout: Layout, goal: Goal, sum: Option<i64>, bands: Bands) -> MazeMaker {
    let demands = Demands {
        lengths: Lengths::of(brief, bands),
        unique: brief.unique,
        single_route: brief.single_route,
        no_dead_states: brief.style == Style::Rook && !brief.longest,
    };
    MazeMaker { layout, demands, goal, sum, wants_longest: brief.longest }
}

/// Bands that are given as percentages of a board's side.
fn scaled(side: u64, percentages: Bands) -> Bands {
    percentages.map(|(min, max)| ((side * min).div_ceil(100), (side * max).div_ceil(100)))
}

fn rectangle(brief: &Brief, size: Size) -> Result<Maze, Error> {
    let mut blank = Maze::new(size, vec![Square::Number(1); size.area()], Cell::new(0, 0), Vec::new());
    blank.directions = brief.rule("directions")?.unwrap_or(Directions::ROOK);
    Ok(blank)
}

fn cell_rule(brief: &Brief, key: &str, size: Size) -> Result<Option<Cell>, Error> {
    match brief.rule::<Cell>(key)? {
        Some(cell) if !size.contains(cell) => {
            Err(Error::new(ErrorCode::BadCell, format!("the {key}, {cell}, is not on a {size} board")))
        }
        cell => Ok(cell),
    }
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
    let closed_ways = |&corner: &Cell| {
        blank.directions.iter().filter(|way| blank.size.offset(corner, way.offset()).is_none()).count()
    };
    corners.into_iter().filter(|&corner| Some(corner) != goal).min_by_key(closed_ways).unwrap_or(corners[0])
}
