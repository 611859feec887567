//! Working out, once for the whole board, which jumps stay on it.

use crate::families::jump::compass::{Compass, Directions};
use crate::families::jump::model::{Maze, Square, Turns};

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
    pub fn ways(self) -> u8 {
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

/// Every direction that some jump in `maze` may take.
pub(crate) fn directions_used(maze: &Maze) -> Directions {
    if matches!(maze.turns, Turns::Alternate | Turns::Toggle) { Directions::QUEEN } else { maze.directions }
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
            let ways = ways_within(cell.reach(), [row, rows - 1 - row, columns - 1 - column, column]);
            PackedCell(cell.0 | ways & u32::from(directions.bits()))
        }));
    }
    if has_obstacles {
        directions.iter().for_each(|compass| drop_blocked(maze, compass, &mut cells));
    }
    for &goal in &maze.goals {
        let cell = &mut cells[maze.size.index(goal)];
        cell.0 = cell.0 & !u32::from(u8::MAX) | PackedCell::GOAL;
    }
    cells
}

/// The jumps that fit when there are this many cells to the north, south, east and west.
#[inline]
fn ways_within(reach: u32, room: [u32; 4]) -> u32 {
    // Wrapping makes a reach of 0 fit nowhere.
    let [north, south, east, west] = room.map(|room| u32::from(reach.wrapping_sub(1) < room));
    let diagonals = north & west | (north & east) << 1 | (south & west) << 2 | (south & east) << 3;
    north | south << 1 | east << 2 | west << 3 | diagonals << 4
}

/// Forbids the jumps towards `compass` that pass over an exit or touch a cell off the board.
///
/// The sweep runs against the jumps, so that each cell's clear run follows from its neighbour's.
fn drop_blocked(maze: &Maze, compass: Compass, cells: &mut [PackedCell]) {
    let (down, right) = compass.offset();
    let (rows, columns) = (maze.size.rows, maze.size.columns);
    let against = |count: usize, step: isize, index: usize| if step > 0 { count - 1 - index } else { index };
    // The longest jump whose first step is onto each cell, with a margin at both ends.
    let (mut runs, mut previous_runs) = (vec![0u32; columns + 2], vec![0u32; columns + 2]);
    for row in (0..rows).map(|index| against(rows, down, index)) {
        std::mem::swap(&mut runs, &mut previous_runs);
        for column in (0..columns).map(|index| against(columns, right, index)) {
            let ahead = if down == 0 { &runs } else { &previous_runs };
            let (clear, index) = (ahead[(column + 1).wrapping_add_signed(right)], row * columns + column);
            cells[index].0 &= !(u32::from(cells[index].reach() > clear) << compass as u8);
            runs[column + 1] = match maze.squares[index] {
                Square::Number(_) => clear + 1,
                Square::Exit => 1,
                Square::Outside => 0,
            };
        }
    }
}
