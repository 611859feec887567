//! A sum maze as a search space, in which a state is a whole trail.

use loyd_search::{Graph, Heuristic, RouteRule, Space};

use super::sum::MazeRule;

/// What matters of a trail: where it ends, what it still owes, and the cells that it has used.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Trail {
    pub node: u32,
    owed: i64,
    used: u128,
}

pub(crate) struct TrailSpace<'a> {
    graph: &'a Graph,
    rule: &'a MazeRule,
    /// The bit of each node's cell; 0 for a dead node.
    bits: Vec<u128>,
}

impl<'a> TrailSpace<'a> {
    pub const MOST_CELLS: u32 = u128::BITS;

    /// `None` if more than [`MOST_CELLS`](Self::MOST_CELLS) cells lie between the start and a goal.
    pub fn new(graph: &'a Graph, rule: &'a MazeRule) -> Option<Self> {
        let (mut bits, mut unused) = (Vec::new(), 0..Self::MOST_CELLS);
        for node in 0..graph.node_count() {
            bits.push(match rule.place(node) {
                _ if graph.distance_to_goal(node).is_none() => 0,
                place if place == node => 1 << unused.next()?,
                place => bits[place as usize],
            });
        }
        Some(Self { graph, rule, bits })
    }
}

impl Space for TrailSpace<'_> {
    type State = Trail;

    fn start(&self) -> Trail {
        Trail { node: 0, owed: self.rule.start(), used: self.bits[0] }
    }

    fn is_goal(&self, trail: Trail) -> bool {
        self.estimate(trail) == Some(0)
    }

    fn successors(&self, trail: Trail, emit: impl FnMut(Trail)) {
        if self.estimate(trail).is_none() {
            return;
        }
        let extended = |&node: &u32| {
            let bit = self.bits[node as usize];
            let longer = Trail { node, owed: self.rule.enter(trail.owed, node)?, used: trail.used | bit };
            (trail.used & bit == 0 && self.estimate(longer).is_some()).then_some(longer)
        };
        self.graph.successors(trail.node).iter().filter_map(extended).for_each(emit);
    }
}

impl Heuristic for TrailSpace<'_> {
    fn estimate(&self, trail: Trail) -> Option<u32> {
        Some(self.graph.distance_to_goal(trail.node)?.max(self.rule.moves_needed(trail.owed, trail.node)?))
    }
}
