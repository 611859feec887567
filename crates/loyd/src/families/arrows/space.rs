//! An arrow maze as a search space.

use std::sync::Arc;

use loyd_search::Space;

use super::model::{ArrowMaze, Rule, Square, State};
use super::notation;
use crate::family::MoveSpace;
use crate::grid::{Cell, Size};
use crate::maze::{Compass, reach};
use crate::scene::Colour;
use crate::solve::Moves;

/// A state is a cell's index, with its stride in the bits below. It shares the maze's squares.
pub(super) struct ArrowSpace {
    pub squares: Arc<[Square]>,
    pub size: Size,
    pub rule: Rule,
    stride_bits: u32,
    start: u32,
}

impl ArrowSpace {
    /// Its start is where the player stands.
    pub fn new(maze: &ArrowMaze) -> Self {
        // A move is shorter than the board, and adds at most 1.
        let longest = maze.size.rows.max(maze.size.columns).max(maze.start.stride);
        let stride_bits = if maze.rule == Rule::Alice { longest.ilog2() + 1 } else { 0 };
        let start = (maze.size.index(maze.state.cell) << stride_bits | maze.state.stride) as u32;
        Self { squares: Arc::clone(&maze.squares), size: maze.size, rule: maze.rule, stride_bits, start }
    }

    /// One more than the highest state.
    pub fn state_count(&self) -> usize {
        self.squares.len() << self.stride_bits
    }

    pub fn index(&self, state: u32) -> usize {
        (state >> self.stride_bits) as usize
    }

    pub fn stride(&self, state: u32) -> usize {
        (state & ((1 << self.stride_bits) - 1)) as usize
    }

    pub fn cell(&self, state: u32) -> Cell {
        self.size.cell(self.index(state))
    }

    pub fn unpack(&self, state: u32) -> State {
        State { cell: self.cell(state), stride: self.stride(state) }
    }

    /// The indices of the cells that lie in this direction from `from`, nearest first.
    #[inline]
    pub fn ray(&self, from: Cell, compass: Compass) -> impl Iterator<Item = usize> + use<> {
        let (step, room) = self.step_and_room(from, compass);
        let index = self.size.index(from);
        (1..room as isize + 1).map(move |distance| index.wrapping_add_signed(step * distance))
    }

    /// The change of index for one cell in this direction, and the number of cells before the edge.
    #[inline]
    fn step_and_room(&self, from: Cell, compass: Compass) -> (isize, usize) {
        let (down, right) = compass.offset();
        let room = |way: isize, at: usize, side: usize| [at, usize::MAX, side - 1 - at][(way + 1) as usize];
        let room = room(down, from.row, self.size.rows).min(room(right, from.column, self.size.columns));
        (down * self.size.columns as isize + right, room)
    }

    /// Whether a move of any distance from a cell of this colour may end on the cell with this index.
    #[inline]
    pub fn may_land(&self, index: usize, from: Option<Colour>) -> bool {
        match self.squares[index] {
            Square::Arrows(arrows) => self.rule == Rule::Free || arrows.colour != from,
            Square::Goal => true,
            Square::Blank => false,
        }
    }

    /// The state that a move of `stride` cells leads to.
    #[inline]
    fn strided(&self, from: Cell, compass: Compass, stride: usize) -> Option<u32> {
        let (step, room) = self.step_and_room(from, compass);
        (1..=room).contains(&stride).then_some(())?;
        let index = self.size.index(from).wrapping_add_signed(step * stride as isize);
        let stride = match self.squares[index] {
            Square::Arrows(arrows) if arrows.colour == Some(Colour::Red) => stride + 1,
            Square::Arrows(arrows) => stride - usize::from(arrows.colour == Some(Colour::Yellow)),
            Square::Goal => 0,
            Square::Blank => return None,
        };
        Some((index << self.stride_bits | stride) as u32)
    }
}

impl Space for ArrowSpace {
    type State = u32;

    fn start(&self) -> u32 {
        self.start
    }

    #[inline]
    fn is_goal(&self, state: u32) -> bool {
        self.squares[self.index(state)] == Square::Goal
    }

    #[inline]
    fn successors(&self, state: u32, mut emit: impl FnMut(u32)) {
        let Square::Arrows(arrows) = self.squares[self.index(state)] else { return };
        let from = self.cell(state);
        for compass in arrows.directions.iter() {
            if self.rule == Rule::Alice {
                self.strided(from, compass, self.stride(state)).into_iter().for_each(&mut emit);
            } else {
                let landings = self.ray(from, compass).filter(|&index| self.may_land(index, arrows.colour));
                landings.for_each(|index| emit(index as u32));
            }
        }
    }
}

impl MoveSpace for ArrowSpace {
    fn moves(&self, path: &[u32]) -> Moves {
        let joining = |step: &[u32]| {
            let (from, to) = (self.cell(step[0]), self.cell(step[1]));
            let heading = (to.row.cmp(&from.row) as isize, to.column.cmp(&from.column) as isize);
            let compass = Compass::ALL.iter().find(|compass| compass.offset() == heading)?;
            Some(notation::write(*compass, reach(from, to)))
        };
        Moves::joined(path.windows(2).filter_map(joining), " ")
    }
}
