//! The hot loops: every move of a batch of positions, with almost no branch that depends on the data.
//!
//! Lists are filtered without branches: each entry is written, and the end advances only if the entry counts.
#![expect(clippy::needless_range_loop, reason = "iterator adapters are not reliably inlined into AVX2 code")]

use loyd_search::levels::{Link, NO_LINK, Successors};

use super::bits::Bits;
use super::codes::PRESENT_BIT;
use super::geometry::NOWHERE;
use super::link::LinkFields;
use super::open::{self, ALL_DIRECTIONS, Fronts, Stepper};
use super::width::{Places, Width};
use super::{Packed, PlaceInfo};
use crate::families::blocks::model::Metric;

/// First steps are listed this many at a time, whether or not there are so many.
const LISTED_TOGETHER: usize = 4;

/// Each place's `PlaceInfo`, fronts and codes.
type Tables<'a, W, const FOLDS: usize> =
    (&'a [PlaceInfo<<W as Width>::Board>], &'a [Fronts], &'a [[<W as Width>::Key; FOLDS]]);
type LinkOf<W> = LinkFields<<W as Width>::Places>;

/// A piece part-way through a move, with the directions that are still to be tried from there.
#[derive(Clone, Copy, Default)]
struct Pending {
    link: Link,
    direction_mask: u32,
}

pub(crate) struct Scratch<W: Width> {
    first_steps: Vec<Link>,
    pending: Vec<Pending>,
    /// For each parent.
    occupied: Vec<W::Board>,
    /// For each parent, its key under each symmetry.
    keys: Vec<W::Key>,
    /// For each piece of each parent, the places that its move has reached by two steps or more.
    reached: Vec<W::Board>,
}

impl<W: Width> Default for Scratch<W> {
    fn default() -> Self {
        Self {
            first_steps: vec![0; 4 * LinkOf::<W>::MOVERS + LISTED_TOGETHER],
            pending: Vec::new(),
            occupied: vec![W::Board::NONE; LinkOf::<W>::BATCH],
            keys: vec![W::Key::NONE; 8 * LinkOf::<W>::BATCH],
            reached: vec![W::Board::NONE; LinkOf::<W>::MOVERS],
        }
    }
}

/// The expansion of one batch, for a puzzle with `FOLDS` codes a place.
pub(super) struct Passes<'a, W: Width, S, const FOLDS: usize> {
    pub packed: &'a Packed<W>,
    pub stepper: S,
    pub parents: &'a [W::Places],
}

impl<W: Width, S: Stepper<W::Board>, const FOLDS: usize> Passes<'_, W, S, FOLDS> {
    #[inline(always)]
    pub fn run(&self, arrivals: &[Link], scratch: &mut Scratch<W>, out: &mut Successors<W::Key>) {
        macro_rules! pass {
            ($body:expr) => {
                self.stepper.run(
                    #[inline(always)]
                    || $body,
                )
            };
        }
        pass!(self.sum_parents(scratch));
        let mut count = pass!(self.list_first_steps(arrivals, scratch));
        let mut waiting = pass!(self.take_first_steps(count, scratch, out));
        for entry in &scratch.pending[..waiting] {
            scratch.reached[LinkOf::<W>::mover(entry.link)] = W::Board::NONE;
        }
        while waiting > 0 && out.has_room(count + waiting) {
            (count, waiting) = pass!(self.take_further_steps(count, waiting, scratch, out));
        }
        out.set_count(count);
    }

    #[inline(always)]
    fn tables(&self) -> Tables<'_, W, FOLDS> {
        let Packed { infos, fronts, codes, .. } = self.packed;
        let length = Packed::<W>::table_length(infos.len());
        let fronts = if W::Board::COUNT == 64 { &fronts[..length] } else { &[] };
        (&infos[..length], fronts, &codes.as_chunks().0[..length])
    }

    /// Works out each parent's occupied cells and keys, which cost less to sum again than to store.
    #[inline(always)]
    fn sum_parents(&self, scratch: &mut Scratch<W>) {
        let ((infos, _, codes), parents) = (self.tables(), self.parents);
        let quartets = self.packed.slots.div_ceil(4).min(W::Places::SLOTS / 4);
        let all_occupied = &mut scratch.occupied[..parents.len()];
        let all_keys = &mut scratch.keys.as_chunks_mut::<FOLDS>().0[..parents.len()];
        for index in 0..parents.len() {
            let (mut occupied, mut keys) = (infos[NOWHERE as usize].cells, [W::Key::only(PRESENT_BIT); FOLDS]);
            for quartet in 0..quartets {
                let places = parents[index].quartet(quartet);
                for member in 0..4 {
                    occupied = occupied.xor(&infos[places[member]].cells);
                    keys = xor_each(keys, &codes[places[member]]);
                }
            }
            (all_occupied[index], all_keys[index]) = (occupied, keys);
        }
    }

    /// Lists each step that a piece can take from where it stands, and returns their number.
    #[inline(always)]
    fn list_first_steps(&self, arrivals: &[Link], scratch: &mut Scratch<W>) -> usize {
        let ((infos, fronts, _), parents) = (self.tables(), self.parents);
        let quartets = self.packed.slots.div_ceil(4).min(W::Places::SLOTS / 4);
        let pruned = open::new_move_directions(self.packed.geometry.blocks.metric)
            .map(|direction_mask| u64::from(direction_mask ^ ALL_DIRECTIONS));
        let (arrivals, all_occupied) = (&arrivals[..parents.len()], &scratch.occupied[..parents.len()]);
        let (list, mut end) = (&mut scratch.first_steps[..], 0);
        for index in 0..parents.len() {
            let (arrival, occupied) = (arrivals[index], all_occupied[index]);
            // Sixteen pieces at a time, with four bits each.
            for group in 0..W::Places::SLOTS.div_ceil(16).min(quartets.div_ceil(4).max(1)) {
                let mut steps = 0;
                for quartet in 4 * group..quartets.min(4 * group + 4) {
                    let (places, mut direction_mask) = (parents[index].quartet(quartet), 0);
                    for member in 0..4 {
                        direction_mask |=
                            self.stepper.open_steps::<true>(infos, fronts, places[member], &occupied) << (4 * member);
                    }
                    steps |= u64::from(direction_mask) << (quartet % 4 * 16);
                }
                let last_slot = LinkOf::<W>::slot(arrival);
                if arrival != NO_LINK && last_slot / 16 == group {
                    steps &= !(pruned[LinkOf::<W>::direction(arrival)] << (last_slot % 16 * 4));
                }
                if FOLDS == 1
                    && group == 0
                    && arrival != NO_LINK
                    && let Some(pruned) = self.packed.pruned_steps.get(LinkOf::<W>::place(arrival) as usize)
                {
                    steps &= !pruned[LinkOf::<W>::direction(arrival)];
                }
                let mut written = end;
                end += steps.count_ones() as usize;
                loop {
                    let room = &mut list[written..written + LISTED_TOGETHER];
                    for entry in 0..LISTED_TOGETHER {
                        room[entry] = LinkOf::<W>::first_step(index, 64 * group as u32 + steps.trailing_zeros());
                        steps &= steps.wrapping_sub(1);
                    }
                    written += LISTED_TOGETHER;
                    if steps == 0 {
                        break;
                    }
                }
            }
        }
        end
    }

    /// Makes each first step a move, and returns the number of those that could go on.
    #[inline(always)]
    fn take_first_steps(&self, count: usize, scratch: &mut Scratch<W>, out: &mut Successors<W::Key>) -> usize {
        let ((infos, fronts, codes), parents) = (self.tables(), self.parents);
        let continuations = open::continuations(self.packed.geometry.blocks.metric);
        let occupied = &scratch.occupied[..LinkOf::<W>::BATCH];
        let parent_keys = &scratch.keys.as_chunks::<FOLDS>().0[..LinkOf::<W>::BATCH];
        let (first_steps, (keys, links)) = (&scratch.first_steps[..count], out.places(count));
        let pending = room(&mut scratch.pending, count);
        for index in 0..count {
            let step = first_steps[index];
            let (parent, direction) = (LinkOf::<W>::parent(step), LinkOf::<W>::direction(step));
            let from = parents[parent].get(LinkOf::<W>::slot(step)) as usize;
            let to = LinkOf::<W>::bounded(infos[from].next[direction]);
            let link = LinkOf::<W>::placed(step, to);
            keys[index] = least(xor_each(xor_each(parent_keys[parent], &codes[from]), &codes[to]));
            links[index] = link;
            let others = occupied[parent].xor(&infos[from].cells);
            let direction_mask =
                self.stepper.open_steps::<false>(infos, fronts, to, &others) & continuations[direction];
            pending[index] = Pending { link, direction_mask };
        }
        keep_unfinished(pending)
    }

    /// Takes one step of each pending entry. Returns the new numbers of moves and of pending entries.
    #[inline(always)]
    fn take_further_steps(
        &self,
        mut count: usize,
        waiting: usize,
        scratch: &mut Scratch<W>,
        out: &mut Successors<W::Key>,
    ) -> (usize, usize) {
        let ((infos, fronts, codes), parents) = (self.tables(), self.parents);
        let metric = self.packed.geometry.blocks.metric;
        let continuations = open::continuations(metric);
        let occupied = &scratch.occupied[..LinkOf::<W>::BATCH];
        let parent_keys = &scratch.keys.as_chunks::<FOLDS>().0[..LinkOf::<W>::BATCH];
        let reached = &mut scratch.reached[..LinkOf::<W>::MOVERS];
        let (keys, links) = out.places(count + waiting);
        let ((now, later), mut end) = (room(&mut scratch.pending, 3 * waiting).split_at_mut(waiting), 0);
        for index in 0..waiting {
            let Pending { link, direction_mask } = now[index];
            let (parent, direction) = (LinkOf::<W>::parent(link), (direction_mask.trailing_zeros() & 3) as usize);
            let from = parents[parent].get(LinkOf::<W>::slot(link)) as usize;
            let to = LinkOf::<W>::bounded(infos[LinkOf::<W>::place(link) as usize].next[direction]);
            // A straight slide has one way to go, and never comes to a place twice.
            let mut is_new = true;
            if metric == Metric::Moves {
                later[end] = Pending { link, direction_mask: direction_mask & (direction_mask - 1) };
                end += usize::from(direction_mask & (direction_mask - 1) != 0);
                is_new = reached[LinkOf::<W>::mover(link)].insert(infos[to].rank.into());
            }
            let link = LinkOf::<W>::extended(link, direction, to);
            keys[count] = least(xor_each(xor_each(parent_keys[parent], &codes[from]), &codes[to]));
            links[count] = link;
            count += usize::from(is_new);
            let others = occupied[parent].xor(&infos[from].cells);
            let direction_mask =
                self.stepper.open_steps::<false>(infos, fronts, to, &others) & continuations[direction];
            later[end] = Pending { link, direction_mask };
            end += usize::from((direction_mask != 0) & is_new);
        }
        scratch.pending.copy_within(waiting..waiting + end, 0);
        (count, end)
    }
}

/// Moves the entries that have a direction left to the front, and returns their number.
#[inline(always)]
fn keep_unfinished(pending: &mut [Pending]) -> usize {
    let mut end = 0;
    for index in 0..pending.len() {
        let entry = pending[index];
        pending[end] = entry;
        end += usize::from(entry.direction_mask != 0);
    }
    end
}

#[inline(always)]
fn room(list: &mut Vec<Pending>, length: usize) -> &mut [Pending] {
    if list.len() < length {
        list.resize(2 * length, Pending::default());
    }
    &mut list[..length]
}

#[inline(always)]
fn xor_each<K: Bits, const FOLDS: usize>(mut keys: [K; FOLDS], codes: &[K; FOLDS]) -> [K; FOLDS] {
    for fold in 0..FOLDS {
        keys[fold] = keys[fold].xor(&codes[fold]);
    }
    keys
}

#[inline(always)]
fn least<K: Bits, const FOLDS: usize>(mut keys: [K; FOLDS]) -> K {
    for fold in 1..FOLDS {
        keys[0] = keys[0].lesser(keys[fold]);
    }
    keys[0]
}
