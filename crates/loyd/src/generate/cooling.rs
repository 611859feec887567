//! Simulated annealing in integers, so that a seed gives the same run on every machine.

use std::time::Duration;

use super::AttemptContext;
use crate::random::Random;

/// Fractions are counted in these parts.
const ONE: u64 = 1 << 16;

/// One run of a maze's annealing from hot to cold, for any size of board.
pub(crate) struct Pass {
    pub steps_per_cell: u64,
    /// A bound on steps times the cost of a step, which is about the number of jumps on the board.
    pub max_work: u64,
    pub hot: u64,
    pub cold: u64,
    /// How much faults of style count, in quarters.
    pub style_weight: i64,
}

/// A linear cooling schedule. At temperature T, a change that costs T is taken half of the time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Schedule {
    pub steps: u64,
    pub hot: u64,
    pub cold: u64,
    /// Steps between two checks for a stop: about a millisecond's worth.
    pub stride: u64,
    /// Whether to cool faster if the time would otherwise run out. Such a run depends on the clock.
    pub follows_clock: bool,
}

/// One run, from hot to cold.
pub(crate) struct Cooling<'a> {
    schedule: Schedule,
    context: &'a AttemptContext<'a>,
    time_at_start: Option<Duration>,
    step: u64,
    next_update: u64,
    /// In parts of [`ONE`].
    temperature: u64,
}

impl<'a> Cooling<'a> {
    pub fn new(schedule: Schedule, context: &'a AttemptContext<'a>) -> Self {
        let time_at_start = context.budget.time_left().filter(|_| schedule.follows_clock);
        Self { schedule, context, time_at_start, step: 0, next_update: 0, temperature: schedule.hot * ONE }
    }

    /// Counts a step, or returns false if the run is over.
    #[inline]
    pub fn next_step(&mut self) -> bool {
        self.step += 1;
        self.step < self.next_update || self.update_temperature()
    }

    fn update_temperature(&mut self) -> bool {
        let Schedule { steps, hot, cold, stride, .. } = self.schedule;
        if self.step > steps || self.context.should_stop() {
            return false;
        }
        let left = (ONE - ONE * self.step / steps).min(self.share_of_time_left().unwrap_or(ONE));
        self.temperature = cold * ONE + (hot - cold) * left;
        self.next_update = (self.step + stride.min(steps / 32)).min(steps + 1);
        true
    }

    fn share_of_time_left(&self) -> Option<u64> {
        let whole = self.time_at_start?.as_micros().max(1);
        Some((self.context.budget.time_left()?.as_micros() * u128::from(ONE) / whole) as u64)
    }

    /// The Metropolis test: whether to take a change that adds `cost`.
    #[inline]
    pub fn accepts(&self, cost: i64, random: &mut Random) -> bool {
        cost <= 0 || cost as u64 <= self.temperature * exponential_variate(random.next_u64()) / (ONE * ONE)
    }
}

/// An exponential variate, nearly -log2(`draw` / 2^64), in parts of [`ONE`]: exact at powers of two, and linear
/// between.
fn exponential_variate(draw: u64) -> u64 {
    let halvings = (draw | 1).leading_zeros();
    let fraction = (draw << halvings << 1) / (u64::MAX / ONE + 1);
    (u64::from(halvings) + 1) * ONE - fraction
}

#[cfg(test)]
mod tests {
    use loyd_search::Budget;

    use super::*;

    #[test]
    fn takes_its_steps_and_halves_the_odds_for_each_temperature_of_cost() {
        let context = AttemptContext {
            budget: &Budget::new(),
            grade: None,
            lengths: crate::generate::Lengths::ANY,
            judge: &|_| false,
            is_needless: &|| false,
        };
        let schedule = Schedule { steps: 8000, hot: 50, cold: 50, stride: 100, follows_clock: false };
        let (mut cooling, mut random) = (Cooling::new(schedule, &context), Random::new(1));
        let mut taken = [0; 3];
        while cooling.next_step() {
            for (count, cost) in taken.iter_mut().zip([0, 50, 150]) {
                *count += i32::from(cooling.accepts(cost, &mut random));
            }
        }
        assert_eq!(taken[0], 8000);
        assert!((taken[1] - 4000).abs() < 150 && (taken[2] - 1000).abs() < 100, "{taken:?}");
    }
}
