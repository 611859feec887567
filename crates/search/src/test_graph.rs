//! Spaces for tests, with the `pathfinding` crate as the oracle.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use crate::finding::{Finding, Search};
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
