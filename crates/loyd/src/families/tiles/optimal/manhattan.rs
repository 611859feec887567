//! One pass of IDA* with the Manhattan distance: all that an easy board needs.

use loyd_search::{Budget, Limit, Progress};

use super::grid::{Cell, MAX_CELLS};
use super::position::Position;

const NODES_PER_POLL: u64 = 1 << 16;

pub(super) struct ManhattanSearch<'a> {
    budget: &'a Budget,
    position: Position,
    neighbours: [([Cell; 4], usize); MAX_CELLS],
    distances: [[u8; MAX_CELLS]; MAX_CELLS],
    bound: u16,
    pub expanded: u64,
}

impl<'a> ManhattanSearch<'a> {
    pub fn new(position: Position, budget: &'a Budget) -> Self {
        let grid = position.goal.grid;
        let mut neighbours = [([0; 4], 0); MAX_CELLS];
        let mut distances = [[0; MAX_CELLS]; MAX_CELLS];
        for (cell, ((beside, count), distances)) in grid.cells().zip(neighbours.iter_mut().zip(&mut distances)) {
            for neighbour in grid.neighbours(cell) {
                beside[*count] = neighbour;
                *count += 1;
            }
            for other in grid.cells() {
                distances[usize::from(other)] = grid.distance(cell, other);
            }
        }
        Self { budget, position, neighbours, distances, bound: 0, expanded: 0 }
    }

    /// The blank's cells along the first solution of `bound` moves, given that none is shorter.
    pub fn run(&mut self, bound: u16) -> Result<Option<Vec<Cell>>, Limit> {
        let Some(spare) = bound.checked_sub(self.position.manhattan()) else { return Ok(None) };
        self.bound = bound;
        let mut backwards = Vec::new();
        let solved = self.descend(self.position.blank, bound, spare / 2, &mut backwards)?;
        backwards.reverse();
        Ok(solved.then_some(backwards))
    }

    /// `slack` is how many more moves may take a tile away from its home.
    fn descend(
        &mut self,
        previous: Cell,
        moves_left: u16,
        slack: u16,
        backwards: &mut Vec<Cell>,
    ) -> Result<bool, Limit> {
        if moves_left == 0 {
            return Ok(true);
        }
        self.expanded += 1;
        if self.expanded.is_multiple_of(NODES_PER_POLL) {
            self.budget.report(Progress::new("searching", self.expanded).at_depth(self.bound.into()));
            self.budget.check()?;
        }
        let blank = self.position.blank;
        let (beside, count) = self.neighbours[usize::from(blank)];
        for &cell in beside[..count].iter().filter(|&&cell| cell != previous) {
            let from_home = &self.distances[usize::from(self.position.tiles[usize::from(cell)])];
            let strays = from_home[usize::from(blank)] > from_home[usize::from(cell)];
            let Some(slack) = slack.checked_sub(strays.into()) else { continue };
            self.position.move_blank(cell);
            let solved = self.descend(blank, moves_left - 1, slack, backwards);
            self.position.move_blank(blank);
            if solved? {
                backwards.push(cell);
                return Ok(true);
            }
        }
        Ok(false)
    }
}
