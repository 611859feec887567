//! The routes of a maze, under every rule.

use crate::solve::{ListEnd, Visitor, list};
use loyd_search::{Budget, Finding, Graph, Limit, Routes, Search, StateGraph};

use super::space::MazeSpace;
use super::sum::{MazeRule, SumRule};
use crate::families::jump::model::{Maze, State};
use crate::family::MoveSpace;
use crate::grid::Cell;
use crate::solve::Moves;

/// A maze's graph with the rule that its routes must meet. A route is a list of the graph's nodes.
pub(crate) struct MazeRoutes<'a> {
    space: &'a MazeSpace,
    states: &'a StateGraph<u32>,
    pub(crate) rule: MazeRule,
}

/// Maps `maze`, and gives its routes to `work`.
pub(crate) fn with_routes<T>(maze: &Maze, budget: &Budget, work: impl FnOnce(&MazeRoutes) -> T) -> Result<T, Limit> {
    let (space, budget) = space_within(maze, budget)?;
    let states = StateGraph::explore(&space, &budget)?;
    Ok(work(&MazeRoutes::new(maze, &space, &states, &budget)?))
}

pub(crate) fn list_all(maze: &Maze, budget: &Budget, visit: Visitor) -> ListEnd {
    let listed = with_routes(maze, budget, |routes| list(routes.all(), budget, |route| visit(routes.moves(route))));
    listed.unwrap_or_else(ListEnd::Limit)
}

pub(crate) fn list_shortest(maze: &Maze, budget: &Budget, visit: Visitor) -> ListEnd {
    let listed = with_routes(maze, budget, |routes| match routes.shortest(budget).finding {
        Finding::Shortest(route) => {
            list(routes.all().no_longer_than(route.len() as u32 - 1), budget, |route| visit(routes.moves(route)))
        }
        Finding::Stopped { limit, .. } => ListEnd::Limit(limit),
        _ => ListEnd::Complete,
    });
    listed.unwrap_or_else(ListEnd::Limit)
}

/// The space of `maze`, and the budget that is left while it is held.
pub(crate) fn space_within(maze: &Maze, budget: &Budget) -> Result<(MazeSpace, Budget), Limit> {
    budget.reserve(MazeSpace::bytes_for(maze)).map(|left| (MazeSpace::new(maze), left))
}

impl<'a> MazeRoutes<'a> {
    /// `space` and `states` must be those of `maze`.
    pub fn new(maze: &Maze, space: &'a MazeSpace, states: &'a StateGraph<u32>, budget: &Budget) -> Result<Self, Limit> {
        let rule = maze.sum.map(|sum| SumRule::new(maze, sum, space, states, budget)).transpose()?;
        Ok(Self { space, states, rule: MazeRule(rule) })
    }

    pub fn graph(&self) -> &Graph {
        self.states.graph()
    }

    pub fn cell(&self, node: u32) -> Cell {
        self.space.cell(self.states.state(node))
    }

    pub fn state(&self, node: u32) -> State {
        self.space.unpack(self.states.state(node))
    }

    pub fn moves(&self, route: &[u32]) -> Moves {
        self.space.moves(&self.states.states_along(route))
    }

    pub fn all(&self) -> Routes<'_, MazeRule> {
        Routes::new(self.graph(), &self.rule)
    }

    /// The first route that plain backtracking meets.
    pub fn first(&self, budget: &Budget) -> Search<Vec<u32>> {
        let lower_bound = self.graph().distance_to_goal(0).map_or(0, u64::from);
        let mut routes = self.all().in_given_order();
        let finding = match routes.next_route(budget) {
            Ok(Some(route)) => Finding::Unproved { path: route.to_vec(), lower_bound },
            Ok(None) => Finding::Unsolvable,
            Err(limit) => Finding::Stopped { limit, lower_bound },
        };
        Search::new(finding, routes.steps())
    }

    /// A shortest route, by iterative deepening.
    pub fn shortest(&self, budget: &Budget) -> Search<Vec<u32>> {
        let (mut next_bound, mut steps) = (Some(0), 0);
        while let Some(bound) = next_bound {
            let mut routes = self.all().no_longer_than(bound);
            let found = routes.next_route(budget).map(|route| route.map(<[u32]>::to_vec));
            steps += routes.steps();
            match found {
                Ok(Some(route)) => return Search::new(Finding::Shortest(route), steps),
                Ok(None) => next_bound = routes.shortest_left_out(),
                Err(limit) => return Search::stopped(limit, bound.into(), steps),
            }
        }
        Search::new(Finding::Unsolvable, steps)
    }

    /// Counts the routes of at most `longest` moves in `effort` steps, and gives the limit if one cut that short.
    pub fn count(&self, longest: u32, effort: u64, budget: &Budget) -> (u64, Option<Limit>) {
        self.visit(longest, effort, budget, |_| {})
    }

    /// As [`count`](Self::count), and shows `see` each route in depth-first order.
    pub fn visit(
        &self,
        longest: u32,
        effort: u64,
        budget: &Budget,
        mut see: impl FnMut(&[u32]),
    ) -> (u64, Option<Limit>) {
        let (mut routes, mut count) = (self.all().no_longer_than(longest).with_effort(effort), 0);
        loop {
            match routes.next_route(budget) {
                Ok(Some(route)) => {
                    see(route);
                    count += 1;
                }
                ended => return (count, ended.err()),
            }
        }
    }
}
