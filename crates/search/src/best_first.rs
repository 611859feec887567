//! Best-first search: A*, weighted A* and greedy search, which differ in the priority that they give a state.

use crate::budget::Budget;
use crate::finding::{Counts, Finding, Search};
use crate::guidance::{Estimate, Guidance};
use crate::open_list::{OpenEntry, OpenList};
use crate::space::Heuristic;
use crate::store::StateStore;

/// What a best-first search takes the least of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Priority {
    /// Distance plus weighted estimate: A*. A state is reopened when a shorter way to it turns up.
    Total,
    /// The estimate alone: greedy search. No state is reopened.
    Estimate,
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
    best_first(space, Priority::Total, Guidance::EXACT, budget)
}

/// Expands states in order of `priority` until it takes a goal.
pub fn best_first<S: Heuristic>(
    space: &S,
    priority: Priority,
    guidance: Guidance<S::State>,
    budget: &Budget,
) -> Search<Vec<S::State>> {
    let (mut counts, mut poller) = (Counts::of_start(), guidance.poller());
    let first = match guidance.at_start(space) {
        Ok(first) => first,
        Err(finding) => return counts.with(finding),
    };
    let (reopens, is_exact) = (priority == Priority::Total, priority == Priority::Total && guidance.is_exact());
    let queue = |open: &mut OpenList, number, distance: u32, Estimate { bound, value }| {
        let priority = if reopens { f64::from(distance) + guidance.weighted(value) } else { value };
        open.push(priority, OpenEntry { number, distance, bound: distance.saturating_add(bound) });
    };
    let (mut seen, mut open) = (StateStore::starting_with(space.start()), OpenList::default());
    let (mut parents, mut distances) = (vec![0], vec![0]);
    let mut proved = first.bound.max((!space.is_goal(space.start())).into());
    queue(&mut open, 0, 0, first);
    while let Some(OpenEntry { number, distance, bound }) = open.pop() {
        if distance > distances[number as usize] {
            continue;
        }
        if is_exact {
            proved = proved.max(bound);
        }
        // With reopening, some state of a shortest path is always open at its true distance, whatever the order.
        let lower_bound = |open: &OpenList| {
            u64::from(if reopens && !is_exact { proved.max(bound.min(open.least_bound())) } else { proved })
        };
        let state = seen.get(number);
        if space.is_goal(state) {
            return counts.with(Finding::of_path(seen.path_to(number, &parents), lower_bound(&open)));
        }
        counts.expanded += 1;
        space.successors(state, |next| {
            let bytes = || seen.bytes(2 * size_of::<u32>()).saturating_add(open.bytes());
            if !poller.admits(|| budget.poll(counts.expanded, proved.max(distance).into(), bytes())) {
                return;
            }
            counts.generated += 1;
            let (child, is_new) = seen.insert(next);
            if is_new {
                parents.push(number);
                distances.push(distance + 1);
            } else if reopens && distance + 1 < distances[child as usize] {
                (parents[child as usize], distances[child as usize]) = (number, distance + 1);
            } else {
                return;
            }
            match guidance.estimate(space, next) {
                Ok(Some(estimate)) => queue(&mut open, child, distance + 1, estimate),
                Ok(None) => {}
                Err(limit) => poller.stop(limit),
            }
        });
        counts.see_frontier(open.len());
        if let Some(limit) = poller.limit() {
            return counts.with(Finding::Stopped { limit, lower_bound: lower_bound(&open) });
        }
    }
    counts.with(Finding::Unsolvable)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::budget::{Cancel, Limit};
    use crate::test_graph::{Endless, assert_exact_on_random_graphs, assert_honest_on_random_graphs};

    #[test]
    fn agrees_with_the_oracle_under_an_inconsistent_estimate() {
        assert_exact_on_random_graphs(|graph| astar(graph, &Budget::new()));
    }

    #[test]
    fn no_guidance_leads_to_a_false_claim() {
        for priority in [Priority::Total, Priority::Estimate] {
            assert_honest_on_random_graphs(priority == Priority::Total, |graph, guidance, budget| {
                best_first(graph, priority, guidance, budget)
            });
        }
    }

    #[test]
    fn stops_when_cancelled() {
        let cancel = Cancel::default();
        cancel.cancel();
        let search = astar(&Endless, &Budget::new().with_cancel(cancel));
        assert!(matches!(search.finding, Finding::Stopped { limit: Limit::Cancelled, .. }));
    }
}
