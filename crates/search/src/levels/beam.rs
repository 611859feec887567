//! Beam search, for spaces that are too large for a proof.

use super::batched::{Batched, NO_LINK, first_goal};
use super::frontier::Frontier;
use crate::budget::{Budget, Limit};
use crate::finding::{Finding, Search};
use crate::workers::map_in_parallel;

/// States that are worth a thread of their own to score.
const SCORING_CHUNK: usize = 4096;

/// Chooses the states that a beam keeps.
pub trait BeamHeuristic<State>: Sync {
    /// Lower is more promising.
    fn score(&self, state: &State) -> u32;

    /// Learns which states were kept at one depth, and says whether the search is worth going on with.
    fn keep(&mut self, kept: &[State]) -> bool;
}

/// Searches level by level, and keeps only the `width` best states of each.
///
/// The answer is exact if no level had to be cut. After a cut, the search stops with [`Limit::Effort`]
/// if the beam dies out or the heuristic gives up. It can also come round to states that have been forgotten, and
/// when they are forgotten depends on the threads, so an unproved answer does too.
pub fn beam<S: Batched>(
    space: &S,
    start: S::State,
    heuristic: &mut impl BeamHeuristic<S::State>,
    width: usize,
    budget: &Budget,
) -> Search<Vec<S::State>> {
    if space.is_goal(&start, NO_LINK) {
        return Search::new(Finding::Shortest(vec![start]), 0);
    }
    let mut frontier = Frontier::new(space, &[start]);
    let mut first_cut = None;
    let finding = loop {
        let lower_bound = first_cut.unwrap_or(frontier.depth()) + 1;
        if frontier.level().is_empty() && first_cut.is_none() {
            break Finding::Unsolvable;
        }
        // Until a level is cut, a wider beam would do just the same, so giving up gains nothing.
        if frontier.level().is_empty() || !heuristic.keep(frontier.level()) && first_cut.is_some() {
            break Finding::Stopped { limit: Limit::Effort, lower_bound };
        }
        match frontier.advance(budget, &first_goal(space)) {
            Ok(None) => {}
            Ok(Some(goal)) if first_cut.is_none() => break Finding::Shortest(frontier.path(start, goal)),
            Ok(Some(goal)) => break Finding::Unproved { path: frontier.path(start, goal), lower_bound },
            Err(limit) => break Finding::Stopped { limit, lower_bound },
        }
        if frontier.level().len() > width {
            first_cut.get_or_insert(frontier.depth());
            match best(
                frontier.level(),
                heuristic,
                width,
                &budget.clone().with_memory_limit(frontier.spare_bytes(budget)),
            ) {
                Ok(is_kept) => frontier.retain(&is_kept),
                Err(limit) => break Finding::Stopped { limit, lower_bound },
            }
        }
    };
    Search::new(finding, frontier.expanded())
}

/// Marks the `width` states that score lowest. Of equals, the earlier win.
fn best<State: Sync>(
    states: &[State],
    heuristic: &impl BeamHeuristic<State>,
    width: usize,
    budget: &Budget,
) -> Result<Vec<bool>, Limit> {
    budget.check_memory(states.len() * (size_of::<u32>() + size_of::<u64>()))?;
    let score_all =
        |states: &[State]| budget.check().map(|()| states.iter().map(|state| heuristic.score(state)).collect());
    let scores = map_in_parallel(budget.threads(), states.chunks(SCORING_CHUNK), score_all);
    let scores: Vec<Vec<u32>> = scores.into_iter().collect::<Result<_, _>>()?;
    let ranks = || scores.iter().flatten().zip(0..).map(|(&score, index): (_, u64)| u64::from(score) << 32 | index);
    let worst_kept = *ranks().collect::<Vec<_>>().select_nth_unstable(width.max(1) - 1).1;
    Ok(ranks().map(|rank| rank <= worst_kept).collect())
}
