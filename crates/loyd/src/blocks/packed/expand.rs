//! The hot loop: every move of a batch of positions, with almost no branch that depends on the data.
//!
//! Each list is written at its end unconditionally, and the end moves on only if the entry counts.

use loyd_search::levels::{Batched, Link, NO_LINK, Successors};

use super::Packed;
use super::bits::Bits;
use super::codes::PRESENT_BIT;
use super::link::Fields;
use super::open::{self, EVERY_WAY};
use super::width::{Places, Width};

/// A piece part-way through a move, with the directions that are still to be tried from there.
#[derive(Clone, Copy, Default)]
struct Pending {
    link: Link,
    ways: u32,
}

pub(crate) struct Scratch<W: Width> {
    pending: Vec<Pending>,
    /// For each parent.
    occupied: Vec<W::Board>,
    /// For each parent, its key under each symmetry.
    keys: Vec<W::Key>,
    /// For each piece of each parent, the places that its move has reached.
    reached: Vec<W::Board>,
}

impl<W: Width> Default for Scratch<W> {
    fn default() -> Self {
        let batch = Fields::<W::Places>::BATCH;
        Self {
            pending: vec![Pending::default(); 2 * batch * W::Places::SLOTS],
            occupied: vec![W::Board::NONE; batch],
            keys: vec![W::Key::NONE; 8 * batch],
            reached: vec![W::Board::NONE; Fields::<W::Places>::MOVERS],
        }
    }
}

impl<W: Width> Batched for Packed<W> {
    type State = W::Places;
    type Key = W::Key;
    type Scratch = Scratch<W>;
    const BATCH: usize = Fields::<W::Places>::BATCH;

    fn key(&self, state: &W::Places) -> W::Key {
        let code = |fold: usize, place: u32| &self.codes[place as usize * self.folds + fold];
        let image =
            |fold| state.first(self.slots).fold(W::Key::only(PRESENT_BIT), |key, place| key.xor(code(fold, place)));
        (1..self.symmetry_count).map(image).fold(image(0), Bits::lesser)
    }

    #[inline(always)]
    fn is_goal(&self, state: &W::Places, link: Link) -> bool {
        (link == NO_LINK || self.spots[Fields::<W::Places>::place(link) as usize].is_goal) && self.meets_goal(state)
    }

    fn expand(&self, parents: &[W::Places], arrivals: &[Link], scratch: &mut Scratch<W>, out: &mut Successors<W::Key>) {
        #[cfg(target_arch = "x86_64")]
        if W::Board::COUNT == 64
            && let Some(avx2) = open::Avx2::detect()
        {
            let fronts = &self.fronts[..];
            return avx2.run(
                #[inline(always)]
                move || {
                    self.expand_with(
                        parents,
                        arrivals,
                        scratch,
                        out,
                        #[inline(always)]
                        move |place, occupied, _| avx2.open_ways(&fronts[place], occupied.as_ref()[0]),
                    );
                },
            );
        }
        self.expand_portably(parents, arrivals, scratch, out);
    }

    #[inline(always)]
    fn apply(&self, state: &mut W::Places, link: Link) {
        state.set(Fields::<W::Places>::slot(link), Fields::<W::Places>::place(link));
    }
}

/// The open steps from a place, given the occupied cells with, and then without, the moving piece.
trait OpenWays<B>: Copy + Fn(usize, &B, &B) -> u32 {}

impl<B, F: Copy + Fn(usize, &B, &B) -> u32> OpenWays<B> for F {}

impl<W: Width> Packed<W> {
    pub(super) fn expand_portably(
        &self,
        parents: &[W::Places],
        arrivals: &[Link],
        scratch: &mut Scratch<W>,
        out: &mut Successors<W::Key>,
    ) {
        self.expand_with(parents, arrivals, scratch, out, |place, _, others| {
            open::open_ways(&self.spots, place, others)
        });
    }

    #[inline(always)]
    fn expand_with(
        &self,
        parents: &[W::Places],
        arrivals: &[Link],
        scratch: &mut Scratch<W>,
        out: &mut Successors<W::Key>,
        open_ways: impl OpenWays<W::Board>,
    ) {
        match self.folds {
            1 => self.sum_parents::<1>(parents, scratch),
            2 => self.sum_parents::<2>(parents, scratch),
            _ => self.sum_parents::<8>(parents, scratch),
        }
        let movable = self.find_movable(parents, arrivals, scratch, open_ways);
        match self.folds {
            1 => self.slide_all::<1>(parents, movable, scratch, out, open_ways),
            2 => self.slide_all::<2>(parents, movable, scratch, out, open_ways),
            _ => self.slide_all::<8>(parents, movable, scratch, out, open_ways),
        }
    }

    /// Works out each parent's occupied cells and keys, which cost less to sum again than to store.
    #[inline(always)]
    fn sum_parents<const FOLDS: usize>(&self, parents: &[W::Places], scratch: &mut Scratch<W>) {
        let spots = &self.spots[..];
        let codes = &self.codes.as_chunks::<FOLDS>().0[..spots.len()];
        let sums = scratch.occupied.iter_mut().zip(scratch.keys.as_chunks_mut::<FOLDS>().0);
        for (parent, (occupied_sum, key_sums)) in parents.iter().zip(sums) {
            let (mut occupied, mut keys) = (spots[0].cells, [W::Key::only(PRESENT_BIT); FOLDS]);
            for place in parent.first(self.slots) {
                occupied = occupied.xor(&spots[place as usize].cells);
                keys = std::array::from_fn(|fold| keys[fold].xor(&codes[place as usize][fold]));
            }
            (*occupied_sum, *key_sums) = (occupied, keys);
        }
    }

    /// Lists the pieces that can take a first step, and returns their number.
    #[inline(always)]
    fn find_movable(
        &self,
        parents: &[W::Places],
        arrivals: &[Link],
        scratch: &mut Scratch<W>,
        open_ways: impl OpenWays<W::Board>,
    ) -> usize {
        let ways_again = open::ways_again(self.layout.blocks.metric);
        let (spots, pending) = (&self.spots[..], &mut scratch.pending[..]);
        let mut end = 0;
        for (index, ((parent, &arrival), occupied)) in parents.iter().zip(arrivals).zip(&scratch.occupied).enumerate() {
            let last_slot = if arrival == NO_LINK { usize::MAX } else { Fields::<W::Places>::slot(arrival) };
            let last_ways = ways_again[Fields::<W::Places>::direction(arrival)];
            for (slot, place) in parent.first(self.slots).enumerate() {
                let allowed = std::hint::select_unpredictable(slot == last_slot, last_ways, EVERY_WAY);
                let ways = open_ways(place as usize, occupied, &occupied.xor(&spots[place as usize].cells)) & allowed;
                let mover = Fields::<W::Places>::mover_of(index, slot);
                pending[end] = Pending { link: Fields::<W::Places>::link(mover, 0, place), ways };
                end += usize::from(ways != 0);
            }
        }
        let reached = &mut scratch.reached[..Fields::<W::Places>::MOVERS];
        pending[..end].iter().for_each(|entry| reached[Fields::<W::Places>::mover(entry.link)] = W::Board::NONE);
        end
    }

    /// Takes one step of each pending entry, and lists what is then left to try, until nothing is.
    #[inline(always)]
    fn slide_all<const FOLDS: usize>(
        &self,
        parents: &[W::Places],
        mut waiting: usize,
        scratch: &mut Scratch<W>,
        out: &mut Successors<W::Key>,
        open_ways: impl OpenWays<W::Board>,
    ) {
        let ways_on = open::ways_on(self.layout.blocks.metric);
        let spots = &self.spots[..];
        let codes = &self.codes.as_chunks::<FOLDS>().0[..spots.len()];
        let occupied = &scratch.occupied[..Self::BATCH];
        let parent_keys = &scratch.keys.as_chunks::<FOLDS>().0[..Self::BATCH];
        let reached = &mut scratch.reached[..Fields::<W::Places>::MOVERS];
        let mut count = 0;
        while waiting > 0 {
            if scratch.pending.len() < 3 * waiting {
                scratch.pending.resize(3 * waiting, Pending::default());
            }
            let (now, later) = scratch.pending.split_at_mut(waiting);
            let (keys, links) = out.places(count + waiting);
            let mut end = 0;
            for &Pending { link, ways } in &*now {
                let (parent, mover) = (Fields::<W::Places>::parent(link), Fields::<W::Places>::mover(link));
                let direction = (ways.trailing_zeros() & 3) as usize;
                later[end] = Pending { link, ways: ways & (ways - 1) };
                end += usize::from(ways & (ways - 1) != 0);

                let from = parents[parent].get(Fields::<W::Places>::slot(link)) as usize;
                let to = spots[Fields::<W::Places>::place(link) as usize].next[direction] as usize;
                let is_new = reached[mover].insert(spots[to].rank.into());
                let image = |fold: usize| parent_keys[parent][fold].xor(&codes[from][fold]).xor(&codes[to][fold]);
                let link = Fields::<W::Places>::link(mover, direction, to as u32);
                (keys[count], links[count]) = ((1..FOLDS).map(image).fold(image(0), Bits::lesser), link);
                count += usize::from(is_new);

                let others = occupied[parent].xor(&spots[from].cells);
                let ways = open_ways(to, &others, &others) & ways_on[direction];
                later[end] = Pending { link, ways };
                end += usize::from((ways != 0) & is_new);
            }
            scratch.pending.copy_within(waiting..waiting + end, 0);
            waiting = end;
        }
        out.set_count(count);
    }
}
