//! Depth-first search.

use crate::budget::Budget;
use crate::finding::{Counts, Finding, Search};
use crate::poller::Poller;
use crate::space::Space;
use crate::store::StateStore;

/// Backtracks, trying moves in the space's order, and returns the first path that it meets.
///
/// It enters no state twice, so it ends on any finite space. The path is seldom shortest.
///
/// ```
/// use loyd_search::{Budget, Finding, Space, dfs};
///
/// /// Climb four stairs, one or two at a time.
/// struct Stairs;
/// impl Space for Stairs {
///     type State = u8;
///     fn start(&self) -> u8 { 0 }
///     fn is_goal(&self, at: u8) -> bool { at == 4 }
///     fn successors(&self, at: u8, emit: impl FnMut(u8)) { (at + 1..=4).take(2).for_each(emit) }
/// }
///
/// let first = Finding::Unproved { path: vec![0, 1, 2, 3, 4], lower_bound: 1 };
/// assert_eq!(dfs(&Stairs, &Budget::new()).finding, first);
/// ```
pub fn dfs<S: Space>(space: &S, budget: &Budget) -> Search<Vec<S::State>> {
    let mut entered = StateStore::starting_with(space.start());
    let mut path = Vec::new();
    // Moves not yet tried, each with the length of the path that it extends.
    let mut untried = vec![(space.start(), 0)];
    let (mut counts, mut poller) = (Counts::of_start(), Poller::of::<S::State>());
    while let Some((state, depth)) = untried.pop() {
        if depth > 0 && !entered.insert(state).1 {
            continue;
        }
        path.truncate(depth as usize);
        path.push(state);
        if space.is_goal(state) {
            return counts.with(Finding::Unproved { path, lower_bound: u64::from(depth > 0) });
        }
        counts.expanded += 1;
        let first_child = untried.len();
        space.successors(state, |next| {
            let bytes = || entered.bytes(size_of::<S::State>()).saturating_add(size_of_val(&untried[..]));
            if poller.admits(|| budget.poll(counts.expanded, u64::from(depth), bytes())) {
                counts.generated += 1;
                if entered.find(next).is_none() {
                    untried.push((next, depth + 1u32));
                }
            }
        });
        counts.see_frontier(untried.len());
        if let Some(limit) = poller.limit() {
            return counts.with(Finding::Stopped { limit, lower_bound: 1 });
        }
        untried[first_child..].reverse();
    }
    counts.with(Finding::Unsolvable)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::budget::Limit;
    use crate::test_graph::{Endless, RandomGraph};

    /// Backtracking that remembers nothing but its path.
    fn first_route(graph: &RandomGraph, path: &mut Vec<u32>) -> bool {
        let last = path[path.len() - 1];
        graph.is_goal(last)
            || graph.edges[last as usize].iter().any(|next| {
                !path.contains(next) && {
                    path.push(*next);
                    first_route(graph, path) || path.pop().is_none()
                }
            })
    }

    #[test]
    fn meets_the_route_that_plain_backtracking_meets() {
        for seed in 0..300 {
            let (graph, mut expected) = (RandomGraph::new(seed), vec![0]);
            let solvable = first_route(&graph, &mut expected);
            match dfs(&graph, &Budget::new()).finding {
                Finding::Unproved { path, .. } => assert_eq!(path, expected, "seed {seed}"),
                other => assert_eq!((other, solvable), (Finding::Unsolvable, false), "seed {seed}"),
            }
        }
    }

    #[test]
    fn stops_at_the_memory_limit() {
        let search = dfs(&Endless, &Budget::new().with_memory_limit(1 << 10));
        assert!(matches!(search.finding, Finding::Stopped { limit: Limit::Memory, .. }));
    }
}
