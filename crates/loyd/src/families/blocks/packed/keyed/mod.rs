//! A packed puzzle as the search on disk sees it.

mod code;
mod mover;
mod parts;
mod subsets;

use std::ops::Range;

use loyd_search::levels::{Batched, Link, NO_LINK, Successors};
use loyd_search::{Budget, Keyed, Space};

use self::code::Code;
use self::mover::Mover;
use super::geometry::PlaceId;
use super::link::LinkFields;
use super::width::{Places, Width};
use super::{Packed, PackedJob};
use crate::families::blocks::model::Metric;
use crate::families::blocks::write;
use crate::family::{KeyedMoves, MoveSpace};
use crate::solve::Moves;

/// The job that gives a puzzle its keys.
pub(crate) struct WithKeys;

impl PackedJob for WithKeys {
    type Output = Box<dyn KeyedMoves>;

    fn run<W: Width>(self, packed: Packed<W>) -> Self::Output {
        let code = Code::new(&packed.geometry);
        let parts = parts::parts(&packed.geometry, code.words());
        // At the widest, a batch is one position and the codes that batches need can take 80 MB.
        let is_batched = parts.len() == 1 && Packed::<W>::BATCH > 1;
        let packed = if is_batched { packed.with_codes(&Budget::new()).expect("no limit was given").0 } else { packed };
        Box::new(KeyedBlocks { mover: Mover::new(&packed.geometry, &code), code, packed, parts, is_batched })
    }
}

struct KeyedBlocks<W: Width> {
    packed: Packed<W>,
    code: Code,
    mover: Mover,
    /// The slots whose moves are in each part.
    parts: Vec<Range<usize>>,
    is_batched: bool,
}

impl<W: Width> KeyedBlocks<W> {
    fn decode<'a>(&self, keys: &[u64], slots: usize, room: &'a mut [W::Places]) -> &'a [W::Places] {
        let states = &mut room[..keys.len() / self.code.words()];
        self.code.decode(keys, slots, states);
        states
    }

    /// Writes the key that each of `links` leads to from `parents`, whose keys are `keys`.
    #[inline(always)]
    fn follow(&self, words: usize, parents: &[W::Places], keys: &[u64], links: &[Link], successors: &mut [u64]) {
        for (&link, key) in links.iter().zip(successors.chunks_exact_mut(words)) {
            let parent = LinkFields::<W::Places>::parent(link);
            let (slot, to) = (LinkFields::<W::Places>::slot(link), LinkFields::<W::Places>::place(link));
            key.copy_from_slice(&keys[parent * words..][..words]);
            self.apply(&parents[parent], slot, to, key);
        }
    }

    /// Turns `key` from that of `state` to that with `slot` at `to`.
    #[inline(always)]
    fn apply(&self, state: &W::Places, slot: usize, to: PlaceId, key: &mut [u64]) {
        if !self.mover.apply(state, slot, to, key) {
            self.code.encode(&self.packed.moved_in_order(*state, slot, to), key);
        }
    }

    /// Appends the successors by moves of `slots`, a position at a time.
    fn expand_slots(&self, keys: &[u64], slots: Range<usize>, successors: &mut Vec<u64>) {
        let mut room = [W::Places::EMPTY];
        for key in keys.chunks(self.code.words()) {
            let state = &self.decode(key, self.packed.slots, &mut room)[0];
            self.packed.moves_of(state, slots.clone(), |slot, to| {
                let end = successors.len();
                successors.extend_from_slice(key);
                self.apply(state, slot, to, &mut successors[end..]);
            });
        }
    }
}

impl<W: Width> Keyed for KeyedBlocks<W> {
    fn identity(&self) -> String {
        let mut identity = String::from("blocks, keys 1, ");
        write::write(&self.packed.geometry.blocks, &mut identity).expect("a string takes any text");
        identity
    }

    fn key_bits(&self) -> usize {
        self.code.bits
    }

    fn start(&self) -> Vec<u64> {
        let mut key = vec![0; self.code.words()];
        self.code.encode(&Space::start(&self.packed), &mut key);
        key
    }

    fn expand(&self, keys: &[u64], successors: &mut Vec<u64>) {
        if !self.is_batched {
            return self.expand_slots(keys, 0..self.packed.slots, successors);
        }
        let (words, batch) = (self.code.words(), Packed::<W>::BATCH);
        let (mut room, arrivals) = (vec![W::Places::EMPTY; batch], vec![NO_LINK; batch]);
        let (mut scratch, mut moves) = (Default::default(), Successors::default());
        for keys in keys.chunks(batch * words) {
            let parents = self.decode(keys, self.packed.slots, &mut room);
            self.packed.expand(parents, &arrivals[..parents.len()], &mut scratch, &mut moves);
            let end = successors.len();
            successors.resize(end + moves.links().len() * words, 0);
            match words {
                1 => self.follow(1, parents, keys, moves.links(), &mut successors[end..]),
                _ => self.follow(words, parents, keys, moves.links(), &mut successors[end..]),
            }
        }
    }

    fn parts(&self) -> usize {
        self.parts.len()
    }

    fn expand_part(&self, keys: &[u64], part: usize, successors: &mut Vec<u64>) {
        match self.is_batched {
            true => self.expand(keys, successors),
            false => self.expand_slots(keys, self.parts[part].clone(), successors),
        }
    }

    fn find_goal(&self, keys: &[u64]) -> Option<usize> {
        let batch = Packed::<W>::BATCH;
        let mut room = vec![W::Places::EMPTY; batch];
        keys.chunks(batch * self.code.words()).enumerate().find_map(|(index, keys)| {
            let states = self.decode(keys, self.packed.named_slots, &mut room);
            Some(index * batch + states.iter().position(|state| self.packed.meets_goal(state))?)
        })
    }

    /// One step changes the parity of the sum of all rows and columns.
    fn is_bipartite(&self) -> bool {
        self.packed.geometry.blocks.metric == Metric::Steps
    }
}

impl<W: Width> KeyedMoves for KeyedBlocks<W> {
    fn moves(&self, path: &[Vec<u64>]) -> Moves {
        self.packed.moves(self.decode(&path.concat(), self.packed.slots, &mut vec![W::Places::EMPTY; path.len()]))
    }
}
