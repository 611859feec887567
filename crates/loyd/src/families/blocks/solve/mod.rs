//! Choosing a search for a blocks puzzle.

mod beam;

use loyd_search::{Budget, Finding, Heuristic as _, Limit, Remember, Search, Space, levels};

use super::klotski;
use super::model::Blocks;
use super::packed::{Geometry, Novelty, Packed, PackedJob, Places, Width, WithHeuristic, pack};
use crate::error::Error;
use crate::family::MoveSpace;
use crate::puzzle::Puzzle;
use crate::solve::{Algorithm, Heuristic, Knowledge, Searched, SolveOptions, textbook};

pub(super) fn solve(blocks: &Blocks, options: &SolveOptions, budget: &Budget) -> Result<Searched, Error> {
    if options.chosen_algorithm() == Algorithm::Auto
        && let Some(search) = klotski::solve(blocks, budget)
    {
        return Ok(search.into());
    }
    let geometry = Geometry::new(blocks);
    if !geometry.is_goal_in_reach() {
        return Ok(Search::new(Finding::Unsolvable, 0).into());
    }
    let search = budget.reserve(geometry.packed_bytes()).and_then(|budget| pack(geometry, Solve { options, budget }));
    search.unwrap_or_else(|limit| Ok(Search::stopped(limit, 0, 0).into()))
}

struct Solve<'a> {
    options: &'a SolveOptions,
    budget: Budget,
}

impl PackedJob for Solve<'_> {
    type Output = Result<Result<Searched, Error>, Limit>;

    fn run<W: Width>(self, packed: Packed<W>) -> Self::Output {
        let algorithm = self.options.chosen_algorithm();
        if !matches!(algorithm, Algorithm::Auto | Algorithm::Beam) {
            return Ok(by_textbook(&packed, self.options, &self.budget));
        }
        let (packed, budget) = packed.with_codes(&self.budget)?;
        let search = match (algorithm, packed.only_goal()) {
            (Algorithm::Beam, _) => beam::solve(&packed, &budget.reserve(Novelty::bytes(&packed))?),
            (_, Some(goal)) => levels::between(&packed, packed.start(), goal, &budget),
            (_, None) => levels::to_goal(&packed, packed.start(), &budget),
        };
        Ok(Ok(search.map(|path| packed.moves(&path)).into()))
    }
}

fn by_textbook<W: Width>(packed: &Packed<W>, options: &SolveOptions, budget: &Budget) -> Result<Searched, Error> {
    let (with_heuristic, geometry) = (WithHeuristic::new(packed), &packed.geometry);
    let knowledge = Knowledge {
        heuristic: Heuristic::Default,
        estimate: &|state| with_heuristic.estimate(state),
        position: &|state: W::Places| Puzzle::unnamed(geometry.position(state.first(geometry.pieces.len()))),
        remember: Remember::All,
    };
    Ok(textbook::search(packed, &knowledge, options, budget)?.map(|path| packed.moves(&path)))
}
