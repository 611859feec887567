//! Recording a search of a maze, step by step.

use std::cell::RefCell;

use hashbrown::HashMap;
use loyd_search::{Budget, Heuristic, Search, Space, astar, bfs, dfs};
use serde::Serialize;

use super::guided::Guided;
use super::maze::Maze;
use super::routes::{space_within, with_routes};
use super::solve::trail_space;
use crate::error::Error;
use crate::family::{Kind, MoveSpace};
use crate::grid::Cell;
use crate::options::Algorithm;
use crate::outcome::Outcome;

const TRACEABLE: [Algorithm; 3] = [Algorithm::Bfs, Algorithm::Dfs, Algorithm::Astar];

/// A search, in the order in which it happened.
///
/// The frontier begins as state 0. Each step takes its own state out of the frontier, and puts in those that it added.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Trace {
    /// One for each state expanded.
    pub steps: Vec<TraceStep>,
    /// Whether the search took more steps than were recorded.
    pub truncated: bool,
    /// How the whole search ended.
    pub outcome: Outcome,
}

/// The expansion of one state.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct TraceStep {
    /// The state whose jumps were tried.
    #[serde(flatten)]
    pub expanded: Spot,
    /// The states that it led to and that had not been seen before.
    pub added: Vec<Spot>,
}

/// A state of a maze. Under a `turns` rule or a sum, several can share a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Spot {
    /// Counts the states in the order in which they were seen, from 0.
    pub state: u32,
    /// Where the player stands.
    pub cell: Cell,
}

pub(crate) fn trace(maze: &Maze, algorithm: Algorithm, most_steps: usize, budget: &Budget) -> Result<Trace, Error> {
    if !TRACEABLE.contains(&algorithm) {
        return Err(algorithm.unsuitable("a trace", &TRACEABLE));
    }
    let recorded = match maze.sum {
        None => space_within(maze, budget).map(|(space, budget)| {
            let guided = Guided::new(maze, &space);
            let (steps, search) = record(&guided, |state| space.cell(state), algorithm, most_steps, &budget);
            Ok((steps, search.map(|path| space.moves(&path))))
        }),
        Some(_) => with_routes(maze, budget, |routes| {
            let space = trail_space(routes, algorithm).map_err(|error| error.with_help("trace a smaller maze"))?;
            let (steps, search) = record(&space, |trail| routes.cell(trail.node), algorithm, most_steps, budget);
            Ok((steps, search.map(|path| routes.moves(&path.iter().map(|trail| trail.node).collect::<Vec<_>>()))))
        }),
    };
    let (steps, search) =
        recorded.unwrap_or_else(|limit| Ok::<_, Error>((Vec::new(), Search::stopped(limit, 0, 0))))?;
    let mut outcome = Outcome::of_search(Kind::Jump, search);
    outcome.path = outcome.moves.as_ref().and_then(|moves| maze.cells_along(moves));
    Ok(Trace { truncated: outcome.stats.expanded > steps.len() as u64, steps, outcome })
}

fn record<S: Heuristic>(
    space: &S,
    cell_of: impl Fn(S::State) -> Cell,
    algorithm: Algorithm,
    most_steps: usize,
    budget: &Budget,
) -> (Vec<TraceStep>, Search<Vec<S::State>>) {
    let numbers = RefCell::new(HashMap::from([(space.start(), 0)]));
    let recorder = Recorder { space, cell_of, most_steps, numbers, steps: RefCell::default() };
    let search = match algorithm {
        Algorithm::Dfs => dfs(&recorder, budget),
        Algorithm::Astar => astar(&recorder, budget),
        _ => bfs(&recorder, budget),
    };
    (recorder.steps.into_inner(), search)
}

/// Passes every call on to a space, and notes the expansions.
struct Recorder<'a, S: Space, F> {
    space: &'a S,
    cell_of: F,
    most_steps: usize,
    numbers: RefCell<HashMap<S::State, u32>>,
    steps: RefCell<Vec<TraceStep>>,
}

impl<S: Space, F: Fn(S::State) -> Cell> Space for Recorder<'_, S, F> {
    type State = S::State;

    fn start(&self) -> S::State {
        self.space.start()
    }

    fn is_goal(&self, state: S::State) -> bool {
        self.space.is_goal(state)
    }

    fn successors(&self, state: S::State, mut emit: impl FnMut(S::State)) {
        let (mut steps, mut numbers) = (self.steps.borrow_mut(), self.numbers.borrow_mut());
        if steps.len() >= self.most_steps {
            return self.space.successors(state, emit);
        }
        let (expanded, mut added) = (Spot { state: numbers[&state], cell: (self.cell_of)(state) }, Vec::new());
        self.space.successors(state, |next| {
            let number = numbers.len() as u32;
            if numbers.try_insert(next, number).is_ok() {
                added.push(Spot { state: number, cell: (self.cell_of)(next) });
            }
            emit(next);
        });
        steps.push(TraceStep { expanded, added });
    }
}

impl<S: Heuristic, F: Fn(S::State) -> Cell> Heuristic for Recorder<'_, S, F> {
    fn estimate(&self, state: S::State) -> Option<u32> {
        self.space.estimate(state)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::jump::solve::solve;
    use crate::jump::testing::random_maze;

    #[test]
    fn each_step_expands_a_state_of_the_frontier_and_the_end_is_the_solvers() {
        for (seed, algorithm) in (0..300).flat_map(|seed| TRACEABLE.map(|algorithm| (seed, algorithm))) {
            let maze = random_maze(seed);
            let whole = trace(&maze, algorithm, usize::MAX, &Budget::new()).unwrap();
            let mut frontier = vec![Spot { state: 0, cell: maze.stance().cell }];
            for step in &whole.steps {
                let place = frontier.iter().position(|&spot| spot == step.expanded).unwrap();
                assert!(algorithm != Algorithm::Bfs || place == 0, "seed {seed}");
                frontier.remove(place);
                frontier.extend(&step.added);
            }
            let solved = Outcome::of_search(Kind::Jump, solve(&maze, algorithm, &Budget::new()).unwrap());
            assert_eq!((whole.outcome.length, whole.truncated), (solved.length, false), "seed {seed} {algorithm}");
            let begun = trace(&maze, algorithm, 2, &Budget::new()).unwrap();
            assert_eq!((begun.steps.len(), begun.truncated), (whole.steps.len().min(2), whole.steps.len() > 2));
        }
    }
}
