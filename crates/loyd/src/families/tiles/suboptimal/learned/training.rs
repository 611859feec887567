//! The gradient from which the `learn_weights` example learns the heuristic's weights.
//!
//! After a beam search, each layer has one position that lay on the way to the goal. A softmax ranking loss asks that
//! it look cheaper than the rest of its layer.

use std::ops::RangeInclusive;

pub use super::features::FEATURES;
pub use super::phases::PHASES;
use super::plain::{after, all_features, home, shuffled, target};
use super::{LearnedHeuristic, SCALE, Weights};
use crate::families::tiles::suboptimal::beam::Beam;
use crate::families::tiles::suboptimal::grid::Grid;
use crate::random::Random;

/// Searches seeded random boards.
pub struct Trainer {
    random: Random,
    /// Since they were last taken.
    pub totals: Totals,
}

/// Sums over the boards searched.
#[derive(Default)]
pub struct Totals {
    /// The lengths of the solutions.
    pub moves: usize,
    /// The Manhattan distances of the boards that were solved.
    pub manhattan: u64,
    /// The boards that were not solved.
    pub failures: usize,
}

impl Trainer {
    /// Draws every board and sample from `seed`.
    pub fn new(seed: u64) -> Self {
        Self { random: Random::new(seed), totals: Totals::default() }
    }

    /// The gradient of the loss at each phase's `weights`, over `boards` new boards that are searched with a beam of `width`.
    pub fn gradient(
        &mut self,
        weights: &[Vec<f32>; PHASES],
        boards: usize,
        sides: &RangeInclusive<usize>,
        width: usize,
    ) -> [Vec<f32>; PHASES] {
        let Self { random, totals } = self;
        let mut heuristic = LearnedHeuristic::new(weights.clone().map(Weights));
        let mut gradient = std::array::from_fn(|_| vec![0.0; FEATURES]);
        for _ in 0..boards {
            let grid = random_grid(sides, random);
            match add_gradient(&mut heuristic, &grid, width, random, &mut gradient) {
                Some(length) => {
                    (totals.moves, totals.manhattan) = (totals.moves + length, totals.manhattan + grid.manhattan())
                }
                None => totals.failures += 1,
            }
        }
        gradient
    }
}

/// A position of the deepest layer, drawn with the chance that the softmax gives it.
fn negative_sample(beam: &Beam, random: &mut Random) -> usize {
    let cheapest = beam.cheapest().1;
    let chances: Vec<_> = beam.nodes().iter().map(|node| ((cheapest - node.cost) as f32 / SCALE).exp()).collect();
    let mut left = chances.iter().sum::<f32>() * random.below(1 << 20) as f32 / (1 << 20) as f32;
    let is_drawn = |chance: &f32| {
        left -= chance;
        left < 0.0
    };
    chances.iter().position(is_drawn).unwrap_or(0)
}

/// Searches `grid`, adds the loss's gradient to `gradient`, and returns the solution's length.
fn add_gradient(
    heuristic: &mut LearnedHeuristic,
    grid: &Grid,
    width: usize,
    random: &mut Random,
    gradient: &mut [Vec<f32>; PHASES],
) -> Option<usize> {
    let goal = heuristic.set_target(target(grid), |coord| home(grid, coord));
    let (mut beam, mut negatives) = (Beam::default(), Vec::new());
    beam.start(heuristic, width);
    while beam.find(goal).is_none() {
        if beam.depth() > 60 + 2 * grid.manhattan() as usize || !beam.advance(heuristic, width) {
            return None;
        }
        heuristic.follow(&mut beam);
        if beam.nodes().len() > width / 2 && random.below(grid.area()) < 12 {
            negatives.push((beam.depth(), heuristic.phase, [(); 2].map(|()| negative_sample(&beam, random))));
        }
    }
    let solution = beam.path(beam.depth(), beam.find(goal)?);
    for (depth, phase, indices) in negatives {
        let sums = &mut gradient[phase];
        let mut add =
            |grid: &Grid, share: f32| all_features(grid, &mut |feature, value| sums[feature] += share * value);
        add(&after(grid, &solution[..depth]), 1.0);
        indices.iter().for_each(|&index| add(&after(grid, &beam.path(depth, index)), -0.5));
    }
    Some(solution.len())
}

/// A random board. Most are small, square or have the blank's home in a corner, as most puzzles are.
fn random_grid(sides: &RangeInclusive<usize>, random: &mut Random) -> Grid {
    let mut side = || sides.start() + random.below(sides.clone().count()).min(random.below(sides.clone().count()));
    let (rows, other) = (side(), side());
    let columns = random.pick(&[rows, other]);
    let in_corner = random.below(3) > 0;
    let mut grids = std::iter::repeat_with(|| Grid::of(&shuffled(rows, columns, random)));
    grids
        .find(|grid| !in_corner || [0, columns - 1, grid.area() - 1].contains(&grid.blank_home()))
        .expect("the boards never end")
}
