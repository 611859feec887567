use std::collections::HashSet;

use loyd_search::levels::{self, Batched, Ended, LevelSearch, NO_LINK, Successors};
use loyd_search::{Budget, Finding, Heuristic, Space, astar, bfs};

use super::link::LinkFields;
use super::*;
use crate::families::blocks::model::{Block, Blocks, Matching, Metric, Target};
use crate::families::blocks::plain_search::random_puzzles;
use crate::families::blocks::tests::{blocks_of, replayed};
use crate::family::{Family, MoveSpace};
use crate::grid::{Cell, Size};
use crate::random::Random;
use crate::scene::Ground;
use crate::solve::SolveOptions;

fn packed<W: Width>(blocks: &Blocks) -> Packed<W> {
    let geometry = Geometry::new(blocks);
    let footprints = Footprints::new(&geometry);
    Packed::new(geometry, footprints).with_codes(&Budget::new()).unwrap().0
}

fn shortest_from<W: Width>(packed: &Packed<W>, start: W::Places) -> Option<Vec<W::Places>> {
    match LevelSearch::new(packed, start, None).resume(None, &|_| false, &Budget::new()) {
        Ok(Some(Ended::Shortest(path))) => Some(path),
        _ => None,
    }
}

fn reachable<S: Space>(space: &S) -> Vec<S::State> {
    let successors = |&state: &S::State| {
        let mut all = Vec::new();
        space.successors(state, |next| all.push(next));
        all
    };
    pathfinding::prelude::bfs_reach(space.start(), successors).collect()
}

#[test]
fn every_width_agrees_with_the_plain_model() {
    fn length<W: Width>(blocks: &Blocks) -> Option<u64> {
        let packed = packed::<W>(blocks);
        shortest_from(&packed, packed.start()).map(|path| replayed(blocks, &packed.moves(&path)))
    }
    for (blocks, facts) in random_puzzles(3, 60) {
        let widths = [length::<Small>, length::<Medium>, length::<Large>, length::<Huge>, length::<Widest>];
        assert_eq!(widths.map(|length| length(&blocks)), [facts.shortest; 5], "{blocks:?}");
    }
}

/// `count` rectangles, dropped at random. The goal names the first.
pub fn crowded(size: Size, count: usize, metric: Metric, random: &mut Random) -> Blocks {
    let (mut pieces, mut taken) = (Vec::new(), HashSet::new());
    while pieces.len() < count {
        let (rows, columns) = random.pick(&[(1, 1), (1, 2), (2, 1), (2, 2), (2, 3), (3, 2)]);
        let anchor = size.cell(random.below(size.area()));
        let shifted = |cell: Cell| Cell::new(anchor.row + cell.row, anchor.column + cell.column);
        let cells: Vec<_> = Size::new(rows, columns).cells().map(shifted).collect();
        if cells.iter().all(|&cell| size.contains(cell) && !taken.contains(&cell)) {
            taken.extend(cells.iter().copied());
            pieces.push(Block { label: format!("p{}", pieces.len()), cells });
        }
    }
    let targets = vec![Target { piece: 0, cells: pieces[0].cells.clone() }];
    let ground = vec![Ground::Floor; size.area()];
    Blocks { size, ground, pieces, targets, metric, matching: Matching::Label, rails: false }
}

/// Checks every move of a position whose cells reach the last word of the bitboard.
fn check_moves<W: Width>(blocks: &Blocks) {
    let packed = packed::<W>(blocks);
    assert!((W::Board::COUNT - 63..=W::Board::COUNT).contains(&packed.footprints.bits()));
    let (start, geometry) = (packed.start(), &packed.geometry);
    let moves_of = |piece| blocks.paths(piece).into_iter().map(move |path| (piece, blocks.slid(piece, &path).unwrap()));
    let plain: HashSet<_> = (0..blocks.pieces.len()).flat_map(moves_of).collect();
    let unpacked = |slot: usize, to| (geometry.pieces[slot], geometry.cells(to).collect::<Vec<_>>());

    let mut singly = Vec::new();
    packed.moves_of(&start, 0..packed.slots, |slot, to| singly.push((slot, to)));
    assert_eq!(singly.len(), plain.len());
    assert_eq!(singly.iter().map(|&(slot, to)| unpacked(slot, to)).collect::<HashSet<_>>(), plain);

    let (mut successors, mut batched) = (Successors::default(), HashSet::new());
    packed.expand(&[start], &[NO_LINK], &mut Default::default(), &mut successors);
    for (key, &link) in successors.keys().iter().zip(successors.links()) {
        let mut child = start;
        packed.apply(&mut child, link);
        assert!(*key == packed.key(&child));
        // A piece may slide round in a loop, which the search drops as a duplicate.
        if child != start {
            batched.insert(unpacked(LinkFields::<W::Places>::slot(link), LinkFields::<W::Places>::place(link)));
        }
    }
    assert!(batched == plain, "{:?}", batched.symmetric_difference(&plain));
    let keys: HashSet<_> = successors.keys().iter().copied().chain([packed.key(&start)]).collect();
    assert_eq!(keys.len(), plain.len() + 1, "keys are exact");

    for &(slot, to) in singly.iter().step_by(singly.len() / 50 + 1) {
        let (mut played, (piece, cells)) = (blocks.clone(), unpacked(slot, to));
        played.play(&packed.moves(&[start, packed.moved_in_order(start, slot, to)]).to_string()).unwrap();
        assert_eq!(played.pieces[piece].cells, cells);
    }
}

#[test]
fn boards_that_fill_each_bitboard_move_as_the_plain_model_does() {
    let mut random = Random::new(9);
    for &metric in Metric::ALL.iter().cycle().take(9) {
        check_moves::<Medium>(&crowded(Size::new(7, 9), 14, metric, &mut random));
        check_moves::<Large>(&crowded(Size::new(11, 11), 26, metric, &mut random));
        check_moves::<Huge>(&crowded(Size::new(19, 20), 56, metric, &mut random));
        check_moves::<Widest>(&crowded(Size::new(32, 32), 255, metric, &mut random));
    }
}

#[test]
fn states_are_counted_as_the_plain_model_counts_them() {
    for (blocks, facts) in random_puzzles(4, 150) {
        assert_eq!(reachable(&packed::<Small>(&blocks)).len(), facts.states, "{blocks:?}");
    }
    assert_eq!(reachable(&packed::<Tiny>(&blocks_of("huarong-dao"))).len(), 25_955);
}

#[test]
fn skipping_commuting_moves_loses_no_state_and_delays_none() {
    let rush_hours = ["rush-hour-51", "rush-hour-60"].map(blocks_of);
    let on_rails = random_puzzles(8, 100).map(|(blocks, _)| Blocks { rails: true, ..blocks });
    for (blocks, &metric) in on_rails.chain(rush_hours).flat_map(|one| std::iter::repeat(one).zip(Metric::ALL)) {
        let level_sizes = |packed: &Packed<Small>| {
            let mut sizes = Vec::new();
            let visited = levels::visit(packed, &[packed.start()], &Budget::new(), |level| {
                sizes.push(level.len());
                std::ops::ControlFlow::Continue(())
            });
            visited.map(|()| sizes)
        };
        let skipping = packed::<Small>(&Blocks { metric, ..blocks.clone() });
        let skipped = level_sizes(&skipping);
        assert_eq!(skipped, level_sizes(&Packed { pruned_steps: Vec::new(), ..skipping }), "{metric} {blocks:?}");
    }
}

#[test]
fn the_vector_path_matches_the_portable_one() {
    for (blocks, _) in random_puzzles(5, 60) {
        let packed = packed::<Small>(&blocks);
        let (mut fast, mut portable, mut scratch) = (Successors::default(), Successors::default(), Default::default());
        for parents in reachable(&packed).chunks(Packed::<Small>::BATCH) {
            let arrivals = vec![NO_LINK; parents.len()];
            packed.expand(parents, &arrivals, &mut scratch, &mut fast);
            packed.expand_with(open::Portable, parents, &arrivals, &mut scratch, &mut portable);
            assert_eq!((fast.keys(), fast.links()), (portable.keys(), portable.links()));
        }
    }
}

#[test]
fn only_real_symmetries_are_folded() {
    let count = |text: &str| packed::<Small>(&blocks_of(text)).symmetry_count;
    assert_eq!(["huarong-dao", "century", "pennant", "rush-hour-51"].map(count), [2, 2, 1, 1]);
    let centred = |board: &str| count(&format!("kind: blocks\n{board}\ngoal:\n.../.A./...\n"));
    assert_eq!(["AB./.../..C", "ABB/.../...", "AB./.../..#", "AB./.../.-."].map(centred), [8, 4, 2, 2]);

    let klotski = packed::<Tiny>(&blocks_of("huarong-dao"));
    assert_eq!(reachable(&klotski).iter().map(|state| klotski.key(state)).collect::<HashSet<_>>().len(), 13_011);
}

#[test]
fn the_estimate_is_admissible_everywhere() {
    for (blocks, _) in random_puzzles(6, 60) {
        let packed = packed::<Small>(&blocks);
        let with_heuristic = WithHeuristic::new(&packed);
        for state in reachable(&packed).into_iter().step_by(5) {
            if let Some(path) = shortest_from(&packed, state) {
                assert!(with_heuristic.estimate(state).unwrap() < path.len() as u32, "{blocks:?}");
            }
        }
    }
}

#[test]
fn pruning_by_the_estimate_changes_no_path() {
    for (blocks, facts) in random_puzzles(10, 100) {
        let (packed, Some(length)) = (packed::<Small>(&blocks), facts.shortest) else { continue };
        let with_heuristic = WithHeuristic::new(&packed);
        let estimate = |state: &_| with_heuristic.estimate(*state);
        let pruned = LevelSearch::new(&packed, packed.start(), None).resume(
            Some((length, &estimate)),
            &|_| false,
            &Budget::new(),
        );
        assert_eq!(pruned, Ok(shortest_from(&packed, packed.start()).map(Ended::Shortest)), "{blocks:?}");
    }
}

#[test]
fn the_estimate_pays_on_an_open_board() {
    let text = "kind: blocks\nmetric: steps\nAA..../AA.B../....../..CC../....D./......\n\
                goal:\n....../....../....../....../....AA/....AA\n";
    let packed = packed::<Small>(&blocks_of(text));
    let guided = astar(&WithHeuristic::new(&packed), &Budget::new()).expanded;
    assert!(guided * 100 < bfs(&packed, &Budget::new()).expanded);
}

#[test]
fn the_largest_puzzle_fits() {
    let size = Size::new(Blocks::MAX_SIDE, Blocks::MAX_SIDE);
    let block = |piece: usize, shift| Block { label: piece.to_string(), cells: vec![size.cell(4 * piece + shift)] };
    let blocks = Blocks {
        size,
        ground: vec![Ground::Floor; size.area()],
        pieces: (0..Blocks::MAX_PIECES).map(|piece| block(piece, 0)).collect(),
        targets: (0..Blocks::MAX_PIECES)
            .map(|piece| Target { piece, cells: block(piece, piece / 253).cells })
            .collect(),
        metric: Metric::Steps,
        matching: Matching::Label,
        rails: false,
    };
    let Finding::Shortest(moves) = blocks.solve(&SolveOptions::new(), &Budget::new()).unwrap().search.finding else {
        panic!()
    };
    assert_eq!(replayed(&blocks, &moves), 2);
}
