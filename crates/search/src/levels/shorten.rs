//! Plan neighbourhood graph search: shortening a path by searching the states around it.

use hashbrown::HashSet;

use super::batched::{Batched, NO_LINK, Successors, first_goal};
use super::frontier::Frontier;
use crate::budget::{Budget, Limit};
use crate::finding::{Finding, Search};

/// Finds the shortest way from the start of `path` to a goal among the `reach` or so states nearest to `path`.
///
/// `path` must end on a goal. The result is never longer, and is not proved shortest.
pub fn shorten<S: Batched>(space: &S, path: &[S::State], reach: usize, budget: &Budget) -> Search<Vec<S::State>> {
    let mut frontier = Frontier::new(space, &path[..1]);
    let finding = match search_nearby(space, path, reach, &mut frontier, budget) {
        Ok(path) => Finding::Unproved { path, lower_bound: 0 },
        Err(limit) => Finding::Stopped { limit, lower_bound: 0 },
    };
    Search::new(finding, frontier.expanded())
}

fn search_nearby<S: Batched>(
    space: &S,
    path: &[S::State],
    reach: usize,
    frontier: &mut Frontier<S>,
    budget: &Budget,
) -> Result<Vec<S::State>, Limit> {
    let mut nearby = surroundings(space, path, reach, budget)?;
    let budget = &budget.reserve(nearby.allocation_size())?;
    while frontier.depth() + 1 < path.len() as u64 && !frontier.level().is_empty() {
        if let Some(goal) = frontier.advance(budget, &first_goal(space))? {
            return Ok(frontier.path(path[0], goal));
        }
        // Taking each state out of the set keeps the search from coming round to it again.
        frontier.retain(&frontier.level().iter().map(|state| nearby.remove(&space.key(state))).collect::<Vec<_>>());
    }
    Ok(path.to_vec())
}

fn surroundings<S: Batched>(
    space: &S,
    path: &[S::State],
    reach: usize,
    budget: &Budget,
) -> Result<HashSet<S::Key>, Limit> {
    // The set may be half empty, and the search that follows needs as much again.
    let spare = budget.reserve(reach.saturating_mul(4 * size_of::<S::Key>() + size_of::<S::State>()))?.memory_limit();
    let mut nearby: HashSet<_> = path.iter().map(|state| space.key(state)).collect();
    let (mut scratch, mut successors) = (S::Scratch::default(), Successors::default());
    let (mut queue, mut next) = (path.to_vec(), 0);
    let arrivals = vec![NO_LINK; S::BATCH];
    while next < queue.len() && queue.len() < reach {
        budget.check()?;
        let parents = next..queue.len().min(next + S::BATCH);
        successors.allow(spare.saturating_sub(successors.bytes()));
        space.expand(&queue[parents.clone()], &arrivals[..parents.len()], &mut scratch, &mut successors);
        successors.check_whole()?;
        for (&key, &link) in successors.keys().iter().zip(successors.links()) {
            // One batch of a wide-open board can have far more moves than the whole reach.
            if queue.len() < reach + reach / 8 && nearby.insert(key) {
                let mut child = queue[next + link as usize % S::BATCH];
                space.apply(&mut child, link);
                queue.push(child);
            }
        }
        next = parents.end;
    }
    Ok(nearby)
}
