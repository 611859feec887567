//! Every search, heuristic and weight against the plain models.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use loyd_search::{Budget, Cancel, Limit};
use pathfinding::prelude::{bfs, dijkstra_all};

use crate::Algorithm::{Astar, Bfs, Dfs, Greedy, Idastar};
use crate::families::blocks::plain_search::random_puzzles;
use crate::families::jump::testing::{length_of, plain_routes, random_maze};
use crate::families::tiles::{Board, Tiles};
use crate::grid::{Direction, Size};
use crate::random::Random;
use crate::{Algorithm, Error, ErrorCode, Heuristic, Outcome, Puzzle, SolveOptions, Status, Tables, catalogue};

fn using(algorithm: Algorithm) -> SolveOptions {
    SolveOptions::new().algorithm(algorithm)
}

fn random_goal(size: Size, random: &mut Random) -> Vec<u32> {
    let mut goal: Vec<_> = (0..size.area() as u32).collect();
    random.shuffle(&mut goal);
    goal
}

fn slides(size: Size, tiles: &[u32]) -> impl Iterator<Item = Vec<u32>> + use<> {
    let board = Board::new(size, tiles.to_vec(), []);
    Direction::ALL.into_iter().filter_map(move |direction| {
        let mut next = board.clone();
        next.slide(direction).then(|| next.tiles().to_vec())
    })
}

fn scrambled(size: Size, steps: usize, random: &mut Random) -> Board {
    let goal = random_goal(size, random);
    let mut board = Board::new(size, goal.clone(), goal);
    for _ in 0..steps {
        board.slide(random.pick(&Direction::ALL));
    }
    board
}

/// Small puzzles of every family, each with the length that its plain model gives.
fn cases() -> impl Iterator<Item = (Puzzle, Option<u64>)> {
    let mazes = (0..400).map(random_maze).map(|maze| {
        let shortest = plain_routes(&maze).iter().map(|route| length_of(route)).min();
        (Puzzle::unnamed(maze), shortest)
    });
    let blocks = random_puzzles(11, 40).map(|(blocks, facts)| (Puzzle::unnamed(blocks), facts.shortest));
    let mut random = Random::new(5);
    let sizes = [(2, 2), (2, 3), (3, 2), (1, 5), (4, 1)].into_iter().cycle().take(30);
    let tiles = sizes.map(move |(rows, columns)| {
        let board = scrambled(Size::new(rows, columns), 300, &mut random);
        let path = bfs(&board.tiles().to_vec(), |tiles| slides(board.size(), tiles), |tiles| tiles == board.goal());
        (Puzzle::unnamed(Tiles::from(board)), path.map(|path| path.len() as u64 - 1))
    });
    mazes.chain(blocks).chain(tiles)
}

/// Solves, and checks every claim against `shortest`.
fn checked(puzzle: &Puzzle, options: &SolveOptions, shortest: Option<u64>) -> Outcome {
    let outcome = puzzle.solve(options, &Budget::new()).unwrap();
    let about = format!("{options:?} gave {outcome:?} for\n{puzzle}");
    assert_eq!(outcome.status, if shortest.is_some() { Status::Solved } else { Status::Unsolvable }, "{about}");
    assert!(outcome.lower_bound <= shortest && (!outcome.optimal || outcome.length == shortest), "{about}");
    assert!(outcome.moves.iter().all(|moves| puzzle.after(&moves.to_string()).unwrap().is_solved()), "{about}");
    assert!(outcome.stats.generated.is_none_or(|generated| generated >= outcome.stats.expanded), "{about}");
    outcome
}

#[test]
fn named_heuristics_keep_their_promises() {
    for (puzzle, shortest) in cases() {
        assert_eq!(checked(&puzzle, &using(Bfs), shortest).optimal, shortest.is_some());
        checked(&puzzle, &using(Dfs), shortest);
        let is_line = puzzle.size().rows.min(puzzle.size().columns) == 1;
        for &heuristic in puzzle.kind().heuristics().iter().filter(|&&name| name != Heuristic::Pdb || !is_line) {
            checked(&puzzle, &using(Greedy).heuristic(heuristic), shortest);
            for (algorithm, weight) in [Astar, Idastar].into_iter().flat_map(|one| [1.0, 1.5, 4.0].map(|w| (one, w))) {
                let outcome = checked(&puzzle, &using(algorithm).heuristic(heuristic).weight(weight), shortest);
                let Some((length, bound)) = outcome.length.zip(outcome.lower_bound) else { continue };
                assert!(length as f64 <= weight * bound as f64, "{algorithm} {heuristic} {weight}\n{puzzle}");
                assert!(outcome.stats.initial_estimate.unwrap() <= bound as f64);
                assert_eq!(outcome.stats.heuristic, Some(heuristic.keyword()));
            }
        }
    }
}

#[test]
fn a_wild_function_leads_to_no_false_claim() {
    const VALUES: [f64; 8] = [0.0, 0.3, 9.0, -4.0, 1e300, f64::INFINITY, f64::NEG_INFINITY, f64::NAN];
    for (index, (puzzle, shortest)) in cases().enumerate() {
        let calls = AtomicUsize::new(index);
        let wild = Arc::new(move |_: &Puzzle| Ok(Random::new(calls.fetch_add(1, Relaxed) as u64).pick(&VALUES)));
        let constant = Arc::new(move |_: &Puzzle| Ok(VALUES[index % VALUES.len()]));
        for options in [using(Astar), using(Astar).weight(3.0), using(Idastar), using(Greedy)] {
            checked(&puzzle, &options.clone().heuristic_fn(wild.clone()), shortest);
            checked(&puzzle, &options.heuristic_fn(constant.clone()), shortest);
        }
    }
}

#[test]
fn a_function_that_knows_each_position_leads_straight_to_the_goal() {
    let oracle = Arc::new(|position: &Puzzle| {
        let reread: Puzzle = position.to_string().parse().unwrap_or_else(|_| position.clone());
        let length = |puzzle: &Puzzle| puzzle.solve(&SolveOptions::new(), &Budget::new()).unwrap().length;
        assert_eq!(length(&reread), length(position));
        Ok(length(position).map_or(f64::INFINITY, |length| length as f64))
    });
    for (puzzle, shortest) in cases().filter(|(_, shortest)| shortest.is_some()) {
        for algorithm in [Astar, Idastar, Greedy] {
            let Outcome { length, stats, .. } =
                checked(&puzzle, &using(algorithm).heuristic_fn(oracle.clone()), shortest);
            assert_eq!((length, Some(stats.expanded)), (shortest, shortest), "{algorithm}\n{puzzle}");
            assert_eq!((stats.heuristic, stats.initial_estimate), (Some("function"), length.map(|moves| moves as f64)));
        }
    }
}

#[test]
fn a_function_is_not_called_again_once_it_has_cancelled() {
    for name in ["klondike", "schoenbrunn-sum", "huarong-dao", "fifteen"] {
        for algorithm in [Astar, Idastar, Greedy] {
            let (cancel, calls) = (Cancel::default(), Arc::new(AtomicUsize::new(0)));
            let (budget, counter) = (Budget::new().with_cancel(cancel.clone()), calls.clone());
            let function = Arc::new(move |_: &Puzzle| {
                if counter.fetch_add(1, Relaxed) == 2 {
                    cancel.cancel();
                }
                Ok(0.0)
            });
            let outcome = catalogue::get(name).unwrap().solve(&using(algorithm).heuristic_fn(function), &budget);
            assert_eq!(
                (outcome.unwrap().limit, calls.load(Relaxed)),
                (Some(Limit::Cancelled), 3),
                "{name} {algorithm}"
            );
        }
    }
}

#[test]
fn a_function_that_fails_ends_the_search_with_its_error() {
    let failure = || Error::new(ErrorCode::BadValue, "no guess");
    for name in ["klondike", "schoenbrunn-sum", "huarong-dao", "fifteen"] {
        for (algorithm, good_calls) in [Astar, Idastar, Greedy].into_iter().flat_map(|one| [(one, 0), (one, 3)]) {
            let calls = Arc::new(AtomicUsize::new(0));
            let counter = calls.clone();
            let function = Arc::new(
                move |_: &Puzzle| if counter.fetch_add(1, Relaxed) < good_calls { Ok(0.0) } else { Err(failure()) },
            );
            let outcome = catalogue::get(name).unwrap().solve(&using(algorithm).heuristic_fn(function), &Budget::new());
            assert_eq!((outcome.unwrap_err(), calls.load(Relaxed)), (failure(), good_calls + 1), "{name} {algorithm}");
        }
    }
}

#[test]
fn tile_heuristics_are_admissible_for_any_goal_and_shape() {
    let (mut random, tables, cancel) = (Random::new(3), Tables::default(), Cancel::default());
    cancel.cancel();
    let stopped = Budget::new().with_cancel(cancel);
    for (rows, columns) in [(1, 6), (2, 2), (2, 3), (3, 2), (2, 4), (4, 2), (3, 3)] {
        let size = Size::new(rows, columns);
        let goal = random_goal(size, &mut random);
        let mut distances: HashMap<_, _> = dijkstra_all(&goal, |tiles| slides(size, tiles).map(|next| (next, 1)));
        distances.insert(goal.clone(), (Vec::new(), 0));
        let puzzle = |tiles: &[u32]| Puzzle::unnamed(Tiles::from(Board::new(size, tiles.to_vec(), goal.clone())));
        let options = |heuristic| SolveOptions::new().tables(tables.clone()).heuristic(heuristic);
        // Only a budget that is not cancelled builds the tables.
        let has_tables = puzzle(&goal).solve(&options(Heuristic::Pdb), &Budget::new()).is_ok();
        for (tiles, &(_, distance)) in &distances {
            let estimate =
                |name| puzzle(tiles).solve(&options(name), &stopped).unwrap().stats.initial_estimate.unwrap();
            let [misplaced, manhattan, conflicts] =
                [Heuristic::Misplaced, Heuristic::Manhattan, Heuristic::LinearConflict].map(estimate);
            assert!([misplaced, manhattan, conflicts, distance.into()].is_sorted(), "{tiles:?} to {goal:?}");
            if has_tables && size.area() < 9 {
                assert!([manhattan, estimate(Heuristic::Pdb), distance.into()].is_sorted(), "{tiles:?} to {goal:?}");
            }
        }
    }
}

#[test]
fn wide_boards_take_the_same_searches() {
    let mut random = Random::new(8);
    for (rows, columns) in [(6, 6), (2, 128), (16, 16), (1, 256)] {
        let puzzle = Puzzle::unnamed(Tiles::from(scrambled(Size::new(rows, columns), 14, &mut random)));
        let shortest = puzzle.solve(&using(Bfs), &Budget::new()).unwrap().length;
        for heuristic in [Heuristic::Misplaced, Heuristic::Manhattan, Heuristic::LinearConflict] {
            assert!(checked(&puzzle, &using(Astar).heuristic(heuristic), shortest).optimal);
            assert!(checked(&puzzle, &using(Idastar).heuristic(heuristic), shortest).optimal);
        }
    }
}

#[test]
fn best_moves_are_those_that_bring_the_goal_nearer() {
    let (options, budget, mut with_choice) = (SolveOptions::new(), Budget::new(), 0);
    for (puzzle, shortest) in cases() {
        let is_best = |text: &String| {
            let left = puzzle.after(text).unwrap().solve(&using(Bfs), &budget).unwrap().length;
            left.is_some_and(|left| Some(left + 1) == shortest)
        };
        let after = |moves: &[String]| moves.iter().map(|text| puzzle.after(text).unwrap()).collect::<Vec<_>>();
        let expected: Vec<_> = puzzle.legal_moves().into_iter().map(|legal| legal.text).filter(is_best).collect();
        let hint = puzzle.hint("", &options, &budget).unwrap();
        let found = hint.best_moves.unwrap();
        assert_eq!(after(&found), after(&expected), "{puzzle}");
        assert!(hint.next.is_none_or(|next| found.contains(&next)));
        assert_eq!(puzzle.best_moves(&options, &budget).unwrap(), found);
        with_choice += usize::from(found.len() > 1);
    }
    assert!(with_choice > 10, "{with_choice}");
}
