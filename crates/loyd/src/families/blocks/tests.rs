use std::sync::{Arc, OnceLock};

use loyd_search::{Budget, Cancel, Finding, Limit, Observer, Progress};

use super::plain_search::random_puzzles;
use super::{Blocks, Metric, Survey};
use crate::catalogue;
use crate::error::ErrorCode;
use crate::families::Model;
use crate::family::Family;
use crate::puzzle::Puzzle;
use crate::solve::{Algorithm, Moves, SolveOptions};

pub fn blocks_of(name_or_text: &str) -> Blocks {
    match catalogue::get(name_or_text).unwrap_or_else(|| name_or_text.parse::<Puzzle>().unwrap()).model {
        Model::Blocks(blocks) => blocks,
        other => panic!("not blocks: {other:?}"),
    }
}

/// The number of moves, once the plain model agrees that they solve the puzzle.
pub fn replayed(blocks: &Blocks, moves: &Moves) -> u64 {
    let mut position = blocks.clone();
    let played = moves.to_string().split_whitespace().map(|text| position.play(text).unwrap()).count();
    assert!(position.meets_goal(), "{moves} does not solve {blocks:?}");
    played as u64
}

pub fn shortest(blocks: &Blocks, algorithm: Algorithm) -> Option<u64> {
    match blocks.solve(&SolveOptions::new().algorithm(algorithm), &Budget::new()).unwrap().search.finding {
        Finding::Shortest(moves) => Some(replayed(blocks, &moves)),
        Finding::Unsolvable => None,
        other => panic!("no proof: {other:?}"),
    }
}

#[test]
fn exact_algorithms_agree_with_the_plain_model() {
    let mut joined = 0;
    for (blocks, facts) in random_puzzles(1, 250) {
        joined += usize::from(facts.shortest > Some(1) && blocks.pieces.iter().any(|piece| piece.is_joined()));
        for algorithm in [Algorithm::Auto, Algorithm::Bfs, Algorithm::Astar] {
            assert_eq!(shortest(&blocks, algorithm), facts.shortest, "{algorithm} on {blocks:?}");
        }
    }
    assert!(joined > 20, "{joined}");
}

#[test]
fn joined_patches_are_one_piece_however_they_are_listed() {
    let board = "AB.../BA.../....C\ngoal:\n...../...A./....A";
    let puzzle: Puzzle = format!("joined: A B\n{board}").parse().unwrap();
    assert_eq!(puzzle.scene().pieces.len(), 3);
    assert!(puzzle.to_string().contains("joined: A B\n") && puzzle.to_string().parse() == Ok(puzzle.clone()));
    for list in ["BA", "B, A", "A B C A"] {
        assert_eq!(format!("joined: {list}\n{board}").parse(), Ok(puzzle.clone()), "{list}");
    }
    for keys in ["joined: A b", "joined: A .", "joined: A\nsingles: A"] {
        assert_eq!(format!("{keys}\n{board}").parse::<Puzzle>().unwrap_err().code(), ErrorCode::BadValue, "{keys}");
    }
    let turned = "joined: A\nA.A/.../...\ngoal:\nA../.../A..".parse::<Puzzle>();
    assert_eq!(turned.unwrap_err().code(), ErrorCode::GoalMismatch);
    assert!("goal: A\nAA.A.".parse::<Puzzle>().unwrap_err().help().unwrap().contains("`joined: A`"));
    assert!(!blocks_of("joined: A\ngoal: A r4c1\nAA.AA./B...../B...../....../..C.../......").rails);
}

#[test]
fn published_lengths_in_three_metrics() {
    let published = [
        ("huarong-dao", [81, 90, 116]),
        ("pennant", [59, 62, 83]),
        ("century", [99, 111, 131]),
        ("century-and-a-half", [148, 169, 205]),
        ("super-century", [138, 150, 179]),
        ("quzzle", [84, 93, 115]),
    ];
    for (name, lengths) in published {
        for (&metric, length) in Metric::ALL.iter().zip(lengths) {
            let blocks = Blocks { metric, ..blocks_of(name) };
            assert_eq!(shortest(&blocks, Algorithm::Auto), Some(length), "{name} in {metric}");
        }
    }
    assert_eq!(shortest(&blocks_of("rush-hour-51"), Algorithm::Auto), Some(51));
    assert_eq!(shortest(&blocks_of("rush-hour-60"), Algorithm::Astar), Some(60));
}

#[test]
fn a_large_search_gives_one_answer_on_any_number_of_threads() {
    let blocks = blocks_of("climb-12");
    let [alone, shared] = [1, 3].map(|threads| {
        match blocks.solve(&SolveOptions::new(), &Budget::new().with_threads(threads)).unwrap().search.finding {
            Finding::Shortest(moves) => (replayed(&blocks, &moves), moves.to_string()),
            other => panic!("no proof: {other:?}"),
        }
    });
    assert_eq!((alone.0, &alone), (59, &shared));
}

#[test]
fn the_memory_limit_leaves_a_true_bound() {
    for algorithm in [Algorithm::Auto, Algorithm::Astar] {
        let budget = Budget::new().with_memory_limit(1 << 20);
        let search = blocks_of("climb-12")
            .solve(&SolveOptions::new().algorithm(algorithm).optimal(true), &budget)
            .unwrap()
            .search;
        assert!(matches!(search.finding, Finding::Stopped { limit: Limit::Memory, lower_bound: 5..=59 }), "{search:?}");
    }
}

#[test]
fn a_proof_that_does_not_fit_leaves_a_short_solution() {
    let (climb, budget) = (blocks_of("climb-12"), Budget::new().with_memory_limit(4 << 20));
    let Finding::Unproved { path, lower_bound } = climb.solve(&SolveOptions::new(), &budget).unwrap().search.finding
    else {
        panic!()
    };
    assert!((5..59).contains(&lower_bound) && (59..90).contains(&replayed(&climb, &path)));
}

#[test]
fn cancelling_leaves_the_best_solution_that_was_reported() {
    struct StopAtFirst(Cancel, OnceLock<(u64, Option<u64>)>);
    impl Observer for StopAtFirst {
        fn progress(&self, progress: Progress<'_>) {
            if let Some(best) = progress.best {
                self.1.get_or_init(|| (best, progress.lower_bound));
                self.0.cancel();
            }
        }
    }
    let (climb, observer) = (blocks_of("climb-15"), Arc::new(StopAtFirst(Cancel::default(), OnceLock::new())));
    let budget =
        Budget::new().with_memory_limit(16 << 20).with_cancel(observer.0.clone()).with_observer(observer.clone());
    let Finding::Unproved { path, lower_bound } = climb.solve(&SolveOptions::new(), &budget).unwrap().search.finding
    else {
        panic!()
    };
    let &(best, reported_bound) = observer.1.get().unwrap();
    assert!((104..=best).contains(&replayed(&climb, &path)) && (reported_bound.unwrap()..104).contains(&lower_bound));
}

#[test]
fn a_proof_stops_at_the_length_that_was_asked_for() {
    for (blocks, shortest) in random_puzzles(14, 100).filter_map(|(blocks, facts)| Some((blocks, facts.shortest?))) {
        for max_length in [shortest / 2, shortest] {
            let options = SolveOptions { max_length: Some(max_length), ..SolveOptions::new().optimal(true) };
            match blocks.solve(&options, &Budget::new()).unwrap().search.finding {
                Finding::Shortest(moves) => assert_eq!(replayed(&blocks, &moves), shortest),
                Finding::Stopped { lower_bound, .. } => assert!(max_length < lower_bound && lower_bound <= shortest),
                other => panic!("{other:?} for {blocks:?}"),
            }
        }
    }
}

#[test]
fn a_beam_finds_a_way_and_claims_no_more_than_it_proved() {
    let budget = Budget::new().with_memory_limit(8 << 20);
    let beam = |blocks: &Blocks| blocks.solve(&SolveOptions::new().algorithm(Algorithm::Beam), &budget).unwrap();
    for (blocks, facts) in random_puzzles(7, 40) {
        assert_eq!(shortest(&blocks, Algorithm::Beam), facts.shortest, "a puzzle this small is proved first");
    }
    let climb = blocks_of("climb-12");
    let Finding::Unproved { path, lower_bound } = beam(&climb).search.finding else {
        panic!("too large for a beam to prove")
    };
    assert!(lower_bound < 59 && (59..80).contains(&replayed(&climb, &path)));
}

#[test]
fn a_survey_knows_each_distance() {
    for (blocks, facts) in random_puzzles(2, 60) {
        let survey = Survey::new(&blocks, usize::MAX, &Budget::new()).unwrap();
        assert!(survey.max_states() >= facts.states);
        assert_eq!(survey.farthest().is_some(), facts.shortest.is_some());
        for distance in survey.farthest().into_iter().flat_map(|farthest| 0..=farthest) {
            let position = survey.position(distance, survey.count_at(distance) - 1);
            assert_eq!(shortest(&position, Algorithm::Bfs), Some(distance as u64));
        }
    }
}

#[test]
fn a_beam_does_not_give_up_on_a_long_detour() {
    let (open, wall) = (".".repeat(30), "#".repeat(30));
    let board = format!("AB{open}/#{wall}./..{open}/.#{wall}/..{open}/#{wall}./..{open}/#.{wall}");
    let goal = format!("BA{open}{}", format!("/..{open}").repeat(7));
    let blocks = blocks_of(&format!("kind: blocks\nmetric: steps\n{board}\ngoal:\n{goal}"));
    assert_eq!(shortest(&blocks, Algorithm::Beam), Some(518));
}

#[test]
fn threads_keep_to_the_memory_limit_where_each_position_has_thousands_of_moves() {
    let (row, empty) = ("s.".repeat(8), ".".repeat(16));
    let board = format!("AA{0}/AA{0}{1}", &empty[2..], format!("/{row}/{empty}").repeat(7));
    let goal = format!("{0}{1}AA/{1}AA", format!("{empty}/").repeat(14), &empty[2..]);
    let blocks = blocks_of(&format!("kind: blocks\nsingles: s\n{board}\ngoal:\n{goal}"));
    let budget = Budget::new().with_threads(2).with_memory_limit(16 << 20);
    let search = blocks.solve(&SolveOptions::new().optimal(true), &budget).unwrap().search;
    assert!(matches!(search.finding, Finding::Stopped { limit: Limit::Memory, .. }));
    // The children of each take about 1 MB.
    assert!(search.expanded < 32, "{} expanded", search.expanded);
}
