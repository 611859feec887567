//! Choosing a method for a maze.

mod cells;
pub(super) mod heuristic;
mod route_space;
pub(super) mod routes;
pub(super) mod space;
mod sum;

use loyd_search::{Budget, Search, astar, bfs, dfs, idastar, ranked_bfs};

use self::heuristic::WithHeuristic;
use self::route_space::RouteSpace;
use self::routes::{MazeRoutes, space_within, with_routes};
use super::model::Maze;
use crate::error::Error;
use crate::family::MoveSpace;
use crate::solve::Algorithm::{self, Astar, Auto, Bfs, Dfs, Idastar};
use crate::solve::Moves;

pub(crate) fn solve(maze: &Maze, algorithm: Algorithm, budget: &Budget) -> Result<Search<Moves>, Error> {
    let searched = match maze.sum {
        Some(_) => with_routes(maze, budget, |routes| solve_with_sum(routes, algorithm, budget)),
        None => space_within(maze, budget).map(|(space, budget)| {
            let search = match algorithm {
                Dfs => dfs(&space, &budget),
                Astar => astar(&WithHeuristic::new(maze, &space), &budget),
                Idastar => idastar(&WithHeuristic::new(maze, &space), &budget),
                _ => ranked_bfs(&space, &budget),
            };
            Ok(search.map(|path| space.moves(&path)))
        }),
    };
    searched.unwrap_or_else(|limit| Ok(Search::stopped(limit, 0, 0)))
}

fn solve_with_sum(routes: &MazeRoutes, algorithm: Algorithm, budget: &Budget) -> Result<Search<Moves>, Error> {
    let search = match algorithm {
        Dfs => routes.first(budget),
        Bfs | Astar => {
            let space = route_space(routes, algorithm)?;
            let search = if algorithm == Bfs { bfs(&space, budget) } else { astar(&space, budget) };
            search.map(|states| states.iter().map(|state| state.node).collect())
        }
        _ => routes.shortest(budget),
    };
    Ok(search.map(|route| routes.moves(&route)))
}

pub(crate) fn route_space<'a>(routes: &'a MazeRoutes, algorithm: Algorithm) -> Result<RouteSpace<'a>, Error> {
    RouteSpace::new(routes.graph(), &routes.rule).ok_or_else(|| {
        let mazes = format!("sum mazes with more than {} cells in play", RouteSpace::MAX_CELLS);
        algorithm.unsuitable(&mazes, &[Auto, Dfs, Idastar])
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

    fn finding(maze: &Maze, algorithm: Algorithm, budget: &Budget) -> Finding<String> {
        solve(maze, algorithm, budget).unwrap().map(|moves| moves.to_string()).finding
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
                        assert!(algorithm == Dfs && path == routes[0] && Some(lower_bound) <= shortest, "{seed}");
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
        let search = solve(&maze, Auto, &Budget::new()).unwrap();
        assert!(matches!(search.finding, Finding::Unsolvable) && search.expanded == 0);
        assert_eq!(solve(&maze, Bfs, &Budget::new()).unwrap_err().code(), ErrorCode::Unsupported);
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
