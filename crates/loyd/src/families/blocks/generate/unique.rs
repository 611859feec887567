//! Finding the positions that have exactly one shortest solution.

use loyd_search::{Budget, Graph, Limit, StateGraph};

use crate::families::blocks::model::Blocks;
use crate::family::{Family, Job, MoveSpace};
use crate::generate::Span;
use crate::random::Random;
use crate::solve::Moves;

/// A position that `blocks` can reach and that has one shortest solution, with the length of that.
///
/// The length is a random one within `span` or, failing that, the greatest below it.
pub(super) fn farthest_unique(
    blocks: &Blocks,
    span: Span,
    random: &mut Random,
    budget: &Budget,
) -> Result<(Blocks, u64), Limit> {
    let job = FindUnique { span, random, budget };
    let (moves, length) = blocks.with_space(job).map_err(|_| Limit::Effort)??;
    let mut position = blocks.clone();
    for text in moves.to_string().split_whitespace() {
        position.play(text).map_err(|_| Limit::Effort)?;
    }
    Ok((position, length))
}

struct FindUnique<'a> {
    span: Span,
    random: &'a mut Random,
    budget: &'a Budget,
}

impl Job for FindUnique<'_> {
    type Output = Result<(Moves, u64), Limit>;

    fn run<S: MoveSpace>(self, space: S) -> Self::Output {
        let states = StateGraph::explore(&space, self.budget)?;
        let graph = states.graph();
        let goals: Vec<_> = (0..graph.node_count()).filter(|&node| graph.distance_to_goal(node) == Some(0)).collect();
        let before = |level: &Vec<u32>| Some(unique_before(graph, level)).filter(|next| !next.is_empty());
        let levels = std::iter::successors(Some(goals).filter(|goals| !goals.is_empty()), before);
        let levels: Vec<_> = levels.zip(0..=self.span.max).collect();
        let longest = levels.len().checked_sub(1).ok_or(Limit::Effort)?;
        let spare = (longest as u64).saturating_sub(self.span.min) as usize;
        let (level, length) = &levels[longest - self.random.below(spare + 1)];
        let path = graph.path_to(self.random.pick(level));
        Ok((space.moves(&states.states_along(&path)), *length))
    }
}

/// The nodes whose only move toward a goal leads into `level`.
fn unique_before(graph: &Graph, level: &[u32]) -> Vec<u32> {
    let distance = graph.distance_to_goal(level[0]);
    let is_forced = |&node: &u32| {
        let nearer = graph.successors(node).iter().filter(|&&next| graph.distance_to_goal(next) == distance);
        graph.distance_to_goal(node) > distance && nearer.count() == 1
    };
    level.iter().flat_map(|&node| graph.predecessors(node)).copied().filter(is_forced).collect()
}
