//! What a recorded search needs to know about blocks.

use super::model::{Blocks, Matching, Metric, Target, shape};
use crate::analysis::PlainSearch;
use crate::grid::{Cell, Direction};

impl PlainSearch for Blocks {
    /// Each piece's class and anchor, in order. A class is named by its first piece.
    fn key(&self) -> Vec<u32> {
        let is_alone = |piece| self.matching == Matching::Label && self.is_named(piece);
        let are_alike = |one: usize, other: usize| {
            !is_alone(one) && !is_alone(other) && shape(&self.pieces[one].cells).eq(shape(&self.pieces[other].cells))
        };
        let code = |piece: usize| {
            let class = (0..piece).find(|&other| are_alike(piece, other)).unwrap_or(piece);
            (class * self.size.area() + self.size.index(self.pieces[piece].cells[0])) as u32
        };
        let mut key: Vec<_> = (0..self.pieces.len()).map(code).collect();
        key.sort_unstable();
        key
    }

    /// The blocking heuristic: the moves of the goal's pieces on an empty board, and one for each other piece in the way.
    fn estimate(&self) -> u32 {
        let is_in_the_way = |&piece: &usize| {
            let is_needed = |&cell: &Cell| self.targets.iter().any(|target| must_clear(self, target, cell));
            !self.is_named(piece) && self.pieces[piece].cells.iter().any(is_needed)
        };
        let travel: usize = self.targets.iter().map(|target| fewest_moves_to(self, target)).sum();
        (travel + (0..self.pieces.len()).filter(is_in_the_way).count()) as u32
    }
}

fn fewest_moves_to(blocks: &Blocks, target: &Target) -> usize {
    let moves = |piece: usize| {
        let (from, to) = (blocks.pieces[piece].cells[0], target.cells[0]);
        let (rows, columns) = (from.row.abs_diff(to.row), from.column.abs_diff(to.column));
        match blocks.metric {
            Metric::Steps => rows + columns,
            Metric::Slides => rows.min(1) + columns.min(1),
            Metric::Moves => (rows + columns).min(1),
        }
    };
    (0..blocks.pieces.len()).filter(|&piece| blocks.suits(piece, target)).map(moves).min().unwrap_or(0)
}

/// Whether `cell` is in `target`, or on the rail that leads there.
fn must_clear(blocks: &Blocks, target: &Target, cell: Cell) -> bool {
    let is_on_rail = blocks.matching == Matching::Label
        && Direction::ALL.into_iter().any(|direction| !blocks.rails_allow(target.piece, direction));
    let (from, to) = (blocks.pieces[target.piece].cells[0], target.cells[0]);
    let is_between = |at: usize, one: usize, other: usize| (one.min(other)..=one.max(other)).contains(&at);
    target.cells.contains(&cell)
        || is_on_rail && is_between(cell.row, from.row, to.row) && is_between(cell.column, from.column, to.column)
}
