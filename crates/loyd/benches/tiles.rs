//! Shortest solutions of sliding tiles, beside the `pathfinding` crate's IDA* with the Manhattan distance.
//!
//! Each time is for a whole set of boards on one thread. `loyd-cold` starts with no tables and builds what it
//! wants; `loyd-warm` has the tables that its earlier runs chose.
#![expect(missing_docs, reason = "criterion's macro makes a public function")]

use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};
use loyd::{Budget, Puzzle, SolveOptions};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

/// The baseline at its best: a state is one word, and the distance is kept up move by move.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Board<const SIDE: u8> {
    /// Four bits a cell. Each tile belongs on the cell of its own number.
    tiles: u64,
    blank: u8,
    manhattan: u8,
}

impl<const SIDE: u8> Board<SIDE> {
    /// Where a walk from the goal ends if it never turns back.
    fn scrambled(steps: usize, random: &mut ChaCha8Rng) -> Self {
        let tiles = (0..SIDE * SIDE).map(|cell| u64::from(cell) << (4 * cell)).sum();
        let goal = Self { tiles, blank: 0, manhattan: 0 };
        let step = |(before, board): (Self, Self), _| {
            let onward: Vec<_> = board.neighbours().filter(|&next| next != before).collect();
            (board, onward[random.next_u32() as usize % onward.len()])
        };
        (0..steps).fold((goal, goal), step).1
    }

    fn tile(self, cell: u8) -> u8 {
        (self.tiles >> (4 * cell)) as u8 & 15
    }

    fn neighbours(self) -> impl Iterator<Item = Self> {
        let distance = |from: u8, to: u8| (from / SIDE).abs_diff(to / SIDE) + (from % SIDE).abs_diff(to % SIDE);
        let cells = [self.blank.wrapping_sub(SIDE), self.blank.wrapping_sub(1), self.blank + 1, self.blank + SIDE];
        cells.into_iter().filter(move |&cell| cell < SIDE * SIDE && distance(cell, self.blank) == 1).map(move |cell| {
            let tile = self.tile(cell);
            Self {
                tiles: self.tiles ^ u64::from(tile) << (4 * cell) ^ u64::from(tile) << (4 * self.blank),
                blank: cell,
                manhattan: self.manhattan + distance(self.blank, tile) - distance(cell, tile),
            }
        })
    }

    fn puzzle(self) -> Puzzle {
        let tiles: Vec<_> = (0..SIDE * SIDE).map(|cell| self.tile(cell).to_string()).collect();
        format!("kind: tiles\ngoal: blank-first\n\n{}\n", tiles.join(" ")).parse().expect("the board is well formed")
    }

    fn baseline_length(&self) -> Option<u64> {
        let successors = |board: &Self| board.neighbours().map(|next| (next, 1));
        let path =
            pathfinding::prelude::idastar(self, successors, |board| board.manhattan, |board| board.manhattan == 0);
        path.map(|(_, length)| length.into())
    }
}

fn lengths(puzzles: &[Puzzle], options: &SolveOptions) -> Vec<Option<u64>> {
    let solve = |(ahead, puzzle): (usize, &Puzzle)| {
        puzzle.solve(&options.clone().puzzles_ahead(ahead), &Budget::new()).expect("auto suits tiles").length
    };
    (0..puzzles.len()).rev().zip(puzzles).map(solve).collect()
}

fn compare<const SIDE: u8>(criterion: &mut Criterion, count: usize, steps: usize) {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let boards: Vec<_> = (0..count).map(|_| Board::<SIDE>::scrambled(steps, &mut random)).collect();
    let puzzles: Vec<_> = boards.iter().map(|board| board.puzzle()).collect();
    let baseline = || boards.iter().map(Board::baseline_length).collect::<Vec<_>>();
    let warm = SolveOptions::new();
    assert_eq!(lengths(&puzzles, &warm), baseline());

    let mut group = criterion.benchmark_group(format!("tiles-{SIDE}x{SIDE}/{count}-scrambles-of-{steps}"));
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    group.bench_function("loyd-cold", |bencher| bencher.iter(|| lengths(&puzzles, &SolveOptions::new())));
    group.bench_function("loyd-warm", |bencher| bencher.iter(|| lengths(&puzzles, &warm)));
    group.bench_function("pathfinding", |bencher| bencher.iter(baseline));
    group.finish();
}

fn shortest_solutions(criterion: &mut Criterion) {
    compare::<3>(criterion, 100, 200);
    compare::<4>(criterion, 10, 50);
}

criterion_group!(benches, shortest_solutions);
criterion_main!(benches);
