//! Learns the weights of the heuristic for large tile boards, and prints them as the source of `weights.rs`.
//!
//! It starts from a few guessed weights, and takes Adam steps on ever larger seeded random boards.

use std::ops::RangeInclusive;

use loyd::training::{FEATURES, Trainer};

/// Enough for the first searches to end: distance, its square, more for remote homes, and linear conflicts.
const FIRST_GUESS: [(usize, i16); 10] =
    [(0, 200), (1, 250), (2, 1000), (3, 550), (12, 470), (17, 1100), (25, 200), (40, -200), (50, 1000), (162, 1600)];
/// The sides of the boards, the beam's width and the number of steps, from easy to hard.
const CURRICULUM: [(RangeInclusive<usize>, usize, usize); 3] =
    [(4..=6, 100, 300), (4..=8, 200, 500), (4..=11, 400, 500)];
const BOARDS_PER_STEP: usize = 4;
const LEARNING_RATE: f32 = 0.02;
/// The rate rises over this many steps, since weights that solve no board can learn no more.
const WARM_UP: f32 = 100.0;

fn main() {
    let (mut trainer, mut weights) = (Trainer::new(1), vec![0.0; FEATURES]);
    for (feature, thousandths) in FIRST_GUESS {
        weights[feature] = f32::from(thousandths) / 1000.0;
    }
    let (mut means, mut squares) = (vec![0.0; FEATURES], vec![0.0; FEATURES]);
    let steps: Vec<_> = CURRICULUM.iter().flat_map(|stage| std::iter::repeat_n(stage, stage.2)).collect();
    for (step, (sides, width, _)) in (1..).zip(&steps) {
        let gradient = trainer.gradient(&weights, BOARDS_PER_STEP, sides, *width);
        let rate = LEARNING_RATE * (step as f32 / WARM_UP).min(1.0) * (1.0 - step as f32 / steps.len() as f32);
        for feature in 0..FEATURES {
            means[feature] += (gradient[feature] - means[feature]) * 0.2;
            squares[feature] += (gradient[feature].powi(2) - squares[feature]) / step.min(100) as f32;
            weights[feature] -= rate * means[feature] / (squares[feature] + 1.0).sqrt();
        }
        if step % 100 == 0 {
            let totals = std::mem::take(&mut trainer.totals);
            let ratio = totals.moves as f64 / totals.manhattan as f64;
            eprintln!("sides {sides:?}: {ratio:.3} x Manhattan, {} searches failed", totals.failures);
            assert!(totals.failures < 50 * BOARDS_PER_STEP, "the learning has diverged");
        }
    }
    print_source(&weights);
}

fn print_source(weights: &[f32]) {
    let thousandths = weights.iter().map(|weight| (weight * 1000.0).round() as i16).enumerate();
    let pairs: Vec<_> = thousandths.filter(|&(_, weight)| weight != 0).map(|pair| format!("{pair:?},")).collect();
    println!("//! Printed by the `learn_weights` example: each feature's number, and its weight in thousandths.\n");
    println!("#[rustfmt::skip]\npub(super) const LEARNED: &[(u16, i16)] = &[");
    pairs.chunks(8).for_each(|line| println!("    {}", line.join(" ")));
    println!("];");
}
