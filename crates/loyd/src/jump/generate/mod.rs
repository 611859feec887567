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
use super::maze::{Maze, Square, Turns};
use crate::error::{Error, ErrorCode};
use crate::grid::{Cell, Size};
use crate::making::{Bands, Brief, Lengths, Style};

/// A Klondike's numbers are single digits.
const HIGHEST_DIGIT: u16 = 9;

pub(crate) fn klondike(brief: &Brief) -> Result<MazeMaker, Error> {
    let mut blank = match &brief.mask {
        Some(drawing) => outline::from_drawing(drawing)?,
        None => outline::disc(brief.size_or(Size::new(23, 23), 5..=outline::MAX_SIDE)?)?,
    };
    blank.directions = brief.rule("directions")?.unwrap_or(Directions::QUEEN);
    let layout = Layout::new(blank, HIGHEST_DIGIT);
    let moves_to_exit = plant::moves_to_exit(&layout);
    let nearest_exit = moves_to_exit[layout.start] as u64;
    let side = (layout.floor.len().isqrt() as u64).clamp(9, 24);
    let bands = scaled(side, [(20, 30), (45, 65), (85, 110)]);
    let detour = nearest_exit.saturating_sub(2).min(outline::MAX_SIDE as u64);
    Ok(maker(brief, layout, Goal::Exits { moves_to_exit }, None, bands.map(|(min, max)| (min + detour, max + detour))))
}

pub(crate) fn rook(brief: &Brief) -> Result<MazeMaker, Error> {
    let size = brief.size_or(Size::new(7, 7), 2..=64)?;
    let mut blank = rectangle(brief, size)?;
    blank.turns = brief.rule("turns")?.unwrap_or(Turns::Any);
    let goal = cell_rule(brief, "goal", size)?;
    blank.start = cell_rule(brief, "start", size)?.unwrap_or_else(|| open_corner(&blank, goal));
    let goal = goal.map_or(Ok(Goal::Anywhere), |goal| fixed_goal(&blank, goal))?;
    let bands = scaled((size.area().isqrt() as u64).min(14), [(90, 130), (180, 240), (290, 360)]);
    Ok(maker(brief, Layout::new(blank, u16::MAX), goal, None, bands))
}

pub(crate) fn sum(brief: &Brief) -> Result<MazeMaker, Error> {
    let size = brief.size_or(Size::new(5, 5), 3..=16)?;
    let mut blank = rectangle(brief, size)?;
    let total = brief.rules.get("sum").map_or(Ok(0), |text| {
        let complaint = |_| Error::new(ErrorCode::BadValue, format!("the sum must be a whole number, not {text:?}"));
        text.trim().parse().map_err(complaint)
    })?;
    blank.sum = Some(total);
    let (start, goal) = (cell_rule(brief, "start", size)?, cell_rule(brief, "goal", size)?);
    let (foot, centre) = (Cell::new(size.rows - 1, size.columns / 2), Cell::new(size.rows / 2, size.columns / 2));
    // Schönbrunn's start and goal may not be joined under other directions.
    let is_usual = [Directions::ROOK, Directions::QUEEN].contains(&blank.directions);
    blank.start =
        start.unwrap_or_else(|| if is_usual && goal != Some(foot) { foot } else { open_corner(&blank, goal) });
    let goal = goal.or((is_usual && blank.start != centre).then_some(centre));
    let goal = goal.map_or(Ok(Goal::Anywhere), |goal| fixed_goal(&blank, goal))?;
    let bands = scaled((size.area().isqrt() as u64).min(8), [(80, 120), (160, 220), (260, 320)]);
    Ok(maker(brief, Layout::new(blank, u16::MAX), goal, Some(total), bands))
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
