//! The jump rule in its fast form, which the solver and the generator share. Both are tested against the plain model.
//!
//! A cell is an index in reading order, and a direction an index in [`Compass::ALL`]. A turn state is 0 for nothing,
//! 1 for a diagonal move next, or under `no-u-turn` one more than the direction of the last jump.

use super::model::{Maze, Square, TurnState, Turns};
use crate::maze::{Compass, Directions};

pub(crate) struct JumpRule {
    pub turns: Turns,
    /// By turn state, a mask of the directions that it allows.
    allowed: [u8; 16],
    /// How far one step in each direction moves a cell's index, modulo 2^32.
    strides: [u32; 8],
}

impl JumpRule {
    pub fn new(maze: &Maze) -> Self {
        let mut allowed = [maze.directions.bits(); 16];
        match maze.turns {
            Turns::Any => {}
            Turns::Alternate | Turns::Toggle => {
                (allowed[0], allowed[1]) = (Directions::ROOK.bits(), Directions::BISHOP.bits());
            }
            Turns::NoUTurn => {
                Compass::ALL.iter().for_each(|&last| allowed[last as usize + 1] &= !(1 << last.opposite() as u8));
            }
        }
        let strides = std::array::from_fn(|direction| {
            let (down, right) = Compass::ALL[direction].offset();
            (down * maze.size.columns as isize + right) as u32
        });
        Self { turns: maze.turns, allowed, strides }
    }

    /// A mask of the directions that `turn_state` allows.
    #[inline]
    pub fn allowed(&self, turn_state: u32) -> u8 {
        self.allowed[turn_state as usize % 16]
    }

    /// Where a jump lands, given that it has room.
    #[inline]
    pub fn landing(&self, cell: u32, direction: usize, reach: u32) -> u32 {
        cell.wrapping_add(self.strides[direction].wrapping_mul(reach))
    }

    /// The turn state after a jump that lands on a number, which may be negative.
    #[inline]
    pub fn next_turn_state(&self, turn_state: u32, direction: usize, is_negative: bool) -> u32 {
        match self.turns {
            Turns::Any => 0,
            Turns::NoUTurn => direction as u32 + 1,
            Turns::Alternate => turn_state ^ 1,
            Turns::Toggle => self.toggled(turn_state, is_negative),
        }
    }

    /// The part of [`next_turn_state`](Self::next_turn_state) that depends on the number landed on.
    #[inline]
    pub fn toggled(&self, turn_state: u32, is_negative: bool) -> u32 {
        turn_state ^ u32::from((self.turns == Turns::Toggle) & is_negative)
    }
}

/// Whether a jump of `reach` cells fits in `room`. Wrapping makes a reach of 0 fit nowhere.
#[inline]
pub(crate) fn fits(reach: u32, room: u32) -> bool {
    reach.wrapping_sub(1) < room
}

/// The directions of a mask, in order.
#[inline]
pub(crate) fn directions_in(mut mask: u8) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let direction = (mask != 0).then_some(mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(direction)
    })
}

pub(crate) fn pack_turn_state(turn_state: TurnState) -> u32 {
    match turn_state {
        TurnState::Nothing => 0,
        TurnState::Diagonal => 1,
        TurnState::CameBy(last) => last as u32 + 1,
    }
}

/// Every direction that some jump in `maze` may take.
pub(crate) fn directions_used(maze: &Maze) -> Directions {
    if matches!(maze.turns, Turns::Alternate | Turns::Toggle) { Directions::QUEEN } else { maze.directions }
}

/// Calls `emit` with each cell and its room: the longest jump towards `compass` that neither passes over an exit nor
/// touches a cell off the board.
///
/// The sweep runs against the jumps, so that each cell's room follows from its neighbour's.
pub(crate) fn for_each_room(maze: &Maze, compass: Compass, mut emit: impl FnMut(usize, u32)) {
    let (down, right) = compass.offset();
    let (rows, columns) = (maze.size.rows, maze.size.columns);
    let against = |count: usize, step: isize, index: usize| if step > 0 { count - 1 - index } else { index };
    // The longest jump whose first step is onto each cell, with a margin at both ends.
    let (mut runs, mut previous_runs) = (vec![0u32; columns + 2], vec![0u32; columns + 2]);
    for row in (0..rows).map(|index| against(rows, down, index)) {
        std::mem::swap(&mut runs, &mut previous_runs);
        for column in (0..columns).map(|index| against(columns, right, index)) {
            let ahead = if down == 0 { &runs } else { &previous_runs };
            let (room, cell) = (ahead[(column + 1).wrapping_add_signed(right)], row * columns + column);
            emit(cell, room);
            runs[column + 1] = match maze.squares[cell] {
                Square::Number(_) => room + 1,
                Square::Exit => 1,
                Square::Outside => 0,
            };
        }
    }
}
