use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::Mutex;
use std::time::Duration;

use loyd_search::{Observer, bfs};

use super::build::build_table;
use super::cache::{Location, Words};
use super::grid::{Flood, Grid, members};
use super::heuristic::PatternDatabase;
use super::index::{PatternIndex, Placement};
use super::orders::{MAX_PATTERN_TILES, order_of};
use super::partition::{MAX_GROUPS, MAX_PARTITIONS, Pattern, Tier, tiers};
use super::pruning::MovePruningFsm;
use super::store::{PdbStore, Request};
use super::transpose::transpose;
use super::*;
use crate::families::tiles::space::PackedSpace;
use crate::random::Random;

/// A board that is `steps` random moves from a random goal.
fn scrambled(rows: usize, columns: usize, steps: usize, random: &mut Random) -> Board {
    let mut goal: Vec<u32> = (0..(rows * columns) as u32).collect();
    random.shuffle(&mut goal);
    let mut board = Board::new(Size::new(rows, columns), goal.clone(), goal);
    let (mut made, mut last) = (0, None);
    while made < steps {
        let direction = random.pick(&Direction::ALL);
        if last != Some(direction.opposite()) && board.slide(direction) {
            (made, last) = (made + 1, Some(direction));
        }
    }
    board
}

fn solved(board: &Board, tables: &Tables, budget: &Budget) -> Vec<Direction> {
    let search = shortest(board, &SolveOptions::new().tables(tables.clone()), budget).search;
    let Finding::Shortest(moves) = search.finding else { panic!("no proof: {search:?}") };
    let mut end = board.clone();
    assert!(moves.iter().all(|&direction| end.slide(direction)));
    assert_eq!(end.tiles(), end.goal());
    moves
}

fn first_solution(position: &Position, mut pass: impl FnMut(u16) -> Result<Option<Vec<Cell>>, Limit>) -> Vec<Cell> {
    (position.manhattan()..).step_by(2).find_map(|bound| pass(bound).unwrap()).unwrap()
}

fn every_grid() -> impl Iterator<Item = Grid> {
    (2..=5).flat_map(|columns| (columns..=25 / columns).map(move |rows| Grid { rows, columns }))
}

#[derive(Default)]
struct Warnings(Mutex<Vec<String>>);

impl Observer for Warnings {
    fn warning(&self, message: &str) {
        self.0.lock().unwrap().push(message.into());
    }
}

#[test]
fn lengths_agree_with_breadth_first_search() {
    let (mut random, tables, budget) = (Random::new(1), Tables::default(), Budget::new());
    for (rows, columns, steps) in [(2, 2, 7), (2, 3, 40), (3, 2, 41), (2, 4, 50), (3, 3, 18), (3, 4, 14), (5, 5, 9)] {
        for steps in [0, 1].into_iter().chain([steps; 10]) {
            let board = scrambled(rows, columns, steps, &mut random);
            let Finding::Shortest(path) = bfs(&PackedSpace::new(&board.clone().into()).unwrap(), &budget).finding
            else {
                panic!()
            };
            assert_eq!(solved(&board, &tables, &budget).len(), path.len() - 1, "{board:?}");
        }
    }
}

/// Distances by a plain search in which moving the blank past other tiles is free.
fn plain_distances(grid: Grid, pattern: Pattern) -> HashMap<(Vec<Cell>, Cell), u16> {
    let mut distances = HashMap::new();
    let mut queue = VecDeque::from([(members(pattern.cells).collect::<Vec<_>>(), pattern.blank, 0)]);
    while let Some((cells, blank, distance)) = queue.pop_front() {
        if distances.contains_key(&(cells.clone(), blank)) {
            continue;
        }
        for next in grid.neighbours(blank) {
            let moved: Vec<_> = cells.iter().map(|&cell| if cell == next { blank } else { cell }).collect();
            if moved == cells {
                queue.push_front((moved, next, distance));
            } else {
                queue.push_back((moved, next, distance + 1));
            }
        }
        distances.insert((cells, blank), distance);
    }
    distances
}

#[test]
fn tables_hold_the_distances_of_a_plain_search() {
    let cases =
        [(3, 3, 0b11_1110, 0), (4, 4, 0b1_0110, 0), (5, 2, 0b11_0011_0000, 6), (5, 5, 0b10_0010, 2), (3, 2, 62, 0)];
    for (rows, columns, cells, blank) in cases {
        let (grid, pattern) = (Grid { rows, columns }, Pattern { cells, blank });
        let index = Arc::new(PatternIndex::new(grid, pattern.tiles()));
        let bits = Words::Built(build_table(&index, pattern, &Budget::new(), &|_| {}).unwrap());
        let table = PatternDatabase { pattern, index, bits };
        for ((cells, blank), distance) in plain_distances(grid, pattern) {
            let occupied = cells.iter().fold(0, |occupied, cell| occupied | 1 << cell);
            let tiles: Vec<_> =
                members(occupied).map(|cell| cells.iter().position(|&at| at == cell).unwrap() as u8).collect();
            assert_eq!(table.distance(Placement { occupied, order: order_of(&tiles) }, blank), distance);
        }
    }
}

#[test]
fn threads_build_the_same_table() {
    let (grid, pattern) = (Grid { rows: 4, columns: 4 }, Pattern { cells: 0b111_1110, blank: 0 });
    let index = PatternIndex::new(grid, 6);
    let build = |threads| build_table(&index, pattern, &Budget::new().with_threads(threads), &|_| {}).unwrap();
    let (alone, together) = (build(1), build(3));
    assert!(*alone == *together);
    // Files of one version must agree for ever. If this changes, raise the cache's version.
    let bytes: Vec<u8> = alone.iter().flat_map(|word| word.to_le_bytes()).collect();
    assert_eq!(xxhash_rust::xxh3::xxh3_64(&bytes), 12_143_103_710_826_367_003);
}

#[test]
fn every_partition_of_every_tier_holds_each_tile_once() {
    for grid in every_grid() {
        let lowest = |cell: Cell| grid.symmetries().iter().map(|turn| turn[usize::from(cell)]).min().unwrap();
        for blank in grid.cells().map(lowest).collect::<HashSet<_>>() {
            for tier in tiers(Goal { grid, blank }) {
                for partition in &tier.partitions {
                    let tiles = partition.iter().flat_map(|&group| members(tier.groups[group].tiles));
                    let mut covered: Vec<_> = tiles.chain([blank]).collect();
                    covered.sort_unstable();
                    assert!(covered.into_iter().eq(grid.cells()) && partition.len() <= 8, "{grid:?} {tier:?}");
                    assert!(tier.partitions.len() <= 2 || partition.len() == 4);
                }
                for group in &tier.groups {
                    let largest = if grid.cell_count() <= 16 { MAX_PATTERN_TILES } else { 7 };
                    assert!((1..=largest).contains(&group.pattern.tiles()), "{grid:?} {tier:?}");
                    let region = Flood::new(grid).region(group.pattern.cells, group.to_table[usize::from(blank)]);
                    assert_eq!(members(region).next(), Some(group.pattern.blank));
                }
                assert!(tier.groups.len() <= MAX_GROUPS && tier.partitions.len() <= MAX_PARTITIONS);
            }
        }
    }
}

#[test]
fn tables_pruning_and_threads_never_change_the_moves() {
    let mut random = Random::new(2);
    let cases =
        [(3, 3, 61, 2), (2, 5, 80, 2), (3, 4, 60, 2), (7, 2, 50, 2), (4, 4, 46, 2), (3, 5, 44, 2), (5, 5, 36, 1)];
    for (rows, columns, steps, tier_count) in cases {
        let grid = upright(Size::new(rows, columns));
        let fsms = [2, 10].map(|depth| MovePruningFsm::new(grid, depth, &Budget::new().with_threads(2)).unwrap());
        let (mut store, mut kept) = (PdbStore::default(), Vec::new());
        for _ in 0..5 {
            let position = Canonical::new(&scrambled(rows, columns, steps, &mut random)).position;
            let plain = first_solution(&position, |bound| ManhattanSearch::new(position, &Budget::new()).run(bound));
            for tier in tiers(position.goal).iter().take(tier_count) {
                let heuristic =
                    store.get(Request { grid, tier, location: None }, true, &Budget::new()).unwrap().unwrap();
                let start = heuristic.measure(&position);
                for (fsm, threads) in [(&fsms[0], 1), (&fsms[1], 1), (&fsms[1], 3)] {
                    let (budget, expanded) = (&Budget::new().with_threads(threads), &AtomicU64::new(0));
                    let pass =
                        Pass { heuristic: &heuristic, fsm, budget, expected: 200_000, expanded, is_repeatable: false };
                    assert_eq!(first_solution(&position, |bound| pass.run(&start, bound)), plain, "{position:?}");
                }
                kept.push(heuristic);
            }
        }
    }
}

/// The goal with the blank in a corner, after `steps` random moves of which none undoes the last.
fn walked(grid: Grid, steps: usize, random: &mut Random) -> Position {
    let mut position = Position { goal: Goal { grid, blank: 0 }, tiles: grid.symmetries()[0], blank: 0 };
    let mut last = 0;
    for _ in 0..steps {
        let onward: Vec<_> = grid.neighbours(position.blank).filter(|&cell| cell != last).collect();
        last = position.blank;
        position.move_blank(random.pick(&onward));
    }
    position
}

/// Checks a tier and a pruning machine against IDA* with the Manhattan distance alone.
fn check_tier(grid: Grid, tier: &Tier, fsm_depth: u32) {
    let (mut random, budget) = (Random::new(5), &Budget::new().with_threads(2));
    let request = Request { grid, tier, location: None };
    let heuristic = &PdbStore::default().get(request, true, budget).unwrap().unwrap();
    let (fsm, mut stronger) = (&MovePruningFsm::new(grid, fsm_depth, budget).unwrap(), 0);
    for steps in 0..44 {
        let position = walked(grid, steps, &mut random);
        let plain = first_solution(&position, |bound| ManhattanSearch::new(position, budget).run(bound));
        let (start, expanded) = (heuristic.measure(&position), &AtomicU64::new(0));
        let (estimates, admissible) = (&start.sums, position.manhattan()..=plain.len() as u16);
        assert!(estimates.iter().all(|estimate| admissible.contains(estimate)), "{estimates:?} {position:?}");
        stronger += usize::from(estimates[0] > position.manhattan());
        let expected = steps as u64 % 3 * 100_000;
        let pass = Pass { heuristic, fsm, budget, expected, expanded, is_repeatable: false };
        assert_eq!(first_solution(&position, |bound| pass.run(&start, bound)), plain, "{position:?}");
    }
    assert!(stronger > 10, "{stronger}");
}

#[test]
fn strong_tiers_are_admissible_and_never_change_the_moves() {
    for (rows, columns, tier, fsm_depth) in [(4, 4, 2, 12), (7, 2, 2, 16), (5, 3, 2, 14), (5, 5, 2, 12)] {
        let grid = Grid { rows, columns };
        check_tier(grid, &tiers(Goal { grid, blank: 0 })[tier], fsm_depth);
    }
}

#[test]
fn a_catalogue_is_admissible_and_never_changes_the_moves() {
    let grid = Grid { rows: 4, columns: 4 };
    let drawings = ["aaab/aabb/ccdb/ccdd", "aabb/aabb/ccdd/ccdd", "aaaa/bbbb/cccc/dddd", "aabb/aacb/dacb/dddc"];
    for count in [2, 4] {
        check_tier(grid, &Tier::catalogue(Goal { grid, blank: 0 }, &drawings[..count]), 10);
    }
}

#[test]
#[ignore = "builds 600 MB of tables"]
fn the_strongest_tiers_are_admissible_and_never_change_the_moves() {
    for grid in [4, 5].map(|side| Grid { rows: side, columns: side }) {
        check_tier(grid, &tiers(Goal { grid, blank: 0 }).pop().unwrap(), 14);
    }
}

#[test]
fn transposing_exchanges_the_rows_and_columns_of_bits() {
    let mut random = Random::new(7);
    for (row_words, column_words) in [(1, 1), (3, 2), (4, 1), (9, 3)] {
        let rows: Vec<_> = (0..64 * column_words * row_words).map(|_| random.next_u64()).collect();
        let mut columns = vec![0; rows.len()];
        transpose(&rows, row_words, &mut columns, &Budget::new()).unwrap();
        let bit = |words: &[u64], place: usize| words[place / 64] >> (place % 64) & 1;
        for (row, column) in (0..64 * column_words).flat_map(|row| (0..64 * row_words).map(move |column| (row, column)))
        {
            assert_eq!(bit(&rows, row * 64 * row_words + column), bit(&columns, column * 64 * column_words + row));
        }
    }
}

#[test]
fn beams_spare_the_last_pass_and_leave_the_answer_the_same_on_any_threads() {
    let (mut random, tables, mut met) = (Random::new(8), Tables::default(), 0);
    for _ in 0..6 {
        let board = scrambled(5, 4, 90, &mut random);
        let moves = solved(&board, &tables, &Budget::new());
        assert_eq!(solved(&board, &Tables::default(), &Budget::new().with_threads(2)), moves);
        let options = SolveOptions::new().tables(tables.clone()).algorithm(Algorithm::Idastar);
        let plain = shortest(&board, &options, &Budget::new()).search.map(|moves| moves.len()).finding;
        assert_eq!(plain, Finding::Shortest(moves.len()));
        let beams = UpperBound::new(&board).unwrap().meet(moves.len() as u64, Cost::MAX, &Budget::new()).unwrap();
        met += usize::from(beams == Some(moves));
    }
    assert!(met > 0);
}

#[test]
fn deep_pruning_machines_drop_every_duplicate_within_their_depth_and_no_board() {
    let mut random = Random::new(6);
    for (rows, columns, depth) in [(3, 3, 16), (4, 3, 16), (4, 4, 14), (5, 5, 12)] {
        let grid = Grid { rows, columns };
        let fsm = MovePruningFsm::new(grid, depth, &Budget::new()).unwrap();
        let start = walked(grid, 9, &mut random);
        let moved = |mut position: Position, cell| {
            position.move_blank(cell);
            position
        };
        let (mut seen, mut level) = (HashSet::from([start.tiles]), vec![start]);
        let mut accepted = vec![(start, fsm.start(start.blank))];
        for moves in 1..=depth + 2 {
            let children = level.iter().flat_map(|&from| grid.neighbours(from.blank).map(move |to| moved(from, to)));
            level = children.filter(|child| seen.insert(child.tiles)).collect();
            for (position, arrival) in std::mem::take(&mut accepted) {
                let allowed = &fsm.moves[arrival.state() as usize][..arrival.choices().into()];
                accepted.extend(allowed.iter().map(|&next| (moved(position, next.blank()), next)));
            }
            let reached: HashSet<_> = accepted.iter().map(|(position, _)| position.tiles).collect();
            assert!(level.iter().all(|position| reached.contains(&position.tiles)), "{grid:?} at {moves}");
            assert!(moves > depth || accepted.len() == level.len(), "{grid:?} at {moves}");
        }
    }
}

#[test]
fn an_easy_board_builds_nothing_and_a_long_batch_does() {
    let folder = tempfile::tempdir().unwrap();
    let (tables, mut random) = (Tables::cached_in(folder.path().join("cache")), Random::new(3));
    solved(&scrambled(4, 4, 20, &mut random), &tables, &Budget::new());
    assert!(!folder.path().join("cache").exists());

    let board = scrambled(3, 4, 200, &mut random);
    let files_after_five = |ahead: usize| {
        let options = SolveOptions::new().tables(Tables::cached_in(folder.path())).puzzles_ahead(ahead);
        for _ in 0..5 {
            shortest(&board, &options, &Budget::new());
        }
        options.tables.list().unwrap().len()
    };
    assert_eq!(files_after_five(0), 0);
    assert_ne!(files_after_five(10_000), 0);
}

#[test]
fn damaged_files_are_replaced_and_change_no_answer() {
    let folder = tempfile::tempdir().unwrap();
    let (size, warnings) = (Size::new(3, 4), Arc::new(Warnings::default()));
    let budget = Budget::new().with_observer(warnings.clone());
    let board = Board::new(
        size,
        vec![0, 3, 2, 1, 8, 7, 6, 5, 4, 11, 10, 9],
        crate::families::tiles::Goal::Standard.tiles(size),
    );
    let moves = solved(&board, &Tables::default(), &budget);

    Tables::cached_in(folder.path()).build(size, &budget).unwrap();
    let path = folder.path().join(&Tables::cached_in(folder.path()).list().unwrap()[0].name);
    let whole = std::fs::read(&path).unwrap();
    let inverted: Vec<u8> =
        whole.iter().enumerate().map(|(place, byte)| if place < 64 { *byte } else { !byte }).collect();
    for damaged in [&inverted, &whole[..whole.len() / 2]] {
        std::fs::write(&path, damaged).unwrap();
        let tables = Tables::cached_in(folder.path());
        for _ in 0..100 {
            assert_eq!(solved(&board, &tables, &budget), moves);
        }
        assert!(std::fs::read(&path).unwrap() == whole);
        assert_eq!(std::mem::take(&mut *warnings.0.lock().unwrap()).len(), 1);
    }
}

#[test]
fn a_file_of_version_1_is_built_again() {
    const NAME: &str = "tiles-3x2-5-000001f-5.pdb";
    let fixture = include_bytes!("../../../../tests/fixtures/tables-v1/tiles-3x2-5-000001f-5.pdb");
    let (folder, budget, size) = (tempfile::tempdir().unwrap(), &Budget::new(), Size::new(2, 3));
    std::fs::write(folder.path().join(NAME), fixture).unwrap();
    let farthest = Canonical::new(&Board::new(size, vec![4, 5, 0, 1, 2, 3], vec![1, 2, 3, 4, 5, 0])).position;
    let tier = &tiers(farthest.goal).pop().unwrap();
    let location = Location::Folder(folder.path().into());
    let request = Request { grid: upright(size), tier, location: Some(&location) };
    assert!(PdbStore::default().get(request, false, budget).unwrap().is_none());

    Tables::cached_in(folder.path()).build(size, budget).unwrap();
    let opened = PdbStore::default().get(request, false, budget).unwrap().expect("nothing is left to build");
    assert_eq!(opened.measure(&farthest).estimate(), 21);
}

#[test]
fn limits_end_a_build_and_only_slow_a_search() {
    let (tables, size) = (Tables::default(), Size::new(4, 4));
    assert_eq!(tables.build(size, &Budget::new().with_memory_limit(64 << 20)), Err(Limit::Memory.into()));
    assert_eq!(tables.build(size, &Budget::new().with_time_limit(Duration::ZERO)), Err(Limit::Time.into()));
    assert!(tables.build(Size::new(6, 6), &Budget::new()).is_err());

    let board = scrambled(4, 4, 50, &mut Random::new(4));
    let moves = solved(&board, &Tables::default(), &Budget::new().with_memory_limit(1000));
    assert_eq!(moves, solved(&board, &tables, &Budget::new()));
    let stopped = shortest(&board, &SolveOptions::new(), &Budget::new().with_time_limit(Duration::ZERO)).search.finding;
    let manhattan = Canonical::new(&board).position.manhattan().into();
    assert_eq!(stopped, Finding::Stopped { limit: Limit::Time, lower_bound: manhattan });
}
