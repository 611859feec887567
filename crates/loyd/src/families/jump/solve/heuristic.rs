//! A lower bound on the jumps left, for A* and IDA*.

use loyd_search::{Heuristic, Space};

use super::space::MazeSpace;
use crate::families::jump::compass::Directions;
use crate::families::jump::model::Maze;
use crate::families::jump::rule::directions_used;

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
        let mut steps: Vec<_> = space.cells().iter().map(|cell| if cell.is_goal() { 0 } else { u16::MAX }).collect();
        // A two-pass distance transform. Reversing the cells lets one sweep serve for both passes.
        for _ in 0..2 {
            spread_down_and_right(&mut steps, maze.size.columns, has_diagonals);
            steps.reverse();
        }
        let jumps = space.cells().iter().filter(|cell| cell.direction_mask() != 0).map(|cell| cell.reach());
        Self { space, steps, longest_jump: jumps.max().unwrap_or(1) }
    }
}

fn spread_down_and_right(steps: &mut [u16], columns: usize, diagonally: bool) {
    let spread = usize::from(diagonally);
    for row_start in (0..steps.len()).step_by(columns) {
        let (before, row) = steps.split_at_mut(row_start);
        let above = &before[row_start.saturating_sub(columns)..];
        for column in 0..columns {
            let over = above.get(column.saturating_sub(spread)..columns.min(column + spread + 1)).unwrap_or_default();
            let nearest = over.iter().chain(row[..column].last()).copied().min().unwrap_or(u16::MAX);
            row[column] = row[column].min(nearest.saturating_add(1));
        }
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
