//! A maze as a search space, under every rule but the sum.

use loyd_search::{Ranked, Space};

use super::ways::{PackedCell, pack};
use crate::families::jump::compass::{Compass, Directions};
use crate::families::jump::model::{Maze, TurnState, Turns};
use crate::family::MoveSpace;
use crate::grid::{Cell, Size};
use crate::solve::Moves;

/// A state is a cell's index with the `turns` rule's memory in the bits below it. The memory is 0 for nothing,
/// 1 for a diagonal move next, or one more than the direction of the last jump.
pub(crate) struct MazeSpace {
    cells: Vec<PackedCell>,
    size: Size,
    turns: Turns,
    memory_bits: u32,
    /// The directions that each memory allows.
    allowed: [u8; 16],
    /// How far one step in each direction moves a cell's index, modulo 2^32.
    strides: [u32; 8],
    start: u32,
}

fn memory_bits(turns: Turns) -> u32 {
    match turns {
        Turns::Any => 0,
        Turns::Alternate | Turns::Toggle => 1,
        Turns::NoUTurn => 4,
    }
}

impl MazeSpace {
    pub fn new(maze: &Maze) -> Self {
        let mut allowed = [u8::MAX; 16];
        match maze.turns {
            Turns::Any => {}
            Turns::Alternate | Turns::Toggle => {
                (allowed[0], allowed[1]) = (Directions::ROOK.bits(), Directions::BISHOP.bits());
            }
            Turns::NoUTurn => {
                Compass::ALL.iter().for_each(|&last| allowed[last as usize + 1] = !(1 << last.opposite() as u8));
            }
        }
        let strides = std::array::from_fn(|way| {
            let (down, right) = Compass::ALL[way].offset();
            (down * maze.size.columns as isize + right) as u32
        });
        let (size, turns, start) = (maze.size, maze.turns, Self::state_of(maze));
        Self { cells: pack(maze), size, turns, memory_bits: memory_bits(turns), allowed, strides, start }
    }

    /// The bytes that the space of `maze` holds.
    pub fn bytes_for(maze: &Maze) -> usize {
        maze.size.area() * size_of::<PackedCell>()
    }

    /// The state in which the player of `maze` stands.
    pub fn state_of(maze: &Maze) -> u32 {
        let turn_state = match maze.state().turn_state {
            TurnState::Nothing => 0,
            TurnState::Diagonal => 1,
            TurnState::CameBy(last) => last as u32 + 1,
        };
        (maze.size.index(maze.state().cell) as u32) << memory_bits(maze.turns) | turn_state
    }

    /// The index of the cell that `state` stands on.
    #[inline]
    pub fn index(&self, state: u32) -> usize {
        (state >> self.memory_bits) as usize
    }

    pub fn cell(&self, state: u32) -> Cell {
        self.size.cell(self.index(state))
    }

    pub(crate) fn cells(&self) -> &[PackedCell] {
        &self.cells
    }

    /// States that between them make every jump on the board, whether or not the start leads to them.
    pub fn jumping_states(&self) -> impl Iterator<Item = u32> {
        let memories = if matches!(self.turns, Turns::Alternate | Turns::Toggle) { 2 } else { 1 };
        let on_cell = move |index: u32| (0..memories).map(move |turn_state| index << self.memory_bits | turn_state);
        (0..self.cells.len() as u32).flat_map(on_cell)
    }

    /// Calls `emit` with the direction and the outcome of each jump.
    #[inline]
    fn jumps(&self, state: u32, mut emit: impl FnMut(usize, u32)) {
        let (index, turn_state) = (state >> self.memory_bits, state & ((1 << self.memory_bits) - 1));
        let cell = self.cells[index as usize];
        let mut ways = cell.ways() & self.allowed[turn_state as usize % 16];
        while ways != 0 {
            let way = ways.trailing_zeros() as usize;
            ways &= ways - 1;
            let landing = index.wrapping_add(self.strides[way].wrapping_mul(cell.reach()));
            emit(way, if self.turns == Turns::Any { landing } else { self.arrival(landing, way, turn_state) });
        }
    }

    #[inline]
    fn arrival(&self, index: u32, way: usize, turn_state: u32) -> u32 {
        let cell = self.cells[index as usize];
        let turn_state = match self.turns {
            _ if cell.is_goal() => 0,
            Turns::Any => 0,
            Turns::NoUTurn => way as u32 + 1,
            Turns::Alternate => turn_state ^ 1,
            Turns::Toggle => turn_state ^ u32::from(cell.is_negative()),
        };
        index << self.memory_bits | turn_state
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
        self.cells.len() << self.memory_bits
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
            self.jumps(step[0], |way, next| taken = taken.or((next == step[1]).then_some(way)));
            taken.map(|way| Compass::ALL[way].keyword())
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
            let jumps =
                |&state: &_| Compass::ALL.iter().filter_map(|&way| maze.jump(state, way).ok()).collect::<Vec<_>>();
            for state in pathfinding::prelude::bfs_reach(maze.state(), jumps) {
                let mut found = Vec::new();
                space.successors(packed(state), |next| found.push(next));
                assert_eq!(found, jumps(&state).into_iter().map(packed).collect::<Vec<_>>(), "seed {seed}");
                assert_eq!(space.is_goal(packed(state)), maze.is_goal(state.cell));
            }
        }
    }
}
