//! The pieces that a puzzle could do without.

use loyd_search::{Budget, Finding};

use super::model::Blocks;
use crate::analysis::{self, Analysis, AnalysisOptions, SparePieces};
use crate::error::Error;
use crate::family::Family;
use crate::puzzle::Puzzle;
use crate::solve::SolveOptions;

/// The most memory of each search, which runs beside the map. A tray with a piece less can have far more states.
const MAX_BYTES: usize = 1 << 27;

pub(super) fn analyze(
    blocks: &Blocks,
    puzzle: &Puzzle,
    options: &AnalysisOptions,
    budget: &Budget,
) -> Result<Analysis, Error> {
    let mut analysis = analysis::of_whole_space(puzzle, options, budget)?;
    if let Some(shortest) = analysis.shortest.filter(|&shortest| analysis.complete && shortest > 0) {
        analysis.spare = Some(spare_pieces(blocks, shortest, budget));
    }
    Ok(analysis)
}

/// Solves the puzzle again without each piece that the goal does not name.
fn spare_pieces(blocks: &Blocks, shortest: u64, budget: &Budget) -> SparePieces {
    let budget = budget.clone().with_memory_limit(MAX_BYTES.min(budget.memory_limit() / 8));
    let mut spare = SparePieces { spare_pieces: Vec::new(), spare_pieces_complete: true };
    for piece in (0..blocks.pieces.len()).filter(|&piece| !blocks.is_named(piece)) {
        let mut lighter = blocks.clone();
        let label = lighter.pieces.remove(piece).label;
        lighter.targets.iter_mut().for_each(|target| target.piece -= usize::from(target.piece > piece));
        match lighter.solve(&SolveOptions::new().optimal(true), &budget).map(|searched| searched.search.finding) {
            Ok(Finding::Shortest(moves)) => spare.spare_pieces.extend((moves.length() == shortest).then_some(label)),
            Ok(Finding::Stopped { lower_bound, .. }) if lower_bound >= shortest => spare.spare_pieces.push(label),
            _ => spare.spare_pieces_complete = false,
        }
    }
    spare
}
