//! Choosing a search for a blocks puzzle.

mod beam;

use loyd_search::{Budget, Finding, Limit, Search, Space, astar, levels};

use super::klotski;
use super::model::Blocks;
use super::packed::{Geometry, Novelty, Packed, PackedJob, Width, WithHeuristic, pack};
use crate::error::Error;
use crate::family::MoveSpace;
use crate::solve::{Algorithm, Moves};

pub(super) fn solve(blocks: &Blocks, algorithm: Algorithm, budget: &Budget) -> Result<Search<Moves>, Error> {
    if algorithm == Algorithm::Auto
        && let Some(search) = klotski::solve(blocks, budget)
    {
        return Ok(search);
    }
    let geometry = Geometry::new(blocks);
    if !geometry.is_goal_in_reach() {
        return Ok(Search::new(Finding::Unsolvable, 0));
    }
    let search = budget.reserve(geometry.packed_bytes()).and_then(|budget| pack(geometry, Solve { algorithm, budget }));
    Ok(search.unwrap_or_else(|limit| Search::stopped(limit, 0, 0)))
}

struct Solve {
    algorithm: Algorithm,
    budget: Budget,
}

impl PackedJob for Solve {
    type Output = Result<Search<Moves>, Limit>;

    fn run<W: Width>(self, packed: Packed<W>) -> Self::Output {
        if self.algorithm == Algorithm::Astar {
            return Ok(astar(&WithHeuristic::new(&packed), &self.budget).map(|path| packed.moves(&path)));
        }
        let (packed, budget) = packed.with_codes(&self.budget)?;
        let search = match (self.algorithm, packed.only_goal()) {
            (Algorithm::Beam, _) => beam::solve(&packed, &budget.reserve(Novelty::bytes(&packed))?),
            (Algorithm::Auto, Some(goal)) => levels::between(&packed, packed.start(), goal, &budget),
            _ => levels::to_goal(&packed, packed.start(), &budget),
        };
        Ok(search.map(|path| packed.moves(&path)))
    }
}
