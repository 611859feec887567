//! The state graph of a puzzle of any family.

mod sum;

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use loyd_search::{Budget, Graph, Limit, StateGraph};

use self::sum::{SumSpace, SumState};
use crate::error::Error;
use crate::family::{Job, MoveSpace};
use crate::jump::{Maze, MazeSpace};
use crate::moves::Moves;
use crate::puzzle::{Model, Puzzle};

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
    pub(super) start: Puzzle,
    explored: Arc<dyn AnyExplored>,
}

/// A space with its graph.
pub(super) struct Explored<S: MoveSpace> {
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
    /// The map of a family's own space, which for a maze leaves out any sum.
    pub(super) fn new<S: MoveSpace>(puzzle: &Puzzle, explored: Arc<Explored<S>>) -> Self {
        let mut start = puzzle.clone();
        if let Model::Jump(maze) = &mut start.model {
            maze.sum = None;
        }
        Self { start, explored }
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
        let has_sum = matches!(self.start.model, Model::Jump(Maze { sum: Some(_), .. }));
        match &position.model {
            Model::Jump(maze) if has_sum => self.explored.node_of(&SumState::of(maze)?),
            // Building a maze's space would read the whole board.
            Model::Jump(maze) => self.explored.node_of(&MazeSpace::state_of(maze)),
            _ => self.explored.node_of(&*position.with_space(PackStart).ok()?),
        }
    }

    /// The state that `moves` lead to from the start, if they are legal.
    pub fn state_after(&self, moves: &str) -> Option<u32> {
        self.state_of(&self.start.after(moves).ok()?)
    }

    pub(super) fn moves_along(&self, path: &[u32]) -> Moves {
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
        if let Model::Jump(maze @ Maze { sum: Some(sum), .. }) = &self.model {
            let space = SumSpace::new(maze, *sum)?;
            let states = StateGraph::explore_at_most(&space, most_states, budget)?;
            return Ok(StateMap { start: self.clone(), explored: Arc::new(Explored { space, states }) });
        }
        Ok(self.with_space(Explore { puzzle: self, most_states, budget: &self.reserve_space(budget)? })??)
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
        let states = StateGraph::explore_at_most(&space, self.most_states, self.budget)?;
        Ok(StateMap::new(self.puzzle, Arc::new(Explored { space, states })))
    }
}

struct PackStart;

impl Job for PackStart {
    type Output = Box<dyn Any>;

    fn run<S: MoveSpace>(self, space: S) -> Box<dyn Any> {
        Box::new(space.start())
    }
}
