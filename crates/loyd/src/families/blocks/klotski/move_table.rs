//! The move table: for each pair of empty cells, every move that it could allow. Such a move is legal if the piece is
//! there.

use std::sync::OnceLock;

use super::places::{CELLS, COLUMNS, EVERY_CELL, ROWS, place_of};
use crate::families::blocks::model::Metric;
use crate::grid::Direction;

/// Bits in the number of a [`Shift`]: eight for the pair of empty cells and six for the choice.
pub const SHIFT_BITS: u32 = 14;

/// The pieces that could move into one pair of empty cells. None has more than two ways to go.
#[derive(Clone, Copy, Default)]
pub struct GapMoves {
    first_moves: u64,
    second_moves: u64,
    /// Rotates `second_moves` clear of `first_moves`, so that one word holds both.
    rotation: u32,
}

impl GapMoves {
    /// One bit for each move of the pieces at `places`.
    #[inline(always)]
    pub fn choices(&self, places: u64) -> u64 {
        places & self.first_moves | (places & self.second_moves).rotate_left(self.rotation)
    }
}

/// One move.
#[derive(Clone, Copy, Default)]
pub struct Shift {
    pub from: u8,
    pub to: u8,
    /// The number of the pair of cells that it leaves empty.
    pub next_gaps: u8,
    /// The number of steps, then two bits for each.
    steps: u8,
}

impl Shift {
    pub fn directions(self) -> impl Iterator<Item = Direction> {
        (1..=self.steps & 3).map(move |step| Direction::ALL[usize::from(self.steps >> (2 * step) & 3)])
    }
}

pub struct MoveTable {
    pub by_gaps: [GapMoves; 256],
    /// Indexed by 64 times the number of the pair, plus the choice.
    pub shifts: Box<[Shift; 1 << SHIFT_BITS]>,
}

impl MoveTable {
    pub fn of(metric: Metric) -> &'static Self {
        static BY_METRIC: [OnceLock<MoveTable>; Metric::ALL.len()] = [const { OnceLock::new() }; Metric::ALL.len()];
        BY_METRIC[metric as usize].get_or_init(|| Self::new(metric))
    }

    fn new(metric: Metric) -> Self {
        let mut all = Self { by_gaps: [GapMoves::default(); 256], shifts: Box::new([Shift::default(); _]) };
        for empty in (1..ROWS * COLUMNS).flat_map(|high| (0..high).map(move |low| 1 << high | 1 << low)) {
            let number = usize::from(gaps_number(empty));
            let (gaps, shifts) = (&mut all.by_gaps[number], &mut all.shifts[64 * number..][..64]);
            let mut seconds = Vec::new();
            for from in (0..63).filter(|&from| CELLS[from] & empty == 0) {
                moves_from(from, empty, metric, |shift| match gaps.first_moves >> from & 1 {
                    0 => (gaps.first_moves, shifts[from]) = (gaps.first_moves | 1 << from, shift),
                    _ => seconds.push(shift),
                });
            }
            gaps.second_moves = seconds.iter().map(|shift| 1 << shift.from).sum();
            let is_clear = |&rotation: &u32| gaps.second_moves.rotate_left(rotation) & gaps.first_moves == 0;
            gaps.rotation = (0..64).find(is_clear).expect("every pair of gaps has room, as the tests show");
            for shift in seconds {
                shifts[(usize::from(shift.from) + gaps.rotation as usize) % 64] = shift;
            }
        }
        all
    }
}

/// A number below 190 for two empty cells.
pub fn gaps_number(empty: u32) -> u8 {
    (empty.ilog2() * (empty.ilog2() - 1) / 2 + empty.trailing_zeros()) as u8
}

/// The moves of the piece at `from`. With two empty cells, none is longer than two steps.
fn moves_from(from: usize, empty: u32, metric: Metric, mut emit: impl FnMut(Shift)) {
    let room = CELLS[from] | empty;
    let step = |cells, direction| stepped(cells, direction).filter(|moved| moved & !room == 0);
    let shift = |cells, steps| Shift {
        from: from as u8,
        to: place_of(cells).expect("a step keeps the shape") as u8,
        next_gaps: gaps_number(room ^ cells),
        steps,
    };
    for first in Direction::ALL {
        let Some(near) = step(CELLS[from], first) else { continue };
        emit(shift(near, 1 | (first as u8) << 2));
        for second in Direction::ALL {
            let may_go_on = match metric {
                Metric::Moves => second != first.opposite(),
                Metric::Slides => second == first,
                Metric::Steps => false,
            };
            if may_go_on && let Some(far) = step(near, second) {
                emit(shift(far, 2 | (first as u8) << 2 | (second as u8) << 4));
            }
        }
    }
}

fn stepped(cells: u32, direction: Direction) -> Option<u32> {
    const LEFT_COLUMN: u32 = EVERY_CELL / ((1 << COLUMNS) - 1);
    let (edge, moved) = match direction {
        Direction::Up => ((1 << COLUMNS) - 1, cells >> COLUMNS),
        Direction::Down => (EVERY_CELL ^ EVERY_CELL >> COLUMNS, cells << COLUMNS),
        Direction::Left => (LEFT_COLUMN, cells >> 1),
        Direction::Right => (LEFT_COLUMN << (COLUMNS - 1), cells << 1),
    };
    (cells & edge == 0).then_some(moved)
}
