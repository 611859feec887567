//! Breadth-first search.

use crate::budget::Budget;
use crate::finding::{Counts, Finding, Search};
use crate::poller::Poller;
use crate::space::Space;
use crate::store::StateStore;

/// Finds a shortest path by visiting states in order of distance, and keeps every state that it sees.
///
/// The [crate's example](crate) uses it.
pub fn bfs<S: Space>(space: &S, budget: &Budget) -> Search<Vec<S::State>> {
    let mut counts = Counts::of_start();
    if space.is_goal(space.start()) {
        return counts.with(Finding::Shortest(vec![space.start()]));
    }
    // The store doubles as the queue.
    let mut seen = StateStore::starting_with(space.start());
    let mut parents = vec![0];
    let (mut depth, mut level_end) = (0, 1);
    let (mut current, mut poller) = (0, Poller::of::<S::State>());
    while (current as usize) < seen.len() {
        if current as usize == level_end {
            (depth, level_end) = (depth + 1, seen.len());
        }
        counts.expanded += 1;
        let mut goal = None;
        space.successors(seen.get(current), |next| {
            if !poller.admits(|| budget.poll(counts.expanded, depth, seen.bytes(size_of::<u32>()))) {
                return;
            }
            counts.generated += 1;
            if let (number, true) = seen.insert(next) {
                parents.push(current);
                if goal.is_none() && space.is_goal(next) {
                    goal = Some(number);
                }
            }
        });
        current += 1;
        counts.see_frontier(seen.len() - current as usize);
        if let Some(goal) = goal {
            return counts.with(Finding::Shortest(seen.path_to(goal, &parents)));
        }
        if let Some(limit) = poller.limit() {
            return counts.with(Finding::Stopped { limit, lower_bound: depth + 1 });
        }
    }
    counts.with(Finding::Unsolvable)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::budget::Limit;
    use crate::test_graph::{Endless, assert_exact_on_random_graphs};

    #[test]
    fn agrees_with_the_oracle() {
        assert_exact_on_random_graphs(|graph| bfs(graph, &Budget::new()));
    }

    #[test]
    fn stops_at_the_memory_limit_with_a_bound() {
        let search = bfs(&Endless, &Budget::new().with_memory_limit(1 << 20));
        assert!(matches!(search.finding, Finding::Stopped { limit: Limit::Memory, lower_bound: 10.. }));
    }
}
