//! Turning a stream of attempts into puzzles, in a way that does not depend on the number of threads.
//!
//! Each attempt has a seed of its own, and the next seed follows from it. Threads run attempts ahead,
//! but their results are ranked strictly in order:
//!
//! ```text
//! seeds      7 ----> s1 ----> s2 ----> s3 ----> s4 ----> s5
//! attempts   poor    ideal    ideal    poor     repeat   ideal
//! puzzles    `--- first ---'  second   `------- third -------'
//! ```

use std::collections::{HashSet, VecDeque};
use std::fmt;
use std::sync::{Mutex, PoisonError};

use loyd_search::{Budget, Limit, Progress, map_in_parallel};
use xxhash_rust::xxh3::xxh3_128;

use super::checked::{Candidate, CheckedGenerator};
use super::result::{Generated, Shortfall};
use super::{AttemptContext, Rank, Span};

/// The most attempts that each thread runs before any is ranked.
const ATTEMPTS_AHEAD: usize = 4;

/// An attempt that ends in a repeat met the request, so it counts for less against the effort than one that failed.
const REPEATS_PER_ATTEMPT: u32 = 4;

/// The puzzles of one [`Recipe`](super::Recipe), made as they are asked for. It ends after a [`Shortfall`].
pub struct Batch {
    generator: CheckedGenerator,
    budget: Budget,
    count: usize,
    remaining: usize,
    /// The seed of the first attempt in `ready`, or else of the next to be run.
    seed: u64,
    ready: VecDeque<Result<Candidate, Limit>>,
    /// Digests of the puzzles given out. A collision could only drop a puzzle, never repeat one.
    given: HashSet<u128>,
    has_warned: bool,
}

/// The search for one puzzle.
struct Round {
    seed: u64,
    best: Option<Candidate>,
    /// Attempts since `seed`.
    attempts: u32,
    /// Attempts before `seed`, which came to nothing but repeats.
    wasted: u32,
    met_repeats: bool,
}

/// A linear congruential step, which passes through all 2^48 values before it repeats. They fit a JSON number.
fn seed_after(seed: u64) -> u64 {
    seed.wrapping_mul(0x5_DEEC_E66D).wrapping_add(11 + (seed >> 48)) & ((1 << 48) - 1)
}

fn digest(candidate: &Candidate) -> u128 {
    xxh3_128(candidate.puzzle.to_string().as_bytes())
}

impl Batch {
    pub(super) fn new(generator: CheckedGenerator, seed: u64, count: usize, budget: Budget) -> Self {
        Self {
            generator,
            budget,
            count,
            remaining: count,
            seed,
            ready: VecDeque::new(),
            given: HashSet::new(),
            has_warned: false,
        }
    }

    pub(super) fn make_one(&mut self) -> Result<Generated, Shortfall> {
        let budget = self.budget_for_one();
        let mut round = Round { seed: self.seed, best: None, attempts: 0, wasted: 0, met_repeats: false };
        let limit = self.search(&mut round, &budget);
        let generated = |best: Candidate| Generated { puzzle: best.puzzle, length: best.length, seed: round.seed };
        match round.best {
            Some(best) if best.rank.is_acceptable() => {
                self.given.insert(digest(&best));
                self.warn_if_off_band(&best);
                Ok(generated(best))
            }
            best => {
                let flaw = best.as_ref().and_then(|best| best.flaw);
                let closest = best.map(generated).map(Box::new);
                let found_nothing = closest.is_none() && limit == Limit::Effort && !round.met_repeats;
                let obstacle = self.generator.plan.obstacle.filter(|_| found_nothing);
                Err(Shortfall { limit, closest, flaw, obstacle, met_repeats: round.met_repeats })
            }
        }
    }

    /// Says so, once, if a puzzle misses a difficulty that was asked for, or is far short of the usual length.
    fn warn_if_off_band(&mut self, puzzle: &Candidate) {
        let band @ Span { min, max } = self.generator.plan.lengths.preferred;
        let Some(length) = puzzle.length.filter(|_| !self.generator.wants_longest) else { return };
        let is_off = if self.generator.has_difficulty { band.gap(length) > 0 } else { 2 * length < min };
        if is_off && !std::mem::replace(&mut self.has_warned, true) {
            self.budget.warn(&format!("no puzzle of {min} to {max} moves was found, so this is the nearest"));
        }
    }

    /// A search for the longest uses all the time that it gets, so each puzzle gets an equal share.
    fn budget_for_one(&self) -> Budget {
        match (self.budget.elapsed(), self.budget.time_left()) {
            (Some(elapsed), Some(left)) if self.generator.wants_longest => {
                let sharers = u32::try_from(self.remaining).unwrap_or(u32::MAX);
                self.budget.clone().with_time_limit(elapsed.saturating_add(left / sharers))
            }
            _ => self.budget.clone(),
        }
    }

    /// Ranks attempts until the round is decided, and returns what ended it.
    fn search(&mut self, round: &mut Round, budget: &Budget) -> Limit {
        while !self.is_decided(round) {
            let Some(attempt) = self.ready.pop_front() else {
                if let Err(limit) = budget.check() {
                    return limit;
                }
                budget.report(Progress::new("generating", (self.count - self.remaining) as u64).of(self.count as u64));
                self.run_attempts(budget);
                continue;
            };
            self.seed = seed_after(self.seed);
            round.attempts = round.attempts.saturating_add(1);
            match attempt {
                Ok(candidate) => self.consider(candidate, round),
                Err(Limit::Memory) => return Limit::Memory,
                Err(_) => {}
            }
        }
        Limit::Effort
    }

    fn is_decided(&self, round: &Round) -> bool {
        let plan = self.generator.plan;
        let is_timed = self.budget.time_limit().is_some();
        let is_spent = !is_timed && round.attempts.saturating_add(round.wasted / REPEATS_PER_ATTEMPT) >= plan.effort;
        let may_settle = round.attempts >= plan.patience && !(is_timed && self.generator.wants_longest);
        let suffices = |best: &Candidate| best.rank == Rank::IDEAL || (may_settle && best.rank.is_acceptable());
        is_spent || round.best.as_ref().is_some_and(suffices)
    }

    fn consider(&self, candidate: Candidate, round: &mut Round) {
        if self.given.contains(&digest(&candidate)) {
            round.met_repeats = true;
            if !round.best.as_ref().is_some_and(|best| best.rank.is_acceptable()) {
                // From its old seed this round would give the repeat, if it were run alone.
                round.wasted = round.wasted.saturating_add(round.attempts);
                (round.seed, round.attempts) = (self.seed, 0);
            }
        } else if round.best.as_ref().is_none_or(|best| candidate.rank < best.rank) {
            round.best = Some(candidate);
        }
    }

    /// Fills `ready`. An attempt is dropped once enough before it are ideal, and is run again if it is needed after all.
    fn run_attempts(&mut self, budget: &Budget) {
        let threads = budget.threads();
        let ahead = if self.generator.wants_longest { 1 } else { ATTEMPTS_AHEAD };
        let attempt_count = self.remaining.clamp(threads, threads.saturating_mul(ahead));
        let seeds = std::iter::successors(Some(self.seed), |&seed| Some(seed_after(seed))).take(attempt_count);
        let share = budget.clone().with_threads(1).with_memory_limit(budget.memory_limit() / threads);

        let ideal = Mutex::new(Vec::new());
        let ideal = || ideal.lock().unwrap_or_else(PoisonError::into_inner);
        let is_needless = |index: usize| ideal().iter().filter(|&&other| other < index).count() >= self.remaining;
        let mut attempts = map_in_parallel(threads, seeds.enumerate(), |(index, seed)| {
            let attempt =
                self.generator.attempt(seed, &AttemptContext { budget: &share, is_needless: &|| is_needless(index) });
            if attempt.as_ref().is_ok_and(|candidate| candidate.rank == Rank::IDEAL) {
                ideal().push(index);
            }
            attempt
        });
        attempts.truncate((0..attempt_count).take_while(|&index| !is_needless(index)).count());
        self.ready = attempts.into();
    }
}

impl Iterator for Batch {
    type Item = Result<Generated, Shortfall>;

    fn next(&mut self) -> Option<Self::Item> {
        let made = (self.remaining > 0).then(|| self.make_one())?;
        self.remaining = if made.is_ok() { self.remaining - 1 } else { 0 };
        Some(made)
    }
}

impl fmt::Debug for Batch {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Batch").field("remaining", &self.remaining).finish_non_exhaustive()
    }
}
