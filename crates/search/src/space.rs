//! What an algorithm needs to know about a puzzle.

use std::hash::Hash;

/// A directed graph of states in which every move costs one.
pub trait Space {
    /// A position. Equal values are the same position.
    type State: Copy + Eq + Hash;

    /// Where the search begins.
    fn start(&self) -> Self::State;

    /// Whether `state` solves the puzzle.
    fn is_goal(&self, state: Self::State) -> bool;

    /// Calls `emit` with each state that is one move from `state`, always in the same order.
    fn successors(&self, state: Self::State, emit: impl FnMut(Self::State));
}

/// A space that can bound the distance to a goal.
pub trait Heuristic: Space {
    /// At most the number of moves from `state` to a goal, or `None` if no goal can be reached.
    ///
    /// An estimate that is too high makes the algorithms call a long path shortest.
    fn estimate(&self, state: Self::State) -> Option<u32>;
}
