//! What every family must do, checked through the public API on each catalogue puzzle.

use loyd::analysis::AnalysisOptions;
use loyd::generate::{Recipe, Style};
use loyd::{
    Algorithm, Budget, Cancel, ErrorCode, Key, Kind, Notation, Puzzle, ReadOptions, SolveOptions, Status, catalogue,
};

fn puzzles() -> impl Iterator<Item = (&'static str, Puzzle)> {
    catalogue::ENTRIES.iter().map(|entry| (entry.name, entry.puzzle()))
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

/// Little enough that a search of a large puzzle ends at once, with a bound.
fn small_budget() -> Budget {
    Budget::new().with_memory_limit(3 << 20)
}

#[test]
fn every_algorithm_agrees_or_says_that_it_does_not_suit() {
    for (name, puzzle) in puzzles() {
        let best = puzzle.solve(&SolveOptions::new().optimal(true), &small_budget()).unwrap();
        for &algorithm in Algorithm::ALL {
            let outcome = match puzzle.solve(&SolveOptions::new().algorithm(algorithm), &small_budget()) {
                Ok(outcome) => outcome,
                Err(error) => {
                    assert!(error.code() == ErrorCode::Unsupported && !puzzle.kind().algorithms().contains(&algorithm));
                    continue;
                }
            };
            let about = format!("{algorithm} on {name}");
            assert_eq!(outcome.status == Status::Unsolvable, best.status == Status::Unsolvable, "{about}");
            for (bound, length) in [(outcome.lower_bound, best.length), (best.lower_bound, outcome.length)] {
                assert!(length.is_none() || bound <= length, "{about}");
            }
            if let Ok(moves) = outcome.solution() {
                assert!(outcome.optimal || !algorithm.can_prove() || algorithm == Algorithm::Auto, "{about}");
                let mut position = puzzle.clone();
                assert_eq!(
                    moves.iter().map(|one| position.play(&one).unwrap().len() as u64).sum::<u64>(),
                    moves.length()
                );
                assert!(position.is_solved(), "{about}");
            }
        }
    }
}

#[test]
fn verify_hint_and_analyze_agree_with_the_solver() {
    for (name, puzzle) in puzzles() {
        let outcome = puzzle.solve(&SolveOptions::new(), &small_budget()).unwrap();
        let analysis = puzzle.analyze(&AnalysisOptions::new().route_effort(0), &small_budget()).unwrap();
        assert_eq!(analysis.lower_bound.is_none(), outcome.status == Status::Unsolvable, "{name}");
        let Ok(moves) = outcome.solution() else { continue };
        let lengths = outcome.lower_bound.unwrap()..=moves.length();
        assert!(analysis.shortest.is_none_or(|shortest| lengths.contains(&shortest)), "{name}");
        for &notation in Notation::ALL {
            let verdict =
                puzzle.rewrite(moves, notation).and_then(|moves| puzzle.verify(moves.to_string().as_bytes(), notation));
            assert_eq!(verdict.is_ok_and(|verdict| verdict.valid), puzzle.read_moves("", notation).is_ok(), "{name}");
        }
        let Some(first) = moves.iter().next().filter(|_| outcome.optimal) else { continue };
        let hint = puzzle.hint(&first, &SolveOptions::new(), &small_budget()).unwrap();
        assert_eq!((hint.remaining, hint.first_mistake), (Some(moves.length() - 1), None), "{name}");
        let written: Puzzle = puzzle.after(&first).unwrap().to_string().parse().unwrap();
        assert_eq!(written.solve(&SolveOptions::new(), &small_budget()).unwrap().length, hint.remaining, "{name}");
    }
}

#[test]
fn a_family_without_routes_can_undo_every_move_and_be_searched_on_disk() {
    for (name, puzzle) in puzzles() {
        assert_eq!(puzzle.keyed().is_err(), puzzle.kind().has_routes(), "{name}");
        for one in puzzle.legal_moves().iter().filter(|_| !puzzle.kind().has_routes()) {
            let next = puzzle.after(&one.text).unwrap();
            assert!(next.legal_moves().iter().any(|back| next.after(&back.text).unwrap() == puzzle), "{name}");
        }
    }
}

#[test]
fn a_cancelled_search_is_never_called_unsolvable() {
    let cancel = Cancel::default();
    cancel.cancel();
    for (name, puzzle) in puzzles() {
        let is_unsolvable = |optimal, budget| {
            puzzle.solve(&SolveOptions::new().optimal(optimal), &budget).unwrap().status == Status::Unsolvable
        };
        assert_eq!(
            is_unsolvable(false, Budget::new().with_cancel(cancel.clone())),
            is_unsolvable(true, small_budget()),
            "{name}"
        );
    }
}

#[test]
fn every_family_has_puzzles_keys_and_styles() {
    let styles: Vec<_> = Style::ALL.iter().map(|&style| Recipe::new(style).difficulty(loyd::Grade::Easy)).collect();
    let made: Vec<_> = styles.iter().map(|recipe| recipe.generate(&Budget::new()).unwrap().puzzle.kind()).collect();
    for &kind in Kind::ALL {
        assert!(made.contains(&kind) && puzzles().any(|(_, puzzle)| puzzle.kind() == kind), "{kind}");
        assert!(
            kind.keys()
                .iter()
                .all(|key| Key::all().any(|listed| listed.name == key.name && !listed.about().is_empty()))
        );
    }
}

#[test]
fn a_grid_of_cells_is_the_puzzle_that_its_text_is() {
    for (name, puzzle) in puzzles() {
        let text = puzzle.to_string();
        let mut parts = text.trim_end().split("\n\n");
        let keys = parts.next().unwrap().lines().map(|line| line.split_once(": ").unwrap());
        let cells = |row: &str| -> Vec<String> {
            if row.contains(' ') {
                row.split_whitespace().map(String::from).collect()
            } else {
                row.chars().map(String::from).collect()
            }
        };
        let rows: Vec<_> = parts.next().unwrap().lines().map(cells).collect();
        let keys = keys.chain(parts.next().and_then(|goal| goal.split_once(":\n")));
        let options = keys.fold(ReadOptions::new(), |options, (key, value)| options.key(key, value));
        assert_eq!(Puzzle::from_grid(puzzle.kind(), &rows, &options).as_ref(), Ok(&puzzle), "{name}");
        let ragged = Puzzle::from_grid(puzzle.kind(), [&rows[0][..], &rows[1][1..]], &options);
        assert_eq!(ragged.unwrap_err().code(), ErrorCode::RaggedRow);
    }
}
