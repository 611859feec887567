//! Blocks puzzles packed for search.
//!
//! All geometry is settled beforehand: a position is one place number for each piece, and tables give each
//! place's cells, neighbours and share of the key. The same code therefore serves any shape, wall, gate or rail.

mod batched;
mod bits;
mod codes;
mod commuting;
mod estimate;
mod footprints;
mod keyed;
mod layout;
mod link;
mod notation;
mod novelty;
mod open;
mod passes;
mod space;
mod symmetry;
#[cfg(test)]
mod tests;
mod width;

use self::bits::Bits;
pub(super) use self::estimate::Estimated;
use self::footprints::Footprints;
pub(super) use self::keyed::WithKeys;
pub(super) use self::layout::Layout;
use self::layout::PlaceId;
pub(super) use self::novelty::Novelty;
use self::width::{Huge, Large, Medium, Needs, Small, Tiny, Widest};
pub(super) use self::width::{Places, Width};

/// Work that is generic over the width.
pub(super) trait PackedJob {
    type Output;

    fn run<W: Width>(self, packed: Packed<W>) -> Self::Output;
}

/// Runs `job` at the narrowest width that holds the puzzle.
pub(super) fn pack<J: PackedJob>(layout: Layout, job: J) -> J::Output {
    let footprints = Footprints::new(&layout);
    let most_places = layout.classes.iter().map(|class| class.places.len()).max().unwrap_or(0);
    let needs = Needs {
        slots: layout.pieces.len(),
        places: layout.places.len(),
        board_bits: footprints.bits().max(most_places),
        key_bits: codes::key_bits(&layout),
    };
    macro_rules! try_widths {
        ($($width:ty),+) => {
            $(if <$width>::holds(needs) {
                return job.run(Packed::<$width>::new(layout, &footprints));
            })+
        };
    }
    try_widths!(Tiny, Small, Medium, Large, Huge);
    job.run(Packed::<Widest>::new(layout, &footprints))
}

/// What the search loops need to know about one place.
#[derive(Clone, Copy)]
struct Spot<B> {
    cells: B,
    next: [PlaceId; 4],
    /// Its number within its class.
    rank: u16,
    is_goal: bool,
}

pub(super) struct Packed<W: Width> {
    pub layout: Layout,
    spots: Vec<Spot<W::Board>>,
    /// For one-word boards: the cells that each step from each place moves into.
    fronts: Vec<open::Fronts>,
    needless_steps: Vec<[u64; 4]>,
    /// For each place, its code under each of `folds` symmetries, the identity first.
    codes: Vec<W::Key>,
    /// 1, 2 or 8. A group of four is listed twice.
    folds: usize,
    /// The most positions that share a key, not counting swaps within a class.
    pub symmetry_count: usize,
    slots: usize,
    named_slots: usize,
}

impl<W: Width> Packed<W> {
    fn new(layout: Layout, footprints: &Footprints) -> Self {
        let spot = |(id, place): (usize, &layout::Place)| Spot {
            cells: footprints.of(&layout, id as PlaceId),
            next: place.next,
            rank: id.saturating_sub(layout.classes[place.class].places.start) as u16,
            is_goal: place.is_goal,
        };
        let mut spots: Vec<Spot<W::Board>> = layout.places.iter().enumerate().map(spot).collect();
        // Classes that differ only in a goal that is out of reach would look alike.
        let symmetries = match layout.is_goal_in_reach() {
            true => symmetry::symmetries(&layout, footprints.used_cells(layout.size())),
            false => Vec::new(),
        };
        let symmetry_count = symmetries.len() + 1;
        let folds = if symmetry_count > 2 { 8 } else { symmetry_count };
        let own_codes = codes::codes::<W::Key>(&layout);
        let mut codes = Vec::with_capacity(spots.len() * folds);
        for (place, &own) in own_codes.iter().enumerate() {
            let images = symmetries.iter().map(|image| own_codes[image[place] as usize]);
            codes.extend(std::iter::once(own).chain(images).cycle().take(folds));
        }
        let length = Self::table_length(spots.len());
        spots.resize(length, spots[layout::UNUSED as usize]);
        codes.resize(length * folds, W::Key::NONE);
        Self {
            fronts: if W::Board::COUNT == 64 { open::fronts(&spots) } else { Vec::new() },
            needless_steps: if folds == 1 { commuting::needless_steps(&layout, &spots) } else { Vec::new() },
            spots,
            codes,
            folds,
            symmetry_count,
            slots: layout.pieces.len(),
            named_slots: layout.classes.iter().filter(|class| class.is_named).map(|class| class.slots.len()).sum(),
            layout,
        }
    }

    /// With an entry for every value of a byte, the compiler drops the bounds checks from the hot loops.
    #[inline(always)]
    fn table_length(places: usize) -> usize {
        if W::Places::PLACE_BITS == 8 { 256 } else { places }
    }

    /// The one position that meets the goal, if the goal places every piece.
    pub fn only_goal(&self) -> Option<W::Places> {
        let mut goals = self.layout.goals.clone();
        goals.sort_unstable();
        (goals.len() == self.slots).then(|| Places::of(goals))
    }

    /// The cells that are taken, with the bit that blocks every step to nowhere.
    #[inline(always)]
    fn occupied(&self, state: &W::Places) -> W::Board {
        let cells = |place: PlaceId| &self.spots[place as usize].cells;
        state.first(self.slots).fold(*cells(layout::NOWHERE), |taken, place| taken.xor(cells(place)))
    }

    #[inline(always)]
    fn meets_goal(&self, state: &W::Places) -> bool {
        let placed = state.first(self.named_slots).filter(|&place| self.spots[place as usize].is_goal);
        placed.count() == self.layout.blocks.targets.len()
    }
}
