//! Spaces for tests, with the `pathfinding` crate as the oracle.

use std::cell::{Cell, RefCell};

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use crate::budget::{Budget, Cancel, Limit};
use crate::finding::{Finding, Search};
use crate::guidance::Guidance;
use crate::space::{Heuristic, Space};

/// A small directed graph with cycles. Node 0 is the start.
pub struct RandomGraph {
    pub edges: Vec<Vec<u32>>,
    pub goals: Vec<u32>,
    estimates: Vec<u32>,
}

impl RandomGraph {
    pub fn new(seed: u64) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut below = |bound: u32| random.next_u32() % bound;
        let nodes = 2 + below(40);
        let edges = (0..nodes).map(|_| (0..1 + below(3)).map(|_| below(nodes)).collect()).collect();
        let goals = (0..below(3)).map(|_| below(nodes)).collect();
        let mut graph = Self { edges, goals, estimates: Vec::new() };
        // Admissible, but not consistent.
        graph.estimates = (0..nodes).map(|node| below(graph.distance_from(node).unwrap_or(5) as u32 + 1)).collect();
        graph
    }

    pub fn distance_from(&self, node: u32) -> Option<usize> {
        let path = pathfinding::prelude::bfs(&node, |&at| self.edges[at as usize].clone(), |&at| self.is_goal(at));
        path.map(|path| path.len() - 1)
    }

    pub fn assert_leads_to_a_goal(&self, path: &[u32]) {
        assert_eq!(path[0], 0);
        assert!(path.windows(2).all(|step| self.edges[step[0] as usize].contains(&step[1])), "{path:?}");
        assert!(self.is_goal(path[path.len() - 1]));
    }
}

impl Space for RandomGraph {
    type State = u32;

    fn start(&self) -> u32 {
        0
    }

    fn is_goal(&self, node: u32) -> bool {
        self.goals.contains(&node)
    }

    fn successors(&self, node: u32, emit: impl FnMut(u32)) {
        self.edges[node as usize].iter().copied().for_each(emit);
    }
}

impl Heuristic for RandomGraph {
    fn estimate(&self, node: u32) -> Option<u32> {
        Some(self.estimates[node as usize])
    }
}

/// A binary tree with no goal and no end.
pub struct Endless;

impl Space for Endless {
    type State = u64;

    fn start(&self) -> u64 {
        1
    }

    fn is_goal(&self, _: u64) -> bool {
        false
    }

    fn successors(&self, node: u64, emit: impl FnMut(u64)) {
        [node.wrapping_mul(2), node.wrapping_mul(2) + 1].into_iter().for_each(emit);
    }
}

impl Heuristic for Endless {
    fn estimate(&self, _: u64) -> Option<u32> {
        Some(0)
    }
}

/// Checks that `algorithm` finds a shortest path, or proves that there is none, on many graphs.
pub fn assert_exact_on_random_graphs(algorithm: impl Fn(&RandomGraph) -> Search<Vec<u32>>) {
    for seed in 0..500 {
        let graph = RandomGraph::new(seed);
        match (algorithm(&graph).finding, graph.distance_from(0)) {
            (Finding::Shortest(path), Some(distance)) => {
                graph.assert_leads_to_a_goal(&path);
                assert_eq!(path.len() - 1, distance, "seed {seed}");
            }
            (Finding::Unsolvable, None) => {}
            (finding, distance) => panic!("seed {seed}: found {finding:?}, but the distance is {distance:?}"),
        }
    }
}

/// Checks every claim that `algorithm` makes under weights and wild functions, which also cancel or stop it part of the way.
pub fn assert_honest_on_random_graphs(
    keeps_within_weight: bool,
    algorithm: impl Fn(&RandomGraph, Guidance<u32>, &Budget) -> Search<Vec<u32>>,
) {
    const VALUES: [f64; 9] = [0.0, 0.5, 2.0, 7.0, -3.0, 1e300, f64::INFINITY, f64::NEG_INFINITY, f64::NAN];
    for seed in 0..3000 {
        let (graph, cancel, calls) = (RandomGraph::new(seed), Cancel::default(), Cell::new(0));
        let random = RefCell::new(ChaCha8Rng::seed_from_u64(seed));
        let function = |_| {
            assert!(!cancel.is_cancelled(), "seed {seed}");
            calls.set(calls.get() + 1);
            if calls.get() == seed % 40 {
                cancel.cancel();
            }
            let value = VALUES[random.borrow_mut().next_u32() as usize % VALUES.len()];
            if cancel.is_cancelled() && seed % 2 == 0 { Err(Limit::Effort) } else { Ok(value) }
        };
        let weight = [1.0, 1.2, 2.0, 5.0, f64::MAX][seed as usize % 5];
        let guidance = Guidance { weight, function: (seed % 3 == 0).then_some(&function) };
        let search = algorithm(&graph, guidance, &Budget::new().with_cancel(cancel.clone()));
        assert!(search.generated >= Some(search.expanded), "seed {seed}");
        let shortest = graph.distance_from(0).map(|distance| distance as u64);
        let (path, lower_bound) = match search.finding {
            Finding::Shortest(path) => (Some(path.clone()), Some(path.len() as u64 - 1)),
            Finding::Unproved { path, lower_bound } => (Some(path), Some(lower_bound)),
            Finding::Stopped { lower_bound, .. } => (None, Some(lower_bound)),
            Finding::Unsolvable => (None, None),
        };
        assert!(shortest.is_none() || (lower_bound.is_some() && lower_bound <= shortest), "seed {seed}");
        assert!(cancel.is_cancelled() || path.is_some() == shortest.is_some(), "seed {seed}");
        if let Some((path, lower_bound)) = path.zip(lower_bound) {
            graph.assert_leads_to_a_goal(&path);
            let is_within = (path.len() - 1) as f64 <= weight * lower_bound as f64;
            assert!(is_within || !keeps_within_weight || guidance.function.is_some(), "seed {seed}");
        }
    }
}
