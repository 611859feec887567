use std::collections::{HashMap, VecDeque};

use loyd_search::{Budget, Space};

use super::*;
use crate::families::tiles::model::{ANY, BLANK};
use crate::families::tiles::space::{PackedSpace, WideSpace};
use crate::grid::Size;
use crate::random::Random;
use crate::{Algorithm, Heuristic, Notation, Puzzle, SolveOptions, Status};

/// Up to `kinds` labels and `blanks` blanks, with each cell of the goal open by the chance `open`.
fn random_tiles(size: Size, kinds: usize, blanks: usize, open: f32, random: &mut Random) -> Tiles {
    let kinds = kinds.min(size.area() - blanks);
    let mut labels: Vec<_> = (0..size.area() - blanks).map(|tile| 1 + (tile % kinds) as u32).collect();
    labels.resize(size.area(), BLANK);
    random.shuffle(&mut labels);
    let goal = labels.iter().map(|&label| if random.fraction() < open { ANY } else { label }).collect();
    random.shuffle(&mut labels);
    let mut tiles = match kinds + 1 == size.area() {
        true => Tiles::numbered(size, labels, goal),
        false => Tiles::named(size, &labels, goal, (0..=kinds).map(|label| label.to_string()).collect()),
    };
    tiles.metric = random.pick(Metric::ALL);
    tiles
}

fn small_puzzles(seed: u64, count: usize) -> impl Iterator<Item = Tiles> {
    let mut random = Random::new(seed);
    (0..count).map(move |_| {
        let (rows, columns) = random.pick(&[(2, 2), (2, 3), (3, 2), (1, 5), (6, 1), (2, 3)]);
        let (kinds, blanks, open) =
            (random.pick(&[2, 4, 9, 9]), random.pick(&[1, 1, 2]), random.pick(&[0.0, 0.2, 0.5]));
        random_tiles(Size::new(rows, columns), kinds, blanks, open, &mut random)
    })
}

/// By breadth-first search on the plain model.
fn plain_length(start: &Tiles) -> Option<u64> {
    let (mut seen, mut queue) = (HashMap::new(), VecDeque::from([(start.clone(), 0)]));
    while let Some((position, length)) = queue.pop_front() {
        if position.meets_goal() {
            return Some(length);
        }
        for slide in position.slides() {
            let mut next = position.clone();
            next.slide(slide).unwrap();
            if seen.insert(next.labels().collect::<Vec<_>>(), ()).is_none() {
                queue.push_back((next, length + 1));
            }
        }
    }
    None
}

/// The length and the lower bound, once the moves are seen to solve the puzzle.
fn solved(tiles: &Tiles, options: &SolveOptions) -> Option<(u64, u64)> {
    let puzzle = Puzzle::unnamed(tiles.clone());
    let outcome = puzzle.solve(options, &Budget::new()).unwrap();
    assert_ne!(outcome.status, Status::Limit, "{puzzle}");
    let moves = outcome.moves?;
    assert!(puzzle.after(&moves.to_string()).unwrap().is_solved(), "{puzzle}");
    assert_eq!([moves.iter().count(), puzzle.split_moves(&moves.to_string()).count()], [moves.length() as usize; 2]);
    Some((moves.length(), outcome.lower_bound?))
}

#[test]
fn every_method_agrees_with_the_plain_model() {
    let (auto, mut unsolvable) = (SolveOptions::new(), 0);
    for tiles in small_puzzles(1, 600) {
        let shortest = plain_length(&tiles);
        unsolvable += usize::from(shortest.is_none());
        let exact = [Algorithm::Auto, Algorithm::Bfs, Algorithm::Astar, Algorithm::Idastar]
            .map(|way| auto.clone().algorithm(way));
        for options in exact.iter().chain([&auto.clone().heuristic(Heuristic::Misplaced)]) {
            assert_eq!(solved(&tiles, options), shortest.zip(shortest), "{tiles:?} {options:?}");
        }
        for algorithm in [Algorithm::Dfs, Algorithm::Greedy, Algorithm::Constructive] {
            if algorithm != Algorithm::Constructive || !tiles.is_line() || !tiles.has_several_blanks() {
                let (length, bound) = solved(&tiles, &auto.clone().algorithm(algorithm)).unzip();
                assert!(bound <= shortest && shortest <= length && length.is_some() == shortest.is_some(), "{tiles:?}");
            }
        }
    }
    assert!((50..300).contains(&unsolvable), "{unsolvable}");
}

#[test]
fn both_spaces_have_the_moves_of_the_plain_model() {
    for tiles in small_puzzles(2, 100) {
        let (packed, wide) = (PackedSpace::new(&tiles).unwrap(), WideSpace::new(&tiles).unwrap());
        let (mut narrow, mut broad) = (Vec::new(), Vec::new());
        packed.successors(packed.start(), |next| narrow.push(next));
        wide.successors(wide.start(), |next| broad.push(next));
        let after = |slide| {
            let mut next = tiles.clone();
            next.slide(slide).unwrap();
            (PackedSpace::new(&next).unwrap().start(), WideSpace::new(&next).unwrap().start())
        };
        assert_eq!((narrow, broad), tiles.slides().map(after).unzip());
        assert_eq!([packed.is_goal(packed.start()), wide.is_goal(wide.start())], [tiles.meets_goal(); 2]);
    }
}

#[test]
fn tables_over_completions_agree_with_a_search_from_both_ends() {
    let (mut random, options) = (Random::new(3), SolveOptions::new());
    for (rows, columns, kinds, open) in
        [(3, 4, 11, 0.0), (4, 3, 10, 0.0), (3, 4, 11, 0.15), (3, 4, 9, 0.0), (6, 2, 10, 0.0)]
    {
        for _ in 0..3 {
            let mut tiles = random_tiles(Size::new(rows, columns), kinds, 1, open, &mut random);
            let mut homes = vec![BLANK; tiles.size().area()];
            nearby_homes(&tiles).into_iter().zip(tiles.labels()).for_each(|(home, label)| homes[home] = label);
            tiles = tiles.rearranged(homes);
            for _ in 0..if tiles.metric == Metric::Steps { 400 } else { 80 } {
                tiles.slide(random.pick(&tiles.slides().collect::<Vec<_>>())).unwrap();
            }
            let boards = completion::all(&tiles, 1000).unwrap();
            let by_tables = proof::best_of(boards, tiles.metric, 0, &options, &Budget::new().with_threads(2));
            let by_search = proof::from_both_ends(&tiles, None, usize::MAX, &Budget::new());
            assert!(
                matches!(&by_tables.finding, Finding::Shortest(moves) if Puzzle::unnamed(tiles.clone()).after(&moves.to_string()).unwrap().is_solved())
            );
            assert_eq!(by_tables.map(|moves| moves.length()).finding, by_search.map(|moves| moves.length()).finding);
        }
    }
}

#[test]
fn large_boards_of_every_sort_get_a_solution() {
    let mut random = Random::new(4);
    for _ in 0..60 {
        let (size, blanks) = (Size::new(2 + random.below(9), 3 + random.below(18)), random.pick(&[1, 1, 2, 2, 5]));
        let tiles = random_tiles(size, random.pick(&[3, 20, 999]), blanks, random.pick(&[0.0, 0.01, 0.8]), &mut random);
        let found = solved(&tiles, &SolveOptions::new().algorithm(Algorithm::Constructive));
        assert!(
            found.is_some_and(|(length, bound)| bound <= length)
                || blanks == 1 && completion::all(&tiles, 4).unwrap().is_empty()
        );
    }
}

#[test]
fn text_reads_back_and_every_notation_verifies() {
    for tiles in small_puzzles(5, 400) {
        let puzzle = Puzzle::unnamed(tiles.clone());
        assert_eq!(puzzle.to_string().parse::<Puzzle>().as_ref(), Ok(&puzzle), "{puzzle}");
        let Some(moves) = puzzle.solve(&SolveOptions::new(), &Budget::new()).unwrap().moves else { continue };
        for &notation in Notation::ALL {
            let Ok(written) = puzzle.rewrite(&moves, notation).map(|moves| moves.to_string()) else {
                assert!(tiles.has_several_blanks() || notation == Notation::Numbers && tiles.names().is_some());
                continue;
            };
            let verdict = puzzle.verify(written.as_bytes(), notation).unwrap();
            assert!(verdict.valid && verdict.length == moves.length(), "{puzzle}{written}");
            assert_eq!(puzzle.read_moves(&written, notation).unwrap(), moves.to_string());
        }
    }
}

#[test]
fn equal_steps_in_a_row_are_one_slide() {
    let one: Puzzle = "metric: slides\n0 1 2/3 4 5/6 7 8".parse().unwrap();
    assert_eq!(one.split_moves("R, right D2 l L1 é").collect::<Vec<_>>(), ["R, right", "D2", "l L1", "é"]);
    let counts = |puzzle: &Puzzle, moves: &str| {
        let verdict = puzzle.verify(moves.as_bytes(), Notation::Blank).unwrap();
        (verdict.length, verdict.steps.unwrap(), verdict.slides.unwrap(), verdict.illegal_move)
    };
    assert_eq!([counts(&one, "R R D"), counts(&one, "DRRR")], [(2, 3, 2, None), (1, 3, 1, Some(2))]);
    let two: Puzzle = "kind: tiles\nmetric: slides\n0 1 1/0 2 2\ngoal: 1 1 0/2 0 2".parse().unwrap();
    assert_eq!(counts(&two, "r1c1:R r1c2:R r2c1:R"), (2, 3, 2, None));
    assert_eq!(["R", "r1c1:D", "r1c2:R", "r1c1:R3"].map(|moves| counts(&two, moves).3), [Some(1); 4]);
}

#[test]
fn letters_are_tiles_however_they_are_typed() {
    let (start, goal) = ("RATE/YOUR/MIND/PLA", "RATE/YOUR/MIND/PAL");
    let wanted = crate::catalogue::get("rate-your-mind-pal").unwrap();
    let forms: [fn(&str) -> String; 5] = [
        |text| text.into(),
        |text| format!("{text}."),
        |text| format!("\n{}_", text.replace('/', "\n")),
        |text| {
            format!(
                "\n{}",
                text.split('/')
                    .map(|row| row.chars().map(|letter| format!("{letter} ")).collect::<String>() + "\n")
                    .collect::<String>()
            )
        },
        |text| {
            format!(
                "\n{},",
                text.split('/')
                    .map(|row| Vec::from_iter(row.chars().map(String::from)).join(","))
                    .collect::<Vec<_>>()
                    .join("\n")
            )
        },
    ];
    for (form, kind) in forms.iter().flat_map(|form| ["", "kind: tiles\n"].map(|kind| (form, kind))) {
        let text = format!("{kind}{}\ngoal: {}", form(start), form(goal));
        assert_eq!(text.parse::<Puzzle>().map(|puzzle| puzzle.model), Ok(wanted.model.clone()), "{text}");
    }
    let outcome = wanted.solve(&SolveOptions::new(), &Budget::new()).unwrap();
    assert_eq!((outcome.length, outcome.optimal), (Some(26), true));
}
