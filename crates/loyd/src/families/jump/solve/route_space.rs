//! A sum maze as a search space, in which a state stands for the whole route so far.

use loyd_search::{Graph, Heuristic, RouteRule, Space};

use super::sum::MazeRule;

/// What matters of a route: where it ends, what is left of the sum, and the cells that it has used.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct RouteState {
    pub node: u32,
    owed: i64,
    used: u128,
}

pub(crate) struct RouteSpace<'a> {
    graph: &'a Graph,
    rule: &'a MazeRule,
    /// The bit of each node's cell; 0 for a dead node.
    bits: Vec<u128>,
}

impl<'a> RouteSpace<'a> {
    pub const MAX_CELLS: u32 = u128::BITS;

    /// `None` if more than [`MAX_CELLS`](Self::MAX_CELLS) cells lie between the start and a goal.
    pub fn new(graph: &'a Graph, rule: &'a MazeRule) -> Option<Self> {
        let (mut bits, mut unused) = (Vec::new(), 0..Self::MAX_CELLS);
        for node in 0..graph.node_count() {
            bits.push(match rule.place(node) {
                _ if graph.distance_to_goal(node).is_none() => 0,
                place if place == node => 1 << unused.next()?,
                place => bits[place as usize],
            });
        }
        Some(Self { graph, rule, bits })
    }

    /// A node on each cell that the route entered after the start. Its own node is last, and the rest are in no order.
    pub fn nodes_entered(&self, state: RouteState) -> impl Iterator<Item = u32> {
        let passed = state.used & !self.bits[0] & !self.bits[state.node as usize];
        let is_passed = move |&node: &u32| self.rule.place(node) == node && self.bits[node as usize] & passed != 0;
        (0..self.graph.node_count()).filter(is_passed).chain((state.node != 0).then_some(state.node))
    }
}

impl Space for RouteSpace<'_> {
    type State = RouteState;

    fn start(&self) -> RouteState {
        RouteState { node: 0, owed: self.rule.start(), used: self.bits[0] }
    }

    fn is_goal(&self, state: RouteState) -> bool {
        self.estimate(state) == Some(0)
    }

    fn successors(&self, state: RouteState, emit: impl FnMut(RouteState)) {
        if self.estimate(state).is_none() {
            return;
        }
        let extended = |&node: &u32| {
            let bit = self.bits[node as usize];
            let longer = RouteState { node, owed: self.rule.enter(state.owed, node)?, used: state.used | bit };
            (state.used & bit == 0 && self.estimate(longer).is_some()).then_some(longer)
        };
        self.graph.successors(state.node).iter().filter_map(extended).for_each(emit);
    }
}

impl Heuristic for RouteSpace<'_> {
    fn estimate(&self, state: RouteState) -> Option<u32> {
        Some(self.graph.distance_to_goal(state.node)?.max(self.rule.moves_needed(state.owed, state.node)?))
    }
}
