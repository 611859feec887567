//! Learns the weights of the heuristic for large tile boards, and prints them as the source of `weights.rs`.
//!
//! It starts from a few guessed weights, and takes Adam steps on ever larger seeded random boards.

use std::ops::RangeInclusive;

use loyd::training::{FEATURES, PHASES, Trainer};

/// Enough for the first searches to end: distance, its square, more for remote homes, and linear conflicts.
const FIRST_GUESS: [(usize, i16); 10] =
    [(0, 200), (1, 250), (2, 1000), (3, 550), (12, 470), (17, 1100), (25, 200), (40, -200), (50, 1000), (162, 1600)];
/// The sides of the boards, the beam's width and the number of steps.
type Stage = (RangeInclusive<usize>, usize, usize);
/// For each set of weights, its stages from easy to hard.
const CURRICULA: [(&str, &[Stage]); 2] = [
    ("SMALL", &[(4..=6, 100, 200), (4..=8, 200, 300), (6..=8, 800, 1400)]),
    ("LARGE", &[(4..=6, 100, 200), (4..=8, 200, 300), (5..=12, 400, 300), (5..=15, 500, 1000)]),
];
const BOARDS_PER_STEP: usize = 8;
const LEARNING_RATE: f32 = 0.015;
/// The rate rises over this many steps, since weights that solve no board can learn no more.
const WARM_UP: f32 = 100.0;

/// Adam's running means of each slope and of its square.
#[derive(Clone)]
struct Adam(Vec<(f32, f32)>);

impl Adam {
    /// The direction of step number `step`, given its `gradient`.
    fn direction(&mut self, gradient: &[f32], step: usize) -> Vec<f32> {
        let update = |((mean, square), slope): (&mut (f32, f32), &f32)| {
            *mean += (slope - *mean) * 0.2;
            *square += (slope.powi(2) - *square) / step.min(100) as f32;
            *mean / (*square + 1.0).sqrt()
        };
        self.0.iter_mut().zip(gradient).map(update).collect()
    }
}

fn main() {
    println!(
        "//! Printed by the `learn_weights` example: by phase, each feature's number and its weight in thousandths."
    );
    let runs = CURRICULA.map(|(name, stages)| (name, std::thread::spawn(|| learn(stages))));
    for (name, run) in runs {
        print_source(name, &run.join().expect("the learning has diverged"));
    }
}

fn learn(stages: &[Stage]) -> [Vec<f32>; PHASES] {
    let (mut trainer, mut guess) = (Trainer::new(1), vec![0.0; FEATURES]);
    for (feature, thousandths) in FIRST_GUESS {
        guess[feature] = f32::from(thousandths) / 1000.0;
    }
    let mut weights = std::array::from_fn(|_| guess.clone());
    // All phases also take a common step, so that a rare feature learns from each case of it.
    let mut common = Adam(vec![(0.0, 0.0); FEATURES]);
    let mut by_phase = vec![common.clone(); PHASES];
    let steps: Vec<_> = stages.iter().flat_map(|stage| std::iter::repeat_n(stage, stage.2)).collect();
    for (step, (sides, width, _)) in (1..).zip(&steps) {
        let gradients = trainer.gradient(&weights, BOARDS_PER_STEP, sides, *width);
        let rate = LEARNING_RATE * (step as f32 / WARM_UP).min(1.0) * (1.0 - step as f32 / steps.len() as f32);
        let sums: Vec<_> = (0..FEATURES).map(|feature| gradients.iter().map(|one| one[feature]).sum()).collect();
        let shared = common.direction(&sums, step);
        for ((weights, gradient), adam) in weights.iter_mut().zip(&gradients).zip(&mut by_phase) {
            for ((weight, own), shared) in weights.iter_mut().zip(adam.direction(gradient, step)).zip(&shared) {
                *weight -= rate * (own + shared);
            }
        }
        if step % 100 == 0 {
            let totals = std::mem::take(&mut trainer.totals);
            let ratio = totals.moves as f64 / totals.manhattan as f64;
            eprintln!("sides {sides:?}: {ratio:.3} x Manhattan, {} searches failed", totals.failures);
            assert!(totals.failures < 50 * BOARDS_PER_STEP, "too many searches failed");
        }
    }
    weights
}

fn print_source(name: &str, phases: &[Vec<f32>]) {
    println!("\n#[rustfmt::skip]\npub(super) const {name}: [&[(u16, i16)]; super::PHASES] = [");
    for weights in phases {
        let thousandths = weights.iter().map(|weight| (weight * 1000.0).round() as i16).enumerate();
        let pairs: Vec<_> = thousandths.filter(|&(_, weight)| weight != 0).map(|pair| format!("{pair:?},")).collect();
        println!("    &[");
        pairs.chunks(8).for_each(|line| println!("        {}", line.join(" ")));
        println!("    ],");
    }
    println!("];");
}
