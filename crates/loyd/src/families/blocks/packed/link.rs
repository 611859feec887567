//! A move in 32 bits: `place | slot | direction | parent`, from high to low.

use std::marker::PhantomData;

use loyd_search::levels::Link;

use super::geometry::PlaceId;
use super::width::Places;

pub(super) struct LinkFields<P>(PhantomData<P>);

impl<P: Places> LinkFields<P> {
    /// A batch keeps its working set in the first-level cache. Wide states go in smaller batches, since the
    /// keys of one's successors can take 60 MB.
    const PARENT_BITS: u32 = match P::SLOTS {
        ..=32 => 6,
        33..=128 => 3,
        _ => 0,
    };
    const SLOT_SHIFT: u32 = Self::PARENT_BITS + 2;
    const PLACE_SHIFT: u32 = Self::SLOT_SHIFT + P::SLOT_BITS;
    pub const BATCH: usize = 1 << Self::PARENT_BITS;
    /// The number of values of [`mover`](Self::mover).
    pub const MOVERS: usize = Self::BATCH << P::SLOT_BITS;

    /// A link that has no place yet. `step` is four times the slot, plus the direction.
    #[inline(always)]
    pub fn first_step(parent: usize, step: u32) -> Link {
        step << Self::PARENT_BITS | parent as u32
    }

    /// Gives a place to a link that has none.
    #[inline(always)]
    pub fn placed(link: Link, place: usize) -> Link {
        link | (place as u32) << Self::PLACE_SHIFT
    }

    /// The same piece of the same parent, one step further.
    #[inline(always)]
    pub fn extended(link: Link, direction: usize, place: usize) -> Link {
        let mover = link & ((1 << Self::PLACE_SHIFT) - 1) & !(3 << Self::PARENT_BITS);
        Self::placed(mover | (direction as u32) << Self::PARENT_BITS, place)
    }

    /// A number for one piece of one parent.
    #[inline(always)]
    pub fn mover(link: Link) -> usize {
        Self::slot(link) * Self::BATCH + Self::parent(link)
    }

    #[inline(always)]
    pub fn parent(link: Link) -> usize {
        link as usize % Self::BATCH
    }

    #[inline(always)]
    pub fn slot(link: Link) -> usize {
        (link >> Self::SLOT_SHIFT) as usize % (1 << P::SLOT_BITS)
    }

    /// The direction of the move's last step.
    #[inline(always)]
    pub fn direction(link: Link) -> usize {
        (link >> Self::PARENT_BITS & 3) as usize
    }

    #[inline(always)]
    pub fn place(link: Link) -> PlaceId {
        Self::bounded(link >> Self::PLACE_SHIFT) as PlaceId
    }

    /// Changes no place, but shows the compiler how large one can be.
    #[inline(always)]
    pub fn bounded(place: PlaceId) -> usize {
        place as usize % (1 << P::PLACE_BITS)
    }
}
