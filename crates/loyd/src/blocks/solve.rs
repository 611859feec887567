//! Choosing a search for a blocks puzzle.

use loyd_search::{Budget, Finding, Search, Space, astar, levels};

use super::model::Blocks;
use super::packed::{Estimated, Layout, Packed, PackedJob, Width, pack};
use super::{beam, klotski};
use crate::error::Error;
use crate::family::MoveSpace;
use crate::moves::Moves;
use crate::options::Algorithm;

const SUITABLE: [Algorithm; 4] = [Algorithm::Auto, Algorithm::Bfs, Algorithm::Astar, Algorithm::Beam];

pub(super) fn solve(blocks: &Blocks, algorithm: Algorithm, budget: &Budget) -> Result<Search<Moves>, Error> {
    if !SUITABLE.contains(&algorithm) {
        return Err(algorithm.unsuitable("sliding blocks", &SUITABLE));
    }
    if algorithm == Algorithm::Auto
        && let Some(search) = klotski::solve(blocks, budget)
    {
        return Ok(search);
    }
    let layout = Layout::new(blocks);
    if !layout.is_goal_in_reach() {
        return Ok(Search::new(Finding::Unsolvable, 0));
    }
    Ok(pack(layout, Solve { algorithm, budget }))
}

struct Solve<'a> {
    algorithm: Algorithm,
    budget: &'a Budget,
}

impl PackedJob for Solve<'_> {
    type Output = Search<Moves>;

    fn run<W: Width>(self, packed: Packed<W>) -> Search<Moves> {
        let search = match (self.algorithm, packed.only_goal()) {
            (Algorithm::Astar, _) => astar(&Estimated::new(&packed), self.budget),
            (Algorithm::Beam, _) => beam::solve(&packed, self.budget),
            (Algorithm::Auto, Some(goal)) => levels::between(&packed, packed.start(), goal, self.budget),
            _ => levels::to_goal(&packed, packed.start(), self.budget),
        };
        search.map(|path| packed.moves(&path))
    }
}
