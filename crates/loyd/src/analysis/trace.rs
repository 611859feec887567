//! Recording a search, step by step.

use std::cell::RefCell;

use hashbrown::HashMap;
use loyd_search::{Budget, Heuristic, Search, Space, astar, bfs, dfs};
use serde::Serialize;

use crate::grid::Cell;
use crate::solve::{Algorithm, Outcome};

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

/// Searches `space`, and records the first `most_steps` expansions.
pub(crate) fn record<S: Heuristic>(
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
