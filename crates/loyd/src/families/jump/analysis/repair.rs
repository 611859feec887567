//! Finding the one-cell changes that leave a maze with its shortest solutions and no other route.

use std::collections::BTreeSet;

use loyd_search::{Budget, Limit, Progress};
use serde::Serialize;

use crate::families::jump::model::{Maze, Square, Turns};
use crate::families::jump::solve::routes::{MazeRoutes, with_routes};
use crate::grid::Cell;

/// The unintended routes that are sampled to narrow down the cells worth changing.
const SAMPLE: usize = 1000;

/// A change of one number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Repair {
    /// The cell to change.
    pub cell: Cell,
    /// Its number now.
    pub from: i32,
    /// Its new number.
    pub to: i32,
}

/// The shortest solutions, which a repair must keep.
#[derive(Clone, Copy)]
struct Intended {
    length: usize,
    count: u64,
}

/// The repairs of a maze that has `count` shortest solutions of `length` moves, and the limit if one may have hidden
/// others. Each walk through a maze's routes takes at most `effort` steps.
pub(crate) fn repairs(
    maze: &Maze,
    routes: &MazeRoutes,
    (length, count): (u64, u64),
    effort: u64,
    budget: &Budget,
) -> (Vec<Repair>, Option<Limit>) {
    let intended = Intended { length: length as usize, count };
    let cells = match candidate_cells(routes, intended, effort, budget) {
        Ok(cells) => cells,
        Err(limit) => return (Vec::new(), Some(limit)),
    };
    let largest = longest_jump(maze);
    let (mut found, mut cut_short) = (Vec::new(), None);
    for (&cell, tried) in cells.iter().zip(0..) {
        budget.report(Progress::new("trying repairs", tried).of(cells.len() as u64));
        for repair in changes_at(maze, cell, largest) {
            match works(maze, repair, intended, effort, budget) {
                Ok(works) => found.extend(works.then_some(repair)),
                Err(Limit::Effort) => cut_short = Some(Limit::Effort),
                Err(limit) => return (found, Some(limit)),
            }
        }
    }
    (found, cut_short)
}

/// A route survives any change to a cell that it misses. So the cell lies on every unintended route, and on no
/// intended one.
fn candidate_cells(
    routes: &MazeRoutes,
    intended: Intended,
    effort: u64,
    budget: &Budget,
) -> Result<BTreeSet<Cell>, Limit> {
    let (mut on_every_other, mut on_intended) = (None::<BTreeSet<Cell>>, BTreeSet::new());
    let (mut all, mut sampled) = (routes.all().with_effort(effort), 0);
    while sampled < SAMPLE && on_every_other.as_ref().is_none_or(|cells| !cells.is_subset(&on_intended)) {
        let route = match all.next_route(budget) {
            Ok(Some(route)) => route,
            Err(limit) if limit != Limit::Effort || sampled == 0 => return Err(limit),
            _ => break,
        };
        let cells = route.iter().map(|&node| routes.cell(node));
        if route.len() - 1 == intended.length {
            on_intended.extend(cells);
        } else {
            let is_common = |cell: &Cell| on_every_other.as_ref().is_none_or(|common| common.contains(cell));
            on_every_other = Some(cells.filter(is_common).collect());
            sampled += 1;
        }
    }
    Ok(&on_every_other.unwrap_or_default() - &on_intended)
}

/// The largest number on the board, or the longest jump that fits on it if that is less.
fn longest_jump(maze: &Maze) -> i32 {
    let largest = maze.size.cells().map(|cell| maze.number(cell).unsigned_abs()).max().unwrap_or(0);
    largest.min(maze.size.rows.max(maze.size.columns) as u32 - 1) as i32
}

/// Both signs are tried only under a rule that reads them.
fn changes_at(maze: &Maze, cell: Cell, largest: i32) -> Vec<Repair> {
    let from = maze.number(cell);
    let any_sign = maze.sum.is_some() || maze.turns == Turns::Toggle;
    let numbers = (-largest..=largest).filter(|&to| to != 0 && to != from && (any_sign || (to < 0) == (from < 0)));
    numbers.filter(|_| maze.square(cell) != Square::Exit).map(|to| Repair { cell, from, to }).collect()
}

fn works(maze: &Maze, repair: Repair, intended: Intended, effort: u64, budget: &Budget) -> Result<bool, Limit> {
    let mut squares = maze.squares.to_vec();
    squares[maze.size.index(repair.cell)] = Square::Number(repair.to);
    with_routes(&Maze { squares: squares.into(), ..maze.clone() }, budget, |routes| {
        let (mut all, mut kept) = (routes.all().with_effort(effort), 0);
        while let Some(route) = all.next_route(budget)? {
            if route.len() - 1 != intended.length || route.iter().any(|&node| routes.cell(node) == repair.cell) {
                return Ok(false);
            }
            kept += 1;
        }
        Ok(kept == intended.count)
    })?
}
