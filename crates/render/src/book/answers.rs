//! The pages of answers, which flow down columns.

use super::entry::Entry;
use super::flow::Flow;
use super::layout::{Layout, lines};
use super::notation;
use crate::drawing::{Drawing, Rect};
use crate::figure::CELL;
use crate::phrases::{ANSWERS, CONTINUED};
use crate::survey::is_maze;

const TEXT_SIZE: f32 = 8.0;
const HEADING_SIZE: f32 = 10.0;
const BETWEEN_ANSWERS: f32 = 14.0;
/// In points.
const LARGEST_CELL: f32 = 19.0;
const NARROWEST_COLUMN: f32 = 160.0;
/// The rows of moves that always stay with their heading.
const ROWS_KEPT: usize = 3;

/// Each page is made only when it is asked for, since a book's worth would not fit in memory.
pub(super) fn pages<'a>(entries: &'a [&Entry], layout: Layout<'a>) -> impl Iterator<Item = Drawing> {
    let columns = ((layout.body().width() / NARROWEST_COLUMN) as usize).clamp(1, 2);
    let mut flow = Flow::new(&layout.say(ANSWERS), columns, layout);
    entries.iter().zip(1..).flat_map(move |(entry, number)| {
        let (width, name) = (flow.width(), entry.name(number, layout));
        let opening = opening(entry, entry.heading(number, &name, width, HEADING_SIZE, layout), flow.height(), layout);
        let words = entry.answer_text(layout).flat_map(|paragraph| lines(&paragraph, width, TEXT_SIZE));
        let moves = notation::rows(&notation::written(&entry.scene, &entry.moves, layout), width, TEXT_SIZE);
        let strips: Vec<_> = words.chain(moves).collect();
        let height = |count| opening.height + strips.iter().take(count).map(|strip| strip.height).sum::<f32>();
        // An answer moves whole to the next column, unless it would leave much of this one empty.
        flow.make_room(height(if height(usize::MAX) <= 0.6 * flow.height() { usize::MAX } else { 1 + ROWS_KEPT }));
        flow.add(opening);
        for strip in strips {
            if flow.make_room(strip.height) {
                flow.add(entry.heading(number, &layout.say(CONTINUED), width, HEADING_SIZE, layout));
            }
            flow.add(strip);
        }
        flow.skip(BETWEEN_ANSWERS);
        flow.take_pages(number == entries.len())
    })
}

/// The heading, and below it a maze with its route.
fn opening(entry: &Entry, mut heading: Drawing, column_height: f32, layout: Layout<'_>) -> Drawing {
    if is_maze(&entry.scene) && !entry.moves.is_empty() {
        let room = Rect::new(0.0, heading.height + 2.0, heading.width, heading.width.min(0.6 * column_height));
        heading.height =
            heading.fit(entry.board(layout).with_route(&entry.moves, 1), room, LARGEST_CELL / CELL).max.y + 3.0;
    }
    heading
}
