//! Positions one at a time, as users count them: pieces of a class are kept in order, and no symmetry is folded.

use std::ops::Range;

use loyd_search::Space;

use super::Packed;
use super::bits::Bits;
use super::geometry::PlaceId;
use super::open::{ALL_DIRECTIONS, open_steps};
use super::width::{Places, Width};
use crate::families::blocks::model::Metric;

impl<W: Width> Space for Packed<W> {
    type State = W::Places;

    fn start(&self) -> W::Places {
        Places::of(self.geometry.start.iter().copied())
    }

    fn is_goal(&self, state: W::Places) -> bool {
        self.meets_goal(&state)
    }

    fn successors(&self, state: W::Places, mut emit: impl FnMut(W::Places)) {
        self.moves_of(&state, 0..self.slots, |slot, to| emit(self.moved_in_order(state, slot, to)));
    }
}

impl<W: Width> Packed<W> {
    /// Calls `emit` with the slot and the new place of each move of the pieces in `slots`.
    #[inline(always)]
    pub(super) fn moves_of(&self, state: &W::Places, slots: Range<usize>, mut emit: impl FnMut(usize, PlaceId)) {
        let occupied = self.occupied(state);
        for (slot, from) in state.first(slots.end).enumerate().skip(slots.start) {
            let others = occupied.xor(&self.infos[from as usize].cells);
            self.destinations(from, &others, |to| emit(slot, to));
        }
    }

    /// Calls `emit` once with each place that the piece at `from` can reach in one move.
    #[inline]
    fn destinations(&self, from: PlaceId, others: &W::Board, mut emit: impl FnMut(PlaceId)) {
        let steps = |place: PlaceId, allowed: u32| {
            let mut direction_mask = [u64::from(open_steps(&self.infos, place as usize, others) & allowed)];
            std::iter::from_fn(move || direction_mask.pop())
                .map(move |direction| (direction, self.infos[place as usize].next[direction]))
        };
        match self.geometry.blocks.metric {
            Metric::Steps => steps(from, ALL_DIRECTIONS).for_each(|(_, to)| emit(to)),
            Metric::Slides => {
                for (direction, first) in steps(from, ALL_DIRECTIONS) {
                    std::iter::successors(Some(first), |&at| Some(steps(at, 1 << direction).next()?.1))
                        .for_each(&mut emit);
                }
            }
            Metric::Moves => {
                let rank = |place: PlaceId| usize::from(self.infos[place as usize].rank);
                let (mut reached, mut waiting) = (W::Board::only(rank(from)), W::Board::only(rank(from)));
                while let Some(next) = waiting.pop() {
                    for (_, to) in steps(from - rank(from) as PlaceId + next as PlaceId, ALL_DIRECTIONS) {
                        if reached.insert(rank(to)) {
                            waiting.insert(rank(to));
                            emit(to);
                        }
                    }
                }
            }
        }
    }

    /// Classes have their places in ranges that follow slot order, so a sorted state stays sorted by class.
    #[inline]
    pub(super) fn moved_in_order(&self, mut state: W::Places, mut slot: usize, to: PlaceId) -> W::Places {
        while slot > 0 && state.get(slot - 1) > to {
            state.set(slot, state.get(slot - 1));
            slot -= 1;
        }
        while slot + 1 < self.slots && state.get(slot + 1) < to {
            state.set(slot, state.get(slot + 1));
            slot += 1;
        }
        state.set(slot, to);
        state
    }
}
