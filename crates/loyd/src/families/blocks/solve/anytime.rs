//! Sharing the time between a proof and the search for a short solution, whose length then bounds the proof.
//!
//! Shares are counted in work, which needs no clock. A unit is about one successor of a small puzzle.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use loyd_search::levels::{Ended, Standing};
use loyd_search::{Budget, Finding, Limit, Progress, Search};

use super::forecast;
use super::proof::{Position, Proof};
use crate::families::blocks::packed::Geometry;
use crate::families::blocks::suboptimal::Finder;
use crate::solve::{Algorithm, SolveOptions};

/// The work of one turn of the proof: under a second. A puzzle that is proved in the first pays for nothing else.
const TURN: u64 = 1 << 24;
/// The proof's only turn under `beam`.
const BEAM_TURN: u64 = 1 << 19;
/// With no time limit, shortening ends after this much work without a gain, and twice that up to the last gain.
const STALL: u64 = 1 << 25;
/// With no time limit, the most work for shortening a solution, and the range of that for finding one.
const MAX_SHORTENING: u64 = 1 << 31;
const PATIENCE: [u64; 2] = [1 << 22, 1 << 33];
/// A proof is put aside if its forecast passes the time or the memory left by this factor.
const HOPELESS: f64 = 16.0;

/// A forecast of more than this many times the work so far is too rough to report.
const MAX_FORECAST: f64 = 100.0;

/// The outlook for a proof, once there is a solution.
#[derive(Clone, Copy, PartialEq)]
enum Outlook {
    Good,
    Doubtful,
    Hopeless,
}

struct Anytime<'a> {
    geometry: &'a Geometry,
    options: &'a SolveOptions,
    budget: &'a Budget,
    /// Gone once it has run out of memory.
    proof: Option<Box<dyn Proof + 'a>>,
    finder: Option<Finder<'a>>,
    lower_bound: u64,
    /// Of the proof.
    expanded: u64,
    /// The time spent by the proof and by the finder.
    times: [Duration; 2],
    /// The work that the finder is owed.
    credit: f64,
}

pub(super) fn solve<'a>(
    geometry: &'a Geometry,
    proof: Box<dyn Proof + 'a>,
    options: &'a SolveOptions,
    budget: &'a Budget,
) -> Search<Vec<Position>> {
    let (proof, times) = (Some(proof), [Duration::ZERO; 2]);
    let mut anytime =
        Anytime { geometry, options, budget, proof, finder: None, lower_bound: 0, expanded: 0, times, credit: 0.0 };
    let finding = anytime.run().unwrap_or_else(|limit| anytime.best_at(limit));
    Search::new(finding, anytime.all_expanded())
}

impl Anytime<'_> {
    fn run(&mut self) -> Result<Finding<Vec<Position>>, Limit> {
        let is_beam = self.options.chosen_algorithm() == Algorithm::Beam;
        let mut ended = self.prove(if is_beam { BEAM_TURN } else { TURN })?;
        self.proof.take_if(|_| is_beam);
        loop {
            match ended.take() {
                Some(Ended::Shortest(path)) => return Ok(Finding::Shortest(path)),
                Some(Ended::Unsolvable) => return Ok(Finding::Unsolvable),
                Some(Ended::TooLong) => return Err(Limit::Effort),
                None => self.budget.check()?,
            }
            if self.options.max_length.is_some_and(|length| self.lower_bound > length) {
                return Err(Limit::Effort);
            } else if self.proof.is_none() || self.outlook() == Some(Outlook::Hopeless) {
                if self.options.optimal || self.is_finder_spent() || !self.find() {
                    return Err(if is_beam { Limit::Effort } else { Limit::Memory });
                }
            } else if self.credit <= 0.0 || !self.find() {
                ended = self.prove(TURN)?;
            }
        }
    }

    fn best_length(&self) -> Option<u64> {
        self.finder.as_ref()?.best_length()
    }

    fn all_expanded(&self) -> u64 {
        self.expanded + self.finder.as_ref().map_or(0, |finder| finder.expanded)
    }

    fn now(&self) -> Duration {
        self.budget.elapsed().unwrap_or_default()
    }

    /// The budget less `held` bytes, whose reports tell the bounds.
    fn budget_beside(&self, held: usize) -> Result<Budget, Limit> {
        let forecast = self.forecast().filter(|&ahead| ahead < MAX_FORECAST && self.outlook() == Some(Outlook::Good));
        let seconds = forecast.and_then(|share| Duration::try_from_secs_f64(share * self.times[0].as_secs_f64()).ok());
        let best = self.best_length().filter(|_| !self.options.optimal);
        Ok(self.budget.reserve(held)?.with_bounds(self.lower_bound, best, seconds.filter(|time| !time.is_zero())))
    }

    /// One turn of the proof. It leaves the finder most of any time limit.
    fn prove(&mut self, work: u64) -> Result<Option<Ended<Position>>, Limit> {
        let (began, share) = (self.now(), self.finder_share());
        let max_length = self.best_length().into_iter().chain(self.options.max_length).min();
        let budget = self.budget_beside(self.finder.as_ref().map_or(0, |_| Finder::bytes(self.geometry)))?;
        let Some(proof) = &mut self.proof else { return Ok(None) };
        let (before, deadline) = (proof.standing().work, budget.time_left().map(|left| began + left / 4));
        let pause = |standing: Standing| {
            standing.work - before >= work
                || deadline.is_some() && budget.elapsed() >= deadline
                || max_length.is_some_and(|length| standing.lower_bound() > length)
        };
        let ended = proof.resume(max_length, &pause, &budget);
        let standing = proof.standing();
        (self.lower_bound, self.expanded) = (standing.lower_bound(), standing.expanded);
        self.credit += share * (standing.work - before) as f64;
        self.times[0] += self.now() - began;
        match ended {
            Ok(Some(Ended::TooLong)) => self.lower_bound = max_length.map_or(self.lower_bound, |length| length + 1),
            Err(Limit::Memory) => return Ok(self.proof.take().and(None)),
            _ => {}
        }
        ended
    }

    /// The finder's work for each unit of the proof's.
    fn finder_share(&self) -> f64 {
        let can_prune = self.proof.as_ref().is_some_and(|proof| proof.prunes()) && self.options.max_length.is_none();
        match (self.outlook(), self.budget.time_limit()) {
            _ if self.options.optimal => {
                if can_prune {
                    0.125
                } else {
                    0.0
                }
            }
            (None, _) if !self.is_finder_spent() => 1.0,
            (Some(Outlook::Good), Some(_)) => 0.25,
            (Some(_), Some(_)) => 6.0,
            // With no time limit, the finder can have its due once the proof has failed.
            _ => {
                if can_prune {
                    0.25
                } else {
                    0.03
                }
            }
        }
    }

    /// One round of the finder. False if there is no memory for it.
    fn find(&mut self) -> bool {
        let held = self.proof.as_ref().map_or(0, |proof| proof.standing().bytes) + Finder::bytes(self.geometry);
        let Ok(budget) = self.budget_beside(held) else { return false };
        let (began, expanded) = (self.now(), AtomicU64::new(self.all_expanded()));
        let (is_first, work_left) = (self.best_length().is_none(), self.finder_work_left());
        let task = if is_first { "looking for a solution" } else { "shortening the solution" };
        let finder = self.finder.get_or_insert_with(|| Finder::new(self.geometry));
        // A beam that the time limit cuts short is wasted, so it takes at most half of the time left.
        let (before, spent) = (finder.work, self.times[1].as_secs_f64());
        let max_work =
            budget.time_left().filter(|_| spent > 0.0).map(|left| before as f64 * left.as_secs_f64() / spent / 2.0);
        let report = |more| budget.report(Progress::new(task, expanded.fetch_add(more, Ordering::Relaxed) + more));
        finder.round(max_work.map_or(work_left, |work| work as u64), &budget, &report);
        self.credit -= (finder.work - before) as f64;
        if is_first && finder.best_length().is_some() && budget.time_limit().is_none() {
            self.credit = self.credit.min(0.0);
        }
        self.times[1] += self.now() - began;
        true
    }

    /// With no time limit to use up, the work that the finder has still to do before it gives up.
    fn finder_work_left(&self) -> u64 {
        // The memory limit is the only sign of how large a job the user has in mind.
        let patience = (self.budget.memory_limit() as u64).clamp(PATIENCE[0], PATIENCE[1]);
        let Some(finder) = &self.finder else { return patience };
        let stall = finder.best_length().map(|_| (STALL + 3 * finder.work_at_last_gain).min(MAX_SHORTENING));
        stall.map_or(patience, |stall| stall.min(patience)).saturating_sub(finder.work)
    }

    fn is_finder_spent(&self) -> bool {
        self.best_length() == Some(self.lower_bound)
            || self.budget.time_limit().is_none() && self.finder_work_left() == 0
    }

    /// How many times its work so far the proof will still take.
    fn forecast(&self) -> Option<f64> {
        Some(forecast::remaining(self.proof.as_ref()?.standing(), self.best_length()?))
    }

    fn outlook(&self) -> Option<Outlook> {
        let (ahead, bytes) = (self.forecast()?, self.proof.as_ref()?.standing().bytes as f64);
        let time = self.budget.time_left().map_or(0.0, |left| ahead * self.times[0].as_secs_f64() / left.as_secs_f64());
        let used = bytes / self.budget.memory_limit() as f64;
        // With no time limit a hopeless proof is given up for good, and early forecasts are too rough for that.
        let may_give_up = !self.options.optimal && (self.budget.time_limit().is_some() || used > 0.125);
        Some(match time.max(used * (1.0 + ahead)) {
            excess if excess > HOPELESS && may_give_up => Outlook::Hopeless,
            excess if excess > 1.0 => Outlook::Doubtful,
            _ => Outlook::Good,
        })
    }

    /// What is known when `limit` ends the work.
    fn best_at(&self, limit: Limit) -> Finding<Vec<Position>> {
        let (lower_bound, start) = (self.lower_bound, self.geometry.start.clone());
        let is_accepted = !self.options.optimal || self.best_length() == Some(lower_bound);
        let Some(moves) = self.finder.as_ref().and_then(Finder::best_moves).filter(|_| is_accepted) else {
            return Finding::Stopped { limit, lower_bound };
        };
        let later = moves.scan(start.clone(), |position, (slot, to)| {
            position[slot] = to;
            Some(position.clone())
        });
        Finding::Unproved { path: std::iter::once(start).chain(later).collect(), lower_bound }
    }
}
