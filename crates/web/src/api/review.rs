//! Finding where a game went wrong.
//!
//! After `n` moves the best total within reach is `n` plus the moves then left. A move can keep that total or raise it,
//! never lower it, so a binary search finds the first move that raised it:
//!
//! ```text
//! moves made    0   1   2   3   4   5
//! best total   81  81  81  83  83  none
//!                          ^ detour ^ dead end
//! ```

use loyd::scene::Move;
use loyd::{Outcome, Puzzle, Status};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::input::PuzzleText;
use super::route::Route;
use crate::queue::Lane;
use crate::refusal::Refusal;
use crate::work::Work;

/// Finds the move that lost the game or, if it can still be won, the first that left a shortest solution.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Review {
    puzzle: PuzzleText,
    /// The game so far.
    moves: String,
}

#[derive(Debug, PartialEq, Serialize, JsonSchema)]
#[serde(tag = "verdict", rename_all = "kebab-case")]
pub(super) enum Verdict {
    /// Every move is on a shortest solution.
    Perfect,
    /// The puzzle had no solution to begin with.
    Unsolvable,
    /// This is the first move that made the solution longer.
    Detour {
        #[serde(flatten)]
        mistake: Mistake,
        /// The moves that it added.
        cost: u64,
    },
    /// After this move there is no solution.
    DeadEnd(Mistake),
}

#[derive(Debug, PartialEq, Serialize, JsonSchema)]
pub(super) struct Mistake {
    /// Which move it was, counted from 1.
    number: usize,
    played: Move,
    /// A best move in its place; null if the puzzle was already solved.
    better: Option<Move>,
}

impl Route for Review {
    const PATH: &'static str = "/api/review";
    const LANE: Lane = Lane::Search;
    type Answer = Verdict;

    fn answer(self, work: Work) -> Result<Verdict, Refusal> {
        let start = self.puzzle.read()?;
        Game { played: start.clone().play(&self.moves)?, start, work }.verdict()
    }
}

struct Game {
    start: Puzzle,
    played: Vec<Move>,
    work: Work,
}

impl Game {
    fn verdict(&self) -> Result<Verdict, Refusal> {
        let Some(best) = self.best_total(0)? else { return Ok(Verdict::Unsolvable) };
        match self.best_total(self.played.len())? {
            None => Ok(Verdict::DeadEnd(self.first_mistake(|total| total.is_none())?)),
            Some(total) if total == best => Ok(Verdict::Perfect),
            Some(_) => {
                let mistake = self.first_mistake(|total| total != Some(best))?;
                Ok(Verdict::Detour { cost: self.best_total(mistake.number)?.map_or(0, |total| total - best), mistake })
            }
        }
    }

    /// `is_spoilt` must be false at the start and true at the end.
    fn first_mistake(&self, is_spoilt: impl Fn(Option<u64>) -> bool) -> Result<Mistake, Refusal> {
        let (mut sound, mut spoilt) = (0, self.played.len());
        while spoilt - sound > 1 {
            let middle = sound.midpoint(spoilt);
            if is_spoilt(self.best_total(middle)?) { spoilt = middle } else { sound = middle }
        }
        let mut position = self.position(sound)?;
        let solution = self.prove(&position)?.moves.map(|moves| moves.to_string()).unwrap_or_default();
        let better = position.play(&solution)?.into_iter().next();
        Ok(Mistake { number: spoilt, played: self.played[sound].clone(), better })
    }

    fn best_total(&self, made: usize) -> Result<Option<u64>, Refusal> {
        Ok(self.prove(&self.position(made)?)?.length.map(|left| made as u64 + left))
    }

    fn position(&self, made: usize) -> Result<Puzzle, Refusal> {
        let moves: Vec<_> = self.played[..made].iter().map(|one| one.text.as_str()).collect();
        Ok(self.start.after(&moves.join(" "))?)
    }

    fn prove(&self, position: &Puzzle) -> Result<Outcome, Refusal> {
        let outcome = self.work.solve(position, &self.work.options())?;
        match outcome.status {
            Status::Unsolvable => Ok(outcome),
            Status::Solved if outcome.optimal => Ok(outcome),
            Status::Solved => Err(Refusal::unfinished("this board is too large to prove which moves are best")),
            _ => Err(Refusal::unfinished(outcome.reason.unwrap_or_default())),
        }
    }
}
