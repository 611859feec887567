use std::collections::HashMap;
use std::ops::ControlFlow;

use loyd_search::{Budget, Limit, Space};
use pathfinding::prelude::{bfs, bfs_reach};

use super::model::State;
use super::solve::heuristic::WithHeuristic;
use super::*;
use crate::generate::{Recipe, Style};
use crate::maze::Compass;
use crate::random::Random;
use crate::scene::{Arrows, Colour};
use crate::{BatchEntry, ErrorCode, Form, Kind, Notation, ReadOptions, Status};

const ALICE: &str = "kind: arrows\nrule: alice\nstart: r4c1\n
R-e+s   e      w+s    G
s       e      n+nw   w+sw
n+ne+e  s      R-e+s  w+sw
n+ne+e  R-n+e  n+nw   R-n+nw+w";

const COURSE: &str = "R-E R-S B-S/B-E B-N R-W/R-N B-W O";

fn random_maze(seed: u64) -> ArrowMaze {
    let mut random = Random::new(seed);
    let size = Size::new(1 + random.below(6), 2 + random.below(5));
    let square = |random: &mut Random| {
        let directions = (0..=random.below(4)).map(|_| random.pick(Compass::ALL)).collect();
        Square::Arrows(Arrows { directions, colour: Colour::ALL.get(random.below(6)).copied() })
    };
    let mut squares: Vec<_> = size.cells().map(|_| square(&mut random)).collect();
    let start = random.below(size.area());
    for special in [Square::Blank, Square::Blank, random.pick(&[Square::Blank, Square::Goal]), Square::Goal] {
        squares[(start + 1 + random.below(size.area() - 1)) % size.area()] = special;
    }
    ArrowMaze::new(size, squares, random.pick(Rule::ALL), size.cell(start), random.pick(&[1, 1, 1, 2, 0, 9]))
}

fn at(maze: &ArrowMaze, state: State) -> ArrowMaze {
    ArrowMaze { state, ..maze.clone() }
}

fn plain_successors(maze: &ArrowMaze, state: State) -> Vec<State> {
    at(maze, state).jumps().map(|(_, landed)| landed).collect()
}

fn plain_distance(maze: &ArrowMaze, from: State) -> Option<u64> {
    let path = bfs(&from, |&state| plain_successors(maze, state), |&state| at(maze, state).is_solved());
    path.map(|path| path.len() as u64 - 1)
}

#[test]
fn the_space_and_the_heuristic_agree_with_the_plain_model() {
    for maze in (0..200).map(random_maze) {
        let space = ArrowSpace::new(&maze);
        let (with_heuristic, _) = WithHeuristic::within(&space, &Budget::new()).unwrap();
        for state in bfs_reach(maze.state, |&state| plain_successors(&maze, state)) {
            let (packed, mut found) = (ArrowSpace::new(&at(&maze, state)).start(), Vec::new());
            space.successors(packed, |next| found.push(space.unpack(next)));
            assert_eq!(found, plain_successors(&maze, state), "{state:?} in {maze:?}");
            let estimate = loyd_search::Heuristic::estimate(&with_heuristic, packed).map_or(u64::MAX, u64::from);
            assert!(plain_distance(&maze, state).is_none_or(|distance| estimate <= distance), "{maze:?}");
        }
    }
}

#[test]
fn every_algorithm_agrees_with_the_plain_model() {
    let mut long = 0;
    for maze in (0..1000).map(random_maze) {
        let (shortest, puzzle) = (plain_distance(&maze, maze.state), Puzzle::unnamed(maze));
        let solve = |algorithm| puzzle.solve(&SolveOptions::new().algorithm(algorithm), &Budget::new()).unwrap();
        for &algorithm in Kind::Arrows.algorithms() {
            let outcome = solve(algorithm);
            assert_eq!(outcome.status == Status::Unsolvable, shortest.is_none(), "{algorithm} on {puzzle}");
            assert!(outcome.lower_bound <= shortest && (outcome.length == shortest || !algorithm.can_prove()));
        }
        assert_eq!(solve(Auto).path, solve(Bfs).path, "{puzzle}");
        long += usize::from(shortest > Some(2));
    }
    assert!(long > 50, "{long}");
}

#[test]
fn routes_are_those_of_plain_backtracking() {
    fn count(maze: &ArrowMaze, path: &mut Vec<State>) -> u64 {
        let state = path[path.len() - 1];
        let mut routes = u64::from(at(maze, state).is_solved());
        for next in plain_successors(maze, state) {
            if !path.contains(&next) {
                path.push(next);
                routes += count(maze, path);
                path.pop();
            }
        }
        routes
    }
    for maze in (0..300).map(random_maze).filter(|maze| maze.size.area() <= 12) {
        let (routes, puzzle, mut listed) = (count(&maze, &mut vec![maze.state]), Puzzle::unnamed(maze), 0);
        let figures = puzzle.analyze(&AnalysisOptions::new(), &Budget::new()).unwrap().maze.unwrap();
        let end = puzzle.routes(&Budget::new(), |_| {
            listed += 1;
            ControlFlow::Continue(())
        });
        assert_eq!((figures.routes, listed, end), (routes, routes, Ok(ListEnd::Complete)), "{puzzle}");
    }
}

#[test]
fn the_text_of_any_position_has_its_solutions() {
    for maze in (0..200).map(random_maze) {
        let start = Puzzle::unnamed(maze);
        for form in [Form::Canonical, Form::Line, Form::Json] {
            assert_eq!(start.write_as(form).unwrap().parse().as_ref(), Ok(&start), "{start}");
        }
        for position in start.legal_moves().iter().map(|one| start.after(&one.text).unwrap()) {
            let reread: Puzzle = position.to_string().parse().unwrap();
            assert_eq!((reread.legal_moves(), reread.is_solved()), (position.legal_moves(), position.is_solved()));
        }
    }
}

#[test]
fn moves_are_read_in_every_spelling_and_refused_with_the_cause() {
    let alice: Puzzle = ALICE.parse().unwrap();
    let reason = |puzzle: &Puzzle, moves: &str| puzzle.verify(moves.as_bytes(), Notation::DEFAULT).unwrap().reason;
    for moves in ["e1 e2 n3", "1E 2E 3N", "e, e, n", r#"["right", "east2", "U3"]"#] {
        assert_eq!(reason(&alice, moves), None, "{moves}");
    }
    let course: Puzzle = COURSE.parse().unwrap();
    for (puzzle, moves, cause) in [
        (&alice, "e1 e1", "the stride is 2"),
        (&alice, "s1", "no arrow at r4c1 points south"),
        (&alice, "e1 e2 n3 s1", "already ended"),
        (&alice, "1e1", "a move is"),
        (&course, "e", "a move is"),
        (&course, "e1", "same colour"),
        (&course, "e0", "at least one cell"),
        (&course, "e99999999999999999999999", "leaves the board"),
    ] {
        assert!(reason(puzzle, moves).unwrap().contains(cause), "{moves}");
    }
}

#[test]
fn a_course_file_reads_the_same_however_it_was_saved() {
    let clean: Puzzle = COURSE.parse().unwrap();
    let assumed: HashMap<_, _> = clean.assumed().iter().collect();
    assert_eq!(assumed, HashMap::from([("kind", "arrows"), ("rule", "alternate"), ("start", "r1c1")]));
    for text in [
        "3 3\r\nR-E R-S B-S \r\nB-E B-N R-W \r\nR-N B-W O\r\n",
        "Apollo and Diana\n3\n\nr-e\tr-s\tb-s\nb-e\tb-n\tr-w  # the middle\nr-n\tb-w\to",
        "My maze,,\nR-E,R-S,B-S\nB-E,B-N,R-W\nR-N,B-W,G",
        "Column1;Column2;Column3\nR-E;R-S;B-S\nB-E;B-N;R-W\nR-N;B-W;O",
        "| R-E | R-S | B-S |\n|---|---|---|\n| B-E | B-N | R-W |\n| R-N | B-W | O |",
        "maze = [['R-E', 'R-S', 'B-S'],\n ['B-E', 'B-N', 'R-W'],\n ['R-N', 'B-W', 'O']]",
        r#"{"rule": "alternate", "grid": [["R-E","R-S","B-S"],["B-E","B-N","R-W"],["R-N","B-W","O"]]}"#,
        "start: r1c1\ngoal: r3c3\nred-east R-↓ B–S/B-E B-N R-W/R-N B-W B-N",
        "3 3\nR-E R-S B-S B-E B-N R-W R-N B-W O",
    ] {
        let read = text.parse().map(|puzzle| Puzzle { name: None, ..puzzle });
        assert_eq!(read.as_ref(), Ok(&clean), "{text}");
    }
    for text in ["2 2\ne s\nn G", "→↓\n↑G", "→ ↓/↑ *"] {
        assert_eq!(text.parse::<Puzzle>(), "kind: arrows\nrule: free\ne s/n G".parse(), "{text}");
    }
    let rows = COURSE.replace('/', "\n");
    let batch = BatchEntry::split(&format!("3 3\n{rows}\n3 3\n{rows}\n\n{rows}\n{COURSE}")).unwrap();
    assert_eq!(
        batch.iter().map(|entry| entry.read(&ReadOptions::new()).unwrap()).collect::<Vec<_>>(),
        [0; 4].map(|_| clean.clone())
    );
}

#[test]
fn bad_text_is_refused_with_its_cause() {
    for (text, code) in [
        ("R-E X-S B-S\nB-E B-N R-W\nR-N B-W O", ErrorCode::BadCell),
        ("X-E X-S X-S\nB-E B-N R-W\nR-N B-W O", ErrorCode::BadCell),
        ("R-E,,B-S\nB-E,B-N,R-W\nR-N,B-W,O", ErrorCode::BadCell),
        ("R-E R-S\nB-E B-N R-W\nR-N B-W O", ErrorCode::RaggedRow),
        ("4 3\nR-E R-S B-S\nB-E B-N R-W\nR-N B-W O", ErrorCode::RaggedRow),
        ("R-E B-S/B-E R-N", ErrorCode::MissingGoal),
        ("R-E B-S/Y-E O", ErrorCode::Ambiguous),
        ("R-E B-E O", ErrorCode::Ambiguous),
        ("O B-W/R-N R-W", ErrorCode::Ambiguous),
        ("_ B-W/R-N O", ErrorCode::BadCell),
        ("start: r3c1\nR-E B-S/B-E O", ErrorCode::BadCell),
        ("rule: free\nstride: 2\ne s/e G", ErrorCode::BadValue),
        ("stride: -1\ne s/e G", ErrorCode::BadValue),
        ("rule: alise\ne s/e G", ErrorCode::BadValue),
    ] {
        assert_eq!(text.parse::<Puzzle>().map_err(|error| error.code()), Err(code), "{text}");
    }
    assert_eq!("goal: e r2c2\ne s/. .".parse::<Puzzle>().unwrap().kind(), Kind::Blocks);
}

#[test]
fn a_large_board_is_searched_once_over_and_within_its_limits() {
    let (size, arrows) =
        (Size::new(300, 300), Arrows { directions: Compass::ALL.iter().copied().collect(), colour: None });
    let mut squares = vec![Square::Arrows(arrows); size.area()];
    // Nothing can be landed on that is in line with the goal.
    size.cells().filter(|cell| cell.row == 0 || cell.column == 0 || cell.row == cell.column).for_each(|cell| {
        squares[size.index(cell)] = if cell == Cell::new(0, 0) { Square::Goal } else { Square::Blank };
    });
    let puzzle = Puzzle::unnamed(ArrowMaze::new(size, squares, Rule::Free, Cell::new(5, 9), 1));
    assert_eq!(puzzle.solve(&SolveOptions::new(), &Budget::new()).unwrap().status, Status::Unsolvable);
    let starved = puzzle.solve(&SolveOptions::new(), &Budget::new().with_memory_limit(100_000)).unwrap();
    assert_eq!(starved.limit, Some(Limit::Memory));
}

#[test]
fn a_generated_single_route_is_the_only_one() {
    for recipe in
        [Recipe::new(Style::Alice), Recipe::new(Style::Arrows), Recipe::new(Style::Arrows).rule("rule", "free")]
    {
        let made =
            recipe.size(Size::new(5, 5)).single_route(true).rule("goal", "r3c3").generate(&Budget::new()).unwrap();
        let analysis = made.puzzle.analyze(&AnalysisOptions::new(), &Budget::new()).unwrap();
        assert_eq!((analysis.shortest, analysis.maze.unwrap().routes), (made.length, 1), "{}", made.puzzle);
        assert!(made.puzzle.scene().squares[12].goal);
    }
}
