//! The analysis against the plain models.

use loyd_search::{Budget, Limit};

use crate::analysis::{Analysis, AnalysisOptions};
use crate::catalogue;
use crate::families::jump::testing::{length_of, plain_routes, random_maze};
use crate::families::jump::{Maze, Square};
use crate::puzzle::Puzzle;
use crate::solve::SolveOptions;

fn analysis_of(maze: &Maze, options: &AnalysisOptions) -> Analysis {
    Puzzle::unnamed(maze.clone()).analyze(options, &Budget::new()).unwrap()
}

#[test]
fn maze_figures_agree_with_the_plain_model() {
    for seed in 0..1000 {
        let maze = random_maze(seed);
        let (analysis, routes) = (analysis_of(&maze, &AnalysisOptions::new()), plain_routes(&maze));
        let shortest = routes.iter().map(|route| length_of(route)).min();
        let count = routes.iter().filter(|route| Some(length_of(route)) == shortest).count();
        assert_eq!((analysis.shortest, analysis.lower_bound), (shortest, shortest), "seed {seed}");
        assert_eq!(analysis.shortest_solutions, Some((count as u64).into()), "seed {seed}");
        let figures = analysis.maze.unwrap();
        assert_eq!((figures.routes, figures.routes_complete), (routes.len() as u64, true), "seed {seed}");
        assert!(analysis.moves.is_none_or(|moves| routes.contains(&moves.to_string())));
        if let Some(hardest) = analysis.hardest {
            let shortest = |puzzle: &Puzzle| puzzle.solve(&SolveOptions::new(), &Budget::new()).unwrap().length;
            let played = Puzzle::unnamed(maze.clone()).after(&hardest.reached_by.to_string()).unwrap();
            let written = hardest.puzzle.to_string().parse().unwrap();
            assert_eq!([&hardest.puzzle, &played, &written].map(shortest), [Some(hardest.length); 3], "seed {seed}");
        }
    }
}

#[test]
fn the_hardest_position_of_a_sum_maze_keeps_the_sum() {
    for maze in (0..2000).map(random_maze).filter(|maze| maze.sum.is_some()) {
        let routes = plain_routes(&maze);
        let routes: Vec<Vec<_>> = routes.iter().map(|route| route.split_whitespace().collect()).collect();
        let left = |prefix: &[&str]| {
            routes.iter().filter(|route| route.starts_with(prefix)).map(|route| route.len() - prefix.len()).min()
        };
        let farthest = routes.iter().flat_map(|route| (0..=route.len()).filter_map(|made| left(&route[..made]))).max();
        let hardest = analysis_of(&maze, &AnalysisOptions::new()).hardest;
        assert_eq!(hardest.map(|hardest| hardest.length as usize), farthest, "{maze:?}");
    }
}

#[test]
fn repairs_are_those_that_trying_every_change_finds() {
    let mut repaired = 0;
    for seed in 0..1500 {
        let maze = random_maze(seed);
        let mut intended = plain_routes(&maze);
        let (count, shortest) = (intended.len(), intended.iter().map(|route| length_of(route)).min());
        intended.retain(|route| Some(length_of(route)) == shortest);
        if !(intended.len() + 1..50).contains(&count) {
            continue;
        }
        let cells_of = |maze: &Maze| -> Vec<_> {
            intended.iter().flat_map(|route| maze.cells_along(&crate::Moves::joined([route], "")).unwrap()).collect()
        };
        let largest = maze.size.cells().map(|cell| maze.number(cell).abs()).max().unwrap();
        let largest = largest.min(maze.size.rows.max(maze.size.columns) as i32 - 1);
        let reads_signs = maze.sum.is_some() || maze.turns.keyword() == "toggle";
        let mut expected = Vec::new();
        for cell in maze.size.cells().filter(|&cell| matches!(maze.square(cell), Square::Number(_))) {
            let suits = |&to: &i32| to != 0 && (reads_signs || (to < 0) == (maze.number(cell) < 0));
            for to in (-largest..=largest).filter(suits) {
                let mut squares = maze.squares.to_vec();
                squares[maze.size.index(cell)] = Square::Number(to);
                let changed = Maze { squares: squares.into(), ..maze.clone() };
                let is_fresh = !maze.visited().any(|seen| seen == cell) || maze.sum.is_none();
                if is_fresh && !cells_of(&maze).contains(&cell) && plain_routes(&changed) == intended {
                    expected.push((cell, to));
                }
            }
        }
        let found = analysis_of(&maze, &AnalysisOptions::new().repair(true)).maze.unwrap().repairs.unwrap();
        assert_eq!(found.iter().map(|repair| (repair.cell, repair.to)).collect::<Vec<_>>(), expected, "{seed}");
        repaired += usize::from(!found.is_empty());
    }
    assert!(repaired > 10, "{repaired}");
}

#[test]
fn working_back_counts_jumps_from_cells_that_the_start_cannot_reach() {
    // The route is r1c1, r1c3, r1c4. No route visits r1c5, but it too jumps onto the goal.
    let maze: Puzzle = "kind: jump\ngoal: r1c4\n2 1 1 0 1".parse().unwrap();
    let analysis = maze.analyze(&AnalysisOptions::new(), &Budget::new()).unwrap();
    let measures = analysis.difficulty.unwrap();
    assert_eq!((measures.forward_decisions, measures.backward_decisions), (1, 2));
    assert_eq!((measures.forced_opening, measures.forced_ending, measures.score), (1, 0, 2));
    assert_eq!(analysis.maze.unwrap().unreachable_cells, Some(1));
}

#[test]
fn a_limit_leaves_true_figures_and_no_verdict() {
    let budget = Budget::new().with_memory_limit(1 << 20);
    let analysis = catalogue::get("climb-12").unwrap().analyze(&AnalysisOptions::new(), &budget).unwrap();
    assert_eq!((analysis.complete, analysis.limit, analysis.dead_states), (false, Some(Limit::Memory), None));
    assert_eq!((analysis.shortest, analysis.lower_bound), (None, Some(analysis.depths.len() as u64)));
}

#[test]
fn every_move_of_the_plain_model_is_an_edge_of_the_map() {
    for name in ["klondike", "pennant", "huarong-dao", "rush-hour-51"] {
        let mut position = catalogue::get(name).unwrap();
        let map = position.state_map(100_000, &Budget::new()).unwrap();
        let mut random = crate::random::Random::new(1);
        for _ in 0..60 {
            let (state, legal) = (map.state_of(&position).unwrap(), position.legal_moves());
            let after: Vec<_> = legal.iter().map(|one| position.after(&one.text).unwrap()).collect();
            let mut reached: Vec<_> = after.iter().map(|next| map.state_of(next).unwrap()).collect();
            let mut edges = map.graph().successors(state).to_vec();
            reached.sort_unstable();
            edges.sort_unstable();
            assert_eq!(reached, edges, "{name}");
            assert_eq!(map.state_after(&map.moves_to(state).to_string()), Some(state));
            position = after.get(random.below(after.len())).unwrap_or(&position).clone();
        }
        let limit = position.state_map(1, &Budget::new()).err().map(|error| error.limit());
        assert_eq!(limit, (!position.legal_moves().is_empty()).then_some(Some(crate::Limit::Effort)));
    }
}

#[test]
fn a_large_space_is_graded_along_the_solvers_answer() {
    let board: Puzzle = "kind: tiles\n1 2 3 4/5 6 7 8/9 0 10 11/13 14 15 12".parse().unwrap();
    let measures = board.difficulty(&SolveOptions::new(), &Budget::new()).unwrap().unwrap();
    assert_eq!((measures.forward_decisions, measures.backward_decisions, measures.score), (3, 3, 4));
}
