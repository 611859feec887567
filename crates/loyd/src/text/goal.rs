//! The parts of a goal that several families read.

use super::keys::items;
use super::layout::Table;
use super::outline::Outline;
use super::parse_error::{ParseError, ParseResult};
use crate::error::ErrorCode;
use crate::grid::{Cell, Size};

/// The words of the goal, whatever lines they are on.
pub(crate) fn goal_items<'a>(outline: &Outline<'a>) -> impl Iterator<Item = &'a str> {
    outline.goal.iter().flatten().flat_map(|line| items(line))
}

/// The goal, if it is one word.
pub(crate) fn goal_word<'a>(outline: &Outline<'a>) -> Option<&'a str> {
    let mut words = goal_items(outline);
    words
        .next()
        .filter(|word| words.next().is_none() && word.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'-'))
}

pub(crate) fn check_goal_size<'a>(goal: &Table<'a>, board: Size) -> ParseResult<'a, ()> {
    match goal.cells.first() {
        _ if goal.size == board => Ok(()),
        None => Err(ParseError::new(ErrorCode::MissingGoal, "the goal is empty").help("put a grid below \"goal:\"")),
        Some(first) => Err(ParseError::new(
            ErrorCode::GoalMismatch,
            format!("the goal is {}, but the board is {board}", goal.size),
        )
        .at(first)
        .help("draw the goal on a grid of the board's size, with a mark in every cell")),
    }
}

/// The cell that `name` names, on a board of this size.
pub(crate) fn cell_named(name: &str, size: Size) -> ParseResult<'_, Cell> {
    let cell: Cell = super::keys::parse(name)?;
    if !size.contains(cell) {
        let fault = ParseError::new(ErrorCode::BadCell, format!("{cell} is not on the {size} board")).at(name);
        return Err(fault.help(format!("the cells run from r1c1 to {}", size.cell(size.area() - 1))));
    }
    Ok(cell)
}

/// Whether `word` names a cell.
pub(crate) fn is_cell(word: &str) -> bool {
    word.starts_with(['r', 'R']) && word.parse::<Cell>().is_ok()
}
