//! The classic tray: 5x4, the four Klotski shapes and two empty cells.
//!
//! Its moves fit one table that every such puzzle shares, which makes it about three times as fast as the
//! general path.

mod move_table;
mod passes;
mod places;
mod reusable_vec;
mod search;
#[cfg(test)]
mod tests;

use loyd_search::{Budget, Search};

use self::move_table::{MoveTable, Shift, gaps_number};
use self::places::{EVERY_CELL, place_of};
use self::search::{MAX_BYTES, Problem, search};
use super::model::{Blocks, KLOTSKI_SIZE, Metric, shape};
use crate::grid::Cell;
use crate::scene::Ground;
use crate::solve::Moves;

/// `None` if the puzzle needs the general path.
pub(super) fn solve(blocks: &Blocks, budget: &Budget) -> Option<Search<Moves>> {
    budget.check_memory(MAX_BYTES).ok()?;
    Some(search(&problem(blocks)?, budget)?.map(|shifts| moves(blocks, &shifts)))
}

fn problem(blocks: &Blocks) -> Option<Problem> {
    if blocks.size != KLOTSKI_SIZE || blocks.rails || blocks.ground.iter().any(|&ground| ground != Ground::Floor) {
        return None;
    }
    // A bit does not say which piece of a shape is there, so any must do.
    let any_will_do = blocks.targets.iter().all(|target| {
        let fits = |&piece: &usize| shape(&blocks.pieces[piece].cells).eq(shape(&target.cells));
        (0..blocks.pieces.len()).filter(fits).all(|piece| blocks.suits(piece, target))
    });
    let empty = blocks.pieces.iter().fold(EVERY_CELL, |empty, block| empty ^ bits(&block.cells));
    if !any_will_do || empty.count_ones() != 2 {
        return None;
    }
    let place_bit = |cells: &[Cell]| Some(1 << place_of(bits(cells))?);
    Some(Problem {
        start: blocks.pieces.iter().map(|block| place_bit(&block.cells)).sum::<Option<u64>>()?,
        gaps: gaps_number(empty),
        goal: blocks.targets.iter().try_fold(0, |goal, target| Some(goal | place_bit(&target.cells)?))?,
        table: MoveTable::of(blocks.metric),
        moves_merge: blocks.metric == Metric::Moves,
    })
}

fn bits(cells: &[Cell]) -> u32 {
    cells.iter().map(|&cell| 1 << KLOTSKI_SIZE.index(cell)).sum()
}

fn moves(blocks: &Blocks, shifts: &[Shift]) -> Moves {
    let mut label_at = [""; 64];
    for block in &blocks.pieces {
        label_at[place_of(bits(&block.cells)).expect("the puzzle was packed")] = &block.label;
    }
    let mut text = String::with_capacity(5 * shifts.len());
    for shift in shifts {
        let label = label_at[usize::from(shift.from)];
        label_at[usize::from(shift.to)] = label;
        text.extend([if text.is_empty() { "" } else { " " }, label, ":"]);
        text.extend(shift.directions().map(|direction| direction.letter()));
    }
    Moves::held(shifts.len() as u64, text)
}
