//! The searches that a course compares, on a tiles board.

use std::sync::Arc;

use loyd_search::{Budget, Remember, Search};

use super::estimates::Estimates;
use super::model::Board;
use super::optimal::{self, PdbEstimate};
use super::space::PackedSpace;
use super::wide::{self, WideSpace};
use crate::error::Error;
use crate::family::MoveSpace;
use crate::puzzle::Puzzle;
use crate::solve::Algorithm::{Auto, Beam, Constructive, Idastar};
use crate::solve::Heuristic::{LinearConflict, Manhattan, Misplaced, Pdb};
use crate::solve::{Heuristic, Knowledge, Searched, SolveOptions, textbook};

/// IDA*'s table holds the whole 8-puzzle. A fixed size keeps its memory small and its counts the same on every machine.
const REMEMBER: Remember = Remember::AtMost(1 << 18);

pub(super) fn solve(board: &Board, options: &SolveOptions, budget: &Budget) -> Result<Searched, Error> {
    if let Ok(space) = PackedSpace::new(board) {
        return search(board, &space, PackedSpace::tiles, options, budget);
    }
    let space = WideSpace::new(board).map_err(|_| {
        let boards = format!("boards of more than {} cells", wide::MAX_CELLS);
        options.unsuitable(&boards, &[Auto, Idastar, Beam, Constructive])
    })?;
    search(board, &space, |tiles| tiles, options, budget)
}

/// Fails if `options` name a heuristic that a board of this size lacks.
pub(super) fn check_heuristic(board: &Board, options: &SolveOptions) -> Result<(), Error> {
    if options.named_heuristic() != Some(Pdb) || optimal::supports(board.size()) {
        return Ok(());
    }
    Err(Pdb.unsuitable(&format!("{} boards", board.size()), &[Heuristic::None, Misplaced, Manhattan, LinearConflict]))
}

fn search<S: MoveSpace, const CELLS: usize>(
    board: &Board,
    space: &S,
    unpack: impl Fn(S::State) -> [u8; CELLS],
    options: &SolveOptions,
    budget: &Budget,
) -> Result<Searched, Error> {
    let (size, goal) = (board.size(), Arc::<[u32]>::from(board.goal()));
    let board_of = |state| {
        Board::new(size, unpack(state)[..size.area()].iter().map(|&tile| tile.into()).collect(), Arc::clone(&goal))
    };
    // Where it only gives a bound, the strongest estimate that needs no tables is used.
    let guides = options.chosen_algorithm().takes_heuristic() && options.function().is_none();
    let heuristic = options.named_heuristic().unwrap_or(if guides { Manhattan } else { LinearConflict });
    let (pdbs, budget) = match (heuristic == Pdb).then(|| PdbEstimate::new(board, options, budget)).transpose() {
        Ok(Some((pdbs, left))) => (Some(pdbs), left),
        Ok(None) => (None, budget.clone()),
        Err(limit) => return Ok(Search::stopped(limit, 0, 0).into()),
    };
    let estimates = Estimates::new(board);
    let estimate = |state| {
        let tiles = &unpack(state)[..size.area()];
        Some(match (&pdbs, heuristic) {
            (Some(pdbs), _) => pdbs.of(tiles),
            (_, Misplaced) => estimates.misplaced(tiles),
            (_, LinearConflict) => estimates.linear_conflict(tiles),
            _ => estimates.manhattan(tiles),
        })
    };
    let position = |state| Puzzle::unnamed(board_of(state));
    let knowledge = Knowledge { heuristic, estimate: &estimate, position: &position, remember: REMEMBER };
    Ok(textbook::search(space, &knowledge, options, &budget)?.map(|path| space.moves(&path)))
}
