//! The title page.

use super::entry::Entry;
use super::layout::Layout;
use crate::drawing::{Drawing, Path, Rect, Text, font, point};
use crate::figure::Board;
use crate::phrases::{ONE_PUZZLE, PUZZLES};
use crate::theme;

pub(super) fn page(title: &str, author: &str, entries: &[&Entry], layout: Layout<'_>) -> Drawing {
    let side = layout.body().width().min(0.8 * layout.body().height());
    let (mut page, body, size) = (layout.paper.blank(), layout.body().grown(-side / 21.0), side / 12.0);
    let mut at = body.min + point(0.0, 0.7 * size);
    page.add(Path::rounded(Rect::new(at.x, at.y, 1.3 * size, size / 7.0), size / 14.0).filled(theme::ACCENT));
    let count = layout.say(if entries.len() == 1 { ONE_PUZZLE.into() } else { PUZZLES.with(entries.len()) });
    for (words, size, colour) in
        [(title, size, theme::INK), (author, 0.48 * size, theme::INK), (&count, 0.38 * size, theme::MUTED)]
    {
        for line in font::wrapped(&font::shortened(words, size, 2.4 * body.width()), size, body.width()) {
            at.y += 1.2 * size;
            page.add(Text::new(&line, at, size, colour));
        }
        at.y += if words.is_empty() { 0.0 } else { 0.65 * size };
    }
    let board = Board { goal_board: None, ..Board::new(&entries[0].scene) }.with_route(&[], 1);
    let room = Rect { min: at + point(0.0, size), max: body.max };
    let scale = board.scale_to_fit(room).clamp(0.0, size / 26.0);
    let corner = room.centre() - point(board.width, board.height) * (scale / 2.0);
    page.place(board, corner, scale);
    page
}
