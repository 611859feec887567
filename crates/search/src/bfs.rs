//! Breadth-first search.

use crate::budget::Budget;
use crate::finding::{Finding, Search};
use crate::poller::Poller;
use crate::space::Space;
use crate::store::StateStore;

/// Finds a shortest path by visiting states in order of distance, and keeps every state that it sees.
///
/// The [crate's example](crate) uses it.
pub fn bfs<S: Space>(space: &S, budget: &Budget) -> Search<Vec<S::State>> {
    if space.is_goal(space.start()) {
        return Search::new(Finding::Shortest(vec![space.start()]), 0);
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
        let expanded = u64::from(current);
        let mut goal = None;
        space.successors(seen.get(current), |next| {
            if poller.admits(|| budget.poll(expanded, depth, seen.bytes(size_of::<u32>())))
                && let (number, true) = seen.insert(next)
            {
                parents.push(current);
                if goal.is_none() && space.is_goal(next) {
                    goal = Some(number);
                }
            }
        });
        if let Some(goal) = goal {
            return Search::new(Finding::Shortest(seen.path_to(goal, &parents)), expanded + 1);
        }
        if let Some(limit) = poller.limit() {
            return Search::stopped(limit, depth + 1, expanded);
        }
        current += 1;
    }
    Search::new(Finding::Unsolvable, current.into())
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
