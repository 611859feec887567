//! Sliding blocks from the catalogue, beside a plain solver on the `pathfinding` crate's breadth-first search.
#![expect(missing_docs, reason = "criterion's macro makes a public function")]

use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};
use loyd::scene::{Ground, Scene};
use loyd::{Budget, Cell, Puzzle, ReadOptions, SolveOptions, catalogue};

/// A board of at most 64 cells. A position is each piece's kind and cells, sorted so that like pieces swap freely.
struct Plain {
    start: Vec<(usize, u64)>,
    goal: (usize, u64),
    walls: u64,
    columns: usize,
    /// The cells from which a step up, down, left or right leaves the board.
    edges: [u64; 4],
}

impl Plain {
    fn new(scene: &Scene) -> Self {
        let size = scene.size;
        let bits = |cells: &[Cell]| cells.iter().map(|&cell| 1 << size.index(cell)).sum::<u64>();
        let all = |test: &dyn Fn(&Cell) -> bool| bits(&size.cells().filter(test).collect::<Vec<_>>());
        let kind = |piece: &loyd::scene::Piece| if piece.goal.is_some() { usize::MAX } else { piece.group };
        let mut start: Vec<_> = scene.pieces.iter().map(|piece| (kind(piece), bits(&piece.cells))).collect();
        start.sort_unstable();
        let goal = scene.pieces.iter().find_map(|piece| piece.goal.as_deref()).expect("one piece has a goal");
        let edges = [
            all(&|cell| cell.row == 0),
            all(&|cell| cell.row == size.rows - 1),
            all(&|cell| cell.column == 0),
            all(&|cell| cell.column == size.columns - 1),
        ];
        let walls = all(&|&cell| scene.squares[size.index(cell)].ground == Ground::Wall);
        Self { start, goal: (usize::MAX, bits(goal)), walls, columns: size.columns, edges }
    }

    fn successors(&self, position: &[(usize, u64)]) -> Vec<Vec<(usize, u64)>> {
        let taken = position.iter().fold(self.walls, |taken, (_, cells)| taken | cells);
        let mut successors = Vec::new();
        for (index, &(_, cells)) in position.iter().enumerate() {
            let steps = [cells >> self.columns, cells << self.columns, cells >> 1, cells << 1];
            for (moved, edge) in steps.into_iter().zip(self.edges) {
                if cells & edge == 0 && moved & taken & !cells == 0 {
                    let mut next = position.to_vec();
                    next[index].1 = moved;
                    next.sort_unstable();
                    successors.push(next);
                }
            }
        }
        successors
    }

    fn length(&self) -> Option<u64> {
        let path = pathfinding::prelude::bfs(&self.start, |at| self.successors(at), |at| at.contains(&self.goal));
        path.map(|path| path.len() as u64 - 1)
    }
}

fn in_steps(criterion: &mut Criterion) {
    for name in ["huarong-dao", "super-century"] {
        let text = catalogue::entry(name).expect("it is in the catalogue").text();
        let puzzle = Puzzle::read(text.as_bytes(), &ReadOptions::new().key("metric", "steps")).expect("it is sound");
        let plain = Plain::new(&puzzle.scene());
        let length = || puzzle.solve(&SolveOptions::new(), &Budget::new()).expect("auto suits blocks").length;
        assert_eq!(length(), plain.length());
        let mut group = criterion.benchmark_group(format!("blocks/{name}"));
        group.sample_size(10).sampling_mode(SamplingMode::Flat);
        group.bench_function("loyd", |bencher| bencher.iter(length));
        group.bench_function("pathfinding", |bencher| bencher.iter(|| plain.length()));
        group.finish();
    }
}

criterion_group!(benches, in_steps);
criterion_main!(benches);
