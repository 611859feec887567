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

use loyd_search::{Budget, Limit};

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
                return job.run(Packed::<$width>::new(layout, footprints));
            })+
        };
    }
    try_widths!(Tiny, Small, Medium, Large, Huge);
    job.run(Packed::<Widest>::new(layout, footprints))
}

/// The most that [`pack`] takes for each place, at any width: the place, its spot and the terms of its key on disk.
pub(super) const BYTES_A_PLACE: usize =
    size_of::<layout::Place>() + size_of::<Spot<<Widest as Width>::Board>>() + size_of::<[u64; 4]>();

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
    footprints: Footprints,
    spots: Vec<Spot<W::Board>>,
    /// For one-word boards: the cells that each step from each place moves into.
    fronts: Vec<open::Fronts>,
    needless_steps: Vec<[u64; 4]>,
    /// For each place, its code under each of `folds` symmetries, the identity first. Empty before `with_codes`.
    codes: Vec<W::Key>,
    /// 1, 2 or 8. A group of four is listed twice.
    folds: usize,
    /// The most positions that share a key, not counting swaps within a class.
    pub symmetry_count: usize,
    slots: usize,
    named_slots: usize,
}

impl<W: Width> Packed<W> {
    fn new(layout: Layout, footprints: Footprints) -> Self {
        let spot = |(id, place): (usize, &layout::Place)| Spot {
            cells: footprints.of(&layout, id as PlaceId),
            next: place.next,
            rank: id.saturating_sub(layout.classes[place.class].places.start) as u16,
            is_goal: place.is_goal,
        };
        let mut spots: Vec<Spot<W::Board>> = layout.places.iter().enumerate().map(spot).collect();
        spots.resize(Self::table_length(spots.len()), spots[layout::UNUSED as usize]);
        Self {
            fronts: if W::Board::COUNT == 64 { open::fronts(&spots) } else { Vec::new() },
            needless_steps: Vec::new(),
            spots,
            codes: Vec::new(),
            folds: 1,
            symmetry_count: 1,
            slots: layout.pieces.len(),
            named_slots: layout.classes.iter().filter(|class| class.is_named).map(|class| class.slots.len()).sum(),
            layout,
            footprints,
        }
    }

    /// Adds the tables that only the level-by-level search needs, and returns the budget that they leave.
    pub fn with_codes(self, budget: &Budget) -> Result<(Self, Budget), Limit> {
        let layout = &self.layout;
        // Classes that differ only in a goal that is out of reach would look alike.
        let symmetries = match layout.is_goal_in_reach() {
            true => symmetry::symmetries(layout, self.footprints.used_cells(layout.size())),
            false => Vec::new(),
        };
        let symmetry_count = symmetries.len() + 1;
        let folds = if symmetry_count > 2 { 8 } else { symmetry_count };
        let copies = if folds == 1 { 1 } else { folds + 1 };
        let budget = budget.reserve(copies * layout.places.len() * size_of::<W::Key>())?;
        let mut codes = codes::codes::<W::Key>(layout);
        if folds > 1 {
            let own_codes = std::mem::replace(&mut codes, Vec::with_capacity(self.spots.len() * folds));
            for (place, &own) in own_codes.iter().enumerate() {
                let images = symmetries.iter().map(|image| own_codes[image[place] as usize]);
                codes.extend(std::iter::once(own).chain(images).cycle().take(folds));
            }
        }
        codes.resize(self.spots.len() * folds, W::Key::NONE);
        let needless_steps = if folds == 1 { commuting::needless_steps(layout, &self.spots) } else { Vec::new() };
        Ok((Self { codes, folds, symmetry_count, needless_steps, ..self }, budget))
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
