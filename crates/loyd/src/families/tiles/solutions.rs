//! Listing every shortest solution of a tiles board.

use hashbrown::HashMap;
use loyd_search::{Budget, Limit};

use crate::error::Error;
use crate::puzzle::Puzzle;
use crate::solve::{ListEnd, Moves, SolveOptions, Status, Visitor};

/// The distances remembered while listing by solving take a few megabytes at most.
const MAX_BYTES_REMEMBERED: usize = 1 << 22;

/// Follows each move after which the solver proves the goal one move nearer. Tile boards have too many states to
/// map, but their solver is quick.
pub(super) fn by_solving(
    start: &Puzzle,
    separator: &str,
    options: &SolveOptions,
    budget: &Budget,
    visit: Visitor,
) -> Result<ListEnd, Error> {
    let mut distances = Distances { options, budget, known: HashMap::new() };
    let mut path: Vec<String> = Vec::new();
    let mut untried = vec![(start.clone(), None, 0)];
    let mut shortest = None;
    while let Some((position, last_move, depth)) = untried.pop() {
        let remaining = match distances.of(&position)? {
            Ok(Some(remaining)) if depth + remaining == *shortest.get_or_insert(remaining) => remaining,
            Ok(_) => continue,
            Err(limit) => return Ok(ListEnd::Limit(limit)),
        };
        path.truncate(depth.saturating_sub(1) as usize);
        path.extend(last_move);
        if remaining > 0 {
            for legal in position.legal_moves().into_iter().rev() {
                untried.push((position.after(&legal.text)?, Some(legal.text), depth + 1));
            }
        } else if visit(Moves::joined(&path, separator)).is_break() {
            return Ok(ListEnd::Stopped);
        }
    }
    Ok(ListEnd::Complete)
}

/// Proved distances to the goal. Shortest solutions share most of their positions, so they are remembered.
struct Distances<'a> {
    options: &'a SolveOptions,
    budget: &'a Budget,
    known: HashMap<String, Option<u64>>,
}

impl Distances<'_> {
    fn of(&mut self, position: &Puzzle) -> Result<Result<Option<u64>, Limit>, Error> {
        if let Err(limit) = self.budget.check() {
            return Ok(Err(limit));
        }
        let text = position.to_string();
        if let Some(&distance) = self.known.get(&text) {
            return Ok(Ok(distance));
        }
        let outcome = position.solve(self.options, self.budget)?;
        if outcome.status == Status::Limit {
            return Ok(Err(outcome.limit.unwrap_or(Limit::Effort)));
        }
        if self.known.len() * text.len() > MAX_BYTES_REMEMBERED {
            self.known.clear();
        }
        self.known.insert(text, outcome.length);
        Ok(Ok(outcome.length))
    }
}
