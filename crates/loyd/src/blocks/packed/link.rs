//! A move in 32 bits: `place | direction | slot | parent`, from high to low.

use std::marker::PhantomData;

use loyd_search::levels::Link;

use super::layout::PlaceId;
use super::width::Places;

pub(super) struct Fields<P>(PhantomData<P>);

impl<P: Places> Fields<P> {
    /// What the other fields leave, up to a batch that keeps its working set in the first-level cache.
    const PARENT_BITS: u32 = if P::PLACE_BITS + P::SLOT_BITS > 24 { 30 - P::PLACE_BITS - P::SLOT_BITS } else { 6 };
    const DIRECTION_SHIFT: u32 = Self::PARENT_BITS + P::SLOT_BITS;
    const PLACE_SHIFT: u32 = Self::DIRECTION_SHIFT + 2;
    pub const BATCH: usize = 1 << Self::PARENT_BITS;
    /// The number of values of [`mover`](Self::mover).
    pub const MOVERS: usize = 1 << Self::DIRECTION_SHIFT;

    #[inline(always)]
    pub fn link(mover: usize, direction: usize, place: PlaceId) -> Link {
        place << Self::PLACE_SHIFT | (direction as u32) << Self::DIRECTION_SHIFT | mover as u32
    }

    #[inline(always)]
    pub fn mover_of(parent: usize, slot: usize) -> usize {
        slot << Self::PARENT_BITS | parent
    }

    /// One piece of one parent.
    #[inline(always)]
    pub fn mover(link: Link) -> usize {
        link as usize % Self::MOVERS
    }

    #[inline(always)]
    pub fn parent(link: Link) -> usize {
        link as usize % Self::BATCH
    }

    #[inline(always)]
    pub fn slot(link: Link) -> usize {
        Self::mover(link) >> Self::PARENT_BITS
    }

    /// The direction of the move's last step.
    #[inline(always)]
    pub fn direction(link: Link) -> usize {
        (link >> Self::DIRECTION_SHIFT & 3) as usize
    }

    #[inline(always)]
    pub fn place(link: Link) -> PlaceId {
        link >> Self::PLACE_SHIFT & ((1 << P::PLACE_BITS) - 1)
    }
}
