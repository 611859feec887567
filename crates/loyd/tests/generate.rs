//! Generated puzzles, judged by the analysis, which shares no code with the generators' own measures.

use std::collections::{BTreeSet, HashSet};

use loyd::analysis::{Analysis, AnalysisOptions};
use loyd::generate::{Failure, Generated, Recipe, Shortfall, Style};
use loyd::scene::{Ground, Piece};
use loyd::{Budget, Cancel, ErrorCode, Grade, Limit, Moves, Puzzle, Size, SolveOptions};

/// So narrow that nearly every number lands on an exit.
const HEART: &str = ".###...###./#####.#####/###########/#####S#####/.#########./..#######../...#####.../....###....";

fn sized(style: Style, rows: usize, columns: usize) -> Recipe {
    Recipe::new(style).size(Size::new(rows, columns))
}

fn batch(recipe: &Recipe, count: usize, threads: usize) -> Vec<Generated> {
    recipe.batch(count, &Budget::new().with_threads(threads)).unwrap().map(Result::unwrap).collect()
}

/// Two puzzles, each read back from its text, with their analyses.
fn analysed(recipe: &Recipe) -> [(Puzzle, Analysis); 2] {
    let analyse = |made: Generated| {
        let puzzle: Puzzle = made.puzzle.to_string().parse().unwrap();
        let analysis = puzzle.analyze(&AnalysisOptions::new().route_effort(10_000), &Budget::new()).unwrap();
        assert_eq!((analysis.shortest, analysis.difficulty), (made.length, made.difficulty), "{puzzle}");
        (puzzle, analysis)
    };
    <[_; 2]>::try_from(batch(recipe, 2, 1)).unwrap().map(analyse)
}

fn shortfall(recipe: &Recipe, budget: &Budget) -> Shortfall {
    match recipe.generate(budget) {
        Err(Failure::Unmet(shortfall)) => shortfall,
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_batch_is_the_same_on_any_threads_and_each_seed_gives_its_puzzle_again() {
    for &style in Style::ALL {
        let recipe = Recipe::new(style).difficulty(Grade::Easy);
        let made = batch(&recipe, 4, 1);
        assert_eq!(made, batch(&recipe, 4, 3), "{style}");
        assert_eq!(recipe.seed(made[3].seed).generate(&Budget::new()).unwrap(), made[3], "{style}");
    }
}

#[test]
fn a_batch_ends_rather_than_repeat() {
    // Of the twelve solvable 2x2 boards, one is solved. All lie on two solutions, which are mirror images.
    for (allow_similar, count) in [(true, 11), (false, 1)] {
        let recipe = sized(Style::Tiles, 2, 2).allow_similar(allow_similar);
        let mut made: Vec<_> = recipe.batch(20, &Budget::new()).unwrap().collect();
        let shortfall = made.pop().unwrap().unwrap_err();
        assert!(shortfall.is_exhausted() && shortfall.to_string().starts_with("no new puzzle seems to exist"));
        let boards: HashSet<_> = made.iter().map(|made| made.as_ref().unwrap().puzzle.to_string()).collect();
        assert_eq!((made.len(), boards.len()), (count, count));
    }
}

/// The positions along a Klotski's solution, with labels and mirroring taken away.
fn positions(made: &Generated) -> Vec<BTreeSet<BTreeSet<(usize, usize)>>> {
    let position = |puzzle: &Puzzle| {
        let pieces = puzzle.scene().pieces;
        let image = |column: fn(usize) -> usize| -> BTreeSet<_> {
            pieces
                .iter()
                .map(|piece| piece.cells.iter().map(|cell| (cell.row, column(cell.column))).collect())
                .collect()
        };
        image(|column| column).min(image(|column| 3 - column))
    };
    let mut puzzle = made.puzzle.clone();
    let later =
        made.moves.iter().flat_map(Moves::iter).map(|one| puzzle.play(&one).map(|_| position(&puzzle)).unwrap());
    [position(&made.puzzle)].into_iter().chain(later).collect()
}

#[test]
fn no_puzzle_of_a_set_gives_another_away() {
    let recipe = Recipe::new(Style::Klotski).difficulty(Grade::Medium).seed(5);
    let first = batch(&recipe, 8, 2);
    let more = recipe.clone().exclude(first.iter().map(|made| made.puzzle.clone()));
    let second = batch(&more, 4, 3);
    assert_eq!(second, batch(&more, 4, 1));
    assert_eq!(recipe.seed(second[0].seed).generate(&Budget::new()).unwrap(), second[0]);
    let paths: Vec<_> = first.iter().chain(&second).map(positions).collect();
    for (index, one) in paths.iter().enumerate() {
        for other in paths[..index].iter().chain(&paths[index + 1..]) {
            let shared = one.iter().filter(|position| other.contains(position)).count();
            assert!(!other.contains(&one[0]) && 2 * shared <= one.len(), "{index}");
        }
    }
}

#[test]
fn lengths_rise_evenly_and_a_miss_is_marked() {
    for style in [Style::RushHour, Style::Rook, Style::Alice, Style::Tiles] {
        let made = batch(&Recipe::new(style).min_length(7).max_length(15), 5, 2);
        assert_eq!(made.iter().map(|made| made.length.unwrap()).collect::<Vec<_>>(), [7, 9, 11, 13, 15], "{style}");
        assert!(made.iter().all(|made| !made.missed));
    }
    let made = batch(&sized(Style::Rook, 3, 3).min_length(3).max_length(30), 2, 1);
    assert_eq!((made[0].missed, made[1].missed), (false, true));
}

#[test]
fn the_hardest_start_is_the_longest_of_every_placement() {
    // In the second, no slide brings B to the lane where it is most in the way.
    for (rules, board) in [("rails: no\ngoal: A r2c2", ["AAB", "C.D"]), ("rails: yes\ngoal: A r1c3", ["AA..", ".BBC"])]
    {
        let puzzle = |cells: &str| {
            format!("kind: blocks\n{rules}\n{}/{}", &cells[..board[0].len()], &cells[board[0].len()..])
                .parse::<Puzzle>()
        };
        let original = puzzle(&board.concat()).unwrap();
        let shapes = |puzzle: &Puzzle| -> BTreeSet<_> {
            let shape = |piece: &Piece| {
                (piece.label.clone(), piece.cells.len(), piece.cells[piece.cells.len() - 1].row - piece.cells[0].row)
            };
            puzzle.scene().pieces.iter().map(shape).collect()
        };
        let mut layouts = BTreeSet::from([String::new()]);
        for letter in board.concat().chars() {
            layouts = layouts
                .iter()
                .flat_map(|cells| (0..=cells.len()).map(move |at| format!("{}{letter}{}", &cells[..at], &cells[at..])))
                .collect();
        }
        let starts = layouts.iter().flat_map(|cells| puzzle(cells)).filter(|start| shapes(start) == shapes(&original));
        let longest =
            starts.filter_map(|start| start.solve(&SolveOptions::new(), &Budget::new()).unwrap().length).max();
        let made = Recipe::new(Style::Blocks).like(original.clone()).longest(true).generate(&Budget::new()).unwrap();
        assert_eq!((made.length, made.proved, shapes(&made.puzzle)), (longest, Some(true), shapes(&original)));
    }
}

#[test]
fn with_too_many_goal_positions_the_longest_found_is_not_called_proved() {
    let recipe = Recipe::new(Style::Blocks)
        .like("kind: blocks\nrails: yes\ngoal: A r3c5\n..B..C/..B..C/AAB..D/...EED/F...../F.GG..".parse().unwrap());
    let made = recipe.longest(true).max_length(6).generate(&Budget::new().with_memory_limit(1 << 23)).unwrap();
    assert_eq!((made.length, made.proved, made.puzzle.scene().pieces.len()), (Some(6), Some(false), 7));
}

#[test]
fn lengths_and_uniqueness_are_kept_in_every_style() {
    for &style in Style::ALL {
        let recipe = if style == Style::Tiles { sized(style, 2, 4) } else { Recipe::new(style) };
        for (puzzle, analysis) in analysed(&recipe.min_length(9).max_length(10).unique(true)) {
            assert!(matches!(analysis.shortest, Some(9 | 10)), "{puzzle}");
            assert_eq!(analysis.shortest_solutions, Some(1.into()), "{puzzle}");
        }
    }
}

#[test]
fn a_single_route_is_the_only_one_under_every_rule() {
    let rook = |key, value| sized(Style::Rook, 5, 6).rule(key, value);
    for recipe in [
        Recipe::new(Style::Klondike).min_length(12),
        Recipe::new(Style::Klondike).mask(HEART.replace('/', "\n")).min_length(6),
        Recipe::new(Style::Sum),
        rook("directions", "queen"),
        rook("turns", "alternate"),
        rook("turns", "toggle"),
    ] {
        for (puzzle, analysis) in analysed(&recipe.single_route(true)) {
            let maze = analysis.maze.unwrap();
            assert_eq!((maze.routes, maze.routes_complete), (1, true), "{puzzle}");
        }
    }
}

#[test]
fn a_rook_maze_has_no_dead_states() {
    for turns in ["any", "no-u-turn", "alternate", "toggle"] {
        for (puzzle, analysis) in analysed(&sized(Style::Rook, 5, 5).rule("turns", turns)) {
            assert_eq!(analysis.dead_states, Some(0), "{puzzle}");
        }
    }
}

#[test]
fn a_sum_matters_at_either_parity_of_board_and_total() {
    for (side, sum) in [(4, "0"), (4, "-3"), (5, "0"), (5, "7")] {
        for (puzzle, _) in analysed(&sized(Style::Sum, side, side).rule("sum", sum).difficulty(Grade::Easy)) {
            let plain: Puzzle = puzzle.to_string().replace(&format!("sum: {sum}\n"), "").parse().unwrap();
            let maze = plain.analyze(&AnalysisOptions::new(), &Budget::new()).unwrap().maze.unwrap();
            assert!(maze.routes >= 5 && !maze.has_sum, "{puzzle}");
        }
    }
}

#[test]
fn blocks_have_the_pieces_and_walls_asked_for() {
    for (puzzle, _) in analysed(&sized(Style::Blocks, 4, 4).pieces("1x2 ##/#. 2*2x1 3*1x1").walls(1).max_length(6)) {
        let scene = puzzle.scene();
        let mut areas: Vec<_> = scene.pieces.iter().map(|piece| piece.cells.len()).collect();
        areas.sort_unstable();
        assert_eq!(areas, [1, 1, 1, 2, 2, 2, 3], "{puzzle}");
        assert_eq!(scene.squares.iter().filter(|square| square.ground == Ground::Wall).count(), 1, "{puzzle}");
    }
}

#[test]
fn puzzles_get_the_grade_that_was_asked_for() {
    let recipes = [Style::Rook, Style::Sum, Style::Arrows, Style::Klotski].map(Recipe::new);
    for recipe in
        recipes.into_iter().chain([Recipe::new(Style::Klondike).single_route(true), sized(Style::Rook, 12, 12)])
    {
        for (made, &grade) in batch(&recipe.difficulties(Grade::ALL.iter().copied()), 3, 2).iter().zip(Grade::ALL) {
            let analysis = made.puzzle.analyze(&AnalysisOptions::new().route_effort(0), &Budget::new()).unwrap();
            assert_eq!((made.difficulty, made.missed), (analysis.difficulty, false), "{}", made.puzzle);
            assert_eq!(analysis.difficulty.unwrap().grade, grade, "{}", made.puzzle);
        }
    }
}

#[test]
fn a_request_out_of_reach_ends_with_the_closest() {
    let unmet = shortfall(&sized(Style::Rook, 2, 3).min_length(50), &Budget::new());
    let length = unmet.closest.as_ref().unwrap().length.unwrap();
    assert!(unmet.limit == Limit::Effort && (3..6).contains(&length));
    assert!(unmet.to_string().ends_with(&format!("the closest takes {length} moves")), "{unmet}");

    let jammed = shortfall(&sized(Style::Blocks, 3, 3).pieces("2x2 2x2"), &Budget::new());
    assert!(jammed.closest.is_none() && jammed.to_string().contains("no layout"), "{jammed}");
}

#[test]
fn a_cancelled_search_says_so() {
    let cancel = Cancel::default();
    cancel.cancel();
    assert_eq!(shortfall(&Recipe::new(Style::RushHour), &Budget::new().with_cancel(cancel)).limit, Limit::Cancelled);
}

#[test]
fn a_recipe_that_makes_no_sense_is_refused_at_once() {
    for (recipe, code, words) in [
        (Recipe::new(Style::Rook).min_length(9).max_length(8), ErrorCode::BadValue, "above the greatest"),
        (Recipe::new(Style::Tiles).walls(1), ErrorCode::Unsupported, "walls"),
        (sized(Style::Klondike, 10, 10), ErrorCode::BadValue, "odd"),
        (sized(Style::Rook, 100, 100), ErrorCode::TooLarge, "64"),
        (sized(Style::Tiles, 3, 3).min_length(32), ErrorCode::BadValue, "the hardest takes 31"),
        (Recipe::new(Style::Sum).rule("sum", "9999"), ErrorCode::BadValue, "add up to at most"),
        (Recipe::new(Style::Sum).rule("start", "r1c1").rule("goal", "r1c2"), ErrorCode::BadValue, "odd sum"),
        (sized(Style::Blocks, 2, 2).pieces("2x2"), ErrorCode::BadValue, "no gap"),
    ] {
        let error = recipe.batch(1, &Budget::new()).unwrap_err();
        assert!(error.code() == code && error.to_string().contains(words), "{error}");
    }
}

#[test]
fn in_one_tray_the_easy_puzzles_leave_room_for_the_hard_and_seeds_name_their_own() {
    let like = |name| Recipe::new(Style::Blocks).like(loyd::catalogue::get(name).unwrap()).seed(5);
    let made = batch(&like("huarong-dao").difficulties([Grade::Easy, Grade::Hard]), 4, 2);
    let grades: Vec<_> = made.iter().map(|made| made.difficulty.unwrap().grade).collect();
    assert_eq!(grades, [Grade::Easy, Grade::Easy, Grade::Hard, Grade::Hard]);
    let longest = like("pennant").longest(true);
    for made in batch(&longest, 3, 2) {
        assert_eq!(longest.clone().seed(made.seed).generate(&Budget::new()).unwrap(), made);
    }
}
