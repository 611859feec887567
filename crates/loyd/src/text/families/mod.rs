//! Cells and keys to a model, with every check that the model relies on.

pub(super) mod blocks;
pub(super) mod blocks_goal;
pub(super) mod jump;
pub(super) mod pieces;
pub(super) mod tiles;

use super::fault::{Fault, Reading};
use super::keys::items;
use super::layout::Table;
use super::outline::Outline;
use crate::error::ErrorCode;
use crate::family::Kind;
use crate::grid::{Cell, Size};
use crate::tiles::Goal;

/// The words of the goal, whatever lines they are on.
fn goal_items<'a>(outline: &Outline<'a>) -> impl Iterator<Item = &'a str> {
    outline.goal.iter().flatten().flat_map(|line| items(line))
}

/// The goal, if it is one word.
fn goal_word<'a>(outline: &Outline<'a>) -> Option<&'a str> {
    let mut words = goal_items(outline);
    words
        .next()
        .filter(|word| words.next().is_none() && word.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'-'))
}

/// The family, if only one has a goal of this form.
pub(super) fn goal_kind(outline: &Outline<'_>) -> Option<Kind> {
    let first = goal_items(outline).next()?;
    if first.starts_with(['r', 'R']) && first.parse::<Cell>().is_ok() {
        return Some(Kind::Jump);
    }
    if goal_items(outline).nth(1).is_some_and(|second| second.starts_with(['r', 'R']) && second.parse::<Cell>().is_ok())
    {
        return Some(Kind::Blocks);
    }
    goal_word(outline)?.parse::<Goal>().ok().map(|_| Kind::Tiles)
}

fn check_goal_size<'a>(goal: &Table<'a>, board: Size) -> Reading<'a, ()> {
    match goal.cells.first() {
        _ if goal.size == board => Ok(()),
        None => Err(Fault::new(ErrorCode::MissingGoal, "the goal is empty").help("put a grid below \"goal:\"")),
        Some(first) => {
            Err(Fault::new(ErrorCode::GoalMismatch, format!("the goal is {}, but the board is {board}", goal.size))
                .at(first)
                .help("draw the goal on a grid of the board's size, with a mark in every cell"))
        }
    }
}

/// The cell that `name` names, on a board of this size.
fn cell_named(name: &str, size: Size) -> Reading<'_, Cell> {
    let cell: Cell = super::keys::parse(name)?;
    if !size.contains(cell) {
        let fault = Fault::new(ErrorCode::BadCell, format!("{cell} is not on the {size} board")).at(name);
        return Err(fault.help(format!("the cells run from r1c1 to {}", size.cell(size.area() - 1))));
    }
    Ok(cell)
}
