//! A style's generator, with the solver and the analysis that check each puzzle that it makes.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use loyd_search::{Budget, Limit};

use super::aims::Aim;
use super::seed::Seed;
use super::similarity::{Fingerprint, PuzzleSet};
use super::{AttemptContext, Check, Draft, Generator, Lengths, Plan, Rank, Span, Spec};
use crate::analysis::Difficulty;
use crate::error::Error;
use crate::families::{Model, with_family};
use crate::family::Family;
use crate::grade::Grade;
use crate::puzzle::Puzzle;
use crate::random::Random;
use crate::solve::{Algorithm, Moves, SolveOptions, Status};

/// How long past the time limit the solver may take over the last draft.
const GRACE: Duration = Duration::from_millis(250);
/// How often an attempt that missed its grade aims again, at lengths scaled by the score that it got.
const CORRECTIONS: usize = 2;

type Drafting = dyn Fn(&mut Random, &AttemptContext<'_>) -> Result<Draft<Model>, Limit> + Send + Sync;

/// A draft that the solver has checked.
pub(super) struct Candidate {
    pub puzzle: Puzzle,
    pub length: Option<u64>,
    pub moves: Option<Moves>,
    pub difficulty: Option<Difficulty>,
    pub flaw: Option<&'static str>,
    pub rank: Rank,
    /// Whether no start is longer, if the generator could tell.
    pub is_longest: Option<bool>,
    pub fingerprint: Fingerprint,
}

impl Candidate {
    pub fn is_ideal(&self) -> bool {
        self.rank == Rank::IDEAL
    }
}

pub(super) struct Attempt {
    /// The seed that gives this result with no set.
    pub seed: Seed,
    pub result: Result<Candidate, Limit>,
    /// Whether the result is an [offer](AttemptContext::offer) that was taken.
    pub was_offered: bool,
    /// If not, the offers that were refused.
    pub refused: Vec<Fingerprint>,
}

impl Attempt {
    pub fn is_ideal(&self) -> bool {
        self.result.as_ref().is_ok_and(Candidate::is_ideal)
    }

    /// Whether it came upon a puzzle of the length aimed at, new or not.
    pub fn was_on_target(&self) -> bool {
        !self.refused.is_empty() || self.is_ideal()
    }
}

/// What an attempt runs in.
pub(super) struct Setting<'a> {
    pub budget: &'a Budget,
    pub set: &'a PuzzleSet,
    pub is_needless: &'a dyn Fn() -> bool,
}

pub(crate) struct CheckedGenerator {
    pub(super) plan: Plan,
    pub(super) wants_longest: bool,
    allowed: Span,
    allows_similar: bool,
    draft: Box<Drafting>,
    options: SolveOptions,
}

impl CheckedGenerator {
    pub(super) fn for_spec(spec: &Spec) -> Result<Self, Error> {
        spec.check()?;
        (spec.style.style_spec().build)(spec)
    }

    pub fn new(spec: &Spec, generator: impl Generator) -> Self {
        let plan = generator.plan();
        let options = match plan.check {
            Check::Shortest => SolveOptions::new().optimal(true).tables(spec.tables.clone()),
            Check::AnySolution | Check::NoObstacle => SolveOptions::new().algorithm(Algorithm::Constructive),
        };
        let draft = move |random: &mut Random, context: &AttemptContext<'_>| {
            generator.attempt(random, context).map(Draft::of_any_family)
        };
        let (wants_longest, allows_similar, allowed) = (spec.longest, spec.allow_similar, Lengths::allowed_by(spec));
        Self { plan, wants_longest, allowed, allows_similar, draft: Box::new(draft), options }
    }

    pub(super) fn lengths(&self, aim: Aim) -> Lengths {
        let band = match (aim, self.plan.bands) {
            (Aim::Length(length), _) => (length, length),
            _ if self.wants_longest => (self.allowed.max, self.allowed.max),
            (_, None) => return Lengths::ANY,
            (Aim::Usual, Some(bands)) => bands[Grade::Medium as usize],
            (Aim::Grade(grade), Some(bands)) => bands[grade as usize],
        };
        Lengths::within(self.allowed, band).at_most(self.plan.ceiling)
    }

    /// The checked result of the attempt that `seed` names.
    pub(super) fn attempt(&self, seed: Seed, aim: Aim, setting: &Setting<'_>) -> Attempt {
        let (mut random, mut lengths, mut result) = (Random::new(seed.stream()), self.lengths(aim), Err(Limit::Effort));
        let (passed, refused, taken) = (Cell::new(0), RefCell::new(Vec::new()), RefCell::new(None));
        let is_needless = || (setting.is_needless)() || seed.with_skips(passed.get()).is_none();
        let judge = |draft| {
            let is_due = passed.get() >= seed.skips() && !is_needless();
            if is_due && let Ok(mut candidate) = self.solved(draft, aim, setting.budget) {
                if !setting.set.has_one_like(&candidate.fingerprint) {
                    candidate = self.graded(candidate, aim, setting.budget);
                    if candidate.is_ideal() || self.wants_longest && candidate.rank.is_acceptable() {
                        taken.replace(Some(candidate));
                        return true;
                    }
                }
                refused.borrow_mut().push(candidate.fingerprint);
            }
            passed.set(passed.get() + 1);
            false
        };
        let check = |draft| Ok(self.graded(self.solved(draft, aim, setting.budget)?, aim, setting.budget));
        for _ in 0..=CORRECTIONS {
            let context = AttemptContext {
                budget: setting.budget,
                grade: aim.grade(),
                lengths,
                is_needless: &is_needless,
                judge: &judge,
            };
            let draft = (self.draft)(&mut random, &context);
            if let Some(candidate) = taken.take() {
                let seed =
                    seed.with_skips(passed.get()).filter(|_| passed.get() > 0 || !candidate.is_ideal()).unwrap_or(seed);
                return Attempt { seed, result: Ok(candidate), was_offered: true, refused: Vec::new() };
            }
            let checked = if is_needless() { Err(Limit::Cancelled) } else { draft.and_then(check) };
            let corrected = checked.as_ref().ok().and_then(|candidate| self.corrected(lengths, candidate, aim));
            result = match (result, checked) {
                (Ok::<Candidate, _>(best), Ok(new)) => Ok(if new.rank < best.rank { new } else { best }),
                (best, new) => best.or(new),
            };
            let Some(corrected) = corrected.filter(|_| !context.should_stop()) else { break };
            lengths = corrected;
        }
        Attempt { seed, result, was_offered: false, refused: refused.take() }
    }

    /// Lengths that should bring the grade asked for, if `candidate` has another and they could be reached.
    fn corrected(&self, tried: Lengths, candidate: &Candidate, aim: Aim) -> Option<Lengths> {
        let (scores, score) = (scores_of(&candidate.puzzle, aim.grade()?), candidate.difficulty?.score);
        let length = candidate.length.filter(|&length| scores.gap(score) > 0 && length >= tried.preferred.min)?;
        let scaled = |wanted: u64, percent: u64| (length * wanted * percent).div_ceil(100 * score.max(1));
        let band = match score < scores.min {
            true => (scaled(scores.min, 105), scaled(scores.min, 125)),
            false => (scaled(scores.max, 70), scaled(scores.max, 90).min(length - 1)),
        };
        let lengths =
            Lengths::within(self.allowed, (band.0.min(band.1).max(1), band.1.max(1))).at_most(self.plan.ceiling);
        (lengths != tried).then_some(lengths)
    }

    /// The candidate, but for its difficulty.
    fn solved(&self, draft: Draft<Model>, aim: Aim, budget: &Budget) -> Result<Candidate, Limit> {
        let (mut puzzle, flaw) = (Puzzle::unnamed(draft.model), draft.flaw);
        if self.plan.check == Check::Shortest {
            // Text orders the pieces in its own way, and that decides which shortest solution its reader gets.
            puzzle = puzzle.to_string().parse().map_err(|_| Limit::Effort)?;
        }
        let moves = self.solution(&puzzle, draft.length, &with_grace(budget))?;
        let shortest = moves.as_ref().filter(|_| self.plan.check == Check::Shortest);
        let length = shortest.map(Moves::length);
        let rank = length.map_or(Rank::IDEAL, |length| self.lengths(aim).rank(length, flaw));
        let is_longest = self
            .plan
            .is_ceiling_reached
            .filter(|_| self.wants_longest)
            .map(|is| is && length == Some(self.plan.ceiling));
        let fingerprint = self.fingerprint(&puzzle, shortest);
        Ok(Candidate { puzzle, length, moves, difficulty: None, flaw, rank, is_longest, fingerprint })
    }

    /// With its difficulty, which then counts in place of its length if the aim is a grade.
    fn graded(&self, mut candidate: Candidate, aim: Aim, budget: &Budget) -> Candidate {
        let shortest = candidate.moves.as_ref().filter(|_| candidate.length.is_some());
        candidate.difficulty = shortest
            .and_then(|moves| candidate.puzzle.difficulty_as_analyzed(moves, &self.options, &with_grace(budget)));
        if let Some((grade, difficulty)) = aim.grade().zip(candidate.difficulty) {
            candidate.rank = candidate.rank.with_gap(scores_of(&candidate.puzzle, grade).gap(difficulty.score));
        }
        candidate
    }

    /// Solves `puzzle` as far as the plan asks.
    fn solution(&self, puzzle: &Puzzle, claimed: Option<u64>, budget: &Budget) -> Result<Option<Moves>, Limit> {
        if self.plan.check == Check::NoObstacle {
            return with_family!(&puzzle.model, family => family.obstacle()).map_or(Ok(None), |_| Err(Limit::Effort));
        }
        match puzzle.solve(&self.options, budget) {
            Ok(outcome) if outcome.status == Status::Limit => Err(outcome.limit.unwrap_or(Limit::Effort)),
            Ok(outcome) if outcome.status == Status::Solved && (claimed.is_none() || claimed == outcome.length) => {
                Ok(outcome.moves)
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

    fn compares_solutions(&self) -> bool {
        self.plan.check == Check::Shortest && !self.allows_similar
    }

    fn fingerprint(&self, puzzle: &Puzzle, shortest: Option<&Moves>) -> Fingerprint {
        if self.compares_solutions() { Fingerprint::along(puzzle, shortest) } else { Fingerprint::of_text(puzzle) }
    }

    /// The fingerprint of a puzzle from elsewhere. One of another area is like none of these, and is not solved.
    pub(super) fn fingerprint_of(&self, puzzle: &Puzzle, budget: &Budget) -> Fingerprint {
        if !self.compares_solutions() || puzzle.size().area() != self.plan.size.area() {
            return Fingerprint::of_text(puzzle);
        }
        self.fingerprint(puzzle, puzzle.solve(&self.options, budget).ok().and_then(|outcome| outcome.moves).as_ref())
    }
}

fn with_grace(budget: &Budget) -> Budget {
    budget.time_limit().map_or(budget.clone(), |limit| budget.clone().with_time_limit(limit.saturating_add(GRACE)))
}

/// The difficulty scores that earn `grade`.
fn scores_of(puzzle: &Puzzle, grade: Grade) -> Span {
    let grading = with_family!(&puzzle.model, family => family.grading());
    let starts = [0, grading.medium_from, grading.hard_from, u64::MAX];
    Span { min: starts[grade as usize], max: starts[grade as usize + 1] - 1 }
}
