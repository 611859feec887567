//! Simulated annealing in integers, so that a seed gives the same run on every machine.

use std::time::Duration;

use super::Watch;
use crate::random::Random;

/// Fractions are counted in these parts.
const ONE: u64 = 1 << 16;

/// How a run cools. At temperature T, a change that costs T points is taken half of the time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Schedule {
    pub steps: u64,
    pub hot: u64,
    pub cold: u64,
    /// Steps between two looks at the watch: about a millisecond's worth.
    pub stride: u64,
    /// Whether to cool faster if the time would otherwise run out. Such a run depends on the clock.
    pub races_clock: bool,
}

/// One run, from hot to cold.
pub(crate) struct Cooling<'a> {
    schedule: Schedule,
    watch: &'a Watch<'a>,
    time_at_start: Option<Duration>,
    step: u64,
    next_look: u64,
    /// In parts of [`ONE`].
    temperature: u64,
}

impl<'a> Cooling<'a> {
    pub fn new(schedule: Schedule, watch: &'a Watch<'a>) -> Self {
        let time_at_start = watch.budget.time_left().filter(|_| schedule.races_clock);
        Self { schedule, watch, time_at_start, step: 0, next_look: 0, temperature: schedule.hot * ONE }
    }

    /// Counts a step, or returns false if the run is over.
    #[inline]
    pub fn goes_on(&mut self) -> bool {
        self.step += 1;
        self.step < self.next_look || self.look()
    }

    fn look(&mut self) -> bool {
        let Schedule { steps, hot, cold, stride, .. } = self.schedule;
        if self.step > steps || self.watch.is_over() {
            return false;
        }
        let left = (ONE - ONE * self.step / steps).min(self.share_of_time_left().unwrap_or(ONE));
        self.temperature = cold * ONE + (hot - cold) * left;
        self.next_look = (self.step + stride.min(steps / 32)).min(steps + 1);
        true
    }

    fn share_of_time_left(&self) -> Option<u64> {
        let whole = self.time_at_start?.as_micros().max(1);
        Some((self.watch.budget.time_left()?.as_micros() * u128::from(ONE) / whole) as u64)
    }

    /// Whether to take a change that costs `points`.
    #[inline]
    pub fn accepts(&self, points: i64, random: &mut Random) -> bool {
        points <= 0 || points as u64 <= self.temperature * surprise(random.next_u64()) / (ONE * ONE)
    }
}

/// Nearly -log2(`draw` / 2^64), in parts of [`ONE`]: exact at powers of two, and straight between them.
fn surprise(draw: u64) -> u64 {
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
        let watch = Watch { budget: &Budget::new(), is_needless: &|| false };
        let schedule = Schedule { steps: 8000, hot: 50, cold: 50, stride: 100, races_clock: false };
        let (mut cooling, mut random) = (Cooling::new(schedule, &watch), Random::new(1));
        let mut taken = [0; 3];
        while cooling.goes_on() {
            for (count, points) in taken.iter_mut().zip([0, 50, 150]) {
                *count += i32::from(cooling.accepts(points, &mut random));
            }
        }
        assert_eq!(taken[0], 8000);
        assert!((taken[1] - 4000).abs() < 150 && (taken[2] - 1000).abs() < 100, "{taken:?}");
    }
}
