//! Reviewing a player's whole game: exactly where the puzzle can be proved, and else by looking for shortcuts.

mod losses;
mod shortcuts;
#[cfg(test)]
mod tests;

use std::time::Duration;

use loyd_search::{Budget, Limit};
use serde::Serialize;

pub use self::losses::Loss;
pub use self::shortcuts::Shortcut;
use super::moves::Moves;
use super::moves_text;
use super::options::SolveOptions;
use super::outcome::{Outcome, Status};
use super::verify::read_moves;
use crate::error::{Error, ErrorCode};
use crate::families::Notation;
use crate::families::with_family;
use crate::family::Family;
use crate::puzzle::Puzzle;

const MAX_MOVES: u64 = 1_000_000;

// The time for each stage, if the budget has a clock but no time limit.
const PROOF_TIME: Duration = Duration::from_secs(5);
const JUDGING_TIME: Duration = Duration::from_secs(60);
const SHORTENING_TIME: Duration = Duration::from_secs(5);

/// What [`Puzzle::review`] found, which is also its JSON form.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Review {
    /// The number of moves played.
    pub length: u64,
    /// Whether they end on the goal.
    pub solved: bool,
    /// The length of a shortest solution, if that was proved.
    pub shortest: Option<u64>,
    /// No solution is shorter than this. `None` if there is no solution.
    pub lower_bound: Option<u64>,
    /// The length of the best solution that was found from the start, without regard to the moves played.
    pub best_found: Option<u64>,
    /// How many of the moves, from the first, were judged by proofs.
    pub judged: u64,
    /// Each of those that lost ground, in order.
    pub losses: Vec<Loss>,
    /// Where nothing was proved, stretches that can be played in fewer moves. They are in order and do not overlap.
    pub shortcuts: Vec<Shortcut>,
    /// A shortest solution, or where none was proved, the moves played with every shortcut taken.
    pub moves: Option<Moves>,
    /// The moves that the losses cost, or that the shortcuts save.
    pub saved: u64,
    /// Why the review is not whole, or why there is no solution, in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The limit that left some moves unjudged, or some stretches untried.
    #[serde(skip)]
    pub limit: Option<Limit>,
}

impl Puzzle {
    /// Finds each of `moves` that lost ground, how much it lost, and a better one. If no shortest solution is proved,
    /// it solves stretches of the moves again, and gives the shortcuts that it finds.
    ///
    /// It reads `moves` as [`verify`](Self::verify) does, and writes moves in the same `notation`. They must be legal, but need not reach the goal.
    /// The first proof gets a third of a time limit. With a clock but no limit, each stage has a default time.
    ///
    /// ```
    /// use loyd::{Budget, Notation, Puzzle, SolveOptions};
    ///
    /// let board: Puzzle = "kind: tiles\n0 1 3/4 2 5/7 8 6".parse()?;
    /// let review = board.review("RDDURD", Notation::Blank, &SolveOptions::new(), &Budget::new())?;
    /// let loss = &review.losses[0];
    /// assert_eq!((review.shortest, loss.number, loss.cost, loss.better.as_deref()), (Some(4), 3, Some(2), Some("R")));
    /// # Ok::<(), loyd::Error>(())
    /// ```
    pub fn review(
        &self,
        moves: &str,
        notation: Notation,
        options: &SolveOptions,
        budget: &Budget,
    ) -> Result<Review, Error> {
        let (text, solved) = self.read_game(moves, notation)?;
        let game = Game { start: self, moves: self.split_moves(&text).collect(), solved };
        let first = self.solve(options, &self.first_budget(budget))?;
        let mut review = game.unjudged(&first);
        if first.optimal {
            review.limit = losses::find(&game, &first, options, &stage(budget, JUDGING_TIME), &mut review)?;
            review.saved = review.losses.iter().filter_map(|loss| loss.cost).sum();
            (review.shortest, review.moves) = (first.length, first.moves);
        } else if first.status == Status::Unsolvable {
            (review.judged, review.reason) = (review.length, first.reason);
        } else {
            (review.shortcuts, review.limit) = shortcuts::find(&game, options, &stage(budget, SHORTENING_TIME))?;
            let shortened = shortcuts::take(&game, &review.shortcuts)?;
            (review.saved, review.moves) = (review.length - shortened.length(), Some(shortened));
        }
        review.reason = review.limit.map(|limit| limit.to_string()).or(review.reason);
        game.rewrite(&mut review, notation)?;
        Ok(review)
    }

    /// The text of legal moves, and whether they end on the goal.
    pub(super) fn read_game(&self, moves: &str, notation: Notation) -> Result<(String, bool), Error> {
        self.check_notation(notation)?;
        let mut text = String::new();
        let verdict = moves_text::read_utf8(moves.trim_start_matches('\u{feff}').as_bytes(), |source| {
            text = read_moves(source)?;
            with_family!(&self.model, family => family.verify(&mut text.as_bytes(), notation))
        })?;
        if verdict.illegal_move.is_some() {
            return Err(Error::new(ErrorCode::IllegalMove, verdict.reason.unwrap_or_default()));
        } else if verdict.length > MAX_MOVES {
            let message = format!("there are {} moves, and the limit is {MAX_MOVES}", verdict.length);
            return Err(Error::new(ErrorCode::TooLarge, message).with_help("use verify to check them"));
        }
        Ok((self.read_moves(&text, notation)?, verdict.valid))
    }

    fn first_budget(&self, budget: &Budget) -> Budget {
        match budget.elapsed().zip(budget.time_left()) {
            Some((used, left)) => budget.clone().with_time_limit(used + left / 3),
            // Such a search has a default of its own, and would use up any time that it was given.
            None if self.kind().has_anytime_search() => budget.clone(),
            None => stage(budget, PROOF_TIME),
        }
    }
}

/// `budget`, allowing `time` from now if it has a clock but no time limit.
fn stage(budget: &Budget, time: Duration) -> Budget {
    match (budget.elapsed(), budget.time_limit()) {
        (Some(used), None) => budget.clone().with_time_limit(used + time),
        _ => budget.clone(),
    }
}

/// Legal moves from a start.
struct Game<'a> {
    start: &'a Puzzle,
    moves: Vec<&'a str>,
    solved: bool,
}

impl Game<'_> {
    /// The position after `to` moves, given the `position` after `from`.
    fn advanced(&self, position: &Puzzle, from: usize, to: usize) -> Result<Puzzle, Error> {
        position.after(&self.moves[from..to].join(" "))
    }

    fn rewrite(&self, review: &mut Review, notation: Notation) -> Result<(), Error> {
        if notation == Notation::DEFAULT {
            return Ok(());
        }
        let losses = review.losses.iter_mut().flat_map(|loss| {
            let number = loss.number;
            loss.better.iter_mut().chain([&mut loss.played]).map(move |text| (number, text))
        });
        let (mut position, mut played) = (self.start.clone(), 0);
        for (number, text) in
            losses.chain(review.shortcuts.iter_mut().map(|shortcut| (shortcut.first, &mut shortcut.moves)))
        {
            (position, played) = (self.advanced(&position, played, number as usize - 1)?, number as usize - 1);
            position.rewrite_text(text, notation)?;
        }
        review.moves = review.moves.as_ref().map(|moves| self.start.rewrite(moves, notation)).transpose()?;
        Ok(())
    }

    fn unjudged(&self, first: &Outcome) -> Review {
        Review {
            length: self.moves.len() as u64,
            solved: self.solved,
            shortest: None,
            lower_bound: first.lower_bound,
            best_found: first.length,
            judged: 0,
            losses: Vec::new(),
            shortcuts: Vec::new(),
            moves: None,
            saved: 0,
            reason: None,
            limit: None,
        }
    }
}
