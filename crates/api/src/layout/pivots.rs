//! A few states, spread over the graph, with the distance from each to every other state.

use loyd::analysis::Graph;
use loyd::{Budget, Limit};

const PIVOTS: usize = 64;

pub(super) fn neighbours(graph: &Graph, state: u32) -> impl Iterator<Item = u32> {
    graph.successors(state).iter().chain(graph.predecessors(state)).copied()
}

pub(super) struct Pivot {
    pub state: u32,
    pub distances: Vec<u32>,
    /// The weight of its stress term at each distance: the states that it stands in for, over the distance squared.
    pub weights: Vec<f32>,
}

/// Max-min sampling: each pivot is the state farthest from those before it, which spreads them evenly.
pub(super) fn choose_pivots(graph: &Graph, budget: &Budget) -> Result<Vec<Pivot>, Limit> {
    let count = graph.node_count() as usize;
    budget.check_memory(count * size_of::<u32>() * PIVOTS)?;
    let mut nearest = vec![(u32::MAX, 0); count];
    let mut pivots = Vec::new();
    for index in 0..PIVOTS.min(count) {
        budget.check()?;
        let state = (0..count).max_by_key(|&state| nearest[state].0).unwrap_or_default() as u32;
        let distances = distances_from(graph, state);
        nearest.iter_mut().zip(&distances).for_each(|(best, &distance)| *best = (*best).min((distance, index)));
        let farthest = distances.iter().copied().max().unwrap_or_default() as usize;
        pivots.push(Pivot { state, distances, weights: vec![0.0; farthest + 1] });
    }
    // At distance d, a pivot stands in for those of its own states that lie within d / 2 of it.
    for (distance, index) in nearest {
        pivots[index].weights.get_mut(2 * distance as usize).into_iter().for_each(|weight| *weight += 1.0);
    }
    for pivot in &mut pivots {
        let mut within = 0.0;
        for (distance, weight) in pivot.weights.iter_mut().enumerate() {
            within += *weight;
            *weight = if distance == 0 { 0.0 } else { within / (distance * distance) as f32 };
        }
    }
    Ok(pivots)
}

fn distances_from(graph: &Graph, source: u32) -> Vec<u32> {
    let mut distances = vec![u32::MAX; graph.node_count() as usize];
    let mut queue = std::collections::VecDeque::from([source]);
    distances[source as usize] = 0;
    while let Some(state) = queue.pop_front() {
        for next in neighbours(graph, state) {
            if distances[next as usize] == u32::MAX {
                distances[next as usize] = distances[state as usize] + 1;
                queue.push_back(next);
            }
        }
    }
    distances
}
