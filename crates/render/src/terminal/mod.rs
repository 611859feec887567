//! A scene as text for a terminal.
//!
//! Colour only repeats what the characters say, so the text is as clear with its styles stripped.

mod canvas;
mod maze;
mod pieces;

use anstyle::Style;
use loyd::scene::{Move, Scene};

use self::canvas::Canvas;
use crate::survey::{self, GoalView};

/// The columns that a board tries to stay within.
const WIDTH: usize = 80;
const FAINT: Style = Style::new().dimmed();

/// Draws `scene` with ANSI colours and a key to its marks. In a maze, it marks the cells that `moves` land on.
///
/// ```
/// let scene = "0 1 3/4 2 5/7 8 6".parse::<loyd::Puzzle>()?.scene();
/// assert_eq!(loyd_render::terminal::draw(&scene, &[]).lines().count(), 7);
/// # Ok::<(), loyd::Error>(())
/// ```
pub fn draw(scene: &Scene, moves: &[Move]) -> String {
    let (mut board, key) = if survey::is_maze(scene) { maze::draw(scene, moves) } else { pieces::draw(scene) };
    if let GoalView::Board = survey::goal_view(scene) {
        let mut goal = Canvas::default();
        goal.write(0, 1, "goal", FAINT);
        goal.paste(1, 0, &pieces::draw(&survey::goal_scene(scene)).0);
        board = with_goal(board, &goal);
    }
    add_key(&mut board, &key);
    board.to_string()
}

/// A mark as it looks on the board, and its meaning.
struct KeyEntry {
    mark: &'static str,
    style: Style,
    meaning: String,
}

impl KeyEntry {
    fn new(mark: &'static str, style: Style, meaning: impl Into<String>) -> Self {
        Self { mark, style, meaning: meaning.into() }
    }

    fn write(&self, canvas: &mut Canvas, row: usize, column: usize) {
        let end = canvas.write(row, column, self.mark, self.style);
        canvas.write(row, end + 1, &self.meaning, FAINT);
    }
}

const GAP: usize = 3;

fn with_goal(mut board: Canvas, goal: &Canvas) -> Canvas {
    if board.width() + GAP + goal.width() > WIDTH {
        board.paste(board.height() + 1, 0, goal);
        return board;
    }
    let mut both = Canvas::default();
    both.paste(1, 0, &board);
    both.paste(0, board.width() + GAP, goal);
    both
}

/// Puts the key beside the board if there is room, and else on a line below it.
fn add_key(board: &mut Canvas, key: &[KeyEntry]) {
    let (mut beside, mut below) = (Canvas::default(), Canvas::default());
    for (row, entry) in key.iter().enumerate() {
        let after_the_last = below.width() + GAP;
        entry.write(&mut beside, row, 0);
        entry.write(&mut below, 0, after_the_last);
    }
    if board.width() + GAP + beside.width() <= WIDTH && beside.height() < board.height() {
        board.paste(board.height() - beside.height() - 1, board.width() + GAP, &beside);
    } else {
        board.paste(board.height() + 1, 0, &below);
    }
}
