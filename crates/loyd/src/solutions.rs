//! Listing every shortest solution, or every route.

use std::ops::ControlFlow;

use hashbrown::HashMap;
use loyd_search::{Budget, Finding, Limit, RouteRule, Routes, StateGraph};

use crate::error::Error;
use crate::family::{Job, MoveSpace};
use crate::jump::with_routes;
use crate::moves::Moves;
use crate::options::SolveOptions;
use crate::outcome::Status;
use crate::puzzle::{Model, Puzzle};

/// The distances remembered while listing by solving take a few megabytes at most.
const MOST_BYTES_REMEMBERED: usize = 1 << 22;

/// How a list ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ListEnd {
    /// Nothing is left to list.
    Complete,
    /// The visitor asked to stop.
    Stopped,
    /// A limit ended the work.
    Limit(Limit),
}

type Visitor<'a> = &'a mut dyn FnMut(Moves) -> ControlFlow<()>;

impl Puzzle {
    /// Gives `visit` each shortest solution as it is found: one for each sequence of states, always in one order.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    ///
    /// let board: loyd::Puzzle = "kind: tiles\n0 3/2 1".parse()?;
    /// let mut found = Vec::new();
    /// let end = board.shortest_solutions(&loyd::SolveOptions::new(), &loyd::Budget::new(), |moves| {
    ///     found.push(moves.to_string());
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert_eq!((end, found), (loyd::ListEnd::Complete, vec!["DRULDR".into(), "RDLURD".into()]));
    /// # Ok::<(), loyd::Error>(())
    /// ```
    pub fn shortest_solutions(
        &self,
        options: &SolveOptions,
        budget: &Budget,
        mut visit: impl FnMut(Moves) -> ControlFlow<()>,
    ) -> Result<ListEnd, Error> {
        let listed = match &self.model {
            Model::Tiles(_) => return by_solving(self, &options.clone().optimal(true), budget, &mut visit),
            Model::Jump(maze) if maze.sum.is_some() => {
                with_routes(maze, budget, |routes| match routes.shortest(budget).finding {
                    Finding::Shortest(route) => {
                        let shortest = routes.all().no_longer_than(route.len() as u32 - 1);
                        list(shortest, budget, |route| visit(routes.moves(route)))
                    }
                    Finding::Stopped { limit, .. } => ListEnd::Limit(limit),
                    _ => ListEnd::Complete,
                })
            }
            _ => match self.reserve_space(budget) {
                Ok(budget) => self.with_space(ListShortest { budget: &budget, visit: &mut visit })?,
                Err(limit) => Err(limit),
            },
        };
        Ok(listed.unwrap_or_else(ListEnd::Limit))
    }

    /// Gives `visit` each route of a jump maze as it is found. A route is a solution that repeats no state.
    pub fn routes(&self, budget: &Budget, mut visit: impl FnMut(Moves) -> ControlFlow<()>) -> Result<ListEnd, Error> {
        let Model::Jump(maze) = &self.model else {
            return Err(self.kind().lacks("routes").with_help("--all lists every shortest solution"));
        };
        let listed = with_routes(maze, budget, |routes| list(routes.all(), budget, |route| visit(routes.moves(route))));
        Ok(listed.unwrap_or_else(ListEnd::Limit))
    }
}

fn list(
    mut routes: Routes<impl RouteRule>,
    budget: &Budget,
    mut visit: impl FnMut(&[u32]) -> ControlFlow<()>,
) -> ListEnd {
    loop {
        // Writing out a route can take far longer than finding it.
        match budget.check().and_then(|()| routes.next_route(budget)) {
            Ok(Some(route)) if visit(route).is_break() => return ListEnd::Stopped,
            Ok(Some(_)) => {}
            Ok(None) => return ListEnd::Complete,
            Err(limit) => return ListEnd::Limit(limit),
        }
    }
}

struct ListShortest<'a> {
    budget: &'a Budget,
    visit: Visitor<'a>,
}

impl Job for ListShortest<'_> {
    type Output = Result<ListEnd, Limit>;

    fn run<S: MoveSpace>(self, space: S) -> Self::Output {
        let states = StateGraph::explore_to_goal(&space, self.budget)?;
        let shortest = Routes::new(states.graph(), &()).no_longer_than(states.graph().distance_to_goal(0).unwrap_or(0));
        Ok(list(shortest, self.budget, |path| (self.visit)(space.moves(&states.states_along(path)))))
    }
}

/// Follows each move after which the solver proves the goal one move nearer. Tile boards have too many states to
/// map, but their solver is quick.
fn by_solving(start: &Puzzle, options: &SolveOptions, budget: &Budget, visit: Visitor) -> Result<ListEnd, Error> {
    let mut distances = Distances { options, budget, known: HashMap::new() };
    let mut path: Vec<String> = Vec::new();
    let mut untried = vec![(start.clone(), None, 0)];
    let mut shortest = None;
    while let Some((position, last_move, depth)) = untried.pop() {
        let remaining = match distances.of(&position)? {
            Ok(Some(remaining)) if depth + remaining == *shortest.get_or_insert(remaining) => remaining,
            Ok(_) => continue,
            Err(limit) => return Ok(ListEnd::Limit(limit)),
        };
        path.truncate(depth.saturating_sub(1) as usize);
        path.extend(last_move);
        if remaining > 0 {
            for legal in position.legal_moves().into_iter().rev() {
                untried.push((position.after(&legal.text)?, Some(legal.text), depth + 1));
            }
        } else if visit(Moves::joined(&path, "")).is_break() {
            return Ok(ListEnd::Stopped);
        }
    }
    Ok(ListEnd::Complete)
}

/// Proved distances to the goal. Shortest solutions share most of their positions, so they are remembered.
struct Distances<'a> {
    options: &'a SolveOptions,
    budget: &'a Budget,
    known: HashMap<String, Option<u64>>,
}

impl Distances<'_> {
    fn of(&mut self, position: &Puzzle) -> Result<Result<Option<u64>, Limit>, Error> {
        if let Err(limit) = self.budget.check() {
            return Ok(Err(limit));
        }
        let text = position.to_string();
        if let Some(&distance) = self.known.get(&text) {
            return Ok(Ok(distance));
        }
        let outcome = position.solve(self.options, self.budget)?;
        if outcome.status == Status::Limit {
            return Ok(Err(outcome.limit.unwrap_or(Limit::Effort)));
        }
        if self.known.len() * text.len() > MOST_BYTES_REMEMBERED {
            self.known.clear();
        }
        self.known.insert(text, outcome.length);
        Ok(Ok(outcome.length))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::AnalysisOptions;
    use crate::jump::testing::{length_of, plain_routes, random_maze};

    fn sorted(list: impl FnOnce(Visitor) -> Result<ListEnd, Error>) -> Vec<String> {
        let mut found = Vec::new();
        let end = list(&mut |moves| {
            found.push(moves.to_string());
            ControlFlow::Continue(())
        });
        assert_eq!(end, Ok(ListEnd::Complete));
        found.sort();
        found
    }

    #[test]
    fn mazes_list_what_the_plain_model_lists() {
        for seed in 0..1000 {
            let mut expected = plain_routes(&random_maze(seed));
            expected.sort();
            let maze = Puzzle::unnamed(Model::Jump(random_maze(seed)));
            assert_eq!(sorted(|visit| maze.routes(&Budget::new(), visit)), expected, "seed {seed}");
            let shortest = expected.iter().map(|route| length_of(route)).min();
            expected.retain(|route| Some(length_of(route)) == shortest);
            assert_eq!(sorted(|visit| maze.shortest_solutions(&SolveOptions::new(), &Budget::new(), visit)), expected);
        }
    }

    #[test]
    fn listing_by_solving_finds_as_many_as_the_graph_counts() {
        let board: Puzzle = "kind: tiles\n4 3 2 1/0 6 7 5".parse().unwrap();
        let analysis = board.analyze(&AnalysisOptions::new(), &Budget::new()).unwrap();
        let hardest = analysis.hardest.unwrap().puzzle;
        let count = hardest.analyze(&AnalysisOptions::new(), &Budget::new()).unwrap().shortest_solutions.unwrap();
        let mut found = sorted(|visit| hardest.shortest_solutions(&SolveOptions::new(), &Budget::new(), visit));
        found.dedup();
        assert!(found.len() > 1 && count == (found.len() as u64).into(), "{count} {found:?}");
        assert!(found.iter().all(|moves| moves.len() == 36 && hardest.after(moves).unwrap().is_solved()));
    }
}
