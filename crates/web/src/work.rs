//! What one request may use while it runs.

use std::time::Duration;

use loyd::{Budget, Error, Limit, Outcome, Puzzle, SolveOptions, Tables};

use crate::refusal::Refusal;

/// The budget has no time limit of the server's own, because some searches would use all of one to polish an answer.
/// The server's cap arrives as a cancellation instead.
pub(crate) struct Work {
    pub budget: Budget,
    pub tables: Tables,
}

impl Work {
    /// Takes the time limit that a request asks for, if it asks.
    pub fn within(self, seconds: Option<f64>) -> Result<Self, Refusal> {
        let Some(seconds) = seconds else { return Ok(self) };
        let limit = Duration::try_from_secs_f64(seconds).ok().filter(|limit| !limit.is_zero());
        let limit = limit.ok_or_else(|| Refusal::bad_request("time_limit must be a number of seconds above 0"))?;
        Ok(Self { budget: self.budget.with_time_limit(limit), ..self })
    }

    pub fn options(&self) -> SolveOptions {
        SolveOptions::new().tables(self.tables.clone())
    }

    pub fn solve(&self, puzzle: &Puzzle, options: &SolveOptions) -> Result<Outcome, Error> {
        let mut outcome = puzzle.solve(options, &self.budget)?;
        blame_the_clock(outcome.limit, &mut outcome.reason);
        Ok(outcome)
    }
}

/// A client that is still there to read the reason did not cancel: the server's cap did.
pub(crate) fn blame_the_clock(limit: Option<Limit>, reason: &mut Option<String>) {
    if limit == Some(Limit::Cancelled) {
        *reason = Some(Limit::Time.to_string());
    }
}
