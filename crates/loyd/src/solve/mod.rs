//! Solving a puzzle of any family, and what follows from that: hints, lists of solutions, and checking moves.

mod best_moves;
mod heuristic;
mod hint;
mod keyed;
mod moves;
mod moves_text;
mod options;
mod outcome;
mod review;
mod searched;
mod solutions;
pub(crate) mod textbook;
mod verdict;
mod verify;

use loyd_search::Budget;

pub use self::heuristic::{Heuristic, HeuristicFn};
pub use self::hint::{Hint, Mistake};
pub use self::keyed::KeyedPuzzle;
pub use self::moves::{Moves, MovesIter};
pub(crate) use self::moves_text::unreadable;
pub use self::options::{Algorithm, SolveOptions};
pub use self::outcome::{Outcome, Stats, Status};
pub use self::review::{Loss, Review, Shortcut};
pub(crate) use self::searched::Searched;
pub use self::solutions::ListEnd;
pub(crate) use self::solutions::{Visitor, list, list_from_graph};
pub(crate) use self::textbook::Knowledge;
pub use self::verdict::Verdict;
pub(crate) use self::verdict::illegal_move;
pub(crate) use self::verify::{read_moves, replay};
use crate::error::{Error, ErrorCode};
use crate::families::with_family;
use crate::family::Family;
use crate::grid::Cell;
use crate::puzzle::Puzzle;

impl Puzzle {
    /// Searches for a solution. It fails only if the options do not suit the puzzle, or their function fails.
    pub fn solve(&self, options: &SolveOptions, budget: &Budget) -> Result<Outcome, Error> {
        let kind = self.kind();
        options.check_for(kind)?;
        let mut outcome = match with_family!(&self.model, family => family.obstacle()) {
            Some(reason) => Outcome::unsolvable(kind, reason),
            None => Outcome::of_search(kind, with_family!(&self.model, family => family.solve(options, budget))?),
        };
        outcome.path = outcome.moves.as_ref().map_or(Ok(None), |moves| self.check_solution(moves))?;
        outcome.stats.seconds = budget.elapsed().unwrap_or_default().as_secs_f64();
        outcome.assumed = self.assumed.clone();
        Ok(outcome)
    }

    /// Keeps a fault in a packed search from reaching the user as an answer.
    pub(crate) fn check_solution(&self, moves: &Moves) -> Result<Option<Vec<Cell>>, Error> {
        with_family!(&self.model, family => family.check_solution(moves)).map_err(|why| {
            Error::new(ErrorCode::Internal, format!("the search gave moves that do not solve the puzzle: {why}"))
                .with_help("this is a bug in loyd; please report it with the puzzle")
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moves_that_do_not_solve_the_puzzle_are_an_error() {
        for (puzzle, right, wrong) in
            [("1 1/1 0", "e s", ["e", "e e"]), ("A.B/...\ngoal: A", "B:D A:RR", ["B:D", "A:RR"])]
        {
            let puzzle: Puzzle = puzzle.parse().unwrap();
            let check = |moves: &str| puzzle.check_solution(&Moves::joined(moves.split(' '), " ")).map(drop);
            assert_eq!(check(right), Ok(()));
            assert_eq!(wrong.map(|moves| check(moves).unwrap_err().code()), [ErrorCode::Internal; 2]);
        }
    }
}
