//! The pages of puzzles.

use std::ops::Range;

use loyd::{Budget, Limit};

use super::entry::Entry;
use super::layout::{Layout, SPACING};
use crate::drawing::{Drawing, Rect, Text, font, point};
use crate::figure::{self, CELL};
use crate::phrases::{TARGET, TARGET_OF_ONE};
use crate::theme;

const GAP: f32 = 9.0;
const KEY_SCALE: f32 = 0.66;
/// In points: about 6 mm, which leaves room for a pencil mark.
const SMALLEST_CELL: f32 = 16.5;
const LARGEST_CELL: f32 = 54.0;

/// The room for each of `count` puzzles on one page.
fn slots(count: usize, body: Rect) -> impl Iterator<Item = Rect> {
    let (columns, rows) = if count <= 2 { (1, count) } else { (2, count.div_ceil(2)) };
    let share = |length: f32, parts: usize| (length + SPACING) / parts as f32;
    let pitch = point(share(body.width(), columns), share(body.height(), rows));
    (0..count).map(move |index| {
        let corner = body.min + point((index % columns) as f32 * pitch.x, (index / columns) as f32 * pitch.y);
        Rect::new(corner.x, corner.y, pitch.x - SPACING, pitch.y - SPACING)
    })
}

/// The entries of each page of a section, in order: as many as fit with cells of a usable size, up to `most`.
pub(super) fn paginate(
    entries: &[&Entry],
    Range { start: mut first, end }: Range<usize>,
    most: usize,
    layout: Layout<'_>,
    budget: &Budget,
) -> Result<Vec<Range<usize>>, Limit> {
    let mut pages = Vec::new();
    while first < end {
        budget.check()?;
        let fits = |&count: &usize| {
            let mut cards = entries[first..].iter().zip(slots(count, layout.body()));
            cards.all(|(entry, slot)| Card::new(entry, 1, slot, layout).cell_size() >= SMALLEST_CELL)
        };
        let count = (2..=most.min(end - first)).rev().find(fits).unwrap_or(1);
        pages.push(first..first + count);
        first += count;
    }
    Ok(pages)
}

pub(super) fn page(entries: &[&Entry], range: Range<usize>, layout: Layout<'_>) -> Drawing {
    let mut page = layout.paper.blank();
    for (index, slot) in range.clone().zip(slots(range.len(), layout.body())) {
        Card::new(entries[index], index + 1, slot, layout).add_to(&mut page);
    }
    page
}

/// One puzzle in its slot: a heading, then the board with its target and its notes below it.
struct Card {
    slot: Rect,
    heading: Drawing,
    board: Drawing,
    board_room: Rect,
    notes: Drawing,
}

impl Card {
    fn new(entry: &Entry, number: usize, slot: Rect, layout: Layout<'_>) -> Self {
        let roomy = slot.width() > 300.0;
        let heading =
            entry.heading(number, &entry.name(number, layout), slot.width(), if roomy { 14.0 } else { 11.0 }, layout);
        let notes = notes(entry, slot.width(), if roomy { 9.5 } else { 8.0 }, layout);
        let min = slot.min + point(0.0, heading.height + GAP / 2.0);
        let board_room = Rect { min, max: point(slot.max.x, (slot.max.y - notes.height - GAP).max(min.y + CELL)) };
        Self { slot, heading, board: entry.board(layout).with_route(&[], 1), board_room, notes }
    }

    fn cell_size(&self) -> f32 {
        self.board.scale_to_fit(self.board_room) * CELL
    }

    fn add_to(self, page: &mut Drawing) {
        page.place(self.heading, self.slot.min, 1.0);
        let board = page.fit(self.board, self.board_room, LARGEST_CELL / CELL);
        page.place(self.notes, point(self.slot.min.x, board.max.y + GAP), 1.0);
    }
}

/// The target and the puzzle's own rules, and the key to the board unless its section has that.
fn notes(entry: &Entry, width: f32, size: f32, layout: Layout<'_>) -> Drawing {
    let mut notes = Drawing::new(width, 0.0);
    let mut add_centred = |words: &str, size: f32| {
        for line in font::wrapped(words, size, width) {
            notes.add(Text::new(&line, point(width / 2.0, notes.height + 0.6 * size), size, theme::INK).centred());
            notes.height += 1.4 * size;
        }
        notes.height += 0.25 * size;
    };
    if let Some(length) = entry.target {
        add_centred(&layout.say(if length == 1 { TARGET_OF_ONE.into() } else { TARGET.with(length) }), 1.15 * size);
    }
    for note in entry.notes(layout) {
        add_centred(&note, size);
    }
    if entry.instructions.is_none() {
        let scale = KEY_SCALE * size / 8.0;
        notes.stack(figure::key(&[&entry.scene], width / scale, layout.wording), scale);
    }
    notes
}
