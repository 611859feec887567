//! The state graph of a puzzle of any family.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use loyd_search::{Budget, Graph, Limit, StateGraph};

use crate::error::Error;
use crate::families::with_family;
use crate::family::{Family, Job, MoveSpace};
use crate::puzzle::Puzzle;
use crate::solve::Moves;

/// Every state that can be reached, numbered from 0 for the start. The numbers are the same on every run.
///
/// Clones share one graph.
///
/// ```
/// let board: loyd::Puzzle = "kind: tiles\n0 1/3 2".parse()?;
/// let map = board.state_map(1000, &loyd::Budget::new())?;
/// let state = map.state_after("R").unwrap();
/// assert_eq!((map.graph().node_count(), map.graph().distance_to_goal(state)), (12, Some(1)));
/// assert_eq!(map.moves_to(state).to_string(), "R");
/// # Ok::<(), loyd::Error>(())
/// ```
#[derive(Clone)]
pub struct StateMap {
    pub(crate) start: Puzzle,
    explored: Arc<dyn AnyExplored>,
}

/// A space with its graph.
pub(crate) struct Explored<S: MoveSpace> {
    pub space: S,
    pub states: StateGraph<S::State>,
}

/// An [`Explored`] whose type of state is hidden.
trait AnyExplored: Send + Sync {
    fn graph(&self) -> &Graph;

    fn moves(&self, path: &[u32]) -> Moves;

    fn node_of(&self, state: &dyn Any) -> Option<u32>;
}

impl<S: MoveSpace> AnyExplored for Explored<S> {
    fn graph(&self) -> &Graph {
        self.states.graph()
    }

    fn moves(&self, path: &[u32]) -> Moves {
        self.space.moves(&self.states.states_along(path))
    }

    fn node_of(&self, state: &dyn Any) -> Option<u32> {
        self.states.node_of(*state.downcast_ref()?)
    }
}

impl StateMap {
    pub(crate) fn new<S: MoveSpace>(puzzle: &Puzzle, explored: Arc<Explored<S>>) -> Self {
        Self { start: puzzle.clone(), explored }
    }

    pub(crate) fn of_own_space(puzzle: &Puzzle, most_states: usize, budget: &Budget) -> Result<Self, Error> {
        Ok(puzzle.with_space(Explore { puzzle, most_states, budget: &puzzle.reserve_space(budget)? })??)
    }

    pub(crate) fn of_space(
        puzzle: &Puzzle,
        space: impl MoveSpace,
        most_states: usize,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let states = StateGraph::explore_at_most(&space, most_states, budget)?;
        Ok(Self::new(puzzle, Arc::new(Explored { space, states })))
    }

    /// The node of a packed state, if that is of the type that was mapped.
    pub(crate) fn node_of(&self, state: &dyn Any) -> Option<u32> {
        self.explored.node_of(state)
    }

    /// Each state's neighbours, depth and distance to a goal.
    pub fn graph(&self) -> &Graph {
        self.explored.graph()
    }

    /// The fewest moves from the start to `state`. It panics if there is no such state.
    pub fn moves_to(&self, state: u32) -> Moves {
        self.moves_along(&self.graph().path_to(state))
    }

    /// The state that `position` is in. It must have come from playing the puzzle that was mapped.
    pub fn state_of(&self, position: &Puzzle) -> Option<u32> {
        with_family!(&position.model, family => family.state_in(self))
    }

    /// The state that `moves` lead to from the start, if they are legal.
    pub fn state_after(&self, moves: &str) -> Option<u32> {
        self.state_of(&self.start.after(moves).ok()?)
    }

    pub(crate) fn moves_along(&self, path: &[u32]) -> Moves {
        self.explored.moves(path)
    }
}

impl fmt::Debug for StateMap {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("StateMap").field("states", &self.graph().node_count()).finish_non_exhaustive()
    }
}

impl Puzzle {
    /// The graph of every reachable state. Past `most_states`, the error's [`limit`](Error::limit) is [`Limit::Effort`].
    ///
    /// A state of a sum maze includes the cells visited, and is a goal only with the right total.
    pub fn state_map(&self, most_states: usize, budget: &Budget) -> Result<StateMap, Error> {
        with_family!(&self.model, family => family.state_map(self, most_states, budget))
    }
}

struct Explore<'a> {
    puzzle: &'a Puzzle,
    most_states: usize,
    budget: &'a Budget,
}

impl Job for Explore<'_> {
    type Output = Result<StateMap, Limit>;

    fn run<S: MoveSpace>(self, space: S) -> Self::Output {
        StateMap::of_space(self.puzzle, space, self.most_states, self.budget)
    }
}

/// Gives the packed start, with its type hidden.
pub(crate) struct PackStart;

impl Job for PackStart {
    type Output = Box<dyn Any>;

    fn run<S: MoveSpace>(self, space: S) -> Box<dyn Any> {
        Box::new(space.start())
    }
}
