//! Boards as a search space, with a whole board in one integer or, on larger ones, a byte for each cell.

use std::hash::Hash;

use loyd_search::Space;

use super::model::{ANY, Metric, Slide, Tiles};
use super::moves::Recorder;
use crate::error::{Error, ErrorCode};
use crate::family::MoveSpace;
use crate::grid::Direction;
use crate::solve::Moves;

pub(super) const LABEL_BITS: usize = 5;
const LABEL_MASK: u128 = (1 << LABEL_BITS) - 1;
pub(super) const MAX_PACKED_CELLS: usize = u128::BITS as usize / LABEL_BITS;
pub(super) const MAX_CELLS: usize = 256;

pub(super) type PackedSpace = TileSpace<u128>;
/// Only the first levels of most such spaces can be explored.
pub(super) type WideSpace = TileSpace<[u8; MAX_CELLS]>;

/// A label for each cell.
pub(super) trait Cells: Copy + Eq + Hash + Send + Sync + 'static {
    const MAX_CELLS: usize;

    fn pack(labels: impl Iterator<Item = u32>) -> Self;

    fn get(&self, cell: usize) -> u8;

    /// Moves a tile on to a blank.
    fn shift(&mut self, from: usize, blank: usize);

    /// Whether it equals `goal` wherever `mask` has ones.
    fn matches(&self, goal: &Self, mask: &Self) -> bool;
}

impl Cells for u128 {
    const MAX_CELLS: usize = MAX_PACKED_CELLS;

    fn pack(labels: impl Iterator<Item = u32>) -> Self {
        labels.enumerate().map(|(cell, label)| (Self::from(label) & LABEL_MASK) << (cell * LABEL_BITS)).sum()
    }

    fn get(&self, cell: usize) -> u8 {
        (self >> (cell * LABEL_BITS) & LABEL_MASK) as u8
    }

    fn shift(&mut self, from: usize, blank: usize) {
        let label = Self::from(self.get(from));
        *self ^= label << (from * LABEL_BITS) | label << (blank * LABEL_BITS);
    }

    fn matches(&self, goal: &Self, mask: &Self) -> bool {
        (self ^ goal) & mask == 0
    }
}

impl Cells for [u8; MAX_CELLS] {
    const MAX_CELLS: usize = MAX_CELLS;

    fn pack(mut labels: impl Iterator<Item = u32>) -> Self {
        std::array::from_fn(|_| labels.next().unwrap_or(0) as u8)
    }

    fn get(&self, cell: usize) -> u8 {
        self[cell]
    }

    fn shift(&mut self, from: usize, blank: usize) {
        self.swap(from, blank);
    }

    fn matches(&self, goal: &Self, mask: &Self) -> bool {
        self.iter().zip(goal).zip(mask).all(|((label, wanted), mask)| (label ^ wanted) & mask == 0)
    }
}

pub(super) struct TileSpace<C> {
    pub tiles: Tiles,
    /// By cell and direction.
    neighbours: Vec<[Option<u8>; 4]>,
    goal: C,
    mask: C,
}

impl<C: Cells> TileSpace<C> {
    pub fn new(tiles: &Tiles) -> Result<Self, Error> {
        let size = tiles.size();
        if size.area() > C::MAX_CELLS {
            let message = format!("exploring every position takes tile boards of at most {} cells", C::MAX_CELLS);
            return Err(Error::new(ErrorCode::TooLarge, message));
        }
        let beside = |cell| Direction::ALL.map(|way| Some(size.index(size.offset(cell, way.offset())?) as u8));
        let goal = || tiles.goal().iter().copied();
        let (goal, mask) = (C::pack(goal()), C::pack(goal().map(|label| if label == ANY { 0 } else { u32::MAX })));
        Ok(Self { tiles: tiles.clone(), neighbours: size.cells().map(beside).collect(), goal, mask })
    }

    #[inline(always)]
    fn each_slide(&self, state: C, mut visit: impl FnMut(Slide, C)) {
        let reach = if self.tiles.metric == Metric::Steps { 1 } else { C::MAX_CELLS };
        for blank in (0..self.neighbours.len()).filter(|&cell| state.get(cell) == 0).take(self.tiles.blanks().len()) {
            for direction in Direction::ALL {
                let (mut next, mut at) = (state, blank);
                for count in 1..=reach {
                    let from = self.neighbours[at][direction as usize].map(usize::from);
                    let Some(from) = from.filter(|&from| state.get(from) != 0) else { break };
                    next.shift(from, std::mem::replace(&mut at, from));
                    visit(Slide { blank, direction, count }, next);
                }
            }
        }
    }
}

impl<C: Cells> Space for TileSpace<C> {
    type State = C;

    fn start(&self) -> C {
        C::pack(self.tiles.labels())
    }

    fn is_goal(&self, state: C) -> bool {
        state.matches(&self.goal, &self.mask)
    }

    fn successors(&self, state: C, mut emit: impl FnMut(C)) {
        self.each_slide(state, |_, next| emit(next));
    }
}

impl<C: Cells> MoveSpace for TileSpace<C> {
    fn moves(&self, path: &[C]) -> Moves {
        let mut recorder = Recorder::new(&self.tiles);
        for step in path.windows(2) {
            self.each_slide(step[0], |slide, next| {
                (next == step[1]).then_some(slide).into_iter().for_each(|slide| recorder.push(slide))
            });
        }
        recorder.finish()
    }
}
