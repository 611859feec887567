//! Lists of solutions against the plain models.

use std::ops::ControlFlow;

use crate::analysis::AnalysisOptions;
use crate::families::jump::testing::{length_of, plain_routes, random_maze};
use crate::solve::Visitor;
use crate::{Budget, Error, ListEnd, Puzzle, SolveOptions};

fn sorted(list: impl FnOnce(Visitor) -> Result<ListEnd, Error>) -> Vec<String> {
    let mut found = Vec::new();
    let end = list(&mut |moves| {
        found.push(moves.to_string());
        ControlFlow::Continue(())
    });
    assert_eq!(end, Ok(ListEnd::Complete));
    found.sort();
    found
}

#[test]
fn mazes_list_what_the_plain_model_lists() {
    for seed in 0..1000 {
        let mut expected = plain_routes(&random_maze(seed));
        expected.sort();
        let maze = Puzzle::unnamed(random_maze(seed));
        assert_eq!(sorted(|visit| maze.routes(&Budget::new(), visit)), expected, "seed {seed}");
        let shortest = expected.iter().map(|route| length_of(route)).min();
        expected.retain(|route| Some(length_of(route)) == shortest);
        assert_eq!(sorted(|visit| maze.shortest_solutions(&SolveOptions::new(), &Budget::new(), visit)), expected);
    }
}

#[test]
fn listing_by_solving_finds_as_many_as_the_graph_counts() {
    let board: Puzzle = "kind: tiles\n4 3 2 1/0 6 7 5".parse().unwrap();
    let analysis = board.analyze(&AnalysisOptions::new(), &Budget::new()).unwrap();
    let hardest = analysis.hardest.unwrap().puzzle;
    let count = hardest.analyze(&AnalysisOptions::new(), &Budget::new()).unwrap().shortest_solutions.unwrap();
    let mut found = sorted(|visit| hardest.shortest_solutions(&SolveOptions::new(), &Budget::new(), visit));
    found.dedup();
    assert!(found.len() > 1 && count == (found.len() as u64).into(), "{count} {found:?}");
    assert!(found.iter().all(|moves| moves.len() == 36 && hardest.after(moves).unwrap().is_solved()));
}
