//! Turning attempts into a set of puzzles, in a way that does not depend on the number of threads.
//!
//! Each puzzle has a chain of seeds, one for each attempt at it. Threads run attempts ahead, at this puzzle and at the next
//! ones, but the results are ranked strictly in order, each against the set as it then stands.

use std::collections::VecDeque;
use std::fmt;
use std::sync::{Mutex, PoisonError};

use loyd_search::{Budget, Limit, Progress, map_in_parallel};

use super::Span;
use super::aims::{Aim, Aims};
use super::checked::{CheckedGenerator, Setting};
use super::result::{Generated, Shortfall};
use super::round::{Round, Stopping};
use super::seed::Seed;
use super::similarity::PuzzleSet;
use crate::puzzle::Puzzle;

/// The most puzzles that each thread works on before any is given out.
const PUZZLES_AHEAD: usize = 8;

/// The puzzles of one [`Recipe`](super::Recipe), made as they are asked for. It ends after a [`Shortfall`].
pub struct Batch {
    generator: CheckedGenerator,
    budget: Budget,
    aims: Aims,
    remaining: usize,
    /// The searches for the next puzzles.
    rounds: VecDeque<Round>,
    /// The seed of the puzzle after those.
    seed: Seed,
    set: PuzzleSet,
    has_missed: bool,
    /// What was made in reverse order, and is still to be given out.
    held: Vec<Result<Generated, Shortfall>>,
}

impl Batch {
    pub(super) fn new(
        generator: CheckedGenerator,
        aims: Aims,
        seed: Seed,
        excluded: &[Puzzle],
        budget: Budget,
    ) -> Self {
        let (mut set, share) = (PuzzleSet::default(), thread_share(&budget));
        let fingerprints =
            map_in_parallel(budget.threads(), excluded, |puzzle| generator.fingerprint_of(puzzle, &share));
        fingerprints.into_iter().for_each(|fingerprint| set.insert(fingerprint));
        Self {
            generator,
            budget,
            remaining: aims.count,
            aims,
            rounds: VecDeque::new(),
            seed,
            set,
            has_missed: false,
            held: Vec::new(),
        }
    }

    pub(super) fn make_one(&mut self) -> Result<Generated, Shortfall> {
        let window = if self.generator.wants_longest { 1 } else { self.budget.threads().saturating_mul(PUZZLES_AHEAD) };
        while self.rounds.len() < window.min(self.remaining) {
            let aim = self.aims.get(self.aims.count - self.remaining + self.rounds.len());
            self.rounds.push_back(Round::new(aim, self.seed));
            self.seed = self.seed.next_puzzle();
        }
        let limit = self.search(&self.budget_for_one());
        let round = self.rounds.pop_front().expect("a puzzle remains");
        let aim = round.aim;
        let (best, seed) = round.finish(limit, self.generator.plan)?;
        self.set.insert(best.fingerprint.clone());
        let made = Generated::new(best, seed, aim);
        self.warn_of_a_miss(&made, aim);
        Ok(made)
    }

    /// Says so, once, if a puzzle misses what was asked for, or is far short of the usual length.
    fn warn_of_a_miss(&mut self, made: &Generated, aim: Aim) {
        let Span { min, max } = self.generator.lengths(aim).preferred;
        let wanted = match aim {
            Aim::Grade(grade) if made.missed => format!("{grade} puzzle"),
            Aim::Length(length) if made.missed => format!("puzzle of {length} moves"),
            Aim::Usual if !self.generator.wants_longest && made.length.is_some_and(|length| 2 * length < min) => {
                format!("puzzle of {min} to {max} moves")
            }
            _ => return,
        };
        if !std::mem::replace(&mut self.has_missed, true) {
            self.budget.warn(&format!("no {wanted} was found, so this is the nearest"));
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

    /// Ranks attempts until the first round is decided, and returns what ended it.
    fn search(&mut self, budget: &Budget) -> Limit {
        let (plan, wants_longest) = (self.generator.plan, self.generator.wants_longest);
        let is_timed = self.budget.time_limit().is_some();
        while !self.rounds[0].is_decided(Stopping { plan, is_timed, wants_longest, has_missed: self.has_missed }) {
            let Some(attempt) = self.rounds[0].ready.pop_front() else {
                if let Err(limit) = budget.check() {
                    return limit;
                }
                budget.report(
                    Progress::new("generating", (self.aims.count - self.remaining) as u64).of(self.aims.count as u64),
                );
                self.run_attempts(budget);
                continue;
            };
            let is_like = attempt.result.as_ref().is_ok_and(|candidate| self.set.has_one_like(&candidate.fingerprint));
            match attempt.result {
                Err(Limit::Memory) => return Limit::Memory,
                // The set has grown since it took this offer. Run again, the attempt will go on to its next.
                Ok(_) if is_like && attempt.was_offered => self.rounds[0].ready.clear(),
                _ => {
                    let is_repeat = is_like || attempt.refused.iter().any(|offer| self.set.has_one_like(offer));
                    self.rounds[0].consider(attempt, is_repeat);
                }
            }
        }
        Limit::Effort
    }

    /// Runs an attempt for each round that needs one, and more of them while threads would be idle.
    fn run_attempts(&mut self, budget: &Budget) {
        let threads = budget.threads();
        let needy = self.rounds.iter().enumerate().filter(|(_, round)| !round.is_promising());
        // A later round that has missed several times waits for its turn, when it may settle.
        let needy = needy.filter(|(_, round)| round.ready.len() < self.generator.plan.patience.max(1) as usize);
        let mut chains: Vec<_> = needy.map(|(index, round)| (index, round.seeds_ahead())).collect();
        let mut tasks = Vec::new();
        while tasks.len() < threads {
            tasks.extend(chains.iter_mut().flat_map(|(index, seeds)| Some((*index, seeds.next()?))));
        }
        let ideal = Mutex::new(Vec::<usize>::new());
        let ideal = || ideal.lock().unwrap_or_else(PoisonError::into_inner);
        let is_needless = |task: usize| ideal().iter().any(|&other| other < task && tasks[other].0 == tasks[task].0);
        let share = thread_share(budget);
        let attempts = map_in_parallel(threads, tasks.iter().enumerate(), |(task, &(index, seed))| {
            let setting = Setting { budget: &share, set: &self.set, is_needless: &|| is_needless(task) };
            let attempt = self.generator.attempt(seed, self.rounds[index].aim, &setting);
            if attempt.is_ideal() {
                ideal().push(task);
            }
            attempt
        });
        for (task, attempt) in attempts.into_iter().enumerate().filter(|&(task, _)| !is_needless(task)) {
            self.rounds[tasks[task].0].ready.push_back(attempt);
        }
    }
}

fn thread_share(budget: &Budget) -> Budget {
    budget.clone().with_threads(1).with_memory_limit(budget.memory_limit() / budget.threads())
}

impl Iterator for Batch {
    type Item = Result<Generated, Shortfall>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.remaining > 0 && (self.held.is_empty() || self.aims.is_reversed) {
            let made = self.make_one();
            self.remaining = if made.is_ok() { self.remaining - 1 } else { 0 };
            self.held.insert(if made.is_ok() { self.held.len() } else { 0 }, made);
        }
        self.held.pop()
    }
}

impl fmt::Debug for Batch {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Batch").field("remaining", &self.remaining).finish_non_exhaustive()
    }
}
