//! A space in figures.

use super::explore::{Explorer, StateGraph};
use crate::budget::{Budget, Limit};
use crate::count::Count;
use crate::space::Space;

/// What [`survey`] learnt. Each figure is true even if a limit ended the work.
#[non_exhaustive]
pub struct Survey<T> {
    /// The states seen: all that can be reached, unless a limit came first.
    pub states: u64,
    /// The number of states at each distance from the start, as far as each is known in full.
    pub depths: Vec<u64>,
    /// The length of a shortest solution, if a goal was seen.
    pub shortest: Option<u64>,
    /// The number of shortest sequences of states that end on a goal, unless a limit came first.
    pub shortest_solutions: Option<Count>,
    /// The whole graph, or the limit that ended the work.
    pub graph: Result<StateGraph<T>, Limit>,
}

/// Explores every state that can be reached, and counts.
///
/// ```
/// use loyd_search::{Budget, Space, survey};
///
/// /// Walk east or south across a square of streets.
/// struct Streets;
/// impl Space for Streets {
///     type State = (u8, u8);
///     fn start(&self) -> (u8, u8) { (0, 0) }
///     fn is_goal(&self, corner: (u8, u8)) -> bool { corner == (40, 40) }
///     fn successors(&self, (x, y): (u8, u8), emit: impl FnMut((u8, u8))) {
///         [(x + 1, y), (x, y + 1)].into_iter().filter(|&(x, y)| x.max(y) <= 40).for_each(emit)
///     }
/// }
///
/// let found = survey(&Streets, &Budget::new());
/// assert_eq!((found.states, found.shortest), (41 * 41, Some(80)));
/// assert_eq!(found.shortest_solutions.unwrap().to_string(), "107507208733336176461620");
/// assert_eq!(found.graph?.graph().dead_count(), 0);
/// # Ok::<(), loyd_search::Limit>(())
/// ```
pub fn survey<S: Space>(space: &S, budget: &Budget) -> Survey<S::State> {
    let mut explorer = Explorer::new(space, budget);
    let counted = explorer.expand_to_goal().and_then(|()| explorer.count_shortest());
    let explored = counted.as_ref().map_err(|&limit| limit).and_then(|_| explorer.expand_all());
    Survey {
        states: explorer.state_count(),
        depths: explorer.depths(),
        shortest: explorer.shortest().map(|depth| depth as u64),
        shortest_solutions: counted.ok().map(Count),
        graph: explored.and_then(|()| explorer.into_graph()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_graph::{Endless, RandomGraph};

    /// The walks of exactly `length` moves from `node` to a goal.
    fn walks(graph: &RandomGraph, node: u32, length: usize) -> u64 {
        let mut nexts = graph.edges[node as usize].clone();
        nexts.sort_unstable();
        nexts.dedup();
        match length {
            0 => graph.is_goal(node).into(),
            _ => nexts.into_iter().map(|next| walks(graph, next, length - 1)).sum(),
        }
    }

    #[test]
    fn agrees_with_the_oracle() {
        for seed in 0..300 {
            let space = RandomGraph::new(seed);
            let found = survey(&space, &Budget::new());
            let reached: Vec<_> = pathfinding::prelude::bfs_reach(0, |&at| space.edges[at as usize].clone()).collect();
            let shortest = space.distance_from(0);
            assert_eq!((found.states, found.depths.iter().sum()), (reached.len() as u64, found.states));
            assert_eq!(found.shortest, shortest.map(|length| length as u64));
            assert_eq!(found.shortest_solutions, Some(shortest.map_or(0, |length| walks(&space, 0, length)).into()));
            let states = found.graph.unwrap();
            let graph = states.graph();
            for &state in &reached {
                let node = states.node_of(state).unwrap();
                let distance = space.distance_from(state);
                assert_eq!(graph.distance_to_goal(node), distance.map(|distance| distance as u32));
                assert_eq!(graph.path_from(node).map(|path| path.len() - 1), distance);
                assert_eq!(graph.path_to(node).len() - 1, graph.depth(node) as usize);
            }
            let farthest = reached.iter().filter_map(|&state| space.distance_from(state)).max();
            assert_eq!(graph.hardest().and_then(|node| space.distance_from(states.state(node))), farthest);
        }
    }

    #[test]
    fn keeps_the_finished_levels_at_a_limit() {
        let found = survey(&Endless, &Budget::new().with_memory_limit(1 << 20));
        assert_eq!(found.graph.err(), Some(Limit::Memory));
        assert!(found.depths.len() > 10 && found.depths.iter().zip(0..).all(|(&count, depth)| count == 1 << depth));
        assert_eq!((found.shortest, found.shortest_solutions), (None, None));
    }
}
