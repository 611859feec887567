//! Iterative-deepening A*.

use std::hash::Hash;
use std::ops::ControlFlow;

use crate::budget::{Budget, Limit};
use crate::finding::{Counts, Finding, Search};
use crate::guidance::{Estimate, Guidance};
use crate::poller::Poller;
use crate::space::Heuristic;
use crate::store::StateStore;

/// A stack of up to this size is not held against the memory limit, so that a full table does not end the search.
const FREE_STACK_BYTES: usize = 1 << 18;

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
    guided_idastar(space, Guidance::EXACT, Remember::AtMost(usize::MAX), budget)
}

/// Which states IDA* keeps in its transposition table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remember {
    /// The first so many, or as many as fit in memory.
    AtMost(usize),
    /// Every one, so the memory limit ends the search. For spaces with too many cycles to search without the table.
    All,
}

/// IDA* on distance plus weighted estimate.
pub fn guided_idastar<S: Heuristic>(
    space: &S,
    guidance: Guidance<S::State>,
    remember: Remember,
    budget: &Budget,
) -> Search<Vec<S::State>> {
    let counts = Counts::of_start();
    let first = match guidance.at_start(space) {
        Ok(first) => first,
        Err(finding) => return counts.with(finding),
    };
    let capacity = if let Remember::AtMost(states) = remember { states } else { usize::MAX };
    let (visits, poller) = (TranspositionTable::new(space.start(), capacity), guidance.poller());
    let proved = first.bound.max((!space.is_goal(space.start())).into()).into();
    let mut search = Deepening { space, guidance, budget, remember, visits, poller, counts, proved };
    let mut bound = search.total(0, first);
    loop {
        match search.pass(bound, first) {
            ControlFlow::Break(finding) => return search.counts.with(finding),
            ControlFlow::Continue(lowest_cut) => bound = lowest_cut,
        }
        search.counts.generated += 1;
    }
}

struct Deepening<'a, S: Heuristic> {
    space: &'a S,
    guidance: Guidance<'a, S::State>,
    budget: &'a Budget,
    remember: Remember,
    visits: TranspositionTable<S::State>,
    poller: Poller,
    counts: Counts,
    /// No path is shorter.
    proved: u64,
}

impl<S: Heuristic> Deepening<'_, S> {
    /// Totals are whole numbers, since fractions would need a pass for nearly every state.
    fn total(&self, distance: u32, estimate: Estimate) -> u64 {
        u64::from(distance) + self.guidance.weighted(estimate.value.ceil()) as u64
    }

    /// Searches within `bound`. If that settles nothing, gives the lowest total that was cut off.
    fn pass(&mut self, bound: u64, first: Estimate) -> ControlFlow<Finding<Vec<S::State>>, u64> {
        let (mut path, mut untried) = (Vec::new(), vec![(self.space.start(), 0)]);
        let (mut lowest_cut, mut least_bound) = (u64::MAX, u64::MAX);
        while let Some((state, distance)) = untried.pop() {
            path.truncate(distance as usize);
            if !self.may_go_on(path.len() + untried.len()) {
                break;
            }
            if !self.visits.admit(state, Visit { distance, bound }, &path) {
                continue;
            }
            let estimate = if distance == 0 { Ok(Some(first)) } else { self.guidance.estimate(self.space, state) };
            let estimate = match estimate {
                Ok(Some(estimate)) => estimate,
                Ok(None) => continue,
                Err(limit) => return ControlFlow::Break(Finding::Stopped { limit, lower_bound: self.proved }),
            };
            let total = self.total(distance, estimate);
            if total > bound {
                lowest_cut = lowest_cut.min(total);
                least_bound = least_bound.min(u64::from(distance) + u64::from(estimate.bound));
                continue;
            }
            path.push(state);
            if self.space.is_goal(state) {
                return ControlFlow::Break(Finding::of_path(path, self.proved));
            }
            self.counts.expanded += 1;
            let first_child = untried.len();
            self.space.successors(state, |next| {
                if self.may_go_on(path.len() + untried.len()) {
                    self.counts.generated += 1;
                    untried.push((next, distance + 1));
                }
            });
            self.counts.see_frontier(untried.len());
            untried[first_child..].reverse();
        }
        if let Some(limit) = self.poller.limit() {
            return ControlFlow::Break(Finding::Stopped { limit, lower_bound: self.proved });
        }
        if lowest_cut == u64::MAX {
            return ControlFlow::Break(Finding::Unsolvable);
        }
        // Every shortest path was cut off somewhere, at its true distance.
        self.proved = self.proved.max(least_bound);
        ControlFlow::Continue(lowest_cut)
    }

    /// Polls the budget when that is due, with `stacked` states on the stack.
    #[inline]
    fn may_go_on(&mut self, stacked: usize) -> bool {
        self.poller.admits(|| -> Result<(), Limit> {
            let stack = (stacked * size_of::<(S::State, u32)>()).saturating_sub(FREE_STACK_BYTES);
            let bytes = self.visits.bytes().saturating_add(stack);
            if self.budget.check_memory(bytes).is_err() {
                self.visits.capacity = 0;
            }
            let needs_room = stack > 0 || self.remember == Remember::All;
            self.budget.poll(self.counts.expanded, self.proved, if needs_room { bytes } else { 0 })
        })
    }
}

/// The shortest known way to a state, and the bound of the last pass that took it.
#[derive(Clone, Copy)]
struct Visit {
    distance: u32,
    bound: u64,
}

struct TranspositionTable<T> {
    states: StateStore<T>,
    best: Vec<Visit>,
    /// No state is added once there are this many.
    capacity: usize,
}

impl<T: Copy + Eq + Hash> TranspositionTable<T> {
    fn new(start: T, capacity: usize) -> Self {
        let never = Visit { distance: u32::MAX, bound: 0 };
        Self { states: StateStore::starting_with(start), best: vec![never], capacity }
    }

    fn bytes(&self) -> usize {
        self.states.bytes(size_of::<Visit>())
    }

    /// Whether this way to `state`, which follows `path`, is worth taking.
    fn admit(&mut self, state: T, visit: Visit, path: &[T]) -> bool {
        let is_full = self.states.len() >= self.capacity;
        let number = if is_full { self.states.find(state) } else { Some(self.states.insert(state).0) };
        let Some(number) = number else { return !path.iter().rev().any(|&earlier| earlier == state) };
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
    use crate::budget::Cancel;
    use crate::space::Space;
    use crate::test_graph::{Endless, assert_exact_on_random_graphs, assert_honest_on_random_graphs};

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

    /// One path with no end.
    struct Ray;

    impl Space for Ray {
        type State = u64;

        fn start(&self) -> u64 {
            1
        }

        fn is_goal(&self, _: u64) -> bool {
            false
        }

        fn successors(&self, node: u64, mut emit: impl FnMut(u64)) {
            emit(node + 1);
        }
    }

    impl Heuristic for Ray {
        fn estimate(&self, _: u64) -> Option<u32> {
            Some(0)
        }
    }

    #[test]
    fn agrees_with_the_oracle_under_an_inconsistent_estimate() {
        assert_exact_on_random_graphs(|graph| idastar(graph, &Budget::new()));
    }

    #[test]
    fn stays_exact_when_its_table_is_full() {
        let one_state = TranspositionTable::new(0u32, 1).bytes();
        let budget = Budget::new().with_memory_limit(one_state - 1);
        assert_exact_on_random_graphs(|graph| idastar(graph, &budget));
    }

    #[test]
    fn no_guidance_leads_to_a_false_claim() {
        for remember in [Remember::AtMost(5), Remember::All] {
            assert_honest_on_random_graphs(true, |graph, guidance, budget| {
                guided_idastar(graph, guidance, remember, budget)
            });
        }
    }

    #[test]
    fn a_pass_with_no_useful_bound_stops_at_the_memory_limit() {
        let guidance =
            Guidance { weight: 1.0, function: Some(&|node| Ok(if node == 1 { f64::INFINITY } else { 0.0 })) };
        let search =
            guided_idastar(&Ray, guidance, Remember::AtMost(usize::MAX), &Budget::new().with_memory_limit(1 << 20));
        assert!(matches!(search.finding, Finding::Stopped { limit: Limit::Memory, .. }));
    }

    #[test]
    fn a_table_that_must_hold_every_state_stops_at_the_memory_limit() {
        let search = guided_idastar(&Clique, Guidance::EXACT, Remember::All, &Budget::new().with_memory_limit(1));
        assert!(matches!(search.finding, Finding::Stopped { limit: Limit::Memory, .. }));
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
