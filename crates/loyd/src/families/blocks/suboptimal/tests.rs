use std::collections::HashSet;

use super::tray::MoveGenerator;
use super::*;
use crate::families::blocks::model::{Blocks, Metric};
use crate::families::blocks::packed::tests::crowded;
use crate::families::blocks::plain_search::random_puzzles;
use crate::families::blocks::tests::blocks_of;
use crate::grid::{Cell, Size};

/// The plain model's moves, as each piece's index and new cells.
fn plain_moves(blocks: &Blocks) -> HashSet<(usize, Vec<Cell>)> {
    let of = |piece| blocks.paths(piece).into_iter().map(move |path| (piece, blocks.slid(piece, &path).unwrap()));
    (0..blocks.pieces.len()).flat_map(of).collect()
}

fn unpacked(tray: &Tray, made: Move) -> (usize, Vec<Cell>) {
    (tray.geometry.pieces[tray.geometry_slot(made)], tray.geometry.cells(made.to()).collect())
}

/// The number of moves, once the plain model agrees that they solve the puzzle.
fn replayed(tray: &Tray, path: &[Move]) -> u64 {
    let mut blocks = tray.geometry.blocks.clone();
    for (piece, cells) in path.iter().map(|&made| unpacked(tray, made)) {
        assert!(blocks.paths(piece).iter().any(|path| blocks.slid(piece, path).unwrap() == cells));
        blocks.pieces[piece].cells = cells;
    }
    assert!(blocks.meets_goal());
    path.len() as u64
}

fn with_meter<T>(work: impl FnOnce(&mut Meter) -> T) -> T {
    work(&mut Meter::new(1 << 26, &Budget::new(), &|_| ()))
}

fn unsolved_puzzles(seed: u64, count: usize) -> impl Iterator<Item = (Geometry, u64)> {
    random_puzzles(seed, count)
        .filter_map(|(blocks, facts)| Some((Geometry::new(&blocks), facts.shortest.filter(|&moves| moves > 0)?)))
}

#[test]
fn moves_and_goals_are_those_of_the_plain_model() {
    let mut random = Random::new(1);
    let large: Vec<_> = Metric::ALL.iter().map(|&metric| crowded(Size::new(13, 15), 36, metric, &mut random)).collect();
    for mut blocks in random_puzzles(11, 60).map(|(blocks, _)| blocks).chain(large) {
        let geometry = Geometry::new(&blocks);
        if !geometry.is_goal_in_reach() {
            continue;
        }
        let tray = Tray::new(&geometry);
        let (mut position, mut generator) = (tray.start.clone(), MoveGenerator::new(&tray));
        for _ in 0..12 {
            let mut moves = Vec::new();
            for (slot, &from) in position.places.iter().enumerate() {
                moves.extend(
                    generator.destinations(&tray, from, &mut position.board).iter().map(|&to| Move::new(slot, to)),
                );
            }
            let found: HashSet<_> = moves.iter().map(|&made| unpacked(&tray, made)).collect();
            assert!(found.len() == moves.len() && found == plain_moves(&blocks), "{blocks:?}");
            assert_eq!(tray.steps_left(&position.places) == 0, blocks.meets_goal());
            assert_eq!(position.hash, tray.hash(&position.places));
            let Some(&made) = moves.get(random.below(moves.len())) else { break };
            let (piece, cells) = unpacked(&tray, made);
            blocks.pieces[piece].cells = cells;
            tray.play(&mut position, &[made]);
        }
    }
}

#[test]
fn a_beam_that_is_never_cut_finds_a_shortest_solution() {
    for (geometry, shortest) in unsolved_puzzles(12, 60) {
        let tray = Tray::new(&geometry);
        let guide = &Guide::none(&tray);
        let beam = Beam { width: 600, max_depth: 200, guide, greed: 0.0, counts_singles: false, seed: 1 };
        assert_eq!(
            replayed(&tray, &with_meter(|meter| beam.search(&tray, &tray.start, &mut 0, meter)).unwrap()),
            shortest
        );
    }
}

#[test]
fn subgoals_solve_and_short_cuts_lead_to_the_shortest() {
    let (mut by_elimination, mut by_search) = (0, 0);
    let famous = [("huarong-dao", 81), ("pennant", 59)].map(|(name, moves)| (Geometry::new(&blocks_of(name)), moves));
    for (geometry, shortest) in unsolved_puzzles(13, 60).chain(famous) {
        let tray = Tray::new(&geometry);
        let mut path =
            with_meter(|meter| SubgoalSearch::new(&tray, &[]).resume(&tray, usize::MAX, &mut Random::new(1), meter))
                .unwrap();
        let (first, is_solved) = (replayed(&tray, &path), |end: &tray::Position| tray.steps_left(&end.places) == 0);
        with_meter(|meter| shorten::drop_idle_moves(&tray, &tray.start, &mut path, &is_solved, meter)).unwrap();
        let second = replayed(&tray, &path);
        let path = with_meter(|meter| shorten::search_nearby(&tray, &[&path], 30_000, meter)).unwrap();
        assert_eq!(replayed(&tray, &path), shortest);
        (by_elimination, by_search) = (by_elimination + (first - second), by_search + (second - shortest));
    }
    assert!(by_elimination > 0 && by_search > 0);
}

#[test]
fn narrow_guided_beams_keep_a_solution_and_shorten_it() {
    let (mut random, mut saved) = (Random::new(2), 0);
    for (geometry, shortest) in unsolved_puzzles(14, 30).chain([(Geometry::new(&blocks_of("huarong-dao")), 81)]) {
        let tray = Tray::new(&geometry);
        let path = with_meter(|meter| SubgoalSearch::new(&tray, &[]).resume(&tray, usize::MAX, &mut random, meter));
        let mut relinking = Relinking { path: path.unwrap(), effort: 40_000 };
        for _ in 0..8 {
            let before = relinking.path.len() as u64;
            with_meter(|meter| relinking.step(&tray, 20, 2.0, &mut random, meter)).unwrap();
            let after = replayed(&tray, &relinking.path);
            assert!((shortest..=before).contains(&after));
            saved += before - after;
        }
    }
    assert!(saved > 20, "{saved}");
}

#[test]
fn rounds_only_ever_shorten_the_solution() {
    let geometry = Geometry::new(&blocks_of("climb-12"));
    let (mut finder, mut lengths) = (Finder::new(&geometry), Vec::new());
    for _ in 0..3 {
        finder.round(u64::MAX, &Budget::new().with_threads(2), &|_| ());
        lengths.extend(finder.best.as_ref().map(|path| replayed(&finder.tray, path)));
    }
    assert!(
        lengths.is_sorted_by(|earlier, later| earlier >= later) && matches!(lengths.last(), Some(59..80)),
        "{lengths:?}"
    );
}
