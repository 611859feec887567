//! A sum maze as a search space. What is legal and what is solved depend on the cells visited, so a state holds them.

use loyd_search::Space;

use crate::error::{Error, ErrorCode};
use crate::families::jump::{Maze, MazeSpace};
use crate::family::MoveSpace;
use crate::solve::Moves;

const WORDS: usize = 16;
const MAX_CELLS: usize = WORDS * 64;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct SumState {
    /// The state under every other rule.
    place: u32,
    /// A bit set of cells, in reading order.
    visited: [u64; WORDS],
    total: i64,
}

impl SumState {
    /// The state in which the player of `maze` stands, or `None` if the board is too large for the bit set.
    pub fn of(maze: &Maze) -> Option<Self> {
        (maze.size.area() <= MAX_CELLS).then(|| {
            let mut state = Self { place: MazeSpace::state_of(maze), visited: [0; WORDS], total: maze.total() };
            for cell in maze.visited() {
                state.visit(maze.size.index(cell));
            }
            state
        })
    }

    /// Marks a cell, and says whether it was new.
    fn visit(&mut self, index: usize) -> bool {
        let (word, bit) = (&mut self.visited[index / 64], 1 << (index % 64));
        std::mem::replace(word, *word | bit) & bit == 0
    }
}

pub(crate) struct SumSpace {
    jumps: MazeSpace,
    numbers: Vec<i32>,
    sum: i64,
    start: SumState,
}

impl SumSpace {
    pub fn new(maze: &Maze, sum: i64) -> Result<Self, Error> {
        let start = SumState::of(maze).ok_or_else(|| {
            Error::new(ErrorCode::TooLarge, format!("a sum maze of over {MAX_CELLS} cells is too large to map"))
        })?;
        let numbers = maze.size.cells().map(|cell| maze.number(cell)).collect();
        Ok(Self { jumps: MazeSpace::new(maze), numbers, sum, start })
    }
}

impl Space for SumSpace {
    type State = SumState;

    fn start(&self) -> SumState {
        self.start
    }

    fn is_goal(&self, state: SumState) -> bool {
        state.total == self.sum && self.jumps.is_goal(state.place)
    }

    fn successors(&self, state: SumState, mut emit: impl FnMut(SumState)) {
        self.jumps.successors(state.place, |place| {
            let index = self.jumps.index(place);
            let mut next = state;
            next.place = place;
            next.total += i64::from(self.numbers[index]);
            if next.visit(index) {
                emit(next);
            }
        });
    }
}

impl MoveSpace for SumSpace {
    fn moves(&self, path: &[SumState]) -> Moves {
        self.jumps.moves(&path.iter().map(|state| state.place).collect::<Vec<_>>())
    }
}

#[cfg(test)]
mod tests {
    use loyd_search::Budget;

    use crate::analysis::GraphFormat;
    use crate::{ErrorCode, Puzzle, SolveOptions, catalogue};

    /// Going straight east reaches the goal with a total of 2.
    const DETOUR: &str = "kind: jump\nstart: r1c1\ngoal: r1c2\nsum: 4\n\n1 1\n1 1";

    #[test]
    fn every_state_agrees_with_the_plain_model() {
        let with_turns = "kind: jump\ngoal: r3c3\nturns: alternate\nsum: 5\n\n1 1 1\n1 1 1\n1 1 1";
        for maze in [catalogue::get("schoenbrunn-sum").unwrap(), DETOUR.parse().unwrap(), with_turns.parse().unwrap()] {
            let map = maze.state_map(200_000, &Budget::new()).unwrap();
            let graph = map.graph();
            for state in 0..graph.node_count() {
                let position = maze.after(&map.moves_to(state).to_string()).unwrap();
                assert_eq!(map.state_of(&position), Some(state));
                assert_eq!(graph.distance_to_goal(state) == Some(0), position.is_solved());
                assert_eq!(graph.successors(state).len(), position.legal_moves().len());
            }
            let shortest = maze.solve(&SolveOptions::new(), &Budget::new()).unwrap().length;
            assert_eq!(graph.distance_to_goal(0).map(u64::from), shortest);
        }
    }

    #[test]
    fn the_goal_with_another_total_is_a_dead_end() {
        let map = DETOUR.parse::<Puzzle>().unwrap().state_map(100, &Budget::new()).unwrap();
        let distance = |moves| map.graph().distance_to_goal(map.state_after(moves).unwrap());
        assert_eq!([distance(""), distance("e"), distance("s e n")], [Some(3), None, Some(0)]);
        let mut dot = Vec::new();
        map.write(GraphFormat::Dot, &mut dot, &Budget::new()).unwrap();
        assert_eq!(String::from_utf8(dot).unwrap().matches("->").count(), 4);
    }

    #[test]
    fn a_board_past_the_bit_set_is_refused() {
        let maze: Puzzle = format!("kind: jump\nsum: 9\n\n{}", ("1 ".repeat(33) + "\n").repeat(32)).parse().unwrap();
        assert_eq!(maze.state_map(100, &Budget::new()).unwrap_err().code(), ErrorCode::TooLarge);
    }
}
