//! Choosing a search for a blocks puzzle.

mod anytime;
mod forecast;
mod proof;

use loyd_search::{Budget, Finding, Heuristic as _, Limit, Remember, Search};

use super::klotski;
use super::model::Blocks;
use super::packed::{Geometry, Packed, PackedJob, Places, Width, WithHeuristic, pack, pack_without_keys};
use crate::error::Error;
use crate::family::MoveSpace;
use crate::puzzle::Puzzle;
use crate::solve::{Algorithm, Heuristic, Knowledge, Moves, Searched, SolveOptions, textbook};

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
    let search = budget.reserve(geometry.packed_bytes()).and_then(|budget| match options.chosen_algorithm() {
        Algorithm::Auto | Algorithm::Beam => {
            pack(geometry, ByAnytime { options, budget }).map(|search| Ok(search.into()))
        }
        _ => Ok(pack_without_keys(geometry, ByTextbook { options, budget })),
    });
    search.unwrap_or_else(|limit| Ok(Search::stopped(limit, 0, 0).into()))
}

struct ByAnytime<'a> {
    options: &'a SolveOptions,
    budget: Budget,
}

impl PackedJob for ByAnytime<'_> {
    type Output = Result<Search<Moves>, Limit>;

    fn run<W: Width>(self, packed: Packed<W>) -> Self::Output {
        let (packed, budget) = packed.with_codes(&self.budget)?;
        let search = anytime::solve(&packed.geometry, proof::start(&packed, &budget), self.options, &budget);
        Ok(search.map(|path| packed.moves(&path.into_iter().map(Places::of).collect::<Vec<_>>())))
    }
}

struct ByTextbook<'a> {
    options: &'a SolveOptions,
    budget: Budget,
}

impl PackedJob for ByTextbook<'_> {
    type Output = Result<Searched, Error>;

    fn run<W: Width>(self, packed: Packed<W>) -> Self::Output {
        let (with_heuristic, geometry) = (WithHeuristic::new(&packed), &packed.geometry);
        let knowledge = Knowledge {
            heuristic: Heuristic::Default,
            estimate: &|state| with_heuristic.estimate(state),
            position: &|state: W::Places| Puzzle::unnamed(geometry.position(state.first(geometry.pieces.len()))),
            remember: Remember::All,
        };
        Ok(textbook::search(&packed, &knowledge, self.options, &self.budget)?.map(|path| packed.moves(&path)))
    }
}
