//! Recorded searches of sliding pieces, against the solver.

use crate::{Algorithm, Budget, ErrorCode, Limit, Puzzle, SolveOptions};

const ALGORITHMS: [Algorithm; 3] = [Algorithm::Bfs, Algorithm::Dfs, Algorithm::Astar];

fn small_puzzles() -> Vec<Puzzle> {
    let boards =
        ["AAB/C.D/..E\ngoal:\n.../.../.AA", "AB./CC./D#E\ngoal:\n..D/.../B..", "AA.B/.C.B/.C..\ngoal:\n..AA/..../...."];
    let mut texts = ["4 5 0/1 2 3", "2 1/3 0", "1 2/3 0"].map(|board| format!("kind: tiles\n{board}")).to_vec();
    for (board, metric) in boards.iter().flat_map(|board| ["moves", "slides", "steps"].map(|metric| (board, metric))) {
        for keys in ["rails: no", "rails: yes", "rails: no\nmatch: shape"] {
            texts.push(format!("kind: blocks\nmetric: {metric}\n{keys}\n\n{board}"));
        }
    }
    texts.iter().map(|text| text.parse().unwrap()).collect()
}

#[test]
fn a_trace_ends_as_the_solver_does() {
    for puzzle in small_puzzles() {
        let solved = puzzle.solve(&SolveOptions::new(), &Budget::new()).unwrap();
        for algorithm in ALGORITHMS {
            let trace = puzzle.trace(algorithm, usize::MAX, &Budget::new()).unwrap();
            assert_eq!((trace.outcome.status, trace.truncated), (solved.status, false), "{algorithm} {puzzle}");
            assert!(algorithm == Algorithm::Dfs || trace.outcome.length == solved.length, "{algorithm} {puzzle}");
            assert_eq!(trace.route.len() as u64, trace.outcome.length.map_or(0, |length| length + 1));
            assert!(trace.outcome.moves.is_none_or(|moves| puzzle.after(&moves.to_string()).unwrap().is_solved()));
        }
    }
}

#[test]
fn an_exhaustive_trace_expands_each_state_of_the_map() {
    let puzzle: Puzzle = "kind: blocks\nrails: no\n\nAB.C/DD../####/Z#..\ngoal:\n..../..../..../...Z".parse().unwrap();
    let states = puzzle.state_map(10_000, &Budget::new()).unwrap().graph().node_count();
    assert_eq!(puzzle.trace(Algorithm::Bfs, usize::MAX, &Budget::new()).unwrap().steps.len(), states as usize);
}

#[test]
fn each_added_state_is_one_move_from_the_state_expanded() {
    for puzzle in small_puzzles() {
        let mut positions = vec![puzzle.clone()];
        for step in puzzle.trace(Algorithm::Dfs, 50, &Budget::new()).unwrap().steps {
            let parent = positions[step.expanded.state as usize].clone();
            for spot in step.added {
                let moves = parent.legal_moves_of(spot.piece);
                let legal = moves.iter().find(|legal| legal.path.last() == Some(&spot.cell)).unwrap();
                assert_eq!(spot.state as usize, positions.len());
                positions.push(parent.after(&legal.text).unwrap());
            }
        }
    }
}

#[test]
fn a_search_of_sliding_pieces_ends_with_its_record() {
    for algorithm in ALGORITHMS {
        let trace = crate::catalogue::get("fifteen").unwrap().trace(algorithm, 20, &Budget::new()).unwrap();
        assert_eq!((trace.steps.len(), trace.truncated, trace.outcome.limit), (20, true, Some(Limit::Effort)));
    }
    let tiles: Vec<_> = (0..81).map(|tile| tile.to_string()).collect();
    let large: Puzzle = tiles.join(" ").parse().unwrap();
    assert_eq!(large.trace(Algorithm::Bfs, 20, &Budget::new()).unwrap_err().code(), ErrorCode::TooLarge);
}
