//! Listing the solutions that repeat no state.
//!
//! Plain backtracking can spend exponential time in a region that its own path has sealed off from the goal. So a
//! node from which no goal was reached stays closed after the search leaves it, and opens again only when a node that
//! it leads to does, as in Johnson's algorithm for cycles:
//!
//! ```text
//!   start -> a -> goal      With a on the path, b and c fail once and stay closed.
//!            |^             When a leaves the path it opens, and that opens c and then b.
//!            v|
//!          b -> c
//! ```

use crate::budget::{Budget, Limit, Progress};
use crate::graph::Graph;

const STEPS_PER_CHECK: u64 = 1 << 14;

/// A condition on a whole route, beyond repeating no node. `()` is no condition.
pub trait RouteRule {
    /// What the rule remembers of the route so far.
    type Tally: Copy;

    /// The tally at the start.
    fn start(&self) -> Self::Tally;

    /// The tally after moving on to `node`, or `None` if that is not allowed.
    fn enter(&self, tally: Self::Tally, node: u32) -> Option<Self::Tally>;

    /// At most the number of moves still needed at `node`, or `None` if no route can be finished.
    ///
    /// On a goal, `Some(0)` accepts the route, and anything else rejects it.
    fn moves_needed(&self, tally: Self::Tally, node: u32) -> Option<u32>;

    /// A route visits at most one of the nodes that share a place. A place is the number of one of those nodes.
    fn place(&self, node: u32) -> u32 {
        node
    }
}

impl RouteRule for () {
    type Tally = ();

    fn start(&self) {}

    fn enter(&self, (): (), _: u32) -> Option<()> {
        Some(())
    }

    fn moves_needed(&self, (): (), _: u32) -> Option<u32> {
        Some(0)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Open,
    OnPath,
    Closed,
}

/// A move that waits to be tried.
#[derive(Clone, Copy)]
struct Candidate<T> {
    node: u32,
    tally: T,
    moves_needed: u32,
}

/// The backtracking state at one node of the path.
struct StackFrame {
    /// Where this node's candidates begin.
    first_candidate: usize,
    /// False while every move from here has been shown to have no way to a goal that avoids the path.
    may_reach_goal: bool,
}

/// The routes of a [`Graph`], one at a time. A route ends on the first goal that it meets.
///
/// With no rule and no bound on length, the time between two routes is linear in the size of the graph.
///
/// ```
/// use loyd_search::{Budget, Routes, Space, StateGraph};
///
/// /// Four towns with a road between each two.
/// struct Towns;
/// impl Space for Towns {
///     type State = u8;
///     fn start(&self) -> u8 { 0 }
///     fn is_goal(&self, town: u8) -> bool { town == 3 }
///     fn successors(&self, town: u8, emit: impl FnMut(u8)) { (0..4).filter(|&to| to != town).for_each(emit) }
/// }
///
/// let budget = Budget::new();
/// let states = StateGraph::explore(&Towns, &budget)?;
/// let mut routes = Routes::new(states.graph(), &()).no_longer_than(2);
/// let mut found = Vec::new();
/// while let Some(route) = routes.next_route(&budget)? {
///     found.push(states.states_along(route));
/// }
/// assert_eq!(found, [vec![0, 3], vec![0, 1, 3], vec![0, 2, 3]]);
/// # Ok::<(), loyd_search::Limit>(())
/// ```
pub struct Routes<'a, R: RouteRule> {
    graph: &'a Graph,
    rule: &'a R,
    longest: u32,
    effort: u64,
    nearest_first: bool,
    path: Vec<u32>,
    /// One more than the path has nodes: the first holds the start as its candidate.
    frames: Vec<StackFrame>,
    candidates: Vec<Candidate<R::Tally>>,
    marks: Vec<Mark>,
    taken_places: Vec<bool>,
    opening: Vec<u32>,
    steps: u64,
    lowest_cut: Option<u32>,
}

impl<'a, R: RouteRule> Routes<'a, R> {
    /// The routes that meet `rule`. Moves that lead nearer a goal are tried first.
    pub fn new(graph: &'a Graph, rule: &'a R) -> Self {
        let nodes = graph.node_count() as usize;
        let mut routes = Self {
            graph,
            rule,
            longest: u32::MAX,
            effort: u64::MAX,
            nearest_first: true,
            path: Vec::new(),
            frames: vec![StackFrame { first_candidate: 0, may_reach_goal: true }],
            candidates: Vec::new(),
            marks: vec![Mark::Open; nodes],
            taken_places: vec![false; nodes],
            opening: Vec::new(),
            steps: 0,
            lowest_cut: None,
        };
        routes.candidates.extend(routes.candidate(0, rule.start()));
        routes
    }

    /// Leaves out routes of more than `moves` moves.
    pub fn no_longer_than(self, moves: u32) -> Self {
        Self { longest: moves, ..self }
    }

    /// Tries moves in the space's own order, as plain backtracking does.
    pub fn in_given_order(self) -> Self {
        Self { nearest_first: false, ..self }
    }

    /// Stops with [`Limit::Effort`] after this many [`steps`](Self::steps).
    pub fn with_effort(self, steps: u64) -> Self {
        Self { effort: steps, ..self }
    }

    /// How many times a node has been entered.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// No route that the bound on length has left out so far is shorter than this. `None` if it left out none.
    pub fn shortest_left_out(&self) -> Option<u32> {
        self.lowest_cut
    }

    /// The nodes of the next route, or `None` after the last.
    pub fn next_route(&mut self, budget: &Budget) -> Result<Option<&[u32]>, Limit> {
        while let Some(frame) = self.frames.last() {
            if self.steps >= self.effort {
                return Err(Limit::Effort);
            }
            if self.steps.is_multiple_of(STEPS_PER_CHECK) {
                budget.report(Progress::new("following routes", self.steps));
                budget.check()?;
            }
            let first_candidate = frame.first_candidate;
            let has_candidate = self.candidates.len() > first_candidate;
            match self.candidates.pop_if(|_| has_candidate) {
                None => self.retreat(),
                Some(candidate) if self.admits(candidate) && self.advance(candidate) => return Ok(Some(&self.path)),
                Some(_) => {}
            }
        }
        Ok(None)
    }

    fn candidate(&self, node: u32, tally: R::Tally) -> Option<Candidate<R::Tally>> {
        let distance = self.graph.distance_to_goal(node)?;
        let moves_needed = self.rule.moves_needed(tally, node)?.max(distance);
        (distance > 0 || moves_needed == 0).then_some(Candidate { node, tally, moves_needed })
    }

    fn admits(&mut self, candidate: Candidate<R::Tally>) -> bool {
        if self.marks[candidate.node as usize] != Mark::Open {
            return false;
        }
        let total = (self.path.len() as u32).saturating_add(candidate.moves_needed);
        if !self.taken_places[self.rule.place(candidate.node) as usize] {
            if total <= self.longest {
                return true;
            }
            self.lowest_cut = Some(self.lowest_cut.map_or(total, |lowest| lowest.min(total)));
        }
        self.keep_open();
        false
    }

    /// Puts the candidate on the path, and says whether that completes a route.
    fn advance(&mut self, Candidate { node, tally, moves_needed }: Candidate<R::Tally>) -> bool {
        self.steps += 1;
        self.path.push(node);
        self.marks[node as usize] = Mark::OnPath;
        self.taken_places[self.rule.place(node) as usize] = true;
        let (first_candidate, is_goal) = (self.candidates.len(), moves_needed == 0);
        self.frames.push(StackFrame { first_candidate, may_reach_goal: is_goal });
        if is_goal {
            return true;
        }
        // Candidates are taken from the end.
        for &next in self.graph.successors(node).iter().rev() {
            if self.marks[next as usize] == Mark::OnPath || self.graph.distance_to_goal(next).is_none() {
                continue;
            }
            match self.rule.enter(tally, next).and_then(|tally| self.candidate(next, tally)) {
                Some(candidate) => self.candidates.push(candidate),
                None => self.keep_open(),
            }
        }
        if self.nearest_first {
            self.candidates[first_candidate..].sort_by_key(|candidate| std::cmp::Reverse(candidate.moves_needed));
        }
        false
    }

    /// Keeps the path's last node from closing. A move that the rule or the bound refuses now may suit another path.
    fn keep_open(&mut self) {
        if let Some(frame) = self.frames.last_mut() {
            frame.may_reach_goal = true;
        }
    }

    fn retreat(&mut self) {
        let (Some(frame), Some(node)) = (self.frames.pop(), self.path.pop()) else { return };
        self.taken_places[self.rule.place(node) as usize] = false;
        if !frame.may_reach_goal {
            self.marks[node as usize] = Mark::Closed;
            return;
        }
        self.keep_open();
        self.marks[node as usize] = Mark::Open;
        self.opening.push(node);
        while let Some(opened) = self.opening.pop() {
            for &before in self.graph.predecessors(opened) {
                if self.marks[before as usize] == Mark::Closed {
                    self.marks[before as usize] = Mark::Open;
                    self.opening.push(before);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::graph::StateGraph;
    use crate::space::Space;
    use crate::test_graph::RandomGraph;

    fn every_route(space: &RandomGraph, path: &mut Vec<u32>, found: &mut BTreeSet<Vec<u32>>) {
        let last = path[path.len() - 1];
        if space.is_goal(last) {
            found.insert(path.clone());
            return;
        }
        for &next in &space.edges[last as usize] {
            if !path.contains(&next) {
                path.push(next);
                every_route(space, path, found);
                path.pop();
            }
        }
    }

    #[test]
    fn lists_what_plain_backtracking_lists() {
        let budget = Budget::new();
        for seed in 0..300 {
            let (space, mut expected) = (RandomGraph::new(seed), BTreeSet::new());
            every_route(&space, &mut vec![0], &mut expected);
            let states = StateGraph::explore(&space, &budget).unwrap();
            for longest in [3, 7, u32::MAX] {
                let (mut routes, mut found) = (Routes::new(states.graph(), &()).no_longer_than(longest), Vec::new());
                while let Some(route) = routes.next_route(&budget).unwrap() {
                    found.push(states.states_along(route));
                }
                found.sort();
                assert!(found.iter().eq(expected.iter().filter(|route| route.len() - 1 <= longest as usize)), "{seed}");
            }
        }
    }

    #[test]
    fn does_not_wander_in_a_sealed_region() {
        // Only the start leads to the goal. The other nodes lead to each other and back to the start.
        let mut space = RandomGraph::new(0);
        space.edges = (0..=40).map(|node| (0..if node == 0 { 41 } else { 40 }).collect()).collect();
        space.goals = vec![40];
        let states = StateGraph::explore(&space, &Budget::new()).unwrap();
        let mut routes = Routes::new(states.graph(), &()).with_effort(50);
        assert_eq!(routes.next_route(&Budget::new()), Ok(Some(&[0, 40][..])));
        assert_eq!(routes.next_route(&Budget::new()), Ok(None));
        assert_eq!(Routes::new(states.graph(), &()).with_effort(1).next_route(&Budget::new()), Err(Limit::Effort));
    }
}
