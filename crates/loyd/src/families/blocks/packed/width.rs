//! The sizes of state, bitboard and key that a puzzle can be packed into.

use std::hash::Hash;

use super::bits::Bits;
use super::geometry::{PlaceId, UNUSED};

/// The place of each slot. The number of slots is a multiple of four.
pub(crate) trait Places: Copy + Eq + Hash + Send + Sync + 'static {
    const EMPTY: Self;
    const SLOTS: usize;
    const SLOT_BITS: u32 = Self::SLOTS.next_power_of_two().trailing_zeros();
    const PLACE_BITS: u32;

    fn get(&self, slot: usize) -> PlaceId;

    fn set(&mut self, slot: usize, place: PlaceId);

    /// The places of slots `4 * quartet` and on.
    fn quartet(&self, quartet: usize) -> [usize; 4];

    /// The places of the first `count` slots.
    fn first(&self, count: usize) -> impl Iterator<Item = PlaceId>;

    fn of(places: impl IntoIterator<Item = PlaceId>) -> Self {
        let mut packed = Self::EMPTY;
        places.into_iter().enumerate().for_each(|(slot, place)| packed.set(slot, place));
        packed
    }
}

macro_rules! places_of {
    ($integer:ty, $place_bits:literal) => {
        impl<const SLOTS: usize> Places for [$integer; SLOTS] {
            const EMPTY: Self = [UNUSED as $integer; SLOTS];
            const SLOTS: usize = SLOTS;
            const PLACE_BITS: u32 = $place_bits;

            #[inline(always)]
            fn get(&self, slot: usize) -> PlaceId {
                self[slot].into()
            }

            #[inline(always)]
            fn set(&mut self, slot: usize, place: PlaceId) {
                self[slot] = place as $integer;
            }

            #[inline(always)]
            fn quartet(&self, quartet: usize) -> [usize; 4] {
                let [one, two, three, four] = self.as_chunks().0[quartet % (SLOTS / 4)];
                [one as usize, two as usize, three as usize, four as usize]
            }

            #[inline(always)]
            fn first(&self, count: usize) -> impl Iterator<Item = PlaceId> {
                self[..count].iter().map(|&place| place.into())
            }
        }
    };
}

places_of!(u8, 8);
places_of!(u16, 16);
// 255 classes of 1024 places each.
places_of!(u32, 18);

pub(crate) trait Width: Send + Sync + 'static {
    type Places: Places;
    /// A set of contested cells, or of one class's places.
    type Board: Bits;
    type Key: Bits;

    fn holds(needs: Needs) -> bool {
        needs.slots <= Self::Places::SLOTS
            && needs.places <= 1 << Self::Places::PLACE_BITS
            && needs.board_bits <= Self::Board::COUNT
            && needs.key_bits <= Self::Key::COUNT
    }
}

/// How much room a puzzle takes.
#[derive(Clone, Copy)]
pub(crate) struct Needs {
    pub slots: usize,
    pub places: usize,
    pub board_bits: usize,
    pub key_bits: usize,
}

macro_rules! width {
    ($(#[$about:meta])* $name:ident: $places:ty, $board_words:literal, $key_words:literal) => {
        $(#[$about])*
        pub(crate) struct $name;

        impl Width for $name {
            type Places = $places;
            type Board = [u64; $board_words];
            type Key = [u64; $key_words];
        }
    };
}

width! {
    /// Klotski and Rush Hour.
    Tiny: [u8; 16], 1, 1
}
width! {
    /// Climb 15.
    Small: [u8; 16], 1, 2
}
width! {
    /// About 8x8.
    Medium: [u16; 28], 1, 2
}
width! {
    /// About 11x11.
    Large: [u16; 32], 2, 3
}
width! {
    /// About 19x19.
    Huge: [u16; 80], 6, 8
}
width! {
    /// Every puzzle within the limits.
    Widest: [u32; 256], 17, 40
}
