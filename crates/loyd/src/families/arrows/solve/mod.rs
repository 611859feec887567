//! Choosing a search for an arrow maze.

pub(super) mod heuristic;
mod sweep;

use loyd_search::{Budget, Heuristic as _, Remember, Search};

use self::heuristic::WithHeuristic;
use super::model::{ArrowMaze, Rule};
use super::space::ArrowSpace;
use crate::error::Error;
use crate::family::MoveSpace;
use crate::puzzle::Puzzle;
use crate::solve::{Algorithm, Heuristic, Knowledge, Searched, SolveOptions, textbook};

pub(super) fn solve(maze: &ArrowMaze, options: &SolveOptions, budget: &Budget) -> Result<Searched, Error> {
    let (space, breadth_first) = (ArrowSpace::new(maze), SolveOptions::new().algorithm(Algorithm::Bfs));
    let options = match options.chosen_algorithm() {
        Algorithm::Auto if maze.rule == Rule::Alice => &breadth_first,
        Algorithm::Auto => return Ok(sweep::shortest(&space, budget).map(|path| space.moves(&path)).into()),
        _ => options,
    };
    let (with_heuristic, budget) = match WithHeuristic::within(&space, budget) {
        Ok(reserved) => reserved,
        Err(limit) => return Ok(Search::stopped(limit, 0, 0).into()),
    };
    let knowledge = Knowledge {
        heuristic: Heuristic::Default,
        estimate: &|state| with_heuristic.estimate(state),
        position: &|state| Puzzle::unnamed(ArrowMaze { state: space.unpack(state), ..maze.clone() }),
        remember: Remember::AtMost(usize::MAX),
    };
    Ok(textbook::search(&space, &knowledge, options, &budget)?.map(|path| space.moves(&path)))
}
