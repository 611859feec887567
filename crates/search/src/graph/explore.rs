//! Building the graph of a space, one level at a time.

use std::hash::Hash;
use std::ops::Range;

use hashbrown::HashMap;
use num_bigint::BigUint;

use super::adjacency::Adjacency;
use super::numbered::Graph;
use crate::budget::{Budget, Limit, POLL_INTERVAL, Progress};
use crate::poller::Poller;
use crate::space::Space;
use crate::store::StateStore;

/// What a finished graph needs for each node: two offsets, a distance, and a place in a queue.
const BYTES_PER_NODE: usize = 16;
/// An edge is stored in each direction.
const BYTES_PER_EDGE: usize = 8;
/// Offsets are 32 bits, with room for the edges found between two checks.
const MAX_EDGES: usize = (u32::MAX - (1 << 28)) as usize;

/// A [`Graph`] with the state that each node stands for.
///
/// ```
/// use loyd_search::{Budget, Space, StateGraph};
///
/// /// Take two or three counters from seven, and leave none.
/// struct Counters;
/// impl Space for Counters {
///     type State = u8;
///     fn start(&self) -> u8 { 7 }
///     fn is_goal(&self, left: u8) -> bool { left == 0 }
///     fn successors(&self, left: u8, emit: impl FnMut(u8)) { (2..=3).filter_map(|n| left.checked_sub(n)).for_each(emit) }
/// }
///
/// let states = StateGraph::explore(&Counters, &Budget::new())?;
/// let (graph, one_left) = (states.graph(), states.node_of(1).unwrap());
/// assert_eq!((graph.depth(one_left), graph.distance_to_goal(one_left)), (2, None));
/// assert_eq!(states.states_along(&graph.path_from(0).unwrap()), [7, 5, 3, 0]);
/// # Ok::<(), loyd_search::Limit>(())
/// ```
pub struct StateGraph<T> {
    states: StateStore<T>,
    graph: Graph,
}

impl<T: Copy + Eq + Hash> StateGraph<T> {
    /// The graph of every state that can be reached from the start. Goals are expanded like other states.
    pub fn explore<S: Space<State = T>>(space: &S, budget: &Budget) -> Result<Self, Limit> {
        Self::explore_at_most(space, usize::MAX, budget)
    }

    /// As [`explore`](Self::explore), but gives up with [`Limit::Effort`] on a space of over `most_states` states.
    pub fn explore_at_most<S: Space<State = T>>(space: &S, most_states: usize, budget: &Budget) -> Result<Self, Limit> {
        let mut explorer = Explorer { most_states, ..Explorer::new(space, budget) };
        explorer.expand_all()?;
        explorer.into_graph()
    }

    /// The graph of the states that are no deeper than the nearest goal, which holds every shortest solution.
    ///
    /// The deepest nodes have no successors, so distances to a goal are true only along those solutions.
    pub fn explore_to_goal<S: Space<State = T>>(space: &S, budget: &Budget) -> Result<Self, Limit> {
        let mut explorer = Explorer::new(space, budget);
        explorer.expand_to_goal()?;
        explorer.into_graph()
    }

    /// The nodes and edges.
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// The state that `node` stands for.
    pub fn state(&self, node: u32) -> T {
        self.states.get(node)
    }

    /// The states that the nodes of `path` stand for.
    pub fn states_along(&self, path: &[u32]) -> Vec<T> {
        path.iter().map(|&node| self.state(node)).collect()
    }

    /// The node that stands for `state`, if it was reached.
    pub fn node_of(&self, state: T) -> Option<u32> {
        self.states.find(state)
    }
}

/// A breadth-first search that keeps its edges, and keeps what it has learnt when a limit stops it.
pub(super) struct Explorer<'a, S: Space> {
    space: &'a S,
    budget: &'a Budget,
    poller: Poller,
    most_states: usize,
    states: StateStore<S::State>,
    successors: Adjacency,
    /// Covers the levels whose states are all known.
    level_ends: Vec<u32>,
    goals: Vec<u32>,
}

impl<'a, S: Space> Explorer<'a, S> {
    pub fn new(space: &'a S, budget: &'a Budget) -> Self {
        let states = StateStore::starting_with(space.start());
        let goals = if space.is_goal(space.start()) { vec![0] } else { Vec::new() };
        Self {
            space,
            budget,
            poller: Poller::of::<S::State>(),
            most_states: usize::MAX,
            states,
            successors: Adjacency::new(),
            level_ends: vec![1],
            goals,
        }
    }

    pub fn state_count(&self) -> u64 {
        self.states.len() as u64
    }

    /// The size of each level whose states are all known.
    pub fn depths(&self) -> Vec<u64> {
        (0..self.level_ends.len()).map(|depth| self.level(depth).len() as u64).collect()
    }

    /// The depth of the nearest goal, once one is seen.
    pub fn shortest(&self) -> Option<usize> {
        self.goals.first().map(|&goal| self.level_ends.partition_point(|&end| end <= goal))
    }

    fn level(&self, depth: usize) -> Range<u32> {
        depth.checked_sub(1).map_or(0, |before| self.level_ends[before])..self.level_ends[depth]
    }

    pub fn expand_to_goal(&mut self) -> Result<(), Limit> {
        while self.goals.is_empty() && self.expand_level()? {}
        Ok(())
    }

    pub fn expand_all(&mut self) -> Result<(), Limit> {
        while self.expand_level()? {}
        Ok(())
    }

    /// Expands the deepest level, and says whether there is another.
    fn expand_level(&mut self) -> Result<bool, Limit> {
        let (known, mut poller) = (self.states.len(), self.poller);
        for node in self.successors.node_count() as u32..known as u32 {
            if self.states.len() > self.most_states {
                return Err(Limit::Effort);
            }
            self.space.successors(self.states.get(node), |next| {
                if !poller.admits(|| self.poll()) {
                    return;
                }
                let (number, is_new) = self.states.insert(next);
                self.successors.add(number);
                if is_new && self.space.is_goal(next) {
                    self.goals.push(number);
                }
            });
            poller.limit().map_or(Ok(()), Err)?;
            self.successors.end_node();
        }
        self.poller = poller;
        let has_grown = self.states.len() > known;
        if has_grown {
            self.level_ends.push(self.states.len() as u32);
        }
        Ok(has_grown)
    }

    fn poll(&self) -> Result<(), Limit> {
        let depth = self.level_ends.len() as u64 - 1;
        self.budget.report(Progress::new("mapping", self.state_count()).at_depth(depth));
        self.budget.check()?;
        let edges = self.successors.edge_count();
        if edges > MAX_EDGES {
            return Err(Limit::Memory);
        }
        self.budget.check_memory(self.states.bytes(BYTES_PER_NODE).saturating_add(edges * BYTES_PER_EDGE))
    }

    /// Counts the shortest solutions, after [`expand_to_goal`](Self::expand_to_goal) has succeeded.
    pub fn count_shortest(&self) -> Result<BigUint, Limit> {
        let Some(shortest) = self.shortest() else { return Ok(BigUint::ZERO) };
        // Working back from the goals, only the states on a shortest solution ever hold a count.
        let mut ways: HashMap<u32, BigUint> = self.goals.iter().map(|&goal| (goal, 1u8.into())).collect();
        for depth in (0..shortest).rev() {
            let mut earlier = HashMap::new();
            for node in self.level(depth) {
                if u64::from(node) % POLL_INTERVAL == 0 {
                    self.budget.check()?;
                }
                let count: BigUint = self.successors.of(node).iter().filter_map(|next| ways.get(next)).sum();
                if count != BigUint::ZERO {
                    earlier.insert(node, count);
                }
            }
            ways = earlier;
        }
        Ok(ways.remove(&0).unwrap_or_default())
    }

    pub fn into_graph(mut self) -> Result<StateGraph<S::State>, Limit> {
        while self.successors.node_count() < self.states.len() {
            self.successors.end_node();
        }
        let graph = Graph::new(self.successors, self.level_ends, self.goals, self.budget)?;
        Ok(StateGraph { states: self.states, graph })
    }
}
