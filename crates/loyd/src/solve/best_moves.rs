//! Every next move that lies on a shortest solution, by solving the position after each legal move.

use loyd_search::{Budget, Limit};

use super::options::SolveOptions;
use super::outcome::Status;
use crate::error::Error;
use crate::families::with_family;
use crate::family::Family;
use crate::puzzle::Puzzle;
use crate::scene::Move;

impl Puzzle {
    /// Every move that begins a shortest solution, piece by piece. A solved or lost
    /// position has none.
    ///
    /// Where [`hint`](Self::hint) gives up, this goes on until a [`limit`](Error::limit) of `budget`.
    ///
    /// ```
    /// let board: loyd::Puzzle = "kind: tiles\n0 3/2 1".parse()?;
    /// assert_eq!(board.best_moves(&loyd::SolveOptions::new(), &loyd::Budget::new())?, ["D", "R"]);
    /// # Ok::<(), loyd::Error>(())
    /// ```
    pub fn best_moves(&self, options: &SolveOptions, budget: &Budget) -> Result<Vec<String>, Error> {
        let outcome = self.solve(&options.for_proofs(), budget)?;
        if let Some(limit) = outcome.limit {
            return Err(limit.into());
        }
        match outcome.first_move(self).zip(outcome.length) {
            Some((best, remaining)) => as_good_as(self, &best, remaining, options, budget, u64::MAX),
            None => Ok(Vec::new()),
        }
    }
}

/// The moves as good as `best`, which begins a shortest solution of `remaining` moves. It fails with
/// [`Limit::Effort`] once its searches have expanded over `effort` states.
pub(super) fn as_good_as(
    position: &Puzzle,
    best: &Move,
    remaining: u64,
    options: &SolveOptions,
    budget: &Budget,
    effort: u64,
) -> Result<Vec<String>, Error> {
    let options = SolveOptions { max_length: Some(remaining - 1), ..options.for_proofs() };
    let (after_best, mut found, mut expanded) = (position.after(&best.text)?, Vec::new(), 0);
    // A piece at a time, since all the moves of a large open board would take long to list.
    for legal in position.movable_pieces().into_iter().flat_map(|piece| position.legal_moves_of(piece)) {
        budget.check()?;
        let next = position.after(&legal.text)?;
        if next == after_best {
            // Two paths can take a piece to one place, so keep the spelling that the hint gives.
            found.push(best.text.clone());
        } else if next.is_solved() {
            found.push(legal.text);
        } else if remaining > 1 {
            if expanded > effort {
                return Err(Limit::Effort.into());
            }
            let outcome = next.solve(&options, budget)?;
            expanded += outcome.stats.expanded;
            if outcome.length == Some(remaining - 1) {
                found.push(legal.text);
            } else if outcome.status != Status::Unsolvable && outcome.lower_bound < Some(remaining) {
                return Err(outcome.limit.unwrap_or(Limit::Effort).into());
            }
        }
    }
    Ok(found)
}

/// The most that a hint's [`as_good_as`] may expand after a search of `expanded` states, or `None` if it should not
/// begin. It is counted, not timed, so that the same position always gets the same answer.
pub(super) fn effort_for_hint(position: &Puzzle, expanded: u64) -> Option<u64> {
    /// About a tenth of a second.
    const EFFORT: u64 = 1 << 21;
    /// Setting up a search costs about as much as this many expansions.
    const SETUP: u64 = 256;
    let area = position.size().area() as u64;
    if position.kind().stops_at_max_length() {
        // Its searches together are about one more pass of IDA*.
        return Some(EFFORT.max(4 * expanded));
    }
    let affordable = (EFFORT / (expanded + area + SETUP)) as usize + 1;
    let moves = with_family!(&position.model, family => family.count_moves(affordable + 1));
    (moves <= affordable).then_some(2 * EFFORT)
}
