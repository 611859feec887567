//! The largest jump mazes, beside the `pathfinding` crate's breadth-first search.
//!
//! Neither side's time includes reading the puzzle. loyd's includes packing the board and naming the moves.
#![expect(missing_docs, reason = "criterion's macro makes a public function")]

use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};
use loyd::{Budget, Puzzle, SolveOptions};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

const SIDE: i32 = 2048;
const WAYS: [(i32, i32); 8] = [(-1, 0), (1, 0), (0, 1), (0, -1), (-1, -1), (-1, 1), (1, -1), (1, 1)];

/// Random jumps of 1 to `longest` cells, from the first corner to the last.
struct Board {
    jumps: Vec<u16>,
    directions: usize,
}

impl Board {
    fn random(longest: u32, directions: usize) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        Self { jumps: (0..SIDE * SIDE).map(|_| (1 + random.next_u32() % longest) as u16).collect(), directions }
    }

    fn puzzle(&self) -> Puzzle {
        let line = |row: &[u16]| row.iter().map(u16::to_string).collect::<Vec<_>>().join(" ");
        let rows: Vec<_> = self.jumps.chunks(SIDE as usize).map(line).collect();
        let directions = if self.directions == 4 { "rook" } else { "queen" };
        let keys = format!("kind: jump\nstart: r1c1\ngoal: r{SIDE}c{SIDE}\ndirections: {directions}");
        format!("{keys}\n\n{}\n", rows.join("\n")).parse().expect("the board is well formed")
    }

    /// The baseline at its best: states are plain indices, and listing successors allocates nothing.
    fn baseline_length(&self) -> Option<u64> {
        let successors = |&index: &i32| {
            let reach = i32::from(self.jumps[index as usize]);
            WAYS[..self.directions].iter().filter_map(move |(down, right)| {
                let (row, column) = (index / SIDE + down * reach, index % SIDE + right * reach);
                ((0..SIDE).contains(&row) && (0..SIDE).contains(&column)).then_some(row * SIDE + column)
            })
        };
        pathfinding::prelude::bfs(&0, successors, |&index| index == SIDE * SIDE - 1).map(|path| path.len() as u64 - 1)
    }
}

fn largest_mazes(criterion: &mut Criterion) {
    for (name, longest, directions) in [("rook-9", 9, 4), ("queen-9", 9, 8), ("rook-1024", 1024, 4)] {
        let board = Board::random(longest, directions);
        let puzzle = board.puzzle();
        let length = || puzzle.solve(&SolveOptions::new(), &Budget::new()).expect("auto suits a maze").length;
        assert_eq!(length(), board.baseline_length());
        let mut group = criterion.benchmark_group(format!("jump-2048/{name}"));
        group.sample_size(10).sampling_mode(SamplingMode::Flat);
        group.bench_function("loyd", |bencher| bencher.iter(length));
        group.bench_function("pathfinding", |bencher| bencher.iter(|| board.baseline_length()));
        group.finish();
    }
}

criterion_group!(benches, largest_mazes);
criterion_main!(benches);
