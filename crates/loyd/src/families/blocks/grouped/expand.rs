//! The hot loop: every move of a group of positions that share an arrangement.
#![expect(clippy::needless_range_loop, reason = "iterator adapters are not reliably inlined into AVX2 code")]

use super::fillings::{ByFreeCell, FillingSet, MAX_FREE_CELLS};
use super::shuffle::{Portable, Shuffle};
use super::tables::{Arrangement, Tables};
use crate::families::blocks::model::Metric;

/// Positions with one arrangement, which is the lesser of itself and its mirror image.
#[derive(Clone, Copy)]
pub(super) struct Group {
    pub arrangement: Arrangement,
    pub fillings: FillingSet,
}

/// Where some moves of a group lead. Most lead to nothing new, so the arrangement is not built yet.
#[derive(Clone, Copy)]
pub(super) struct Successor {
    pub fillings: FillingSet,
    pub key: u64,
    /// The index of the group among those expanded together.
    pub parent: u32,
    pub slot: u8,
    pub to: u8,
    pub is_mirrored: bool,
}

impl Successor {
    /// The successor that is a group's own arrangement.
    #[inline(always)]
    pub fn staying(group: &Group, parent: u32, key: u64, fillings: FillingSet) -> Self {
        Self { fillings, key, parent, slot: 0, to: group.arrangement[0], is_mirrored: false }
    }

    /// Changes its parent's arrangement into its own.
    #[inline(always)]
    pub fn apply(&self, tables: &Tables, arrangement: &mut Arrangement) {
        arrangement[usize::from(self.slot) % 16] = self.to;
        if self.is_mirrored {
            arrangement.iter_mut().for_each(|place| *place = tables.images[usize::from(*place)]);
        }
    }
}

/// Takes successors. Unlike a closure, its method can be made to inline.
pub(super) trait Emit {
    fn emit(&mut self, successor: Successor);
}

impl Emit for Vec<Successor> {
    fn emit(&mut self, successor: Successor) {
        self.push(successor);
    }
}

/// A place that a piece has slid to.
#[derive(Clone, Copy)]
struct Visit {
    /// Those that leave the way there clear.
    fillings: FillingSet,
    place: u8,
    /// Of its last step.
    direction: u8,
}

/// A group that is being expanded.
struct Parent<'a, S> {
    shuffle: S,
    tables: &'a Tables,
    group: &'a Group,
    index: u32,
    keys: [u64; 2],
    free: [u64; 2],
    /// Each free cell's bit, as it is and mirrored.
    cells: [ByFreeCell<u64>; 2],
    /// The cells that any filling leaves empty.
    ever_empty: u64,
}

/// Gives `emit` the successors of each group.
pub(super) fn expand(tables: &Tables, groups: &[Group], emit: &mut impl Emit) {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = crate::cpu::Avx2::detect() {
        return avx2.enable(
            #[inline(always)]
            || expand_with(avx2, tables, groups, emit),
        );
    }
    expand_with(Portable, tables, groups, emit);
}

#[inline(always)]
pub(super) fn expand_with(shuffle: impl Shuffle, tables: &Tables, groups: &[Group], emit: &mut impl Emit) {
    let mut visits = Vec::new();
    for index in 0..groups.len() {
        expand_one(shuffle, tables, &groups[index], index as u32, &mut visits, emit);
    }
}

#[inline(always)]
fn expand_one(
    shuffle: impl Shuffle,
    tables: &Tables,
    group: &Group,
    index: u32,
    visits: &mut Vec<Visit>,
    emit: &mut impl Emit,
) {
    let (keys, free) = tables.sum(&group.arrangement);
    let mut parent = Parent { shuffle, tables, group, index, keys, free, cells: [[0; 16]; 2], ever_empty: 0 };
    emit.emit(Successor::staying(group, index, keys[0], parent.move_singles()));
    let mut steps = 0u64;
    for slot in 0..tables.slots.min(16) {
        steps |=
            open_steps(&tables.places[usize::from(group.arrangement[slot])].fronts, parent.ever_empty) << (4 * slot);
    }
    while steps != 0 {
        let slot = steps.trailing_zeros() as usize / 4 % 16;
        parent.slide(slot, steps >> (4 * slot) & 0b1111, visits, emit);
        steps &= !(0b1111 << (4 * slot));
    }
}

impl<S: Shuffle> Parent<'_, S> {
    /// The fillings after a move of a one-cell piece. It also lists the free cells.
    #[inline(always)]
    fn move_singles(&mut self) -> FillingSet {
        let (Tables { fillings, beside, cell_images, metric, .. }, free) = (self.tables, self.free[0]);
        let (mut rest, mut vertical, mut horizontal) = (free, [0u16; 16], [0u16; 16]);
        for index in 0..fillings.free_cells.min(MAX_FREE_CELLS) {
            let cell = rest.trailing_zeros() as usize % 64;
            (self.cells[0][index], self.cells[1][index], rest) =
                (1 << cell, cell_images[cell], rest & rest.wrapping_sub(1));
            let [up, down, left, right] = beside[cell];
            vertical[index] = self.shuffle.extract(up | down, free) as u16;
            horizontal[index] = self.shuffle.extract(left | right, free) as u16;
        }
        let mut neighbours = vertical;
        for index in 0..16 {
            neighbours[index] |= horizontal[index];
        }
        let (mut waiting, mut after) = (self.group.fillings, 0);
        while waiting != 0 {
            let filling = fillings.pop(&mut waiting);
            self.ever_empty |= filling.union(&self.cells[0]);
            let sources = match metric {
                Metric::Moves => filling.within_reach(&neighbours),
                Metric::Slides => filling.within_reach(&vertical) | filling.within_reach(&horizontal),
                Metric::Steps => filling.beside(&neighbours),
            };
            after |= fillings.after_single_moves(filling, sources);
        }
        after
    }

    /// A flood fill for all fillings at once, which carries the set of those that leave the way clear.
    #[inline(always)]
    fn slide(&self, slot: usize, mut directions: u64, visits: &mut Vec<Visit>, emit: &mut impl Emit) {
        let (tables, from) = (self.tables, self.group.arrangement[slot]);
        let own = tables.places[usize::from(from)].cells[0];
        visits.clear();
        let (mut at, mut allowed, mut done) = (usize::from(from), self.group.fillings, 0);
        loop {
            while directions != 0 {
                let direction = directions.trailing_zeros() as usize % 4;
                directions &= directions - 1;
                let (to, front) = (tables.next[at][direction], tables.places[at].fronts[direction]);
                let clear = tables.fillings.leaving(self.shuffle.extract(front, self.free[0]));
                let mut fillings = if to == from { 0 } else { allowed & clear };
                for index in 0..if done == 0 { 0 } else { visits.len() } {
                    fillings &= if visits[index].place == to { !visits[index].fillings } else { FillingSet::MAX };
                }
                if fillings != 0 {
                    visits.push(Visit { fillings, place: to, direction: direction as u8 });
                    emit.emit(self.arrive(slot, to, fillings));
                }
            }
            let Some(&Visit { fillings, place, direction }) = visits.get(done) else { return };
            let onward = match tables.metric {
                Metric::Moves => !(1 << (direction ^ 1)),
                Metric::Slides => 1 << direction,
                Metric::Steps => return,
            };
            (at, allowed, done) = (usize::from(place), fillings, done + 1);
            directions = open_steps(&tables.places[at].fronts, self.ever_empty | own) & onward;
        }
    }

    #[inline(always)]
    fn arrive(&self, slot: usize, to: u8, before: FillingSet) -> Successor {
        let Tables { places, is_symmetric, .. } = self.tables;
        let (old, new) = (&places[usize::from(self.group.arrangement[slot])], &places[usize::from(to)]);
        let keys = [self.keys[0] ^ old.codes[0] ^ new.codes[0], self.keys[1] ^ old.codes[1] ^ new.codes[1]];
        let (is_mirrored, is_own_image) = (keys[1] < keys[0], *is_symmetric && keys[0] == keys[1]);
        let mut fillings = if is_mirrored { 0 } else { self.renumbered(before, old.cells[0], new.cells[0]) };
        // An arrangement that is its own image takes each filling both ways.
        if is_mirrored || is_own_image {
            fillings |= self.renumbered_singly(before, old.cells[1] ^ new.cells[1], 1);
        }
        Successor { fillings, key: keys[0].min(keys[1]), parent: self.index, slot: slot as u8, to, is_mirrored }
    }

    /// Numbers fillings by the free cells after a move. Those that stay free keep their order, and so do the fillings.
    #[inline(always)]
    fn renumbered(&self, before: FillingSet, old: u64, new: u64) -> FillingSet {
        let (shuffle, all, free) = (self.shuffle, &self.tables.fillings, self.free[0]);
        if shuffle.deposit(0, 0).is_none() {
            return self.renumbered_singly(before, old ^ new, 0);
        }
        let halves = |set: FillingSet| (set as u64, (set >> 64) as u64);
        let (from, to) = (
            halves(all.leaving(shuffle.extract(new, free))),
            halves(all.leaving(shuffle.extract(old, free ^ old ^ new))),
        );
        // Under 64 fillings leave any one cell empty.
        let packed = shuffle.extract(halves(before).0, from.0)
            | shuffle.extract(halves(before).1, from.1) << from.0.count_ones();
        let (low, high) = (shuffle.deposit(packed, to.0), shuffle.deposit(packed >> to.0.count_ones(), to.1));
        FillingSet::from(low.unwrap_or(0)) | FillingSet::from(high.unwrap_or(0)) << 64
    }

    #[inline(always)]
    fn renumbered_singly(&self, mut before: FillingSet, change: u64, side: usize) -> FillingSet {
        let (all, mut after) = (&self.tables.fillings, 0);
        while before != 0 {
            let empty = all.pop(&mut before).union(&self.cells[side]) ^ change;
            after |= all.only(self.shuffle.extract(empty, self.free[side] ^ change));
        }
        after
    }
}

/// The directions whose fronts lie within `clear`.
#[inline(always)]
fn open_steps(fronts: &[u64; 4], clear: u64) -> u64 {
    let mut open = 0;
    for direction in 0..4 {
        open |= u64::from(fronts[direction] & !clear == 0) << direction;
    }
    open
}
