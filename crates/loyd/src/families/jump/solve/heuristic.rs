//! A lower bound on the jumps left, for A* and IDA*.

use loyd_search::{Heuristic, Space};

use super::space::MazeSpace;
use crate::families::jump::model::Maze;
use crate::families::jump::rule::directions_used;
use crate::maze::{Directions, steps_to_goals};

/// A maze's space with an estimate: the cells to the nearest goal, divided by the longest jump on the board.
pub(crate) struct WithHeuristic<'a> {
    space: &'a MazeSpace,
    /// For each cell, the single steps to the nearest goal on an empty board.
    steps: Vec<u16>,
    longest_jump: u32,
}

impl<'a> WithHeuristic<'a> {
    pub fn new(maze: &Maze, space: &'a MazeSpace) -> Self {
        let has_diagonals = directions_used(maze).bits() & Directions::BISHOP.bits() != 0;
        let steps = steps_to_goals(space.cells().iter().map(|cell| cell.is_goal()), maze.size.columns, has_diagonals);
        let jumps = space.cells().iter().filter(|cell| cell.direction_mask() != 0).map(|cell| cell.reach());
        Self { space, steps, longest_jump: jumps.max().unwrap_or(1) }
    }
}

impl Space for WithHeuristic<'_> {
    type State = u32;

    fn start(&self) -> u32 {
        self.space.start()
    }

    fn is_goal(&self, state: u32) -> bool {
        self.space.is_goal(state)
    }

    fn successors(&self, state: u32, emit: impl FnMut(u32)) {
        self.space.successors(state, emit);
    }
}

impl Heuristic for WithHeuristic<'_> {
    fn estimate(&self, state: u32) -> Option<u32> {
        let index = self.space.index(state);
        let cell = self.space.cells()[index];
        (cell.is_goal() || cell.direction_mask() != 0).then(|| u32::from(self.steps[index]).div_ceil(self.longest_jump))
    }
}
