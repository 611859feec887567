//! Retrograde analysis: every position that a puzzle can reach, by its distance from the goal.

use std::ops::ControlFlow;

use loyd_search::{Budget, Limit, Space, levels};

use super::model::Blocks;
use super::packed::{Geometry, Packed, PackedJob, Places, Width, pack};

/// Of positions that are mirror images of each other, a survey holds one.
pub(crate) struct Survey {
    geometry: Geometry,
    /// The places of each position in turn, nearest to the goal first.
    places: Vec<u32>,
    /// How many positions come before each distance, and then how many there are in all.
    level_starts: Vec<usize>,
    max_states: usize,
}

impl Survey {
    /// Fails with [`Limit::Effort`] if there may be more than `max_states` states, mirror images counted.
    pub fn new(blocks: &Blocks, max_states: usize, budget: &Budget) -> Result<Self, Limit> {
        let geometry = Geometry::new(blocks);
        let budget = &budget.reserve(geometry.packed_bytes())?;
        pack(geometry, Surveying { max_states, budget })
    }

    /// No fewer than the states that can be reached, mirror images counted.
    pub fn max_states(&self) -> usize {
        self.max_states
    }

    /// The greatest distance from the goal, or `None` if the goal cannot be reached.
    pub fn farthest(&self) -> Option<usize> {
        self.level_starts.len().checked_sub(2)
    }

    /// The number of positions whose shortest solution has `distance` moves.
    pub fn count_at(&self, distance: usize) -> usize {
        self.level_starts.get(distance + 1).map_or(0, |end| end - self.level_starts[distance])
    }

    /// One of those positions, with the puzzle's own labels and goal.
    pub fn position(&self, distance: usize, index: usize) -> Blocks {
        let slots = self.geometry.pieces.len();
        self.geometry.position(self.places[(self.level_starts[distance] + index) * slots..].iter().copied())
    }
}

struct Surveying<'a> {
    max_states: usize,
    budget: &'a Budget,
}

impl PackedJob for Surveying<'_> {
    type Output = Result<Survey, Limit>;

    fn run<W: Width>(self, packed: Packed<W>) -> Self::Output {
        let (packed, budget) = packed.with_codes(self.budget)?;
        let (mut goals, mut max_states) = (Vec::new(), 0);
        levels::visit(&packed, &[packed.start()], &budget, |level| {
            goals.extend(level.iter().filter(|&&state| packed.is_goal(state)));
            max_states += level.len() * packed.symmetry_count;
            if max_states > self.max_states { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        if max_states > self.max_states {
            return Err(Limit::Effort);
        }
        let slots = packed.geometry.pieces.len();
        let (mut places, mut level_starts) = (Vec::new(), vec![0]);
        levels::visit(&packed, &goals, &budget, |level: &[W::Places]| {
            level.iter().for_each(|state| places.extend(state.first(slots)));
            level_starts.push(places.len() / slots);
            ControlFlow::Continue(())
        })?;
        Ok(Survey { geometry: packed.geometry, places, level_starts, max_states })
    }
}
