//! Placing a graph in the plane so that distance on the page is close to distance in moves.
//!
//! Pivot MDS (Brandes and Pich, 2006) gives a first placement, and sparse stress majorisation (Ortmann, Klimenta and
//! Brandes, 2016) refines it. In both, a few pivot states stand in for everything far away, so that the work is linear
//! in the states. Moves count as two-way here.

mod mds;
mod pivots;

use loyd::analysis::Graph;
use loyd::{Budget, Limit, Progress};

use self::pivots::{Pivot, choose_pivots, neighbours};

const ROUNDS: usize = 24;
/// How many states two moves away are sampled for each state in a round. They keep clusters from collapsing.
const SECOND_NEIGHBOURS: usize = 4;

type Point = [f32; 2];

/// A place for each state, in moves from the top left, with the long side across. It is the same on every run.
pub(crate) fn lay_out(graph: &Graph, budget: &Budget) -> Result<Vec<Point>, Limit> {
    let pivots = choose_pivots(graph, budget)?;
    let mut random = Lcg(1);
    // States that the pivots cannot tell apart must not start on one spot.
    let jittered = |point: Point| point.map(|at| at + random.below(1000) as f32 / 10_000.0);
    let points = mds::pivot_mds(&pivots).into_iter().map(jittered).collect();
    let mut stress = StressMajorisation { graph, pivots, points, random };
    for round in 0..ROUNDS {
        budget.report(Progress::new("laying out the map", round as u64).of(ROUNDS as u64));
        budget.check()?;
        (0..graph.node_count()).for_each(|state| stress.relax(state));
    }
    let points = stress.points;
    let [left, top] = [0, 1].map(|axis| points.iter().map(|point| point[axis]).fold(f32::INFINITY, f32::min));
    Ok(points.into_iter().map(|[x, y]| [x - left, y - top]).collect())
}

struct StressMajorisation<'a> {
    graph: &'a Graph,
    pivots: Vec<Pivot>,
    points: Vec<Point>,
    random: Lcg,
}

impl StressMajorisation<'_> {
    /// One local update: moves a state to the weighted mean of the places that would put it at its graph distance from
    /// each pivot and neighbour.
    fn relax(&mut self, state: u32) {
        let second: [_; SECOND_NEIGHBOURS] = std::array::from_fn(|_| self.second_neighbour(state));
        let [x, y] = self.points[state as usize];
        let (mut shift, mut total) = ([0.0; 2], f32::EPSILON);
        let mut add_term = |other: u32, wanted: f32, weight: f32| {
            let other = self.points[other as usize];
            let (across, down) = (x - other[0], y - other[1]);
            let stretch = weight * (wanted / (across * across + down * down).sqrt().max(1e-6) - 1.0);
            shift = [shift[0] + across * stretch, shift[1] + down * stretch];
            total += weight;
        };
        for pivot in &self.pivots {
            let distance = pivot.distances[state as usize];
            add_term(pivot.state, distance as f32, pivot.weights[distance as usize]);
        }
        second.into_iter().flatten().for_each(|other| add_term(other, 2.0, 0.25));
        neighbours(self.graph, state).for_each(|other| add_term(other, 1.0, 1.0));
        self.points[state as usize] = [x + shift[0] / total, y + shift[1] / total];
    }

    fn second_neighbour(&mut self, state: u32) -> Option<u32> {
        let other = self.random_neighbour(state).and_then(|between| self.random_neighbour(between))?;
        (other != state && neighbours(self.graph, state).all(|near| near != other)).then_some(other)
    }

    fn random_neighbour(&mut self, state: u32) -> Option<u32> {
        let degree = self.graph.successors(state).len() + self.graph.predecessors(state).len();
        neighbours(self.graph, state).nth(self.random.below(degree))
    }
}

/// A linear congruential generator, with a fixed seed so that the layout repeats.
struct Lcg(u64);

impl Lcg {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (((self.0 >> 32) * bound as u64) >> 32) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn places(puzzle: &str) -> Vec<Point> {
        let map = puzzle.parse::<loyd::Puzzle>().unwrap().state_map(1000, &Budget::new()).unwrap();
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
        let radii: Vec<_> = points.iter().map(|point| (point[0] - x).hypot(point[1] - y)).collect();
        assert!(radii.iter().all(|radius| (radius - radii[0]).abs() < 0.1), "{radii:?}");
        // Sides of one move give a radius of 1.93, and a diameter of six moves gives 3.
        assert!((1.93..3.0).contains(&radii[0]), "{radii:?}");
    }

    #[test]
    fn a_single_state_is_at_the_origin() {
        assert_eq!(places("kind: blocks\n\nAB\n\ngoal:\n.A"), [[0.0, 0.0]]);
    }
}
