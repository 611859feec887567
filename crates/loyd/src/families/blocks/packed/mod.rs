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
mod geometry;
mod keyed;
mod link;
mod notation;
mod open;
mod passes;
mod space;
mod symmetry;
#[cfg(test)]
pub(super) mod tests;
mod width;

use loyd_search::{Budget, Limit};

use self::bits::Bits;
pub(super) use self::codes::codes_without;
pub(super) use self::estimate::{WithHeuristic, distances};
use self::footprints::Footprints;
pub(super) use self::footprints::contested_cells;
pub(super) use self::geometry::{FIRST_PLACE, Geometry, NOWHERE, PlaceId, UNUSED};
pub(super) use self::keyed::WithKeys;
pub(super) use self::symmetry::reflection;
use self::width::{Huge, Large, Medium, Needs, Small, Tiny, Widest};
pub(super) use self::width::{Places, Width};

/// Work that is generic over the width.
pub(super) trait PackedJob {
    type Output;

    fn run<W: Width>(self, packed: Packed<W>) -> Self::Output;
}

/// Runs a job at the narrowest of some widths that holds the puzzle.
macro_rules! run_at_first_of {
    ([$($width:ty),+], $geometry:ident, $job:ident, $key_bits:expr) => {{
        let (footprints, key_bits) = (Footprints::new(&$geometry), $key_bits);
        let max_places = $geometry.classes.iter().map(|class| class.places.len()).max().unwrap_or(0);
        let (slots, places) = ($geometry.pieces.len(), $geometry.places.len());
        let needs = Needs { slots, places, board_bits: footprints.bits().max(max_places), key_bits };
        $(if <$width>::holds(needs) {
            return $job.run(Packed::<$width>::new($geometry, footprints));
        })+
        $job.run(Packed::<Widest>::new($geometry, footprints))
    }};
}

/// Runs `job` at the narrowest width that holds the puzzle and its keys.
pub(super) fn pack<J: PackedJob>(geometry: Geometry, job: J) -> J::Output {
    run_at_first_of!([Tiny, Small, Medium, Large, Huge], geometry, job, codes::key_bits(&geometry))
}

/// As [`pack`], for a job that needs no keys. Each width is compiled for each job, so these have fewer.
pub(super) fn pack_without_keys<J: PackedJob>(geometry: Geometry, job: J) -> J::Output {
    run_at_first_of!([Tiny, Large, Huge], geometry, job, 0)
}

/// The most that [`pack`] takes for each place, at any width: a `Place`, a `PlaceInfo` and the terms of its key on disk.
pub(super) const BYTES_PER_PLACE: usize =
    size_of::<geometry::Place>() + size_of::<PlaceInfo<<Widest as Width>::Board>>() + size_of::<[u64; 4]>();

/// What the search loops need to know about one place.
#[derive(Clone, Copy)]
struct PlaceInfo<B> {
    cells: B,
    next: [PlaceId; 4],
    /// Its number within its class.
    rank: u16,
    is_goal: bool,
}

pub(super) struct Packed<W: Width> {
    pub geometry: Geometry,
    footprints: Footprints,
    infos: Vec<PlaceInfo<W::Board>>,
    /// For one-word boards: the cells that each step from each place moves into.
    fronts: Vec<open::Fronts>,
    pruned_steps: Vec<[u64; 4]>,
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
    fn new(geometry: Geometry, footprints: Footprints) -> Self {
        let info = |(id, place): (usize, &geometry::Place)| PlaceInfo {
            cells: footprints.of(&geometry, id as PlaceId),
            next: place.next,
            rank: id.saturating_sub(geometry.classes[place.class].places.start) as u16,
            is_goal: place.is_goal,
        };
        let mut infos: Vec<PlaceInfo<W::Board>> = geometry.places.iter().enumerate().map(info).collect();
        infos.resize(Self::table_length(infos.len()), infos[geometry::UNUSED as usize]);
        Self {
            fronts: if W::Board::COUNT == 64 { open::fronts(&infos) } else { Vec::new() },
            pruned_steps: Vec::new(),
            infos,
            codes: Vec::new(),
            folds: 1,
            symmetry_count: 1,
            slots: geometry.pieces.len(),
            named_slots: geometry.classes.iter().filter(|class| class.is_named).map(|class| class.slots.len()).sum(),
            geometry,
            footprints,
        }
    }

    /// Adds the tables that only the level-by-level search needs, and returns the budget that they leave.
    pub fn with_codes(self, budget: &Budget) -> Result<(Self, Budget), Limit> {
        let geometry = &self.geometry;
        // Classes that differ only in a goal that is out of reach would look alike.
        let symmetries = match geometry.is_goal_in_reach() {
            true => symmetry::symmetries(geometry, self.footprints.used_cells(geometry.size())),
            false => Vec::new(),
        };
        let symmetry_count = symmetries.len() + 1;
        let folds = if symmetry_count > 2 { 8 } else { symmetry_count };
        let copies = if folds == 1 { 1 } else { folds + 1 };
        let budget = budget.reserve(copies * geometry.places.len() * size_of::<W::Key>())?;
        let mut codes = codes::codes::<W::Key>(geometry);
        if folds > 1 {
            let own_codes = std::mem::replace(&mut codes, Vec::with_capacity(self.infos.len() * folds));
            for (place, &own) in own_codes.iter().enumerate() {
                let images = symmetries.iter().map(|image| own_codes[image[place] as usize]);
                codes.extend(std::iter::once(own).chain(images).cycle().take(folds));
            }
        }
        codes.resize(self.infos.len() * folds, W::Key::NONE);
        let pruned_steps = if folds == 1 { commuting::pruned_steps(geometry, &self.infos) } else { Vec::new() };
        Ok((Self { codes, folds, symmetry_count, pruned_steps, ..self }, budget))
    }

    /// With an entry for every value of a byte, the compiler drops the bounds checks from the hot loops.
    #[inline(always)]
    fn table_length(places: usize) -> usize {
        if W::Places::PLACE_BITS == 8 { 256 } else { places }
    }

    /// The one position that meets the goal, if the goal places every piece.
    pub fn only_goal(&self) -> Option<W::Places> {
        let mut goals = self.geometry.goals.clone();
        goals.sort_unstable();
        (goals.len() == self.slots).then(|| Places::of(goals))
    }

    /// The cells that are taken, with the bit that blocks every step to nowhere.
    #[inline(always)]
    fn occupied(&self, state: &W::Places) -> W::Board {
        let cells = |place: PlaceId| &self.infos[place as usize].cells;
        state.first(self.slots).fold(*cells(geometry::NOWHERE), |taken, place| taken.xor(cells(place)))
    }

    #[inline(always)]
    fn meets_goal(&self, state: &W::Places) -> bool {
        let placed = state.first(self.named_slots).filter(|&place| self.infos[place as usize].is_goal);
        placed.count() == self.geometry.blocks.targets.len()
    }
}
