//! Choosing a method for a maze.

mod cells;
pub(super) mod heuristic;
mod route_space;
pub(super) mod routes;
pub(super) mod space;
mod sum;

use loyd_search::{Budget, Heuristic as _, Remember, RouteRule, Search, ranked_bfs};

use self::heuristic::WithHeuristic;
use self::route_space::{RouteSpace, RouteState};
use self::routes::{MazeRoutes, space_within, with_routes};
use self::space::MazeSpace;
use super::model::Maze;
use crate::error::Error;
use crate::family::MoveSpace;
use crate::puzzle::Puzzle;
use crate::solve::Algorithm::{Auto, Dfs, Idastar};
use crate::solve::{Heuristic, Knowledge, Searched, SolveOptions, textbook};

pub(crate) fn solve(maze: &Maze, options: &SolveOptions, budget: &Budget) -> Result<Searched, Error> {
    let searched = match maze.sum {
        Some(_) => with_routes(maze, budget, |routes| solve_with_sum(maze, routes, options, budget)),
        None => space_within(maze, budget).map(|(space, budget)| solve_plain(maze, &space, options, &budget)),
    };
    searched.unwrap_or_else(|limit| Ok(Search::stopped(limit, 0, 0).into()))
}

fn solve_plain(maze: &Maze, space: &MazeSpace, options: &SolveOptions, budget: &Budget) -> Result<Searched, Error> {
    if options.chosen_algorithm() == Auto {
        return Ok(ranked_bfs(space, budget).map(|path| space.moves(&path)).into());
    }
    let (with_heuristic, maze_alone) = (WithHeuristic::new(maze, space), Maze { trail: Vec::new(), ..maze.clone() });
    let knowledge = Knowledge {
        heuristic: Heuristic::Default,
        estimate: &|state| with_heuristic.estimate(state),
        position: &|state| Puzzle::unnamed(Maze { trail: vec![space.unpack(state)], ..maze_alone.clone() }),
        remember: Remember::AtMost(usize::MAX),
    };
    Ok(textbook::search(space, &knowledge, options, budget)?.map(|path| space.moves(&path)))
}

fn solve_with_sum(
    maze: &Maze,
    routes: &MazeRoutes,
    options: &SolveOptions,
    budget: &Budget,
) -> Result<Searched, Error> {
    let algorithm = options.chosen_algorithm();
    let searched = if algorithm == Dfs {
        routes.first(budget).into()
    } else if algorithm == Auto || options.is_plain_idastar(Heuristic::Default) {
        let at_start = routes.graph().distance_to_goal(0).zip(routes.rule.moves_needed(routes.rule.start(), 0));
        Searched::guided(
            routes.shortest(budget),
            Heuristic::Default,
            at_start.map(|(one, other)| one.max(other).into()),
        )
    } else {
        let space = route_space(routes, options)?;
        // The order of the cells left behind is not kept, so the position is a maze that starts where the route ends.
        let position = |state: RouteState| {
            let mut position = maze.clone();
            position.trail.extend(space.nodes_entered(state).map(|node| routes.state(node)));
            Puzzle::unnamed(position.restarted())
        };
        let knowledge = Knowledge {
            heuristic: Heuristic::Default,
            estimate: &|state| space.estimate(state),
            position: &position,
            remember: Remember::AtMost(usize::MAX),
        };
        textbook::search(&space, &knowledge, options, budget)?.map(|path| path.iter().map(|state| state.node).collect())
    };
    Ok(searched.map(|route: Vec<u32>| routes.moves(&route)))
}

pub(crate) fn route_space<'a>(routes: &'a MazeRoutes, options: &SolveOptions) -> Result<RouteSpace<'a>, Error> {
    RouteSpace::new(routes.graph(), &routes.rule).ok_or_else(|| {
        let mazes = format!("sum mazes with more than {} cells in play", RouteSpace::MAX_CELLS);
        options.unsuitable(&mazes, &[Auto, Dfs, Idastar])
    })
}

#[cfg(test)]
mod tests {
    use loyd_search::{Finding, Limit};

    use super::*;
    use crate::error::ErrorCode;
    use crate::families::jump::model::Square;
    use crate::families::jump::testing::{length_of, plain_routes, random_maze};
    use crate::grid::{Cell, Size};
    use crate::solve::Algorithm::{self, Bfs, Greedy};

    fn using(algorithm: Algorithm) -> SolveOptions {
        SolveOptions::new().algorithm(algorithm)
    }

    fn finding(maze: &Maze, algorithm: Algorithm, budget: &Budget) -> Finding<String> {
        solve(maze, &using(algorithm), budget).unwrap().search.map(|moves| moves.to_string()).finding
    }

    fn board_of_ones(side: usize) -> Maze {
        let corner = Cell::new(side - 1, side - 1);
        Maze::new(Size::new(side, side), vec![Square::Number(1); side * side], Cell::new(0, 0), vec![corner])
    }

    #[test]
    fn every_algorithm_agrees_with_the_plain_model() {
        for seed in 0..1500 {
            let maze = random_maze(seed);
            let routes = plain_routes(&maze);
            let shortest = routes.iter().map(|route| length_of(route)).min();
            for algorithm in crate::Kind::Jump.algorithms().iter().copied() {
                match finding(&maze, algorithm, &Budget::new()) {
                    Finding::Shortest(route) => {
                        assert!(routes.contains(&route) && Some(length_of(&route)) == shortest, "{seed} {algorithm}");
                    }
                    Finding::Unproved { path, lower_bound } => {
                        assert!(path == routes[0] || (algorithm == Greedy && routes.contains(&path)), "{seed}");
                        assert!(!algorithm.can_prove() && Some(lower_bound) <= shortest, "{seed}");
                    }
                    other => assert_eq!((other, shortest), (Finding::Unsolvable, None), "{seed} {algorithm}"),
                }
            }
        }
    }

    #[test]
    fn a_sum_is_met_when_its_table_of_bounds_is_cut_short() {
        let mut maze = board_of_ones(8);
        maze.sum = Some(41);
        let Finding::Shortest(route) = finding(&maze, Auto, &Budget::new().with_memory_limit(20_000)) else { panic!() };
        assert_eq!(length_of(&route), 40);
    }

    #[test]
    fn a_sum_of_the_wrong_parity_is_refuted_without_following_routes() {
        let mut maze = board_of_ones(20);
        maze.sum = Some(100);
        let search = solve(&maze, &using(Auto), &Budget::new()).unwrap().search;
        assert!(matches!(search.finding, Finding::Unsolvable) && search.expanded == 0);
        assert_eq!(solve(&maze, &using(Bfs), &Budget::new()).unwrap_err().code(), ErrorCode::Unsupported);
    }

    #[test]
    fn long_paths_need_no_stack() {
        let Finding::Unproved { path, .. } = finding(&board_of_ones(401), Dfs, &Budget::new()) else { panic!() };
        assert_eq!(length_of(&path), 401 * 401 - 1);
    }

    #[test]
    fn a_board_past_the_memory_limit_is_not_called_unsolvable() {
        let found = finding(&board_of_ones(100), Auto, &Budget::new().with_memory_limit(50_000));
        assert!(matches!(found, Finding::Stopped { limit: Limit::Memory, .. }));
    }
}
