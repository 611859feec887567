//! Recording a search of a maze, step by step.

use loyd_search::{Budget, Search};

use crate::analysis::{Trace, check_traceable, record};
use crate::error::Error;
use crate::families::Kind;
use crate::families::jump::model::Maze;
use crate::families::jump::solve::heuristic::WithHeuristic;
use crate::families::jump::solve::route_space;
use crate::families::jump::solve::routes::{space_within, with_routes};
use crate::family::MoveSpace;
use crate::solve::{Algorithm, SolveOptions};

pub(crate) fn trace(maze: &Maze, algorithm: Algorithm, max_steps: usize, budget: &Budget) -> Result<Trace, Error> {
    check_traceable(algorithm)?;
    let recorded = match maze.sum {
        None => space_within(maze, budget).map(|(space, budget)| {
            let with_heuristic = WithHeuristic::new(maze, &space);
            let (steps, route, search) =
                record(&with_heuristic, |state| space.cell(state), algorithm, max_steps, &budget);
            Ok((steps, route, search.map(|path| space.moves(&path))))
        }),
        Some(_) => with_routes(maze, budget, |routes| {
            let space = route_space(routes, &SolveOptions::new().algorithm(algorithm))
                .map_err(|error| error.with_help("trace a smaller maze"))?;
            let (steps, route, search) = record(&space, |state| routes.cell(state.node), algorithm, max_steps, budget);
            let search = search.map(|path| routes.moves(&path.iter().map(|state| state.node).collect::<Vec<_>>()));
            Ok((steps, route, search))
        }),
    };
    let recorded =
        recorded.unwrap_or_else(|limit| Ok::<_, Error>((Vec::new(), Vec::new(), Search::stopped(limit, 0, 0))))?;
    Ok(Trace::of_maze(Kind::Jump, recorded, |moves| maze.cells_along(moves)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::Spot;
    use crate::families::jump::solve::solve;
    use crate::families::jump::testing::random_maze;
    use crate::solve::Outcome;

    #[test]
    fn each_step_expands_a_state_of_the_frontier_and_the_end_is_the_solvers() {
        let algorithms = [Algorithm::Bfs, Algorithm::Dfs, Algorithm::Astar];
        for (seed, algorithm) in (0..300).flat_map(|seed| algorithms.map(|algorithm| (seed, algorithm))) {
            let maze = random_maze(seed);
            let whole = trace(&maze, algorithm, usize::MAX, &Budget::new()).unwrap();
            let mut frontier = vec![Spot { state: 0, piece: 0, cell: maze.state().cell }];
            for step in &whole.steps {
                let place = frontier.iter().position(|&spot| spot == step.expanded).unwrap();
                assert!(algorithm != Algorithm::Bfs || place == 0, "seed {seed}");
                frontier.remove(place);
                frontier.extend(&step.added);
            }
            let solved = Outcome::of_search(
                Kind::Jump,
                solve(&maze, &SolveOptions::new().algorithm(algorithm), &Budget::new()).unwrap(),
            );
            assert_eq!((whole.outcome.length, whole.truncated), (solved.length, false), "seed {seed} {algorithm}");
            assert_eq!(whole.route.len() as u64, solved.length.map_or(0, |length| length + 1), "seed {seed}");
            let begun = trace(&maze, algorithm, 2, &Budget::new()).unwrap();
            assert_eq!((begun.steps.len(), begun.truncated), (whole.steps.len().min(2), whole.steps.len() > 2));
        }
    }
}
