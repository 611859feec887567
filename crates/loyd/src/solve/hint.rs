//! Advice for someone who is part of the way through a puzzle.

use std::time::Duration;

use loyd_search::{Budget, Limit};
use serde::Serialize;

use super::best_moves::{as_good_as, effort_for_hint};
use super::options::SolveOptions;
use super::outcome::{Outcome, Status};
use crate::error::Error;
use crate::families::Notation;
use crate::puzzle::Puzzle;

const LEAST_REVIEW_TIME: Duration = Duration::from_secs(3);
/// How many times as long as the hint itself the review may take.
const REVIEW_SHARE: u32 = 20;
const LEAST_BEST_MOVES_TIME: Duration = Duration::from_secs(1);

/// What [`Puzzle::hint`] found, which is also its JSON form.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Hint {
    /// `Solved` if the position has a solution, and `Unsolvable` if it is lost.
    pub status: Status,
    /// The moves left.
    pub remaining: Option<u64>,
    /// A best next move, unless the position is solved or lost.
    #[serde(rename = "move")]
    pub next: Option<String>,
    /// That move in words.
    pub words: Option<String>,
    /// Every next move that lies on a shortest solution. `None` if the proofs would have held up the hint.
    pub best_moves: Option<Vec<String>>,
    /// Whether `remaining` is proved to be the fewest, and so the move a best one.
    pub optimal: bool,
    /// Why there is no move to give, in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The limit that ended the search for a move.
    #[serde(skip)]
    pub limit: Option<Limit>,
    /// The number of moves played.
    pub played: u64,
    /// Whether the moves played were judged. That takes proofs, which a large board or a limit can rule out.
    pub reviewed: bool,
    /// The length of a shortest solution from the start, if the moves were judged and there is one.
    pub shortest: Option<u64>,
    /// The first move played that is on no shortest solution.
    pub first_mistake: Option<Mistake>,
    /// The move after which no solution was left.
    pub lost_by: Option<Mistake>,
}

/// A move that was played, and a better one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Mistake {
    /// Its place among the moves played, from 1.
    pub number: u64,
    /// The move.
    #[serde(rename = "move")]
    pub played: String,
    /// A best move in its place, unless the puzzle was already solved.
    pub better: Option<String>,
}

impl Puzzle {
    /// The moves left and a best move after the moves `played`, and where those went wrong.
    ///
    /// It solves a few positions and maps nothing, so it works wherever [`solve`](Self::solve) does.
    /// If the budget has a clock but no time limit, judging the moves is given up after a few seconds.
    ///
    /// ```
    /// let board: loyd::Puzzle = "kind: tiles\n0 1 3/4 2 5/7 8 6".parse()?;
    /// let hint = board.hint("RDD", &loyd::SolveOptions::new(), &loyd::Budget::new())?;
    /// assert_eq!((hint.remaining, hint.next.as_deref()), (Some(3), Some("U")));
    /// assert_eq!(hint.first_mistake.map(|mistake| (mistake.number, mistake.better)), Some((3, Some("R".into()))));
    /// # Ok::<(), loyd::Error>(())
    /// ```
    pub fn hint(&self, played: &str, options: &SolveOptions, budget: &Budget) -> Result<Hint, Error> {
        let position = self.after(played)?;
        let outcome = position.solve(options, budget)?;
        let (next, used) = (outcome.first_move(&position), budget.elapsed());
        let game =
            Game { start: self, moves: self.split_moves(played).collect(), options, budget: &review_budget(budget) };
        let review = Proof::of(&position, &outcome).and_then(|last| game.review(last));
        let (reviewed, review) = (review.is_some(), review.unwrap_or_default());
        Ok(Hint {
            best_moves: quick_best_moves(&position, &outcome, used, options, budget),
            status: outcome.status,
            remaining: outcome.length,
            words: next.as_ref().map(|next| next.words.clone()),
            next: next.map(|next| next.text),
            optimal: outcome.optimal,
            reason: outcome.reason,
            limit: outcome.limit,
            played: game.moves.len() as u64,
            reviewed,
            shortest: review.shortest,
            first_mistake: review.first_mistake,
            lost_by: review.lost_by,
        })
    }
}

impl Hint {
    /// Puts its moves into `notation`. `start` and `played` are as [`Puzzle::hint`] had them.
    pub fn rewrite(&mut self, start: &Puzzle, played: &str, notation: Notation) -> Result<(), Error> {
        let (position, played) = (start.after(played)?, start.split_moves(played).collect::<Vec<_>>());
        for next in self.next.iter_mut().chain(self.best_moves.iter_mut().flatten()) {
            position.rewrite_text(next, notation)?;
        }
        for mistake in self.first_mistake.iter_mut().chain(&mut self.lost_by) {
            let before = start.after(&played[..played.len().min(mistake.number as usize - 1)].join(" "))?;
            mistake
                .better
                .iter_mut()
                .chain([&mut mistake.played])
                .try_for_each(|one| before.rewrite_text(one, notation))?;
        }
        Ok(())
    }
}

/// The best moves from `position`, if they can be proved without holding up the hint, which took `used`.
fn quick_best_moves(
    position: &Puzzle,
    outcome: &Outcome,
    used: Option<Duration>,
    options: &SolveOptions,
    budget: &Budget,
) -> Option<Vec<String>> {
    if outcome.status == Status::Unsolvable || outcome.length == Some(0) {
        return Some(Vec::new());
    }
    let (best, remaining) = outcome.first_move(position).zip(outcome.length).filter(|_| outcome.optimal)?;
    let effort = effort_for_hint(position, outcome.stats.expanded)?;
    // The effort is looked at between searches, and a single one can be far harder than the hint's own.
    let deadline = used.zip(budget.elapsed()).map(|(used, now)| now + used + LEAST_BEST_MOVES_TIME);
    let limit = deadline.into_iter().chain(budget.time_limit()).min();
    let budget = limit.into_iter().fold(budget.clone(), Budget::with_time_limit);
    as_good_as(position, &best, remaining, options, &budget, effort).ok()
}

/// The start can be far harder to solve than the player's position, and judging the moves must not hold up the hint.
fn review_budget(budget: &Budget) -> Budget {
    match (budget.elapsed(), budget.time_limit()) {
        (Some(used), None) => budget.clone().with_time_limit(used * REVIEW_SHARE + LEAST_REVIEW_TIME),
        _ => budget.clone(),
    }
}

/// What is proved about one position.
#[derive(Clone)]
struct Proof {
    /// `None` if the position is lost.
    remaining: Option<u64>,
    best: Option<String>,
}

impl Proof {
    fn of(position: &Puzzle, outcome: &Outcome) -> Option<Self> {
        (outcome.optimal || outcome.status == Status::Unsolvable)
            .then(|| Self { remaining: outcome.length, best: outcome.first_move(position).map(|best| best.text) })
    }
}

#[derive(Default)]
struct Review {
    shortest: Option<u64>,
    first_mistake: Option<Mistake>,
    lost_by: Option<Mistake>,
}

struct Game<'a> {
    start: &'a Puzzle,
    moves: Vec<&'a str>,
    options: &'a SolveOptions,
    budget: &'a Budget,
}

impl Game<'_> {
    /// Judges the moves, given what is proved of the last position. `None` if a proof was out of reach.
    fn review(&self, last: Proof) -> Option<Review> {
        let first = if self.moves.is_empty() { last.clone() } else { self.proof_after(0)? };
        let Some(shortest) = first.remaining else { return Some(Review::default()) };
        let is_on_course = |played: usize, left: Option<u64>| left.is_some_and(|left| played as u64 + left == shortest);
        let mut review = Review { shortest: Some(shortest), ..Review::default() };
        if !is_on_course(self.moves.len(), last.remaining) {
            review.first_mistake = Some(self.first_to_break(&first, is_on_course)?);
        }
        if last.remaining.is_none() {
            review.lost_by = Some(self.first_to_break(&first, |_, left| left.is_some())?);
        }
        Some(review)
    }

    /// The move after which `holds` first fails. Moves played plus moves left never falls, so bisection finds it.
    fn first_to_break(&self, first: &Proof, holds: impl Fn(usize, Option<u64>) -> bool) -> Option<Mistake> {
        let (mut sound, mut broken, mut better) = (0, self.moves.len(), first.best.clone());
        while broken - sound > 1 {
            let middle = sound.midpoint(broken);
            let proof = self.proof_after(middle)?;
            if holds(middle, proof.remaining) {
                (sound, better) = (middle, proof.best);
            } else {
                broken = middle;
            }
        }
        Some(Mistake { number: broken as u64, played: self.moves[sound].into(), better })
    }

    fn proof_after(&self, played: usize) -> Option<Proof> {
        let position = self.start.after(&self.moves[..played].join(" ")).ok()?;
        Proof::of(&position, &position.solve(self.options, self.budget).ok()?)
    }
}
