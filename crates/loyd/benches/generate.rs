//! The generators' targets, each as the median of five seeds on one thread.
//!
//! A sample is one whole search from its own seed, so this prints a table of its own and does not use criterion.

use std::time::{Duration, Instant};

use loyd::generate::{Recipe, Style};
use loyd::{Budget, Size};

const SEEDS: [u64; 5] = [1, 2, 3, 4, 5];

/// Prints the length and the time that `recipe` gives from each seed, sorted, so that the middle one is the median.
fn measure(name: &str, recipe: &Recipe, time_limit: Duration) {
    // Cargo passes `--bench`; any other argument picks rows by name.
    if std::env::args().skip(1).any(|filter| !filter.starts_with('-') && !name.contains(&filter)) {
        return;
    }
    let sample = |seed| {
        let began = Instant::now();
        let made = recipe.clone().seed(seed).generate(&Budget::new().with_time_limit(time_limit));
        (made.ok().and_then(|made| made.length), began.elapsed())
    };
    let (mut lengths, mut times): (Vec<_>, Vec<_>) = SEEDS.map(sample).into_iter().unzip();
    lengths.sort_unstable();
    times.sort_unstable();
    let lengths: Vec<_> =
        lengths.iter().map(|length| length.map_or("unmet".into(), |moves| moves.to_string())).collect();
    let seconds: Vec<_> = times.iter().map(|time| format!("{:.3}", time.as_secs_f64())).collect();
    println!("{name:<28} moves: {:<22} seconds: {}", lengths.join(" "), seconds.join(" "));
}

fn main() {
    for side in [5, 7, 10] {
        let recipe = Recipe::new(Style::Rook).size(Size::new(side, side)).longest(true);
        measure(&format!("rook {side}x{side}, longest"), &recipe, Duration::from_secs(1));
    }
    for (name, recipe) in [
        ("klondike, single route, 12+", Recipe::new(Style::Klondike).single_route(true).min_length(12)),
        ("klotski, 100+", Recipe::new(Style::Klotski).min_length(100)),
        ("rush-hour, 35+", Recipe::new(Style::RushHour).min_length(35)),
    ] {
        measure(name, &recipe, Duration::from_secs(30));
    }
}
