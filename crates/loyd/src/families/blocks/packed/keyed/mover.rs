//! From a position's key to the key after one move.

use super::code::{Code, Field};
use super::subsets::GROUP;
use crate::families::blocks::packed::geometry::{Geometry, PlaceId};
use crate::families::blocks::packed::width::Places;

/// What a move of one slot changes, in a class that has a single field.
#[derive(Clone, Copy)]
struct Change {
    word: usize,
    mask: u64,
    /// The other slots of the field, in order.
    others: [u8; GROUP - 1],
    /// Zero, or where the field has fewer slots a place beyond all others, which adds nothing.
    floors: [PlaceId; GROUP - 1],
}

pub(super) struct Mover {
    /// By slot.
    changes: Vec<Option<Change>>,
    /// What each place adds to its word, by the number of lower places in its field.
    terms: Vec<[u64; GROUP]>,
}

impl Mover {
    pub fn new(geometry: &Geometry, code: &Code) -> Self {
        let beyond = geometry.places.len();
        let mut mover = Self { changes: vec![None; geometry.pieces.len()], terms: vec![[0; GROUP]; beyond + 1] };
        for class in &geometry.classes {
            let Some(&Field { word, shift, mask, .. }) = code.fields.iter().find(|field| field.slots == class.slots)
            else {
                continue;
            };
            for (rank, terms) in mover.terms[class.places.clone()].iter_mut().enumerate() {
                *terms = std::array::from_fn(|member| code.subsets.term(member, rank) << shift);
            }
            for slot in class.slots.clone() {
                let other = |index: usize| class.slots.clone().filter(|&other| other != slot).nth(index);
                let others = std::array::from_fn(|index| other(index).unwrap_or(slot) as u8);
                let floors = std::array::from_fn(|index| other(index).map_or(beyond as PlaceId, |_| 0));
                mover.changes[slot] = Some(Change { word, mask, others, floors });
            }
        }
        mover
    }

    /// Turns `key` from that of `state` to that with `slot` at `to`, unless the slot's class has several fields.
    #[inline(always)]
    pub fn apply<P: Places>(&self, state: &P, slot: usize, to: PlaceId, key: &mut [u64]) -> bool {
        let Some(change) = &self.changes[slot] else { return false };
        // One pass of an insertion sort, with no branch.
        let (mut carried, mut field) = (to, 0);
        for member in 0..GROUP - 1 {
            let other = state.get(usize::from(change.others[member]) % P::SLOTS).max(change.floors[member]);
            field += self.terms[other.min(carried) as usize][member];
            carried = other.max(carried);
        }
        let word = &mut key[if key.len() == 1 { 0 } else { change.word }];
        *word = *word & !change.mask | (field + self.terms[carried as usize][GROUP - 1]);
        true
    }
}
