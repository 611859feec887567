//! A style's maker joined to the solver that checks its work.

use std::time::Duration;

use loyd_search::Limit;

use super::{Brief, Check, Draft, Maker, Plan, Rank, Watch};
use crate::error::Error;
use crate::families::{Model, with_family};
use crate::family::Family;
use crate::puzzle::Puzzle;
use crate::random::Random;
use crate::solve::{Algorithm, SolveOptions, Status};

/// How long past the time limit the solver may take over the last draft.
const GRACE: Duration = Duration::from_millis(250);

type Attempt = dyn Fn(&mut Random, &Watch<'_>) -> Result<Draft<Model>, Limit> + Send + Sync;

/// A draft that the solver has checked.
pub(crate) struct Candidate {
    pub puzzle: Puzzle,
    pub length: Option<u64>,
    pub flaw: Option<&'static str>,
    pub rank: Rank,
}

pub(crate) struct Workshop {
    pub plan: Plan,
    pub wants_longest: bool,
    pub has_difficulty: bool,
    attempt: Box<Attempt>,
    options: SolveOptions,
}

impl Workshop {
    pub fn for_brief(brief: &Brief) -> Result<Self, Error> {
        brief.check()?;
        (brief.style.spec().build)(brief)
    }

    pub fn new(brief: &Brief, maker: impl Maker) -> Self {
        let plan = maker.plan();
        let options = match plan.check {
            Check::Shortest => SolveOptions::new().optimal(true).tables(brief.tables.clone()),
            Check::AnySolution | Check::NoObstacle => SolveOptions::new().algorithm(Algorithm::Constructive),
        };
        let attempt = move |random: &mut Random, watch: &Watch<'_>| {
            let Draft { model, length, flaw } = maker.attempt(random, watch)?;
            Ok(Draft { model: model.into(), length, flaw })
        };
        Self {
            plan,
            wants_longest: brief.longest,
            has_difficulty: brief.difficulty.is_some(),
            attempt: Box::new(attempt),
            options,
        }
    }

    /// The checked result of the attempt that `seed` names.
    pub fn attempt(&self, seed: u64, watch: &Watch<'_>) -> Result<Candidate, Limit> {
        let Draft { model, length: claimed, flaw } = (self.attempt)(&mut Random::new(seed), watch)?;
        if (watch.is_needless)() {
            return Err(Limit::Cancelled);
        }
        let puzzle = Puzzle::unnamed(model);
        let length = self.check(&puzzle, claimed, watch)?;
        let rank = length.map_or(Rank::IDEAL, |length| self.plan.lengths.rank(length, flaw));
        Ok(Candidate { puzzle, length, flaw, rank })
    }

    /// Solves `puzzle`, and returns the length if it is proved.
    fn check(&self, puzzle: &Puzzle, claimed: Option<u64>, watch: &Watch<'_>) -> Result<Option<u64>, Limit> {
        if self.plan.check == Check::NoObstacle {
            return with_family!(&puzzle.model, family => family.obstacle()).map_or(Ok(None), |_| Err(Limit::Effort));
        }
        let mut budget = watch.budget.clone();
        if let Some(limit) = budget.time_limit() {
            budget = budget.with_time_limit(limit.saturating_add(GRACE));
        }
        match puzzle.solve(&self.options, &budget) {
            Ok(outcome) if outcome.status == Status::Limit => Err(outcome.limit.unwrap_or(Limit::Effort)),
            Ok(outcome) if outcome.status == Status::Solved && (claimed.is_none() || claimed == outcome.length) => {
                Ok(outcome.length.filter(|_| self.plan.check == Check::Shortest))
            }
            verdict => {
                debug_assert!(false, "the maker claimed {claimed:?} for\n{puzzle}\nbut the solver says {verdict:?}");
                budget.warn("a generated puzzle failed the solver's check and was dropped; this is a bug in loyd");
                Err(Limit::Effort)
            }
        }
    }
}
