//! Keys that can be turned back into positions.
//!
//! The places of a class, in order, are cut into groups of four, and each group's number is one field of the key.
//! Small pieces move most, so they have the low bits. Nothing depends on how the geometry numbers its classes.

use super::subsets::{GROUP, Subsets};
use crate::families::blocks::packed::geometry::{Class, Geometry, PlaceId};
use crate::families::blocks::packed::width::Places;

/// The bits of one group.
pub(super) struct Field {
    pub slots: std::ops::Range<usize>,
    pub first_place: usize,
    pub word: usize,
    pub shift: u32,
    /// Its bits, where they lie in the word.
    pub mask: u64,
}

pub(super) struct Code {
    pub fields: Vec<Field>,
    pub subsets: Subsets,
    pub bits: usize,
}

impl Code {
    pub fn new(geometry: &Geometry) -> Self {
        let subsets = Subsets::new(geometry.classes.iter().map(|class| class.places.len()).max().unwrap_or(0));
        let mut classes: Vec<&Class> = geometry.classes.iter().collect();
        classes.sort_by_cached_key(|class| {
            let first_piece = &geometry.blocks.pieces[geometry.pieces[class.slots.start]];
            (first_piece.cells.len(), first_piece.cells[0])
        });
        let (mut fields, mut bits) = (Vec::new(), 0usize);
        for class in classes {
            for first in class.slots.clone().step_by(GROUP) {
                let slots = first..class.slots.end.min(first + GROUP);
                let values = subsets.term(slots.len() - 1, class.places.len());
                let width = (values - 1).max(1).ilog2() as usize + 1;
                if bits % 64 + width > 64 {
                    bits = bits.next_multiple_of(64);
                }
                let (word, shift) = (bits / 64, bits as u32 % 64);
                let mask = ((1 << width) - 1) << shift;
                fields.push(Field { slots, first_place: class.places.start, word, shift, mask });
                bits += width;
            }
        }
        Self { fields, subsets, bits }
    }

    pub fn words(&self) -> usize {
        self.bits.div_ceil(64)
    }

    /// Writes the key of `state`, whose places are in order.
    #[inline(never)]
    pub fn encode(&self, state: &impl Places, key: &mut [u64]) {
        key.fill(0);
        for field in &self.fields {
            let term = |(member, slot)| self.subsets.term(member, state.get(slot) as usize - field.first_place);
            key[field.word] |= field.slots.clone().enumerate().map(term).sum::<u64>() << field.shift;
        }
    }

    /// Sets the first `slots` slots of each of `states` from its key. A field at a time, no branch is a surprise.
    pub fn decode<P: Places>(&self, keys: &[u64], slots: usize, states: &mut [P]) {
        for field in self.fields.iter().filter(|field| field.slots.start < slots) {
            match field.slots.len() {
                1 => self.decode_field::<P, 1>(field, keys, states),
                2 => self.decode_field::<P, 2>(field, keys, states),
                3 => self.decode_field::<P, 3>(field, keys, states),
                _ => self.decode_field::<P, GROUP>(field, keys, states),
            }
        }
    }

    #[inline(always)]
    fn decode_field<P: Places, const MEMBERS: usize>(&self, field: &Field, keys: &[u64], states: &mut [P]) {
        let Field { first_place, word, shift, mask, .. } = *field;
        let (first, words) = (field.slots.start, self.words());
        let pop = self.subsets.popper();
        // The tests that would otherwise be made for every state.
        assert!(word < words && first < P::SLOTS && first + MEMBERS <= P::SLOTS);
        for (key, state) in keys.chunks_exact(words).zip(states) {
            let mut number = (key[word] & mask) >> shift;
            for member in (1..MEMBERS).rev() {
                state.set(first + member, (first_place + pop(member, &mut number)) as PlaceId);
            }
            state.set(first, (first_place + number as usize) as PlaceId);
        }
    }
}
