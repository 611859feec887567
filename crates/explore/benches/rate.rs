//! States a second: the 3x4 tile puzzle on disk in 128 MiB, against the 2x5 puzzle in a plain hash set.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::time::Instant;

use loyd::{Budget, Puzzle};
use loyd_explore::{Options, explore};

/// Counts the states of the 2x5 puzzle, with four bits for each cell.
fn search_in_memory<S: BuildHasher + Default>() -> u64 {
    let start: u64 = 0x09_8765_4321;
    let (mut seen, mut level) = (HashSet::<u64, S>::from_iter([start]), vec![(start, 9usize)]);
    while !level.is_empty() {
        for (board, blank) in std::mem::take(&mut level) {
            let sideways = [(blank % 5 > 0).then(|| blank - 1), (blank % 5 < 4).then_some(blank + 1)];
            for cell in sideways.into_iter().flatten().chain([(blank + 5) % 10]) {
                let tile = board >> (4 * cell) & 15;
                let next = board ^ tile << (4 * cell) ^ tile << (4 * blank);
                if seen.insert(next) {
                    level.push((next, cell));
                }
            }
        }
    }
    seen.len() as u64
}

fn search_on_disk() -> u64 {
    let puzzle: Puzzle = "1 2 3 4/5 6 7 8/9 10 11 0".parse().unwrap();
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let budget = Budget::new().with_threads(2).with_memory_limit(128 << 20);
    let found = explore(puzzle.keyed().unwrap().space(), &Options::new(folder.path()), &budget).unwrap();
    found.depths.iter().sum()
}

fn time(name: &str, runs: usize, expected: u64, search: fn() -> u64) {
    let once = |_| {
        let started = Instant::now();
        assert_eq!(search(), expected);
        started.elapsed().as_secs_f64()
    };
    let seconds = (0..runs).map(once).fold(f64::INFINITY, f64::min);
    println!("{name:<42} {seconds:>6.2} s {:>6.1} M states/s", expected as f64 / seconds / 1e6);
}

fn main() {
    time("2x5, hash set, standard hasher, best of 5", 5, 1_814_400, search_in_memory::<RandomState>);
    time("2x5, hash set, foldhash, best of 5", 5, 1_814_400, search_in_memory::<hashbrown::DefaultHashBuilder>);
    time("3x4, on disk, 2 threads", 1, 239_500_800, search_on_disk);
}
