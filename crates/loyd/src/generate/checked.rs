//! A style's generator, with the solver that checks each puzzle that it makes.

use std::time::Duration;

use loyd_search::Limit;

use super::{AttemptContext, Check, Draft, Generator, Plan, Rank, Spec};
use crate::error::Error;
use crate::families::{Model, with_family};
use crate::family::Family;
use crate::puzzle::Puzzle;
use crate::random::Random;
use crate::solve::{Algorithm, SolveOptions, Status};

/// How long past the time limit the solver may take over the last draft.
const GRACE: Duration = Duration::from_millis(250);

type Attempt = dyn Fn(&mut Random, &AttemptContext<'_>) -> Result<Draft<Model>, Limit> + Send + Sync;

/// A draft that the solver has checked.
pub(crate) struct Candidate {
    pub puzzle: Puzzle,
    pub length: Option<u64>,
    pub flaw: Option<&'static str>,
    pub rank: Rank,
}

pub(crate) struct CheckedGenerator {
    pub plan: Plan,
    pub wants_longest: bool,
    pub has_difficulty: bool,
    attempt: Box<Attempt>,
    options: SolveOptions,
}

impl CheckedGenerator {
    pub fn for_spec(spec: &Spec) -> Result<Self, Error> {
        spec.check()?;
        (spec.style.style_spec().build)(spec)
    }

    pub fn new(spec: &Spec, generator: impl Generator) -> Self {
        let plan = generator.plan();
        let options = match plan.check {
            Check::Shortest => SolveOptions::new().optimal(true).tables(spec.tables.clone()),
            Check::AnySolution | Check::NoObstacle => SolveOptions::new().algorithm(Algorithm::Constructive),
        };
        let attempt = move |random: &mut Random, context: &AttemptContext<'_>| {
            let Draft { model, length, flaw } = generator.attempt(random, context)?;
            Ok(Draft { model: model.into(), length, flaw })
        };
        Self {
            plan,
            wants_longest: spec.longest,
            has_difficulty: spec.difficulty.is_some(),
            attempt: Box::new(attempt),
            options,
        }
    }

    /// The checked result of the attempt that `seed` names.
    pub fn attempt(&self, seed: u64, context: &AttemptContext<'_>) -> Result<Candidate, Limit> {
        let Draft { model, length: claimed, flaw } = (self.attempt)(&mut Random::new(seed), context)?;
        if (context.is_needless)() {
            return Err(Limit::Cancelled);
        }
        let puzzle = Puzzle::unnamed(model);
        let length = self.check(&puzzle, claimed, context)?;
        let rank = length.map_or(Rank::IDEAL, |length| self.plan.lengths.rank(length, flaw));
        Ok(Candidate { puzzle, length, flaw, rank })
    }

    /// Solves `puzzle`, and returns the length if it is proved.
    fn check(&self, puzzle: &Puzzle, claimed: Option<u64>, context: &AttemptContext<'_>) -> Result<Option<u64>, Limit> {
        if self.plan.check == Check::NoObstacle {
            return with_family!(&puzzle.model, family => family.obstacle()).map_or(Ok(None), |_| Err(Limit::Effort));
        }
        let mut budget = context.budget.clone();
        if let Some(limit) = budget.time_limit() {
            budget = budget.with_time_limit(limit.saturating_add(GRACE));
        }
        match puzzle.solve(&self.options, &budget) {
            Ok(outcome) if outcome.status == Status::Limit => Err(outcome.limit.unwrap_or(Limit::Effort)),
            Ok(outcome) if outcome.status == Status::Solved && (claimed.is_none() || claimed == outcome.length) => {
                Ok(outcome.length.filter(|_| self.plan.check == Check::Shortest))
            }
            verdict => {
                debug_assert!(
                    false,
                    "the generator claimed {claimed:?} for\n{puzzle}\nbut the solver says {verdict:?}"
                );
                budget.warn("a generated puzzle failed the solver's check and was dropped; this is a bug in loyd");
                Err(Limit::Effort)
            }
        }
    }
}
