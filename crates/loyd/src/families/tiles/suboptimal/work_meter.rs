//! Fitting work to the time that is left, or to a fixed effort where there is no clock.

use std::time::Duration;

use loyd_search::{Budget, Progress};

/// Work is counted in units of about a nanosecond on a desktop processor.
pub(super) type Work = u64;

/// The clock is read, and the speed measured, after this much work.
const POLL_WORK: Work = 500_000;
/// The measured speed is an average over about this many seconds.
const AVERAGING_SECONDS: f64 = 0.25;

/// One thread's account of its work.
pub(super) struct WorkMeter {
    budget: Budget,
    /// If there is no time limit, all the work that may be done.
    effort: Work,
    done: Work,
    /// The work done and the time used at the last reading of the clock.
    reading: (Work, Duration),
    /// Recent work and the seconds that it took, as exponential moving sums.
    recent: (f64, f64),
    left: Work,
}

impl WorkMeter {
    /// Work until `budget`'s time limit, or for `effort` if it has none.
    pub(super) fn new(budget: &Budget, effort: Work) -> Self {
        let mut meter = Self {
            budget: budget.clone(),
            effort,
            done: 0,
            reading: (0, Duration::ZERO),
            recent: (1e6, 1e-3),
            left: 0,
        };
        meter.resume();
        meter
    }

    /// Adds these to all progress from now on.
    pub(super) fn report_bounds(&mut self, lower_bound: u64, best: Option<u64>) {
        self.budget = self.budget.clone().with_bounds(lower_bound, best, None);
    }

    /// Goes on after a wait, which should not count as slow work.
    pub(super) fn resume(&mut self) {
        self.reading = (self.done, self.budget.elapsed().unwrap_or_default());
        self.left = match self.budget.time_left() {
            _ if self.budget.check().is_err() => 0,
            Some(time) => (time.as_secs_f64() * self.recent.0 / self.recent.1) as Work,
            None => self.effort.saturating_sub(self.done),
        };
    }

    pub(super) fn spend(&mut self, work: Work) {
        self.done += work;
        self.left = self.left.saturating_sub(work);
        if self.done - self.reading.0 >= POLL_WORK || self.left == 0 {
            let seconds = (self.budget.elapsed().unwrap_or_default() - self.reading.1).as_secs_f64();
            let fade = (-seconds / AVERAGING_SECONDS).exp();
            self.recent = (self.recent.0 * fade + (self.done - self.reading.0) as f64, self.recent.1 * fade + seconds);
            self.resume();
            if let (Some(used), Some(limit)) = (self.budget.elapsed(), self.budget.time_limit()) {
                let progress = Progress::new("shortening the solution", used.as_millis() as u64);
                self.budget.report(progress.of(limit.as_millis() as u64));
            }
        }
    }

    /// About how much more work there is time for; 0 once the work must stop.
    pub(super) fn left(&self) -> Work {
        self.left
    }

    pub(super) fn done(&self) -> Work {
        self.done
    }
}
