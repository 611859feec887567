//! Iterative-deepening A*.

use std::hash::Hash;
use std::ops::ControlFlow;

use crate::budget::{Budget, POLL_INTERVAL};
use crate::finding::{Finding, Search};
use crate::space::Heuristic;
use crate::store::StateStore;

/// Finds a shortest path by depth-first passes under a rising bound on distance plus estimate.
///
/// A transposition table holds the shortest way to each state, so a pass takes about linear time and the search ends on
/// a space with cycles and no goal. At the memory limit it remembers no more states and goes on, more slowly.
///
/// ```
/// use loyd_search::{Budget, Finding, Heuristic, Space, idastar};
///
/// /// Steps of two round a clock face, towards one hour.
/// struct Clock(u8);
/// impl Space for Clock {
///     type State = u8;
///     fn start(&self) -> u8 { 0 }
///     fn is_goal(&self, hour: u8) -> bool { hour == self.0 }
///     fn successors(&self, hour: u8, emit: impl FnMut(u8)) { [2, 10].map(|by| (hour + by) % 12).map(emit); }
/// }
/// impl Heuristic for Clock {
///     fn estimate(&self, hour: u8) -> Option<u32> { Some(u32::from(hour != self.0)) }
/// }
///
/// assert_eq!(idastar(&Clock(8), &Budget::new()).finding, Finding::Shortest(vec![0, 10, 8]));
/// assert_eq!(idastar(&Clock(7), &Budget::new()).finding, Finding::Unsolvable);
/// ```
pub fn idastar<S: Heuristic>(space: &S, budget: &Budget) -> Search<Vec<S::State>> {
    let mut search = Deepening { space, budget, visits: TranspositionTable::new(space.start()), expanded: 0 };
    let mut next_bound = space.estimate(space.start());
    while let Some(bound) = next_bound {
        match search.pass(bound) {
            ControlFlow::Break(finding) => return Search::new(finding, search.expanded),
            ControlFlow::Continue(lowest_cut) => next_bound = lowest_cut,
        }
    }
    Search::new(Finding::Unsolvable, search.expanded)
}

struct Deepening<'a, S: Heuristic> {
    space: &'a S,
    budget: &'a Budget,
    visits: TranspositionTable<S::State>,
    expanded: u64,
}

impl<S: Heuristic> Deepening<'_, S> {
    /// Searches within `bound`. If that settles nothing, gives the lowest total that was cut off.
    fn pass(&mut self, bound: u32) -> ControlFlow<Finding<Vec<S::State>>, Option<u32>> {
        let (mut path, mut untried) = (Vec::new(), vec![(self.space.start(), 0)]);
        let mut lowest_cut = None;
        while let Some((state, distance)) = untried.pop() {
            path.truncate(distance as usize);
            let Some(total) = self.space.estimate(state).map(|estimate| distance + estimate) else { continue };
            if !self.visits.admit(state, Visit { distance, bound }, &path) {
                continue;
            }
            if total > bound {
                lowest_cut = Some(lowest_cut.map_or(total, |lowest| total.min(lowest)));
                continue;
            }
            path.push(state);
            if self.space.is_goal(state) {
                return ControlFlow::Break(Finding::Shortest(path));
            }
            if self.expanded.is_multiple_of(POLL_INTERVAL) {
                self.visits.is_full = self.budget.check_memory(self.visits.bytes()).is_err();
                if let Err(limit) = self.budget.poll(self.expanded, bound.into(), 0) {
                    return ControlFlow::Break(Finding::Stopped { limit, lower_bound: bound.into() });
                }
            }
            self.expanded += 1;
            let first_child = untried.len();
            self.space.successors(state, |next| untried.push((next, distance + 1)));
            untried[first_child..].reverse();
        }
        ControlFlow::Continue(lowest_cut)
    }
}

/// The shortest known way to a state, and the bound of the last pass that took it.
#[derive(Clone, Copy)]
struct Visit {
    distance: u32,
    bound: u32,
}

struct TranspositionTable<T> {
    states: StateStore<T>,
    best: Vec<Visit>,
    is_full: bool,
}

impl<T: Copy + Eq + Hash> TranspositionTable<T> {
    fn new(start: T) -> Self {
        let never = Visit { distance: u32::MAX, bound: 0 };
        Self { states: StateStore::starting_with(start), best: vec![never], is_full: false }
    }

    fn bytes(&self) -> usize {
        self.states.bytes(size_of::<Visit>())
    }

    /// Whether this way to `state`, which follows `path`, is worth taking.
    fn admit(&mut self, state: T, visit: Visit, path: &[T]) -> bool {
        let number = if self.is_full { self.states.find(state) } else { Some(self.states.insert(state).0) };
        let Some(number) = number else { return !path.contains(&state) };
        let Some(best) = self.best.get_mut(number as usize) else {
            self.best.push(visit);
            return true;
        };
        let is_better = visit.distance < best.distance || (visit.distance == best.distance && visit.bound > best.bound);
        if is_better {
            *best = visit;
        }
        is_better
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::budget::{Cancel, Limit};
    use crate::space::Space;
    use crate::test_graph::{Endless, assert_exact_on_random_graphs};

    /// Every node leads to every other, so there are about 59! paths that repeat no node.
    struct Clique;

    impl Space for Clique {
        type State = u8;

        fn start(&self) -> u8 {
            0
        }

        fn is_goal(&self, _: u8) -> bool {
            false
        }

        fn successors(&self, _: u8, emit: impl FnMut(u8)) {
            (0..60).for_each(emit);
        }
    }

    impl Heuristic for Clique {
        fn estimate(&self, _: u8) -> Option<u32> {
            Some(1)
        }
    }

    #[test]
    fn agrees_with_the_oracle_under_an_inconsistent_estimate() {
        assert_exact_on_random_graphs(|graph| idastar(graph, &Budget::new()));
    }

    #[test]
    fn stays_exact_when_its_table_is_full() {
        let one_state = TranspositionTable::new(0u32).bytes();
        let budget = Budget::new().with_memory_limit(one_state - 1);
        assert_exact_on_random_graphs(|graph| idastar(graph, &budget));
    }

    #[test]
    fn ends_soon_on_cycles_with_no_goal() {
        let search = idastar(&Clique, &Budget::new());
        assert_eq!(search.finding, Finding::Unsolvable);
        assert!(search.expanded < 200, "{}", search.expanded);
    }

    #[test]
    fn stops_when_cancelled() {
        let cancel = Cancel::default();
        cancel.cancel();
        let search = idastar(&Endless, &Budget::new().with_cancel(cancel));
        assert!(matches!(search.finding, Finding::Stopped { limit: Limit::Cancelled, .. }));
    }
}
