//! The title page.

use super::entry::Entry;
use crate::drawing::{Drawing, Path, Rect, Text, font, point};
use crate::figure::Board;
use crate::page::Paper;
use crate::survey::is_maze;
use crate::theme;

const TITLE_SIZE: f32 = 42.0;
const NOTE_SIZE: f32 = 10.0;

pub(super) fn page(title: &str, entries: &[Entry], first_answer_page: usize, paper: Paper) -> Drawing {
    let (mut page, body) = (paper.blank(), paper.body().grown(-24.0));
    let mut at = body.min + point(0.0, 30.0);
    page.add(Path::rounded(Rect::new(at.x, at.y, 54.0, 6.0), 3.0).filled(theme::ACCENT));
    for line in font::wrapped(&font::shortened(title, TITLE_SIZE, 2.4 * body.width()), TITLE_SIZE, body.width()) {
        at.y += 1.15 * TITLE_SIZE;
        page.add(Text::new(&line, at, TITLE_SIZE, theme::INK));
    }
    let puzzles = if entries.len() == 1 { "1 puzzle".into() } else { format!("{} puzzles", entries.len()) };
    let subtitle = format!("{puzzles}, with answers from page {first_answer_page}");
    page.add(Text::new(&subtitle, at + point(0.0, 44.0), 15.0, theme::MUTED));
    let notes = notes(entries);
    let notes_top = body.max.y - 1.6 * NOTE_SIZE * notes.len() as f32;
    for (index, note) in notes.iter().enumerate() {
        let level = notes_top + 1.6 * NOTE_SIZE * (index + 1) as f32;
        page.add(Text::new(note, point(at.x, level), NOTE_SIZE, theme::MUTED));
    }
    let board = Board { goal_board: false, ..Board::new(&entries[0].scene) }.with_route(&[], 1);
    let room = Rect { min: at + point(0.0, 90.0), max: point(body.max.x, notes_top - 30.0) };
    let scale = board.scale_to_fit(room).min(1.6);
    let corner = room.centre() - point(board.width, board.height) * (scale / 2.0);
    page.place(board, corner, scale);
    page
}

/// How to read the pages that follow.
fn notes(entries: &[Entry]) -> Vec<&'static str> {
    let names_cells = entries.iter().any(|entry| entry.board().names_from.is_some());
    let graded = entries.iter().any(|entry| entry.grade.is_some());
    let draws_routes = entries.iter().any(|entry| is_maze(&entry.scene) && !entry.moves.is_empty());
    let notes = [
        ("Each puzzle is printed with its own rules.", entries.iter().any(|entry| !entry.rules.is_empty())),
        ("A cell is named by its row and column: r2c3 is in row 2, column 3.", names_cells),
        ("The grades are estimates, from the length of the answer and the choices on the way.", graded),
        ("In a maze's answer, each numbered arrow or pointer is one jump.", draws_routes),
    ];
    notes.into_iter().filter(|&(_, applies)| applies).map(|(note, _)| note).collect()
}
