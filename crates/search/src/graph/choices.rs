//! The choices that a person meets along a solution.

use super::numbered::Graph;

/// How many ways there are to go on at each step of a solution, in each direction.
///
/// Going straight back to the state before is not a choice.
///
/// ```
/// use loyd_search::{Budget, Choices, Space, StateGraph};
///
/// /// A corridor from 0 to 3, with a pit beside 1.
/// struct Corridor;
/// impl Space for Corridor {
///     type State = usize;
///     fn start(&self) -> usize { 0 }
///     fn is_goal(&self, at: usize) -> bool { at == 3 }
///     fn successors(&self, at: usize, emit: impl FnMut(usize)) {
///         [&[1][..], &[0, 2, 4], &[1, 3], &[], &[]][at].iter().copied().for_each(emit)
///     }
/// }
///
/// let states = StateGraph::explore(&Corridor, &Budget::new())?;
/// let choices = Choices::along(states.graph(), &states.graph().path_from(0).unwrap());
/// assert_eq!((choices.forward, choices.backward, choices.traps), (vec![1, 2, 1], vec![1, 1, 1], 1));
/// # Ok::<(), loyd_search::Limit>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choices {
    /// The moves open before each move, from the start.
    pub forward: Vec<u32>,
    /// The moves open to someone who works back from the goal, before each of that person's moves.
    pub backward: Vec<u32>,
    /// The moves off the solution that lead to a dead state.
    pub traps: u64,
}

impl Choices {
    /// The choices along `path`, which is a list of nodes from the start to a goal.
    pub fn along(graph: &Graph, path: &[u32]) -> Self {
        let reversed: Vec<_> = path.iter().rev().copied().collect();
        let exits = path.windows(2).flat_map(|step| graph.successors(step[0]));
        Self {
            forward: options(path, |node| graph.successors(node)),
            backward: options(&reversed, |node| graph.predecessors(node)),
            traps: exits.filter(|&&next| graph.distance_to_goal(next).is_none()).count() as u64,
        }
    }
}

fn options<'a>(path: &[u32], neighbours: impl Fn(u32) -> &'a [u32]) -> Vec<u32> {
    let at_step = |step: usize| {
        let before = path[step.saturating_sub(1)];
        neighbours(path[step]).iter().filter(|&&next| next != before).count() as u32
    };
    (0..path.len().saturating_sub(1)).map(at_step).collect()
}
