//! Placing a graph in the plane so that distance on the page is close to distance in moves.
//!
//! This is stress minimisation by stochastic gradient descent (Zheng, Pawar and Goodman, 2018), on a sparse set of
//! pairs (Ortmann, Klimenta and Brandes, 2016). A state is pulled or pushed by its near neighbours, and by a few
//! pivots that stand in for everything far away. Moves count as two-way here.

use loyd::analysis::Graph;
use loyd::{Budget, Limit, Progress};

const PIVOTS: usize = 64;
const ROUNDS: usize = 24;
/// States two moves away that each state meets in a round. They keep clusters from collapsing.
const SECOND_NEIGHBOURS: usize = 4;
const LAST_STEP: f32 = 0.05;

type Point = [f32; 2];

/// A place for each state, in moves from the top left, with the long side across. It is the same on every run.
pub(crate) fn lay_out(graph: &Graph, budget: &Budget) -> Result<Vec<Point>, Limit> {
    let pivots = choose_pivots(graph, budget)?;
    let diameter = pivots.iter().map(|pivot| pivot.weights.len()).max().unwrap_or(1) as f32;
    let mut dice = Dice(1);
    let points = (0..graph.node_count()).map(|_| [0, 1].map(|_| dice.below(1000) as f32 / 1000.0)).collect();
    let mut layout = Layout { graph, pivots, points, dice };
    for round in 0..ROUNDS {
        budget.report(Progress::new("laying out the map", round as u64).of(ROUNDS as u64));
        budget.check()?;
        let first_step = diameter * diameter;
        let step = first_step * (LAST_STEP / first_step).powf(round as f32 / (ROUNDS - 1) as f32);
        layout.dice.shuffle(&mut layout.pivots);
        (0..graph.node_count()).for_each(|state| layout.relax(state, step));
    }
    Ok(straightened(layout.points))
}

fn neighbours(graph: &Graph, state: u32) -> impl Iterator<Item = u32> {
    graph.successors(state).iter().chain(graph.predecessors(state)).copied()
}

struct Pivot {
    state: u32,
    distances: Vec<u32>,
    /// The strength of its pull at each distance: the states that it stands in for, over the distance squared.
    weights: Vec<f32>,
}

/// Each pivot is the state farthest from those before it.
fn choose_pivots(graph: &Graph, budget: &Budget) -> Result<Vec<Pivot>, Limit> {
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

struct Layout<'a> {
    graph: &'a Graph,
    pivots: Vec<Pivot>,
    points: Vec<Point>,
    dice: Dice,
}

impl Layout<'_> {
    fn relax(&mut self, state: u32, step: f32) {
        let mut point = self.points[state as usize];
        for pivot in &self.pivots {
            let distance = pivot.distances[state as usize];
            let share = step * pivot.weights[distance as usize];
            point = nudged(point, self.points[pivot.state as usize], distance as f32, share);
        }
        for _ in 0..SECOND_NEIGHBOURS {
            if let Some(other) = self.second_neighbour(state) {
                point = nudged(point, self.points[other as usize], 2.0, step.min(1.0) / 2.0);
            }
        }
        for other in neighbours(self.graph, state) {
            point = nudged(point, self.points[other as usize], 1.0, step.min(1.0) / 2.0);
        }
        self.points[state as usize] = point;
    }

    fn second_neighbour(&mut self, state: u32) -> Option<u32> {
        let other = self.wander(state).and_then(|between| self.wander(between))?;
        (other != state && neighbours(self.graph, state).all(|near| near != other)).then_some(other)
    }

    fn wander(&mut self, state: u32) -> Option<u32> {
        let degree = self.graph.successors(state).len() + self.graph.predecessors(state).len();
        neighbours(self.graph, state).nth(self.dice.below(degree))
    }
}

/// Moves `point` this share of the way, and at most all of it, to being `wanted` away from `other`.
fn nudged([x, y]: Point, other: Point, wanted: f32, share: f32) -> Point {
    let (across, down) = (x - other[0], y - other[1]);
    let actual = (across * across + down * down).sqrt().max(1e-6);
    let stretch = share.min(1.0) * (wanted - actual) / actual;
    [x + across * stretch, y + down * stretch]
}

/// Turns the points so that they spread most along x, and moves their top left to the origin.
fn straightened(mut points: Vec<Point>) -> Vec<Point> {
    let mean = |points: &[Point], of: &dyn Fn(f64, f64) -> f64| {
        points.iter().map(|&[x, y]| of(x.into(), y.into())).sum::<f64>() / points.len() as f64
    };
    let (middle_x, middle_y) = (mean(&points, &|x, _| x), mean(&points, &|_, y| y));
    let skew = mean(&points, &|x, y| 2.0 * (x - middle_x) * (y - middle_y));
    let width = mean(&points, &|x, y| (x - middle_x).powi(2) - (y - middle_y).powi(2));
    let (sine, cosine) = (skew.atan2(width) as f32 / 2.0).sin_cos();
    points.iter_mut().for_each(|[x, y]| (*x, *y) = (*x * cosine + *y * sine, *y * cosine - *x * sine));
    let [left, top] = [0, 1].map(|axis| points.iter().map(|point| point[axis]).fold(f32::INFINITY, f32::min));
    points.into_iter().map(|[x, y]| [x - left, y - top]).collect()
}

/// A linear congruential generator: the order of the nudges need only be irregular.
struct Dice(u64);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (((self.0 >> 32) * bound as u64) >> 32) as usize
    }

    fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|last| items.swap(last, self.below(last + 1)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn places(puzzle: &str) -> Vec<Point> {
        let map = puzzle.parse::<loyd::Puzzle>().unwrap().state_map(1000, &Budget::new()).unwrap().unwrap();
        lay_out(map.graph(), &Budget::new()).unwrap()
    }

    #[test]
    fn a_corridor_becomes_a_level_line_of_unit_steps() {
        let points = places("kind: blocks\nmetric: steps\n\nA.........\n\ngoal:\n.........A");
        assert!(points.windows(2).all(|pair| ((pair[0][0] - pair[1][0]).abs() - 1.0).abs() < 0.1), "{points:?}");
        assert!(points.iter().all(|[_, y]| (0.0..1.0).contains(y)), "{points:?}");
    }

    #[test]
    fn a_cycle_becomes_a_ring() {
        let points = places("kind: tiles\n0 1/3 2");
        let [x, y] = [0, 1].map(|axis| points.iter().map(|point| point[axis]).sum::<f32>() / 12.0);
        assert!(points.iter().all(|point| (2.2..3.0).contains(&(point[0] - x).hypot(point[1] - y))), "{points:?}");
    }

    #[test]
    fn a_single_state_is_at_the_origin() {
        assert_eq!(places("kind: blocks\n\nAB\n\ngoal:\n.A"), [[0.0, 0.0]]);
    }
}
