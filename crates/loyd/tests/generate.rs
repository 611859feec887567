//! Generated puzzles, judged by the analysis, which shares no code with the generators' own measures.

use std::collections::HashSet;

use loyd::analysis::{Analysis, AnalysisOptions};
use loyd::generate::{Failure, Generated, Recipe, Shortfall, Style};
use loyd::scene::Ground;
use loyd::{Budget, Cancel, ErrorCode, Grade, Limit, Puzzle, Size};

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
        assert_eq!(analysis.shortest, made.length, "{puzzle}");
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
    // Of the twelve solvable 2x2 boards, one is solved.
    let mut made: Vec<_> = sized(Style::Tiles, 2, 2).batch(20, &Budget::new()).unwrap().collect();
    assert!(made.pop().unwrap().unwrap_err().to_string().starts_with("no new puzzle"));
    let boards: HashSet<_> = made.iter().map(|made| made.as_ref().unwrap().puzzle.to_string()).collect();
    assert_eq!((made.len(), boards.len()), (11, 11));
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
fn at_the_usual_sizes_most_puzzles_get_the_grade_that_was_asked_for() {
    for style in [Style::Klondike, Style::Rook, Style::Sum, Style::Klotski] {
        let agreeing = |&difficulty: &Grade| {
            let grades = analysed(&Recipe::new(style).difficulty(difficulty)).map(|(_, found)| found.difficulty);
            grades.iter().filter(|found| found.unwrap().grade == difficulty).count()
        };
        assert!(Grade::ALL.iter().map(agreeing).sum::<usize>() >= 5, "{style}");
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
