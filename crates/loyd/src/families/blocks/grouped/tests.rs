use std::collections::HashSet;

use loyd_search::Space;

use super::*;
use crate::families::blocks::model::{Block, Blocks, Matching, Metric, Target};
use crate::families::blocks::packed::{Packed, PackedJob, Places, Width, pack};
use crate::families::blocks::tests::{blocks_of, shortest};
use crate::grid::{Cell, Size};
use crate::random::Random;
use crate::scene::Ground;
use crate::solve::Algorithm;

/// A few larger pieces, three to five single cells and one to four empty ones. The goal is often on the axis.
fn random_puzzle(random: &mut Random) -> Option<Blocks> {
    const SHAPES: [&[(usize, usize)]; 7] = [
        &[(0, 0), (0, 1)],
        &[(0, 0), (1, 0)],
        &[(0, 0), (0, 1), (1, 0)],
        &[(0, 0), (0, 1), (1, 1)],
        &[(0, 0), (0, 2)],
        &[(0, 0), (1, 1)],
        &[(0, 0)],
    ];
    let size = Size::new(3 + random.below(2), 3 + random.below(2));
    let (mut free, mut shapes): (Vec<_>, Vec<Vec<Cell>>) = (size.cells().collect(), Vec::new());
    let mut ground = vec![Ground::Floor; size.area()];
    random.shuffle(&mut free);
    if random.below(4) == 0 {
        ground[size.index(free.pop()?)] = Ground::Wall;
    }
    let placed = |shape: &[(usize, usize)], at: Cell| -> Vec<_> {
        shape.iter().map(|(down, right)| Cell::new(at.row + down, at.column + right)).collect()
    };
    let (singles, empty, named) = (3 + random.below(3), 1 + random.below(4), random.pick(&SHAPES));
    while shapes.is_empty() || free.len() > singles + empty {
        let shape = if shapes.is_empty() { named } else { random.pick(&SHAPES[..6]) };
        let cells =
            free.iter().map(|&at| placed(shape, at)).find(|cells| cells.iter().all(|cell| free.contains(cell)))?;
        free.retain(|cell| !cells.contains(cell));
        shapes.push(cells);
    }
    shapes.extend(free.get(..singles)?.iter().map(|&cell| vec![cell]));
    let cells = placed(named, Cell::new(random.below(size.rows - 1), 1));
    cells.iter().all(|&cell| size.contains(cell)).then_some(())?;
    let targets = vec![Target { piece: 0, cells }];
    let pieces = shapes.into_iter().zip('A'..).map(|(cells, label)| Block { label: label.into(), cells }).collect();
    Some(Blocks {
        size,
        ground,
        pieces,
        targets,
        metric: random.pick(Metric::ALL),
        matching: Matching::Label,
        rails: false,
    })
}

fn suitable_puzzles(seed: u64, count: usize) -> impl Iterator<Item = Blocks> {
    let mut random = Random::new(seed);
    let suits = |blocks: &Blocks| {
        let geometry = Geometry::new(blocks);
        geometry.is_goal_in_reach() && Tables::new(&geometry).is_some()
    };
    std::iter::repeat_with(move || random_puzzle(&mut random)).flatten().filter(suits).take(count)
}

fn finished(blocks: &Blocks, threads: usize) -> (GroupedSearch, Ended<Node>) {
    let mut search = GroupedSearch::new(&Geometry::new(blocks), threads).unwrap();
    let ended = std::iter::repeat_with(|| search.resume(&|_| true, &Budget::new()).unwrap()).flatten().next().unwrap();
    (search, ended)
}

/// Checks each level of a finished search against a search of single positions.
struct Compare(GroupedSearch);

impl PackedJob for Compare {
    type Output = ();

    fn run<W: Width>(self, packed: Packed<W>) {
        let (GroupedSearch { tables, shards, widths, .. }, slots) = (self.0, packed.geometry.start.len());
        let (mut level, mut seen, mut counted) =
            (vec![packed.start()], HashSet::from([packed.start()]), HashSet::new());
        for (&width, depth) in widths.iter().zip(0..) {
            let mut positions = 0;
            for state in std::mem::take(&mut level) {
                let (_, key, fillings, _) = tables.locate(&state.first(slots).collect::<Vec<_>>());
                if counted.insert((key, fillings)) {
                    assert_eq!(shards[shard_of(key, shards.len())].at_depth(key, depth) & fillings, fillings);
                    positions += u64::from(fillings.count_ones());
                }
                packed.successors(state, |next| level.extend(seen.insert(next).then_some(next)));
            }
            assert_eq!(width, positions, "depth {depth} of {:?}", packed.geometry.blocks);
        }
    }
}

#[test]
fn every_level_holds_the_positions_that_a_plain_search_finds() {
    let mut symmetric = 0;
    for blocks in suitable_puzzles(1, 150) {
        let (search, _) = finished(&blocks, 2);
        symmetric += usize::from(search.tables.is_symmetric);
        pack(Geometry::new(&blocks), Compare(search));
        assert_eq!(shortest(&blocks, Algorithm::Auto), shortest(&blocks, Algorithm::Bfs), "{blocks:?}");
    }
    assert!(symmetric > 20, "{symmetric}");
}

#[test]
fn the_path_is_the_same_on_any_number_of_threads() {
    for blocks in suitable_puzzles(2, 40).chain([blocks_of("huarong-dao")]) {
        assert!(finished(&blocks, 1).1 == finished(&blocks, 3).1, "{blocks:?}");
    }
}

#[test]
fn the_processors_instructions_match_the_portable_code() {
    let mut compared = 0;
    for (search, _) in suitable_puzzles(3, 40).map(|blocks| finished(&blocks, 1)) {
        let (mut portable, mut fast) = (Vec::new(), Vec::new());
        expand::expand_with(shuffle::Portable, &search.tables, &search.level, &mut portable);
        expand(&search.tables, &search.level, &mut fast);
        let summary = |all: &[Successor]| all.iter().map(|one| (one.key, one.fillings)).collect::<Vec<_>>();
        assert_eq!(summary(&portable), summary(&fast));
        compared += fast.len();
    }
    assert!(compared > 300, "{compared}");
}
