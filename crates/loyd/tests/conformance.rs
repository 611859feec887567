//! What every family must do, checked through the public API on each catalogue puzzle.

use loyd::{Algorithm, Budget, Cancel, ErrorCode, Puzzle, SolveOptions, Status, catalogue};

fn puzzles() -> impl Iterator<Item = (&'static str, Puzzle)> {
    catalogue::ENTRIES.iter().map(|entry| (entry.name, entry.puzzle()))
}

/// Those that every exact algorithm solves in a moment.
fn small_puzzles() -> Vec<Puzzle> {
    let named = ["klondike", "schoenbrunn", "schoenbrunn-sum", "pennant"].map(|name| catalogue::get(name).unwrap());
    named.into_iter().chain(["8 6 7/2 5 4/3 0 1".parse().unwrap()]).collect()
}

#[test]
fn the_canonical_form_reads_back() {
    for (name, puzzle) in puzzles() {
        assert_eq!(puzzle.to_string().parse::<Puzzle>().as_ref(), Ok(&puzzle), "{name}");
    }
}

#[test]
fn the_scene_and_rules_describe_the_puzzle() {
    for (name, puzzle) in puzzles() {
        let scene = puzzle.scene();
        assert_eq!((scene.size, scene.squares.len()), (puzzle.size(), puzzle.size().area()), "{name}");
        assert!(scene.pieces.iter().flat_map(|piece| &piece.cells).all(|&cell| scene.size.contains(cell)), "{name}");
        assert!(!scene.pieces.is_empty() && !puzzle.rules().is_empty(), "{name}");
    }
}

#[test]
fn legal_moves_can_be_played_and_lead_apart() {
    for (name, puzzle) in puzzles() {
        let reached: Vec<_> = puzzle.legal_moves().iter().map(|one| puzzle.after(&one.text).unwrap()).collect();
        assert!(!reached.is_empty() && !reached.contains(&puzzle), "{name}");
        assert!((1..reached.len()).all(|index| !reached[..index].contains(&reached[index])), "{name}");
        assert_eq!(puzzle.after("?").unwrap_err().code(), ErrorCode::IllegalMove, "{name}");
    }
}

#[test]
fn every_algorithm_solves_or_says_that_it_does_not_suit() {
    for puzzle in small_puzzles() {
        let shortest = puzzle.solve(&SolveOptions::new(), &Budget::new()).unwrap().length;
        for &algorithm in Algorithm::ALL {
            match puzzle.solve(&SolveOptions::new().algorithm(algorithm), &Budget::new()) {
                Err(error) => assert_eq!(error.code(), ErrorCode::Unsupported),
                Ok(outcome) => {
                    assert!(puzzle.after(&outcome.moves.unwrap().to_string()).unwrap().is_solved());
                    assert!(outcome.lower_bound <= shortest && shortest <= outcome.length, "{algorithm} on {puzzle}");
                    assert!(outcome.optimal || !algorithm.can_prove(), "{algorithm} on {puzzle}");
                    assert!(!outcome.optimal || outcome.length == shortest, "{algorithm} on {puzzle}");
                }
            }
        }
    }
}

#[test]
fn a_cancelled_search_is_never_called_unsolvable() {
    let cancel = Cancel::default();
    cancel.cancel();
    for puzzle in small_puzzles() {
        let outcome = puzzle.solve(&SolveOptions::new(), &Budget::new().with_cancel(cancel.clone())).unwrap();
        assert_ne!(outcome.status, Status::Unsolvable, "{puzzle}");
    }
}
