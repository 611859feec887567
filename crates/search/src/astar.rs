//! A* search.

use crate::budget::Budget;
use crate::finding::{Finding, Search};
use crate::poller::Poller;
use crate::space::Heuristic;
use crate::store::StateStore;

/// An entry of the open list: a state, and its distance when it was queued.
#[derive(Clone, Copy)]
struct OpenEntry {
    number: u32,
    distance: u32,
}

/// Finds a shortest path by expanding states in order of distance plus estimate.
///
/// The estimate need not be consistent: a state is reopened when a shorter way to it turns up.
///
/// ```
/// use loyd_search::{Budget, Finding, Heuristic, Space, astar};
///
/// struct Line;
/// impl Space for Line {
///     type State = i32;
///     fn start(&self) -> i32 { 0 }
///     fn is_goal(&self, at: i32) -> bool { at == 3 }
///     fn successors(&self, at: i32, emit: impl FnMut(i32)) { [at - 1, at + 1].into_iter().for_each(emit) }
/// }
/// impl Heuristic for Line {
///     fn estimate(&self, at: i32) -> Option<u32> { Some(at.abs_diff(3)) }
/// }
///
/// let search = astar(&Line, &Budget::new());
/// assert_eq!((search.finding, search.expanded), (Finding::Shortest(vec![0, 1, 2, 3]), 3));
/// ```
pub fn astar<S: Heuristic>(space: &S, budget: &Budget) -> Search<Vec<S::State>> {
    let Some(mut bound) = space.estimate(space.start()) else {
        return Search::new(Finding::Unsolvable, 0);
    };
    let mut seen = StateStore::starting_with(space.start());
    let (mut parents, mut distances) = (vec![0], vec![0]);
    // A bucket queue, by distance plus estimate. Taking the newest first breaks ties towards the goal.
    let mut buckets = vec![Vec::new(); bound as usize + 1];
    buckets[bound as usize].push(OpenEntry { number: 0, distance: 0 });
    let (mut expanded, mut poller) = (0, Poller::of::<S::State>());
    while let Some(bucket) = buckets.get_mut(bound as usize) {
        let Some(OpenEntry { number, distance }) = bucket.pop() else {
            *bucket = Vec::new();
            bound += 1;
            continue;
        };
        if distance > distances[number as usize] {
            continue;
        }
        let state = seen.get(number);
        if space.is_goal(state) {
            return Search::new(Finding::Shortest(seen.path_to(number, &parents)), expanded);
        }
        expanded += 1;
        space.successors(state, |next| {
            if !poller.admits(|| budget.poll(expanded, bound.into(), seen.bytes(2 * size_of::<OpenEntry>()))) {
                return;
            }
            let (child, is_new) = seen.insert(next);
            if is_new {
                parents.push(number);
                distances.push(u32::MAX);
            }
            if distance + 1 >= distances[child as usize] {
                return;
            }
            (parents[child as usize], distances[child as usize]) = (number, distance + 1);
            if let Some(estimate) = space.estimate(next) {
                // Pathmax: the bound is already proved, so a lower total can be raised to it.
                let total = (distance + 1 + estimate).max(bound) as usize;
                if total >= buckets.len() {
                    buckets.resize(total + 1, Vec::new());
                }
                buckets[total].push(OpenEntry { number: child, distance: distance + 1 });
            }
        });
        if let Some(limit) = poller.limit() {
            return Search::stopped(limit, bound.into(), expanded);
        }
    }
    Search::new(Finding::Unsolvable, expanded)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::budget::{Cancel, Limit};
    use crate::test_graph::{Endless, assert_exact_on_random_graphs};

    #[test]
    fn agrees_with_the_oracle_under_an_inconsistent_estimate() {
        assert_exact_on_random_graphs(|graph| astar(graph, &Budget::new()));
    }

    #[test]
    fn stops_when_cancelled() {
        let cancel = Cancel::default();
        cancel.cancel();
        let search = astar(&Endless, &Budget::new().with_cancel(cancel));
        assert!(matches!(search.finding, Finding::Stopped { limit: Limit::Cancelled, .. }));
    }
}
