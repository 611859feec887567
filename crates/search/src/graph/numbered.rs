//! A state graph whose states are known by number alone.

use super::adjacency::{Adjacency, CHECK_INTERVAL};
use crate::budget::{Budget, Limit};

const NO_WAY: u32 = u32::MAX;

/// The states of a space as nodes, numbered in breadth-first order from the start, which is 0.
///
/// [`StateGraph`](crate::StateGraph) builds one, and has an example. A method panics if its node does not exist.
#[derive(Clone, Debug)]
pub struct Graph {
    successors: Adjacency,
    predecessors: Adjacency,
    /// For each depth, the number of nodes that are no deeper.
    level_ends: Vec<u32>,
    to_goal: Vec<u32>,
}

impl Graph {
    pub(super) fn new(
        successors: Adjacency,
        level_ends: Vec<u32>,
        goals: Vec<u32>,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let predecessors = successors.reversed(budget)?;
        let to_goal = distances_from(goals, &predecessors, budget)?;
        Ok(Self { successors, predecessors, level_ends, to_goal })
    }

    /// The number of nodes.
    pub fn node_count(&self) -> u32 {
        self.successors.node_count() as u32
    }

    /// The number of edges. Two moves that join the same two states are one edge.
    pub fn edge_count(&self) -> usize {
        self.successors.edge_count()
    }

    /// The nodes that are one move from `node`, in the space's order.
    #[inline]
    pub fn successors(&self, node: u32) -> &[u32] {
        self.successors.of(node)
    }

    /// The nodes from which one move leads to `node`, nearest the start first.
    #[inline]
    pub fn predecessors(&self, node: u32) -> &[u32] {
        self.predecessors.of(node)
    }

    /// The fewest moves from the start to `node`.
    pub fn depth(&self, node: u32) -> u32 {
        assert!(node < self.node_count(), "there is no node {node}");
        self.level_ends.partition_point(|&end| end <= node) as u32
    }

    /// The fewest moves from `node` to a goal, or `None` if it is dead.
    #[inline]
    pub fn distance_to_goal(&self, node: u32) -> Option<u32> {
        Some(self.to_goal[node as usize]).filter(|&distance| distance != NO_WAY)
    }

    /// The number of nodes with no way to a goal.
    pub fn dead_count(&self) -> u32 {
        self.to_goal.iter().filter(|&&distance| distance == NO_WAY).count() as u32
    }

    /// The first of the nodes that are farthest from a goal but not dead.
    pub fn hardest(&self) -> Option<u32> {
        let distances = (0..self.node_count()).filter_map(|node| Some((node, self.distance_to_goal(node)?)));
        distances.rev().max_by_key(|&(_, distance)| distance).map(|(node, _)| node)
    }

    /// A shortest path from the start to `node`.
    pub fn path_to(&self, node: u32) -> Vec<u32> {
        let parent = |&node: &u32| (node != 0).then(|| self.predecessors(node)[0]);
        let mut path: Vec<_> = std::iter::successors(Some(node), parent).collect();
        path.reverse();
        path
    }

    /// A shortest path from `node` to a goal.
    pub fn path_from(&self, node: u32) -> Option<Vec<u32>> {
        self.distance_to_goal(node)?;
        let nearer = |&node: &u32| {
            let wanted = self.to_goal[node as usize].checked_sub(1)?;
            self.successors(node).iter().copied().find(|&next| self.to_goal[next as usize] == wanted)
        };
        Some(std::iter::successors(Some(node), nearer).collect())
    }
}

fn distances_from(mut queue: Vec<u32>, edges: &Adjacency, budget: &Budget) -> Result<Vec<u32>, Limit> {
    let mut distances = vec![NO_WAY; edges.node_count()];
    queue.iter().for_each(|&node| distances[node as usize] = 0);
    let mut next = 0;
    while let Some(&node) = queue.get(next) {
        if next % CHECK_INTERVAL == 0 {
            budget.check()?;
        }
        for &neighbour in edges.of(node) {
            if distances[neighbour as usize] == NO_WAY {
                distances[neighbour as usize] = distances[node as usize] + 1;
                queue.push(neighbour);
            }
        }
        next += 1;
    }
    Ok(distances)
}
