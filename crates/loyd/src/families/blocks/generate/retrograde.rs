//! Breadth-first search backwards from every position that meets the goal, which gives each start's length.

use std::ops::ControlFlow;

use loyd_search::{Budget, Progress, levels};

use super::placements::Placements;
use crate::families::blocks::packed::{Packed, PackedJob, PlaceId, Places, Width};

/// The starts that are kept of each length.
const SAMPLES: usize = 1024;
/// The goal positions and the states beyond which no search goes unless it is for the longest.
const USUAL_GOALS: usize = 2_000_000;
const USUAL_STATES: usize = 30_000_000;
/// A search's largest levels and their keys take about this many times the memory of its goal positions.
const GROWTH: usize = 24;

/// A sample of the starts at each distance from the goal, as far as the search went.
#[derive(Default)]
pub(super) struct Levels {
    pub samples: Vec<Vec<Vec<PlaceId>>>,
    pub is_complete: bool,
}

pub(super) struct Retrograde<'a> {
    pub is_exhaustive: bool,
    pub budget: &'a Budget,
}

impl PackedJob for Retrograde<'_> {
    type Output = Option<Levels>;

    fn run<W: Width>(self, packed: Packed<W>) -> Self::Output {
        let budget = self.budget.reserve(packed.geometry.packed_bytes()).ok()?;
        let (packed, budget) = packed.with_codes(&budget).ok()?;
        let (geometry, mut goals) = (&packed.geometry, Vec::<W::Places>::new());
        let room = budget.memory_limit() / GROWTH / size_of::<W::Places>();
        let (most_goals, mut calls) = (if self.is_exhaustive { room } else { room.min(USUAL_GOALS) }, 0);
        let listing = Placements::new(geometry, &geometry.goals, None).visit(&mut |places| {
            goals.extend(places.map(|places| W::Places::of(places.iter().copied())));
            calls += usize::from(places.is_none());
            // Dead ends count too, since a tray may have many more of them than of placements.
            let is_over =
                goals.len() > most_goals || places.is_none() && (calls > most_goals / 100 || budget.check().is_err());
            if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        listing.continue_value()?;
        let (mut levels, mut states) = (Levels { samples: Vec::new(), is_complete: true }, 0);
        let budget = budget.reserve(size_of_val(&goals[..])).ok()?;
        let ending = levels::visit(&packed, &goals, &budget, |level: &[W::Places]| {
            let sample = level.iter().step_by(level.len().div_ceil(SAMPLES));
            levels.samples.push(sample.map(|state| state.first(geometry.pieces.len()).collect()).collect());
            states += level.len();
            budget.report(
                Progress::new("searching back from every goal", states as u64)
                    .at_depth(levels.samples.len() as u64 - 1),
            );
            levels.is_complete = self.is_exhaustive || states < USUAL_STATES;
            if levels.is_complete { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        levels.is_complete &= ending.is_ok();
        Some(levels)
    }
}
