//! Breadth-first search for large reversible spaces: a level at a time, on all cores.
//!
//! Frontier search: where every move can be undone, a state's successors lie in its own level, the one before or the
//! one after, so only three levels are kept to detect duplicates. Of older states there remains one 32-bit link each,
//! which is enough to recover the path. Exact results do not depend on the number of threads.

mod batched;
mod closed_set;
mod frontier;
mod memory;
mod parallel;
mod parent_links;
mod search;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;

pub use self::batched::{Batched, Key, Link, NO_LINK, Successors};
use self::frontier::{Advance, Frontier};
pub use self::memory::{prefer_huge_pages, prefetch};
pub use self::search::{Bound, Ended, LevelSearch, Pause, Standing};
use crate::budget::{Budget, Limit};

/// Calls `visit` with the states at each distance from `starts`, until none are left or it breaks.
pub fn visit<S: Batched>(
    space: &S,
    starts: &[S::State],
    budget: &Budget,
    mut visit: impl FnMut(&[S::State]) -> ControlFlow<()>,
) -> Result<(), Limit> {
    let mut frontier = Frontier::new(space, starts);
    while !frontier.level().is_empty() && visit(frontier.level()).is_continue() {
        while frontier.advance(budget, &|_, _| None)? == Advance::Partial {}
    }
    Ok(())
}
