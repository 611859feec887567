//! Each method against the plain board, and against breadth-first search where that can finish.

use loyd_search::{Budget, Finding, Search, bfs};

use super::learned::plain::shuffled;
use super::*;
use crate::families::tiles::Goal;
use crate::families::tiles::space::PackedSpace;
use crate::grid::{Direction, Size};
use crate::random::Random;

/// A random goal, after up to `moves` random moves.
fn scrambled(rows: usize, columns: usize, moves: usize, random: &mut Random) -> Board {
    let size = Size::new(rows, columns);
    let mut goal = Goal::Standard.tiles(size);
    random.shuffle(&mut goal);
    let mut board = Board::new(size, goal.clone(), goal);
    for _ in 0..moves {
        board.slide(random.pick(&Direction::ALL));
    }
    board
}

/// Replays the answer on the plain board, and returns its length and its lower bound.
fn replayed(board: &Board, search: Search<Moves>) -> (u64, u64) {
    let (lower_bound, moves) = match search.finding {
        Finding::Shortest(moves) => (moves.length(), moves),
        Finding::Unproved { path, lower_bound } => (lower_bound, path),
        other => panic!("{other:?} on {board:?}"),
    };
    let (text, mut position) = (moves.to_string(), board.clone());
    assert!(text.chars().all(|letter| position.slide(Direction::from_letter(letter).unwrap())), "{board:?}");
    assert_eq!(position.tiles(), position.goal());
    assert_eq!(text.len() as u64, moves.length());
    assert!(["UD", "DU", "LR", "RL"].iter().all(|undone| !text.contains(undone)), "{board:?}");
    assert!(lower_bound <= moves.length());
    (moves.length(), lower_bound)
}

fn true_length(board: &Board) -> u64 {
    match bfs(&PackedSpace::new(&board.clone().into()).unwrap(), &Budget::new()).finding {
        Finding::Shortest(states) => states.len() as u64 - 1,
        other => panic!("{other:?}"),
    }
}

#[test]
fn construction_solves_every_shape_and_goal() {
    let mut random = Random::new(1);
    for (rows, columns) in (1..10).flat_map(|rows| (1..10).map(move |columns| (rows, columns))) {
        for moves in 0..20 {
            let board = if moves % 2 == 0 && rows.min(columns) > 1 {
                shuffled(rows, columns, &mut random)
            } else {
                scrambled(rows, columns, 3 * moves, &mut random)
            };
            replayed(&board, construct(&board, &Budget::new()));
        }
    }
}

#[test]
fn construction_takes_about_four_times_the_manhattan_distance() {
    let board = shuffled(60, 60, &mut Random::new(2));
    let (length, _) = replayed(&board, construct(&board, &Budget::new()));
    assert!(length * 10 <= Grid::of(&board).manhattan() * 41, "{length}");
}

#[test]
fn a_streamed_answer_is_the_held_one() {
    let board = shuffled(50, 40, &mut Random::new(3));
    let printed = |budget| construct(&board, &budget).map(|moves| (format!("{moves:?}"), moves.to_string())).finding;
    match (printed(Budget::new()), printed(Budget::new().with_memory_limit(1 << 16))) {
        (Finding::Unproved { path: held, .. }, Finding::Unproved { path: streamed, .. }) => {
            assert!(!held.0.contains("streamed") && streamed.0.contains("streamed"));
            assert_eq!(held.1, streamed.1);
        }
        other => panic!("{other:?}"),
    }
}

#[test]
fn proofs_and_bounds_agree_with_breadth_first_search() {
    let mut random = Random::new(4);
    for _ in 0..20 {
        let boards = [shuffled(2, 3, &mut random), shuffled(4, 2, &mut random), scrambled(5, 5, 20, &mut random)];
        for board in boards.into_iter().chain([scrambled(1, 7, 9, &mut random)]) {
            let shortest = true_length(&board);
            assert_eq!(replayed(&board, prove(&board, None, &Budget::new()).search), (shortest, shortest));
            let bound = bound::lower_bound(&Grid::of(&board));
            assert!(bound <= shortest && bound % 2 == shortest % 2);
        }
    }
}

/// Enough for a round or two on a small board.
const SMALL_EFFORT: Work = 5_000_000;

#[test]
fn shortening_solves_every_shape_and_goal() {
    let mut random = Random::new(5);
    let sides = [2, 3, 5, 9, 16, 35];
    for (rows, columns) in sides.into_iter().flat_map(|rows| sides.map(|columns| (rows, columns))) {
        for board in [shuffled(rows, columns, &mut random), scrambled(rows, columns, 2000, &mut random)] {
            let budget = Budget::new().with_threads(1 + random.below(3));
            let (length, lower_bound) =
                replayed(&board, shorten_with_effort(&board, 0, &budget, &budget, SMALL_EFFORT));
            assert!(lower_bound >= Grid::of(&board).manhattan() && lower_bound % 2 == length % 2);
        }
    }
}

#[test]
fn more_effort_gives_shorter_solutions() {
    let mut random = Random::new(6);
    for (side, threads) in [(8, 1), (20, 2)] {
        let (board, budget) = (shuffled(side, side, &mut random), Budget::new().with_threads(threads));
        let length = |effort| replayed(&board, shorten_with_effort(&board, 0, &budget, &budget, effort)).0;
        let lengths = [replayed(&board, construct(&board, &budget)).0, length(15_000_000), length(150_000_000)];
        assert!(lengths.is_sorted_by(|first, second| first > second), "{lengths:?}");
        assert!(lengths[2] * 10 <= Grid::of(&board).manhattan() * 18, "{lengths:?}");
    }
}

#[test]
fn nearly_solved_boards_are_proved_the_same_on_any_threads() {
    let mut random = Random::new(7);
    for (rows, columns) in [(6, 6), (12, 12), (2, 40), (40, 3), (1, 50), (200, 200)] {
        let board = scrambled(rows, columns, 60, &mut random);
        let [alone, together] = [1, 3].map(|threads| {
            match shorten(&board, 0, &Budget::new().with_threads(threads), &Budget::new()).finding {
                Finding::Shortest(moves) => moves,
                other => panic!("{other:?}"),
            }
        });
        assert_eq!(alone.to_string(), together.to_string());
        assert!(replayed(&board, Search::new(Finding::Shortest(alone), 0)).0 <= 60);
    }
}

#[test]
fn a_solution_is_given_with_no_time_or_little_memory() {
    let mut random = Random::new(8);
    let budgets = [1 << 16, 2 << 20].map(|bytes| Budget::new().with_memory_limit(bytes));
    for budget in budgets.into_iter().chain([Budget::new().with_time_limit(std::time::Duration::ZERO)]) {
        for side in [6, 40] {
            let board = shuffled(side, side, &mut random);
            replayed(&board, shorten_with_effort(&board, 0, &budget.clone().with_threads(2), &budget, SMALL_EFFORT));
        }
    }
}

#[test]
fn a_long_first_solution_outlasts_a_default_time_limit_but_not_the_callers() {
    let board = shuffled(110, 110, &mut Random::new(9));
    let expired = Budget::new().with_time_limit(std::time::Duration::ZERO);
    let (length, lower_bound) = replayed(&board, shorten(&board, 0, &expired, &Budget::new()));
    assert!(length > MOVES_ALWAYS_FINISHED);
    let finding = shorten(&board, 0, &expired, &expired).map(|moves| moves.length()).finding;
    assert_eq!(finding, Finding::Stopped { limit: Limit::Time, lower_bound });
}
