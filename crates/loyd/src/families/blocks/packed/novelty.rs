//! A novelty heuristic for beam search: it prefers positions that are near the goal, and unlike those kept before.
//!
//! Distance alone says little, as most moves leave the named piece where it is. So this counts how often each piece has
//! stood in each place, separately for each place of the named piece, and prefers rare combinations. That favours
//! moving the large pieces, which is the hard part of these puzzles.

use loyd_search::levels::BeamHeuristic;

use super::Packed;
use super::estimate::distances;
use super::geometry::{FIRST_PLACE, PlaceId};
use super::width::{Places, Width};
use crate::families::blocks::model::Metric;

/// Counts beyond this many share entries, which blurs the heuristic and does no other harm.
const MAX_COUNTS: usize = 1 << 22;
/// A step of the named piece weighs as much as one piece's place being four times as rare.
const STEP_WEIGHT: u32 = 32;
/// A beam is given up after this many levels in which the named pieces came no nearer.
const PATIENCE: usize = 500;

pub(crate) struct Novelty<'a, W: Width> {
    packed: &'a Packed<W>,
    /// By place of a named piece: the steps to the nearest of its goals on the empty board.
    steps_left: Vec<u16>,
    counts: Vec<u32>,
    fewest_steps_left: u32,
    levels_without_gain: usize,
}

impl<'a, W: Width> Novelty<'a, W> {
    pub fn new(packed: &'a Packed<W>) -> Self {
        let geometry = &packed.geometry;
        let mut steps_left = vec![0; FIRST_PLACE];
        for class in geometry.classes.iter().filter(|class| class.is_named) {
            steps_left.extend(distances(geometry, class, Metric::Steps, |place| geometry.places[place].is_goal));
        }
        let counts = vec![1; Self::bytes(packed) / size_of::<u32>()];
        Self { packed, steps_left, counts, fewest_steps_left: u32::MAX, levels_without_gain: 0 }
    }

    /// The size of the table of counts.
    pub fn bytes(Packed { geometry, .. }: &Packed<W>) -> usize {
        (geometry.classes[0].places.end * geometry.places.len()).next_power_of_two().min(MAX_COUNTS) * size_of::<u32>()
    }

    fn steps_left(&self, state: &W::Places) -> u32 {
        state.first(self.packed.named_slots).map(|place| u32::from(self.steps_left[place as usize])).sum()
    }

    fn count_index(&self, state: &W::Places, place: PlaceId) -> usize {
        (state.get(0) as usize * self.packed.geometry.places.len() + place as usize) & (self.counts.len() - 1)
    }
}

impl<W: Width> BeamHeuristic<W::Places> for Novelty<'_, W> {
    fn score(&self, state: &W::Places) -> u32 {
        let familiarity = |place| log2_in_sixteenths(self.counts[self.count_index(state, place)]);
        state.first(self.packed.slots).map(familiarity).sum::<u32>() + STEP_WEIGHT * self.steps_left(state)
    }

    fn keep(&mut self, kept: &[W::Places]) -> bool {
        self.levels_without_gain += 1;
        for state in kept {
            for place in state.first(self.packed.slots) {
                let index = self.count_index(state, place);
                self.counts[index] = self.counts[index].saturating_add(1);
            }
            if self.steps_left(state) < self.fewest_steps_left {
                (self.fewest_steps_left, self.levels_without_gain) = (self.steps_left(state), 0);
            }
        }
        self.levels_without_gain < PATIENCE
    }
}

/// A float's exponent and first four fraction bits are a logarithm that is the same on every machine.
fn log2_in_sixteenths(count: u32) -> u32 {
    ((count as f32).to_bits() - 1f32.to_bits()) >> 19
}
