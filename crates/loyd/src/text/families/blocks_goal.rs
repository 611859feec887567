//! The places that a blocks puzzle's pieces must reach.

use super::check_goal_size;
use super::pieces::{self, Patch, Singles, WALL};
use crate::blocks::KLOTSKI_SIZE;
use crate::blocks::{Blocks, EMPTY_MARKS, Matching, Target, shape};
use crate::error::{ErrorCode, quoted};
use crate::grid::{Cell, Size};
use crate::scene::Ground;
use crate::text::fault::{Fault, Reading};
use crate::text::layout::Table;

const DRAW_A_GOAL: &str = "add a \"goal:\" grid, or --goal, that shows where the pieces must go";

/// The targets that a goal grid shows. `on_board` are the pieces under the labels that the text gave them.
pub fn drawn<'a>(
    mut goal: Table<'a>,
    blocks: &Blocks,
    on_board: &[Patch<'_>],
    singles: Singles<'_>,
) -> Reading<'a, Vec<Target>> {
    check_goal_size(&goal, blocks.size)?;
    pieces::unify_marks(&mut goal);
    if let Some(index) =
        (0..goal.cells.len()).find(|&index| goal.cells[index] == WALL && blocks.ground[index] != Ground::Wall)
    {
        return Err(goal.fault(index, ErrorCode::GoalMismatch, "the goal has a wall where the board has none"));
    }
    let bearers = |label: &str| {
        on_board.partition_point(|patch| patch.label < label)..on_board.partition_point(|patch| patch.label <= label)
    };
    let is_empty = |cell: &str| (EMPTY_MARKS.contains(&cell) || cell == "*" || cell == "?") && bearers(cell).is_empty();
    let patches = pieces::patches(&goal, is_empty, |label| singles.has(label) || bearers(label).len() > 1);
    let mut targets = Vec::new();
    for group in patches.chunk_by(|one, next| one.label == next.label) {
        let bearers = bearers(group[0].label);
        if let Some((cell, message, help)) = mismatch(group, &on_board[bearers.clone()], blocks) {
            return Err(goal.fault(goal.size.index(cell), ErrorCode::GoalMismatch, message).help(help));
        }
        targets.extend(bearers.zip(group).map(|(piece, patch)| Target { piece, cells: patch.cells.clone() }));
    }
    if targets.is_empty() {
        return Err(Fault::new(ErrorCode::MissingGoal, "the goal shows no piece").at(goal.cells[0]).help(DRAW_A_GOAL));
    }
    Ok(targets)
}

/// Where and why the places drawn for one label do not suit the pieces that bear it, with the fix.
fn mismatch(places: &[Patch<'_>], bearers: &[Patch<'_>], blocks: &Blocks) -> Option<(Cell, String, &'static str)> {
    let (label, first) = (places[0].label, places[0].cells[0]);
    let Some(bearer) = bearers.first() else {
        let message = format!("the goal shows {}, which is not on the board", quoted(label));
        return Some((first, message, "use the board's labels, in the same case, and . for every other cell"));
    };
    let in_wall = places.iter().flat_map(|place| &place.cells).find(|&&cell| blocks.ground_at(cell) == Ground::Wall);
    if let Some(&cell) = in_wall {
        Some((cell, format!("the goal puts {label} in the wall at {cell}"), "move it, or make that cell a gate (-)"))
    } else if places.len() > bearers.len() || !shape(&places[0].cells).eq(shape(&bearer.cells)) {
        let message = format!("{label} has another shape in the goal than on the board");
        Some((first, message, "draw the whole piece once; pieces do not turn"))
    } else if bearers.len() > 1 && blocks.matching == Matching::Label {
        let message = format!("the goal shows {label}, but {} pieces have that label", bearers.len());
        Some((first, message, "give the one that is meant a label of its own, or add --match shape"))
    } else {
        None
    }
}

/// The one 2x2 piece of a 5x4 board, at the bottom centre.
pub fn klotski(blocks: &Blocks) -> Reading<'static, Target> {
    let cells = vec![Cell::new(3, 1), Cell::new(3, 2), Cell::new(4, 1), Cell::new(4, 2)];
    let mut squares = (0..blocks.pieces.len()).filter(|&piece| shape(&blocks.pieces[piece].cells).eq(shape(&cells)));
    let is_open = || cells.iter().all(|&cell| blocks.ground_at(cell) != Ground::Wall);
    match (squares.next(), squares.next()) {
        (Some(piece), None) if blocks.size == KLOTSKI_SIZE && is_open() => Ok(Target { piece, cells }),
        _ => {
            let message =
                format!("this {} blocks board has no goal; only a 5x4 with one 2x2 piece has a usual one", blocks.size);
            let has_extra_row = blocks.size == Size::new(KLOTSKI_SIZE.rows + 1, KLOTSKI_SIZE.columns);
            let or_title = if has_extra_row { "; if the first line is a title, put \"name:\" before it" } else { "" };
            Err(Fault::new(ErrorCode::MissingGoal, message).help(format!("{DRAW_A_GOAL}{or_title}")))
        }
    }
}

/// Car `A`, at the right edge.
pub fn rush_hour(blocks: &Blocks) -> Reading<'static, Target> {
    const EXIT_ROW: usize = 2;
    const ADVICE: &str = "label the car that must leave A, or add --goal and --rails yes";
    let is_level = |cells: &[Cell]| cells.iter().all(|cell| cell.row == cells[0].row);
    let car = |label: &str| blocks.pieces.iter().position(|piece| piece.label == label && is_level(&piece.cells));
    let is_in_exit_row = |piece: usize| blocks.pieces[piece].cells[0].row == EXIT_ROW;
    let Some(piece) = car("A") else {
        return Err(
            Fault::new(ErrorCode::MissingGoal, "this Rush Hour board has no car A lying across it").help(ADVICE)
        );
    };
    if !is_in_exit_row(piece) && car("X").is_some_and(is_in_exit_row) {
        return Err(Fault::new(ErrorCode::Ambiguous, "the car that must leave could be A or X").help(ADVICE));
    }
    let own = &blocks.pieces[piece].cells;
    let cells: Vec<_> =
        (blocks.size.columns - own.len()..blocks.size.columns).map(|column| Cell::new(own[0].row, column)).collect();
    match cells.iter().find(|&&cell| blocks.ground_at(cell) == Ground::Wall) {
        Some(&cell) => {
            Err(Fault::new(ErrorCode::GoalMismatch, format!("the wall at {cell} stands where A must go")).on(cell))
        }
        None => Ok(Target { piece, cells }),
    }
}
