//! A maze as a search space, under every rule but the sum.

use loyd_search::{Ranked, Space};

use super::cells::{PackedCell, pack};
use crate::families::jump::model::{Maze, State, TurnState, Turns};
use crate::families::jump::rule::{JumpRule, directions_in, pack_turn_state};
use crate::family::MoveSpace;
use crate::grid::{Cell, Size};
use crate::maze::Compass;
use crate::solve::Moves;

/// A state is a cell's index, with its [turn state](crate::families::jump::rule) in the bits below.
pub(crate) struct MazeSpace {
    cells: Vec<PackedCell>,
    size: Size,
    rule: JumpRule,
    turn_bits: u32,
    start: u32,
}

fn turn_bits(turns: Turns) -> u32 {
    match turns {
        Turns::Any => 0,
        Turns::Alternate | Turns::Toggle => 1,
        Turns::NoUTurn => 4,
    }
}

impl MazeSpace {
    pub fn new(maze: &Maze) -> Self {
        let (rule, turn_bits) = (JumpRule::new(maze), turn_bits(maze.turns));
        Self { cells: pack(maze), size: maze.size, rule, turn_bits, start: Self::state_of(maze) }
    }

    /// The bytes that the space of `maze` holds.
    pub fn bytes_for(maze: &Maze) -> usize {
        maze.size.area() * size_of::<PackedCell>()
    }

    /// The state in which the player of `maze` stands.
    pub fn state_of(maze: &Maze) -> u32 {
        let State { cell, turn_state } = maze.state();
        (maze.size.index(cell) as u32) << turn_bits(maze.turns) | pack_turn_state(turn_state)
    }

    /// The inverse of [`state_of`](Self::state_of).
    pub fn unpack(&self, state: u32) -> State {
        let turn_state = match state & ((1 << self.turn_bits) - 1) {
            0 => TurnState::Nothing,
            last if self.rule.turns == Turns::NoUTurn => TurnState::CameBy(Compass::ALL[last as usize - 1]),
            _ => TurnState::Diagonal,
        };
        State { cell: self.cell(state), turn_state }
    }

    /// The index of the cell that `state` stands on.
    #[inline]
    pub fn index(&self, state: u32) -> usize {
        (state >> self.turn_bits) as usize
    }

    pub fn cell(&self, state: u32) -> Cell {
        self.size.cell(self.index(state))
    }

    pub(crate) fn cells(&self) -> &[PackedCell] {
        &self.cells
    }

    /// States that between them make every jump on the board, whether or not the start leads to them.
    pub fn jumping_states(&self) -> impl Iterator<Item = u32> {
        let turn_states = if matches!(self.rule.turns, Turns::Alternate | Turns::Toggle) { 2 } else { 1 };
        let on_cell = move |index: u32| (0..turn_states).map(move |turn_state| index << self.turn_bits | turn_state);
        (0..self.cells.len() as u32).flat_map(on_cell)
    }

    /// Calls `emit` with the direction and the outcome of each jump.
    #[inline]
    fn jumps(&self, state: u32, mut emit: impl FnMut(usize, u32)) {
        let (index, turn_state) = (state >> self.turn_bits, state & ((1 << self.turn_bits) - 1));
        let cell = self.cells[index as usize];
        for direction in directions_in(cell.direction_mask() & self.rule.allowed(turn_state)) {
            let landing = self.rule.landing(index, direction, cell.reach());
            let next =
                if self.rule.turns == Turns::Any { landing } else { self.arrival(landing, direction, turn_state) };
            emit(direction, next);
        }
    }

    #[inline]
    fn arrival(&self, index: u32, direction: usize, turn_state: u32) -> u32 {
        let cell = self.cells[index as usize];
        let turn_state =
            if cell.is_goal() { 0 } else { self.rule.next_turn_state(turn_state, direction, cell.is_negative()) };
        index << self.turn_bits | turn_state
    }
}

impl Space for MazeSpace {
    type State = u32;

    fn start(&self) -> u32 {
        self.start
    }

    #[inline]
    fn is_goal(&self, state: u32) -> bool {
        self.cells[self.index(state)].is_goal()
    }

    #[inline]
    fn successors(&self, state: u32, mut emit: impl FnMut(u32)) {
        self.jumps(state, |_, next| emit(next));
    }
}

impl Ranked for MazeSpace {
    fn rank_count(&self) -> usize {
        self.cells.len() << self.turn_bits
    }

    #[inline]
    fn rank(&self, state: u32) -> usize {
        state as usize
    }
}

impl MoveSpace for MazeSpace {
    fn moves(&self, path: &[u32]) -> Moves {
        let joining = |step: &[u32]| {
            let mut taken = None;
            self.jumps(step[0], |direction, next| taken = taken.or((next == step[1]).then_some(direction)));
            taken.map(|direction| Compass::ALL[direction].keyword())
        };
        Moves::joined(path.windows(2).filter_map(joining), " ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::families::jump::testing::random_maze;

    #[test]
    fn every_jump_is_the_plain_models() {
        for seed in 0..1000 {
            let maze = random_maze(seed);
            let space = MazeSpace::new(&maze);
            let packed = |state| MazeSpace::state_of(&Maze { trail: vec![state], ..maze.clone() });
            let jumps = |&state: &_| {
                Compass::ALL.iter().filter_map(|&direction| maze.jump(state, direction).ok()).collect::<Vec<_>>()
            };
            for state in pathfinding::prelude::bfs_reach(maze.state(), jumps) {
                assert_eq!(space.unpack(packed(state)), state, "seed {seed}");
                let mut found = Vec::new();
                space.successors(packed(state), |next| found.push(next));
                assert_eq!(found, jumps(&state).into_iter().map(packed).collect::<Vec<_>>(), "seed {seed}");
                assert_eq!(space.is_goal(packed(state)), maze.is_goal(state.cell));
            }
        }
    }
}
