//! Slides as a series of small boards, each with an arrow for the move made from it.

use loyd::Cell;
use loyd::scene::{Move, Scene};

use super::animation::corners;
use super::arrow::{HEAD_LENGTH, arrow};
use super::board::Board;
use super::cells::centre;
use super::pieces::{PieceSet, label_centres, piece_outline};
use crate::drawing::{Drawing, Item, Path, Point, Text, font, point};
use crate::survey::play;
use crate::theme;

/// One panel for each move, and one for the position that they end in. All are of one size.
pub(crate) fn panels(scene: &Scene, moves: &[Move], first_number: usize, end: &str) -> Vec<Drawing> {
    let mut position = scene.clone();
    let mut panels = Vec::with_capacity(moves.len() + 1);
    for (one, number) in moves.iter().zip(first_number..) {
        panels.push(captioned(board(&position, Some(one)), &format!("{number}."), &one.words));
        play(&mut position, one);
    }
    panels.push(captioned(board(&position, None), end, ""));
    panels
}

fn board(scene: &Scene, next: Option<&Move>) -> Drawing {
    let (board, set) = (Board { goal_board: None, ..Board::new(scene) }, PieceSet::new(scene));
    let mut items = board.under(&[]);
    items.extend(scene.pieces.iter().flat_map(|piece| set.draw(piece)));
    for (one, &index) in
        next.into_iter().flat_map(|one| one.pushed.iter().chain([&one.piece]).map(move |index| (one, index)))
    {
        let piece = &scene.pieces[index];
        items.push(piece_outline(&piece.cells).stroked(theme::INK, 3.0).into());
        // Of a run of tiles, only the one in front has room for an arrow.
        if one.pushed.first().is_none_or(|&front| front == index) {
            let arrows = label_centres(&piece.cells).into_iter().filter_map(|label| slide_arrow(label, &one.path));
            items.extend(arrows.flatten());
        }
    }
    board.framed(items)
}

/// From beside one of the piece's labels, along its way.
fn slide_arrow(label: Point, path: &[Cell]) -> Option<[Item; 4]> {
    const WIDTH: f32 = 3.6;
    let from_anchor = label - centre(*path.first()?);
    let mut points: Vec<_> = corners(path).into_iter().map(|cell| centre(cell) + from_anchor).collect();
    let (&[first, second], &[before_last, last]) = (points.first_chunk()?, points.last_chunk()?);
    let tip = last + before_last.towards(last) * 6.0;
    let end = tip - before_last.towards(last) * (HEAD_LENGTH * WIDTH);
    points[0] = first + first.towards(second) * 15.0;
    *points.last_mut()? = end;
    Some(arrow(Path::line(points), end, tip, WIDTH, theme::INK))
}

fn captioned(board: Drawing, number: &str, words: &str) -> Drawing {
    let size = (board.width / 12.0).max(13.0);
    let mut panel = Drawing::new(board.width.max(7.0 * size), board.height + 1.7 * size);
    let number = Text::new(number, point(2.0, 0.7 * size), size, theme::ACCENT);
    let left = 2.0 + number.width + 0.5 * size;
    let room = panel.width - left;
    let words_size = (room / font::width(words, 1.0)).clamp(0.7 * size, size);
    panel.add(number);
    panel.add(Text::new(&font::shortened(words, words_size, room), point(left, 0.7 * size), words_size, theme::INK));
    panel.place(board, point(0.0, 1.7 * size), 1.0);
    panel
}

/// The space between panels.
pub(crate) fn gap(panel: &Drawing) -> f32 {
    (panel.width / 9.0).round()
}

/// `panels` in rows of `columns`.
pub(crate) fn grid(panels: Vec<Drawing>, columns: usize) -> Drawing {
    let mut sheet = Drawing::default();
    for (index, panel) in panels.into_iter().enumerate() {
        let pitch = point(panel.width + gap(&panel), panel.height + gap(&panel)).rounded();
        let corner = point((index % columns) as f32 * pitch.x, (index / columns) as f32 * pitch.y);
        (sheet.width, sheet.height) = (sheet.width.max(corner.x + panel.width), corner.y + panel.height);
        sheet.place(panel, corner, 1.0);
    }
    sheet
}
