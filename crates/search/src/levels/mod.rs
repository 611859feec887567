//! Breadth-first search for large reversible spaces: a level at a time, on all cores.
//!
//! Frontier search: where every move can be undone, a state's successors lie in its own level, the one before or the
//! one after, so only three levels are kept to detect duplicates. Of older states there remains one 32-bit link each,
//! which is enough to recover the path. Exact results do not depend on the number of threads.

mod batched;
mod beam;
mod closed_set;
mod frontier;
mod memory;
mod parallel;
mod parent_links;
mod shorten;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;

use self::batched::first_goal;
pub use self::batched::{Batched, Key, Link, NO_LINK, Successors};
pub use self::beam::{BeamHeuristic, beam};
use self::frontier::Frontier;
pub use self::memory::prefetch;
pub use self::shorten::shorten;
use crate::budget::{Budget, Limit};
use crate::finding::{Finding, Search};

/// Finds a shortest path from `start` to any goal.
pub fn to_goal<S: Batched>(space: &S, start: S::State, budget: &Budget) -> Search<Vec<S::State>> {
    if space.is_goal(&start, NO_LINK) {
        return Search::new(Finding::Shortest(vec![start]), 0);
    }
    let mut frontier = Frontier::new(space, &[start]);
    while !frontier.level().is_empty() {
        match frontier.advance(budget, &first_goal(space)) {
            Ok(None) => {}
            Ok(Some(goal)) => return Search::new(Finding::Shortest(frontier.path(start, goal)), frontier.expanded()),
            Err(limit) => return Search::stopped(limit, frontier.depth() + 1, frontier.expanded()),
        }
    }
    Search::new(Finding::Unsolvable, frontier.expanded())
}

/// Bidirectional search: finds a shortest path from `start` to a state with the key of `goal`.
pub fn between<S: Batched>(space: &S, start: S::State, goal: S::State, budget: &Budget) -> Search<Vec<S::State>> {
    if space.key(&start) == space.key(&goal) {
        return Search::new(Finding::Shortest(vec![start]), 0);
    }
    let (mut forward, mut backward) = (Frontier::new(space, &[start]), Frontier::new(space, &[goal]));
    let finding = loop {
        let goes_forward = forward.level().len() <= backward.level().len();
        let (moving, waiting) = if goes_forward { (&mut forward, &backward) } else { (&mut backward, &forward) };
        if moving.level().is_empty() {
            break Finding::Unsolvable;
        }
        moving.account_for(waiting);
        let met = match moving
            .advance(budget, &|states, _| states.iter().position(|state| waiting.has_seen(space.key(state))))
        {
            Ok(None) => continue,
            Ok(Some(index)) => space.key(&moving.level()[index]),
            Err(limit) => break Finding::Stopped { limit, lower_bound: forward.depth() + backward.depth() + 1 },
        };
        // Had the frontiers shared a state in an older level, they would have met then.
        let half = |frontier: &Frontier<S>, end| {
            let index = frontier.level().iter().position(|state| space.key(state) == met);
            frontier.path(end, index.expect("the waves meet in their last levels"))
        };
        let mut path = half(&forward, start);
        forward.follow_keys(&mut path, half(&backward, goal).iter().rev().skip(1).map(|state| space.key(state)));
        break Finding::Shortest(path);
    };
    Search::new(finding, forward.expanded() + backward.expanded())
}

/// Calls `visit` with the states at each distance from `starts`, until none are left or it breaks.
pub fn visit<S: Batched>(
    space: &S,
    starts: &[S::State],
    budget: &Budget,
    mut visit: impl FnMut(&[S::State]) -> ControlFlow<()>,
) -> Result<(), Limit> {
    let mut frontier = Frontier::new(space, starts);
    while !frontier.level().is_empty() && visit(frontier.level()).is_continue() {
        frontier.advance(budget, &|_, _| None)?;
    }
    Ok(())
}
