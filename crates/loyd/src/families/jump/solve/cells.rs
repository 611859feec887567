//! A maze's cells, packed for the solver with the jumps that stay on the board.

use crate::families::jump::model::{Maze, Square};
use crate::families::jump::rule::{directions_used, fits, for_each_room};

/// One cell in 32 bits, so that expanding a state reads memory once.
///
/// ```text
///  31          16      9          8      7          0
/// [    reach     ] [negative] [ goal ] [ legal jumps ]    one bit for each Compass
/// ```
#[derive(Clone, Copy)]
pub(crate) struct PackedCell(u32);

impl PackedCell {
    const GOAL: u32 = 1 << 8;
    const NEGATIVE: u32 = 1 << 9;
    const REACH_SHIFT: u32 = 16;

    #[inline]
    fn new(square: Square) -> Self {
        Self(match square {
            // A reach that does not fit is longer than any board.
            Square::Number(number) => {
                let reach = number.unsigned_abs().min(u16::MAX.into());
                reach << Self::REACH_SHIFT | if number < 0 { Self::NEGATIVE } else { 0 }
            }
            Square::Exit => Self::GOAL,
            Square::Outside => 0,
        })
    }

    #[inline]
    pub fn reach(self) -> u32 {
        self.0 >> Self::REACH_SHIFT
    }

    /// The directions in which a jump from here lands on the board.
    #[inline]
    pub fn direction_mask(self) -> u8 {
        self.0 as u8
    }

    #[inline]
    pub fn is_goal(self) -> bool {
        self.0 & Self::GOAL != 0
    }

    #[inline]
    pub fn is_negative(self) -> bool {
        self.0 & Self::NEGATIVE != 0
    }
}

/// The cells in reading order.
pub(crate) fn pack(maze: &Maze) -> Vec<PackedCell> {
    let (rows, columns) = (maze.size.rows as u32, maze.size.columns as u32);
    let directions = directions_used(maze);
    let mut cells = Vec::with_capacity(maze.squares.len());
    let mut has_obstacles = false;
    for (squares, row) in maze.squares.chunks(maze.size.columns).zip(0u32..) {
        has_obstacles |= squares.iter().any(|square| !matches!(square, Square::Number(_)));
        cells.extend(squares.iter().enumerate().map(|(column, &square)| {
            let (cell, column) = (PackedCell::new(square), column as u32);
            let fitting = directions_within(cell.reach(), [row, rows - 1 - row, columns - 1 - column, column]);
            PackedCell(cell.0 | fitting & u32::from(directions.bits()))
        }));
    }
    if has_obstacles {
        for compass in directions.iter() {
            for_each_room(maze, compass, |index, room| {
                cells[index].0 &= !(u32::from(cells[index].reach() > room) << compass as u8);
            });
        }
    }
    for &goal in &maze.goals {
        let cell = &mut cells[maze.size.index(goal)];
        cell.0 = cell.0 & !u32::from(u8::MAX) | PackedCell::GOAL;
    }
    cells
}

/// The jumps that fit when there are this many cells to the north, south, east and west.
#[inline]
fn directions_within(reach: u32, room: [u32; 4]) -> u32 {
    let [north, south, east, west] = room.map(|room| u32::from(fits(reach, room)));
    let diagonals = north & west | (north & east) << 1 | (south & west) << 2 | (south & east) << 3;
    north | south << 1 | east << 2 | west << 3 | diagonals << 4
}
