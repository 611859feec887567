//! Breadth-first search for large reversible spaces: a level at a time, on all cores.
//!
//! Where every move can be undone, a state's successors lie in its own level, the one before or the one
//! after, so only three levels are kept to detect repeats. Of older states there remains one 32-bit link
//! each, which is enough to recover the path. Exact results do not depend on the number of threads.

mod batched;
mod beam;
mod memory;
mod parallel;
mod seen;
mod shorten;
#[cfg(test)]
mod tests;
mod trail;
mod wave;

use std::ops::ControlFlow;

use self::batched::first_goal;
pub use self::batched::{Batched, Key, Link, NO_LINK, Successors};
pub use self::beam::{Guide, beam};
pub use self::memory::prefetch;
pub use self::shorten::shorten;
use self::wave::Wave;
use crate::budget::{Budget, Limit};
use crate::finding::{Finding, Search};

/// Finds a shortest path from `start` to any goal.
pub fn to_goal<S: Batched>(space: &S, start: S::State, budget: &Budget) -> Search<Vec<S::State>> {
    if space.is_goal(&start, NO_LINK) {
        return Search::new(Finding::Shortest(vec![start]), 0);
    }
    let mut wave = Wave::new(space, &[start]);
    while !wave.level().is_empty() {
        match wave.advance(budget, &first_goal(space)) {
            Ok(None) => {}
            Ok(Some(goal)) => return Search::new(Finding::Shortest(wave.path(start, goal)), wave.expanded()),
            Err(limit) => return Search::stopped(limit, wave.depth() + 1, wave.expanded()),
        }
    }
    Search::new(Finding::Unsolvable, wave.expanded())
}

/// Finds a shortest path from `start` to a state with the key of `goal`, searching from both ends.
pub fn between<S: Batched>(space: &S, start: S::State, goal: S::State, budget: &Budget) -> Search<Vec<S::State>> {
    if space.key(&start) == space.key(&goal) {
        return Search::new(Finding::Shortest(vec![start]), 0);
    }
    let (mut forward, mut backward) = (Wave::new(space, &[start]), Wave::new(space, &[goal]));
    let finding = loop {
        let goes_forward = forward.level().len() <= backward.level().len();
        let (moving, waiting) = if goes_forward { (&mut forward, &backward) } else { (&mut backward, &forward) };
        if moving.level().is_empty() {
            break Finding::Unsolvable;
        }
        moving.count_alongside(waiting);
        let met = match moving
            .advance(budget, &|states, _| states.iter().position(|state| waiting.has_seen(space.key(state))))
        {
            Ok(None) => continue,
            Ok(Some(index)) => space.key(&moving.level()[index]),
            Err(limit) => break Finding::Stopped { limit, lower_bound: forward.depth() + backward.depth() + 1 },
        };
        // Had the waves shared a state in an older level, they would have met then.
        let half = |wave: &Wave<S>, end| {
            let index = wave.level().iter().position(|state| space.key(state) == met);
            wave.path(end, index.expect("the waves meet in their last levels"))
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
    let mut wave = Wave::new(space, starts);
    while !wave.level().is_empty() && visit(wave.level()).is_continue() {
        wave.advance(budget, &|_, _| None)?;
    }
    Ok(())
}
