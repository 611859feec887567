//! The learned heuristic's tables against the plain sum of features.

use super::plain::{after, all_features, home, shuffled, target};
use super::training::{FEATURES, PHASES, Trainer};
use super::{LearnedHeuristic, Portable, SCALE, Weights};
use crate::families::tiles::suboptimal::beam::{Beam, Node, Positions, Window};
use crate::families::tiles::suboptimal::grid::Grid;
use crate::grid::Direction;
use crate::random::Random;

/// A learned heuristic that checks each cost against the portable code's.
struct CrossChecked(LearnedHeuristic);

impl Window for CrossChecked {
    fn start(&self) -> (&[u8], usize) {
        self.0.start()
    }

    fn neighbour(&self, cell: usize, step: Direction) -> usize {
        self.0.neighbour(cell, step)
    }

    fn play(&self, parent: &[u8], child: &mut [u8], blank: usize, next: usize) {
        self.0.play(parent, child, blank, next);
    }

    fn evaluate(&self, positions: Positions<'_>, nodes: &mut [Node], costs: &mut [[i32; 3]]) {
        let mut portable = costs.to_vec();
        self.0.evaluate_with(Portable, positions, nodes, &mut portable);
        self.0.evaluate(positions, nodes, costs);
        assert_eq!(costs, portable);
    }
}

#[test]
fn costs_are_the_weighted_features() {
    let mut random = Random::new(1);
    // Weights that the tables hold with no rounding: whole numbers of costs, even after the factor 0.6.
    let weights: [Weights; PHASES] = std::array::from_fn(|phase| {
        let mut weights = Weights::of(&[]);
        weights.0[50..].fill_with(|| (random.below(5) as f32 - 2.0) * 5.0 / SCALE);
        (weights.0[0], weights.0[1], weights.0[41]) = (0.5, 4.0 + phase as f32, 2.0);
        weights
    });
    let plain = |grid: &Grid, phase: usize| {
        (weights[phase].sum(|mut emit| all_features(grid, &mut emit)) * SCALE).round() as i32
    };
    let (mut heuristic, mut changes) = (CrossChecked(LearnedHeuristic::new(weights.clone())), 0);
    for (rows, columns) in [(2, 2), (2, 15), (15, 3), (4, 4), (5, 5), (6, 5), (7, 9), (15, 15)] {
        let (grid, mut beam) = (Grid::of(&shuffled(rows, columns, &mut random)), Beam::default());
        heuristic.0.set_target(target(&grid), |coord| home(&grid, coord));
        beam.start(&heuristic, 20);
        let mut origin = plain(&grid, heuristic.0.phase);
        while beam.depth() < 100 && beam.advance(&heuristic, 20) {
            let before = heuristic.0.phase;
            heuristic.0.follow(&mut beam);
            let phase = heuristic.0.phase;
            let cost = |index| plain(&after(&grid, &beam.path(beam.depth(), index)), phase);
            if phase != before {
                assert_eq!(heuristic.0.cost_with(Portable, beam.first_position()), cost(0));
                (origin, changes) = (cost(0) - beam.nodes()[0].cost, changes + 1);
            }
            let index = random.below(beam.nodes().len());
            assert_eq!(beam.nodes()[index].cost, cost(index) - origin, "{rows}x{columns}");
        }
        assert!(beam.depth() >= 6);
    }
    assert!(changes >= 4, "{changes} changes of phase");
}

#[test]
fn steps_against_the_gradient_improve_the_search() {
    let mut weights = vec![0.0; FEATURES];
    (weights[1], weights[2]) = (0.5, 1.0);
    let mut weights = std::array::from_fn(|_| weights.clone());
    let failures_and_length = |weights: &[Vec<f32>; PHASES]| {
        let mut trainer = Trainer::new(2);
        trainer.gradient(weights, 40, &(4..=5), 50);
        (trainer.totals.failures, trainer.totals.moves * 1000 / trainer.totals.manhattan as usize)
    };
    let (before, mut trainer) = (failures_and_length(&weights), Trainer::new(1));
    for _ in 0..5 {
        let gradient = trainer.gradient(&weights, 10, &(4..=5), 50);
        let pairs = weights.iter_mut().flatten().zip(gradient.concat());
        pairs.for_each(|(weight, slope)| *weight -= 0.02 * slope / (1.0 + slope.abs()));
    }
    let after = failures_and_length(&weights);
    assert!(after < before, "{before:?} to {after:?}");
}
