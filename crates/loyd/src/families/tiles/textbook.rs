//! The searches that a course compares, on a tiles board.

use loyd_search::{Budget, Remember, Search};

use super::estimates::{self, Estimates};
use super::model::Tiles;
use super::optimal::{self, PdbEstimate};
use super::space::{Cells, MAX_CELLS, MAX_PACKED_CELLS, PackedSpace, TileSpace, WideSpace};
use crate::error::Error;
use crate::family::MoveSpace;
use crate::puzzle::Puzzle;
use crate::solve::Algorithm::{Auto, Beam, Constructive, Idastar};
use crate::solve::Heuristic::{LinearConflict, Manhattan, Misplaced, Pdb};
use crate::solve::{Heuristic, Knowledge, Searched, SolveOptions, textbook};

/// IDA*'s table holds the whole 8-puzzle. A fixed size keeps its memory small and its counts the same on every machine.
const REMEMBER: Remember = Remember::AtMost(1 << 18);

pub(super) fn solve(tiles: &Tiles, options: &SolveOptions, budget: &Budget) -> Result<Searched, Error> {
    if let Ok(space) = PackedSpace::new(tiles) {
        return search::<_, MAX_PACKED_CELLS>(&space, options, budget);
    }
    let space = WideSpace::new(tiles).map_err(|_| {
        let suitable: &[_] =
            if tiles.is_classic() { &[Auto, Idastar, Beam, Constructive] } else { &[Auto, Beam, Constructive] };
        options.unsuitable(&format!("boards of more than {MAX_CELLS} cells"), suitable)
    })?;
    search::<_, MAX_CELLS>(&space, options, budget)
}

/// Fails if `options` name a heuristic that this board lacks.
pub(super) fn check_heuristic(tiles: &Tiles, options: &SolveOptions) -> Result<(), Error> {
    let weaker = [Heuristic::None, Misplaced, Manhattan, LinearConflict];
    match options.named_heuristic() {
        Some(named @ (LinearConflict | Pdb)) if !tiles.is_classic() => {
            Err(named.unsuitable("slides or a loose goal", &weaker[..3]))
        }
        Some(Pdb) if !optimal::supports(tiles.size()) => {
            Err(Pdb.unsuitable(&format!("{} boards", tiles.size()), &weaker))
        }
        _ => Ok(()),
    }
}

fn search<C: Cells, const CELLS: usize>(
    space: &TileSpace<C>,
    options: &SolveOptions,
    budget: &Budget,
) -> Result<Searched, Error> {
    let (tiles, area) = (&space.tiles, space.tiles.size().area());
    let board = tiles.classic();
    // Where it only gives a bound, the strongest estimate that needs no tables is used.
    let guides = options.chosen_algorithm().takes_heuristic() && options.function().is_none();
    let heuristic =
        options.named_heuristic().unwrap_or(if guides || board.is_none() { Manhattan } else { LinearConflict });
    let pdbs = board.as_ref().filter(|_| heuristic == Pdb).map(|board| PdbEstimate::new(board, options, budget));
    let (pdbs, budget) = match pdbs.transpose() {
        Ok(Some((pdbs, left))) => (Some(pdbs), left),
        Ok(None) => (None, budget.clone()),
        Err(limit) => return Ok(Search::stopped(limit, 0, 0).into()),
    };
    let (estimates, labels) =
        (board.as_ref().map(Estimates::new), |state: C| (0..area).map(move |cell| state.get(cell).into()));
    let estimate = |state: C| {
        let cells = &std::array::from_fn::<_, CELLS, _>(|cell| state.get(cell))[..area];
        Some(match (&pdbs, &estimates, heuristic) {
            (Some(pdbs), ..) => pdbs.of(cells),
            (_, Some(estimates), Misplaced) => estimates.misplaced(cells),
            (_, Some(estimates), LinearConflict) => estimates.linear_conflict(cells),
            (_, Some(estimates), _) => estimates.manhattan(cells),
            (_, None, Misplaced) => estimates::unfilled(tiles, labels(state)) as u32,
            (_, None, _) => estimates::by_axis(tiles, labels(state)).iter().sum::<u64>() as u32,
        })
    };
    let position = |state| Puzzle::unnamed(tiles.rearranged(labels(state).collect()));
    let knowledge = Knowledge { heuristic, estimate: &estimate, position: &position, remember: REMEMBER };
    Ok(textbook::search(space, &knowledge, options, &budget)?.map(|path| space.moves(&path)))
}
