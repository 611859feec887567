//! Recording a search, step by step.

use std::cell::RefCell;

use hashbrown::HashMap;
use loyd_search::{Budget, Heuristic, Search, Space, astar, bfs, dfs};
use serde::Serialize;

use crate::error::Error;
use crate::families::Kind;
use crate::grid::Cell;
use crate::solve::{Algorithm, Moves, Outcome};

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
    /// The states along the solution, from 0. Empty if there is none, or if the record is truncated.
    pub route: Vec<u32>,
    /// How the whole search ended.
    pub outcome: Outcome,
}

impl Trace {
    /// The trace that [`record`] made. `cells_along` gives the cells that a solution visits.
    pub(crate) fn of_maze(
        kind: Kind,
        (steps, route, search): (Vec<TraceStep>, Vec<u32>, Search<Moves>),
        cells_along: impl FnOnce(&Moves) -> Option<Vec<Cell>>,
    ) -> Self {
        let mut outcome = Outcome::of_search(kind, search);
        outcome.path = outcome.moves.as_ref().and_then(cells_along);
        Self { truncated: outcome.stats.expanded > steps.len() as u64, steps, route, outcome }
    }
}

/// The expansion of one state.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct TraceStep {
    /// The state whose moves were tried.
    #[serde(flatten)]
    pub expanded: Spot,
    /// The states that it led to and that had not been seen before.
    pub added: Vec<Spot>,
}

/// A state, as the move that first led to it: it is the state that added it, with `piece` on `cell`.
///
/// In a maze with a `turns` rule, a sum or a stride, several states can share a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Spot {
    /// Counts the states in the order in which they were seen, from 0.
    pub state: u32,
    /// Which of the scene's pieces moved. It is 0 for the start, and in a maze.
    pub piece: usize,
    /// Where that piece's anchor is. In a maze, this is where the player stands.
    pub cell: Cell,
}

pub(crate) fn check_traceable(algorithm: Algorithm) -> Result<(), Error> {
    const TRACEABLE: [Algorithm; 3] = [Algorithm::Bfs, Algorithm::Dfs, Algorithm::Astar];
    if TRACEABLE.contains(&algorithm) { Ok(()) } else { Err(algorithm.unsuitable("a trace", &TRACEABLE)) }
}

pub(super) fn search_by<S: Heuristic>(algorithm: Algorithm, space: &S, budget: &Budget) -> Search<Vec<S::State>> {
    match algorithm {
        Algorithm::Dfs => dfs(space, budget),
        Algorithm::Astar => astar(space, budget),
        _ => bfs(space, budget),
    }
}

/// Searches a maze's `space`. Gives its first `most_steps` expansions, the numbers of its route, and how it ended.
pub(crate) fn record<S: Heuristic>(
    space: &S,
    cell_of: impl Fn(S::State) -> Cell,
    algorithm: Algorithm,
    most_steps: usize,
    budget: &Budget,
) -> (Vec<TraceStep>, Vec<u32>, Search<Vec<S::State>>) {
    let numbers = RefCell::new(HashMap::from([(space.start(), 0)]));
    let recorder = Recorder { space, cell_of, most_steps, numbers, steps: RefCell::default() };
    let search = search_by(algorithm, &recorder, budget);
    let (steps, numbers) = (recorder.steps.into_inner(), recorder.numbers.into_inner());
    let mut route = Vec::new();
    let is_whole = search.expanded <= steps.len() as u64;
    let search = search.map(|path| {
        route.extend(path.iter().filter(|_| is_whole).map(|state| numbers[state]));
        path
    });
    (steps, route, search)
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
        let (expanded, mut added) =
            (Spot { state: numbers[&state], piece: 0, cell: (self.cell_of)(state) }, Vec::new());
        self.space.successors(state, |next| {
            let number = numbers.len() as u32;
            if numbers.try_insert(next, number).is_ok() {
                added.push(Spot { state: number, piece: 0, cell: (self.cell_of)(next) });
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
