//! The search for one puzzle of a batch: attempts are ranked in order until one will do.

use std::collections::VecDeque;

use loyd_search::Limit;

use super::Plan;
use super::aims::Aim;
use super::checked::{Attempt, Candidate};
use super::result::{Generated, Shortfall};
use super::seed::Seed;

/// An attempt that ends in a repeat met the request, so it counts for less against the effort than one that failed.
const REPEATS_PER_ATTEMPT: u32 = 4;
/// How many times its usual patience a round has for a grade or a length that was asked for.
const INSISTENCE: u32 = 4;

pub(super) struct Round {
    pub aim: Aim,
    /// Attempts that were run ahead, from the one that `next` names.
    pub ready: VecDeque<Attempt>,
    pub next: Seed,
    /// The seed from which this round, run alone, would rank the same attempts.
    seed: Seed,
    best: Option<Candidate>,
    /// Attempts since `seed`.
    attempts: u32,
    /// Attempts before `seed`, which came to nothing but repeats.
    wasted: u32,
    repeats: u32,
    /// Whether its first seed names the very offer to take.
    is_named: bool,
}

/// When a round ends.
#[derive(Clone, Copy)]
pub(super) struct Stopping {
    pub plan: Plan,
    /// Whether a time limit replaces the fixed effort.
    pub is_timed: bool,
    pub wants_longest: bool,
    /// Whether an earlier puzzle missed its aim, so that this one is likely to miss too.
    pub has_missed: bool,
}

impl Round {
    pub fn new(aim: Aim, seed: Seed) -> Self {
        Self {
            aim,
            ready: VecDeque::new(),
            next: seed,
            seed,
            best: None,
            attempts: 0,
            wasted: 0,
            repeats: 0,
            is_named: seed.is_counted(),
        }
    }

    /// The seeds of the attempts that have yet to be run.
    pub fn seeds_ahead(&self) -> impl Iterator<Item = Seed> + use<> {
        std::iter::successors(Some(self.next), |seed| Some(seed.next_attempt())).skip(self.ready.len())
    }

    /// Whether the attempts in hand may well decide it.
    pub fn is_promising(&self) -> bool {
        self.ready.iter().any(Attempt::is_ideal)
    }

    pub fn is_decided(&self, Stopping { plan, is_timed, wants_longest, has_missed }: Stopping) -> bool {
        let is_spent = !is_timed && self.attempts.saturating_add(self.wasted / REPEATS_PER_ATTEMPT) >= plan.effort;
        let insists = self.aim != Aim::Usual && !has_missed;
        let patience = plan.patience.saturating_mul(if insists { INSISTENCE } else { 1 });
        let may_settle = self.is_named || self.attempts >= patience && !(is_timed && wants_longest);
        is_spent || self.acceptable().is_some_and(|best| best.is_ideal() || may_settle)
    }

    /// Ranks the next attempt. `is_repeat` says that its puzzle is like one that the set has.
    pub fn consider(&mut self, attempt: Attempt, is_repeat: bool) {
        let was_steered = attempt.seed != self.next;
        self.next = self.next.next_attempt();
        self.repeats += u32::from(is_repeat);
        if is_repeat && attempt.was_on_target() && self.aim != Aim::Usual {
            // The aim is within reach, so a miss is no answer.
            self.best = self.best.take().filter(|best| !best.rank.is_acceptable());
        }
        if (is_repeat || was_steered) && self.acceptable().is_none() {
            self.wasted = self.wasted.saturating_add(self.attempts + u32::from(is_repeat));
            (self.seed, self.attempts) = (if is_repeat { self.next } else { attempt.seed }, 0);
            if is_repeat {
                return;
            }
        }
        self.attempts = self.attempts.saturating_add(1);
        let is_better = |candidate: &Candidate| self.best.as_ref().is_none_or(|best| candidate.rank < best.rank);
        if let Some(candidate) = attempt.result.ok().filter(|candidate| !is_repeat && is_better(candidate)) {
            self.seed = if candidate.is_ideal() || was_steered { attempt.seed } else { self.seed };
            self.best = Some(candidate);
        }
    }

    fn acceptable(&self) -> Option<&Candidate> {
        self.best.as_ref().filter(|best| best.rank.is_acceptable())
    }

    /// The puzzle with its seed, or why there is none. `limit` is what ended the round.
    pub fn finish(self, limit: Limit, plan: Plan) -> Result<(Candidate, Seed), Shortfall> {
        match self.best {
            Some(best) if best.rank.is_acceptable() => Ok((best, self.seed)),
            best => {
                let flaw = best.as_ref().and_then(|best| best.flaw);
                let closest =
                    best.filter(|_| self.repeats == 0).map(|best| Box::new(Generated::new(best, self.seed, self.aim)));
                let found_nothing = closest.is_none() && limit == Limit::Effort && self.repeats == 0;
                let obstacle = plan.obstacle.filter(|_| found_nothing);
                Err(Shortfall {
                    limit,
                    flaw: flaw.filter(|_| closest.is_some()),
                    closest,
                    obstacle,
                    repeats: self.repeats,
                })
            }
        }
    }
}
