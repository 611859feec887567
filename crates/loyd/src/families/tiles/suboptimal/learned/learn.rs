//! Learns the weights in `weights.rs` from the beam's own searches.
//!
//! After a search, each layer has one position that lay on the way to the goal. The weights are moved so
//! that it looks cheaper than the rest of its layer (a softmax loss, with Adam steps). This starts
//! from a few guessed weights, solves seeded random boards, and rewrites the file:
//!
//! ```text
//! cargo test --release -p loyd --lib learn_weights -- --ignored --nocapture
//! ```

use std::fmt::Write;
use std::ops::RangeInclusive;

use super::features::FEATURES;
use super::plain::{after, all_features, home, target};
use super::{LearnedHeuristic, SCALE, Weights};
use crate::families::tiles::suboptimal::beam::Beam;
use crate::families::tiles::suboptimal::grid::Grid;
use crate::families::tiles::suboptimal::tests::shuffled;
use crate::random::Random;

/// Enough for the first searches to end: distance, its square, more for remote homes, and conflicts in a line.
const FIRST_GUESS: &[(u16, i16)] =
    &[(0, 200), (1, 250), (2, 1000), (3, 550), (12, 470), (17, 1100), (25, 200), (40, -200), (50, 1000), (162, 1600)];
/// The sides of the boards, the beam's width and the number of steps, from easy to hard.
const COURSE: [(RangeInclusive<usize>, usize, usize); 3] = [(4..=6, 100, 300), (4..=8, 200, 500), (4..=11, 400, 500)];
const BOARDS_PER_STEP: usize = 4;
const RATE: f32 = 0.02;
/// The rate rises over this many steps, since weights that solve no board can learn no more.
const WARM_UP: f32 = 100.0;

/// A position of the deepest layer, drawn with the chance that the softmax gives it.
fn rival(beam: &Beam, random: &mut Random) -> usize {
    let cheapest = beam.cheapest().1;
    let chances: Vec<_> = beam.nodes().iter().map(|node| ((cheapest - node.cost) as f32 / SCALE).exp()).collect();
    let mut left = chances.iter().sum::<f32>() * random.below(1 << 20) as f32 / (1 << 20) as f32;
    let is_drawn = |chance: &f32| {
        left -= chance;
        left < 0.0
    };
    chances.iter().position(is_drawn).unwrap_or(0)
}

/// Searches `grid`, adds the loss's slope to `gradient`, and returns the solution's length.
fn lesson(
    heuristic: &mut LearnedHeuristic,
    grid: &Grid,
    width: usize,
    random: &mut Random,
    gradient: &mut [f32],
) -> Option<usize> {
    let mut add =
        |grid: &Grid, share: f32| all_features(grid, &mut |feature, value| gradient[feature] += share * value);
    let goal = heuristic.set_target(target(grid), |coord| home(grid, coord));
    let (mut beam, mut rivals) = (Beam::default(), Vec::new());
    beam.start(heuristic, width);
    while beam.find(goal).is_none() {
        if beam.depth() > 60 + 2 * grid.manhattan() as usize || !beam.advance(heuristic, width) {
            return None;
        }
        if beam.nodes().len() > width / 2 && random.below(grid.area()) < 24 {
            rivals.push((beam.depth(), [(); 2].map(|()| rival(&beam, random))));
        }
    }
    let solution = beam.path(beam.depth(), beam.find(goal)?);
    for (depth, indices) in rivals {
        add(&after(grid, &solution[..depth]), 1.0);
        indices.iter().for_each(|&index| add(&after(grid, &beam.path(depth, index)), -0.5));
    }
    Some(solution.len())
}

#[test]
#[ignore = "takes minutes, and rewrites weights.rs"]
fn learn_weights() {
    let (mut random, mut weights) = (Random::new(1), Weights::of(FIRST_GUESS));
    let (mut slopes, mut squares) = (vec![0.0; FEATURES], vec![0.0; FEATURES]);
    let (mut step, last_step) = (0, COURSE.iter().map(|stage| stage.2).sum::<usize>());
    let (mut moves, mut manhattan, mut lost) = (0, 0, 0);
    for (sides, width, _) in COURSE.iter().flat_map(|stage| std::iter::repeat_n(stage, stage.2)) {
        let (mut heuristic, mut gradient) = (LearnedHeuristic::new(weights.clone()), vec![0.0; FEATURES]);
        for _ in 0..BOARDS_PER_STEP {
            let grid = exercise(sides, &mut random);
            match lesson(&mut heuristic, &grid, *width, &mut random, &mut gradient) {
                Some(length) => (moves, manhattan) = (moves + length, manhattan + grid.manhattan()),
                None => lost += 1,
            }
        }
        step += 1;
        let rate = RATE * (step as f32 / WARM_UP).min(1.0) * (1.0 - step as f32 / last_step as f32);
        for feature in 0..FEATURES {
            slopes[feature] += (gradient[feature] - slopes[feature]) * 0.2;
            squares[feature] += (gradient[feature].powi(2) - squares[feature]) / step.min(100) as f32;
            weights.0[feature] -= rate * slopes[feature] / (squares[feature] + 1.0).sqrt();
        }
        if step % 100 == 0 {
            println!("sides {sides:?}: {:.3} x Manhattan, {lost} searches lost", moves as f64 / manhattan as f64);
            assert!(lost < 50 * BOARDS_PER_STEP, "the learning has gone astray");
            (moves, manhattan, lost) = (0, 0, 0);
        }
    }
    save(&weights);
}

/// A random board. Most have the blank's home in a corner, as most goals do.
fn exercise(sides: &RangeInclusive<usize>, random: &mut Random) -> Grid {
    let [rows, columns] = [(); 2].map(|()| sides.start() + random.below(sides.clone().count()));
    let in_corner = random.below(3) > 0;
    let mut grids = std::iter::repeat_with(|| Grid::of(&shuffled(rows, columns, random)));
    grids.find(|grid| !in_corner || [0, columns - 1, grid.area() - 1].contains(&grid.blank_home())).unwrap()
}

fn save(weights: &Weights) {
    let thousandths = weights.0.iter().map(|weight| (weight * 1000.0).round() as i16).enumerate();
    let pairs: Vec<_> = thousandths.filter(|&(_, weight)| weight != 0).map(|pair| format!("{pair:?},")).collect();
    let mut text = String::from("//! Written by `learn.rs`: each feature's number, and its weight in thousandths.\n\n");
    text += "#[rustfmt::skip]\npub(super) const LEARNED: &[(u16, i16)] = &[\n";
    pairs.chunks(8).for_each(|line| writeln!(text, "    {}", line.join(" ")).unwrap());
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/families/tiles/suboptimal/judge/weights.rs");
    std::fs::write(path, text + "];\n").unwrap();
}
