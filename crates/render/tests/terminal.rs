//! Boards in the terminal, as they look with their colours stripped.

use loyd::{Puzzle, catalogue};
use loyd_render::terminal;
use unicode_width::UnicodeWidthStr;

fn plain(puzzle: &Puzzle, moves: &str) -> String {
    let styled = terminal::draw(&puzzle.scene(), &puzzle.clone().play(moves).unwrap());
    anstream::adapter::strip_str(&styled).to_string()
}

fn read(text: &str) -> Puzzle {
    text.parse().unwrap()
}

#[test]
fn blocks_are_shapes_among_walls_gates_and_goal_places() {
    let expected = "\
╭───────┬───┬───╮
│ A     │ B │▓▓▓│
│   ╭───┴───┼───┤
│   │ ·   · │░░░│   * goal of B
├───┤       ╰───┤   ▓ wall
│▓▓▓│ ·   ·   ·*│   ░ gate
╰───┴───────────╯
";
    assert_eq!(plain(&read("AAB#\nA..-\n#...\n\ngoal:\n....\n....\n...B"), ""), expected);
}

#[test]
fn a_maze_shows_its_start_goal_and_route() {
    let expected = " c  1  2  3
r1 (2) 1 [1]
r2  1  2 [1]
r3  2  1 {0}
";
    let drawn = plain(&read("kind: jump\n2 1 1\n1 2 1\n2 1 0"), "e s s");
    let board: String = drawn.lines().map(|line| format!("{}\n", &line[..line.len().min(12)].trim_end())).collect();
    assert_eq!(board, expected);
    assert!(["( ) start", "{ } goal", "[ ] route"].iter().all(|entry| drawn.contains(entry)), "{drawn}");
}

#[test]
fn tiles_in_place_are_ticked() {
    let drawn = plain(&read("0 1 3/4 2 5/7 8 6"), "");
    assert_eq!((1..9).filter(|tile| drawn.contains(&format!("{tile}✓"))).collect::<Vec<_>>(), [3, 4, 7, 8]);
}

#[test]
fn a_goal_that_needs_a_board_gets_one() {
    assert!(plain(&read("goal: snail\n1 2 3/8 4 0/7 6 5"), "").contains("goal"));
    assert!(!plain(&read("1 2 3/4 5 6/7 0 8"), "").contains("goal"));
}

#[test]
fn wide_and_accented_labels_keep_the_board_square() {
    let drawn = plain(&read("张曹曹é/张曹曹é/赵关关黄/赵卒卒黄/卒..卒"), "");
    let board_width = |line: &str| line.trim_end_matches(|letter| !"│┤╮╯".contains(letter)).width();
    assert!(drawn.lines().all(|line| board_width(line) == 21), "{drawn}");
}

#[test]
fn boards_stay_within_80_columns() {
    let wide = format!("A{0}/.{0}\ngoal:\n.{0}/{0}A", ".".repeat(31));
    for puzzle in catalogue::ENTRIES.iter().map(|entry| entry.puzzle()).chain([read(&wide)]) {
        let drawn = plain(&puzzle, "");
        assert!(drawn.lines().all(|line| line.width() <= 80), "{drawn}");
    }
}
