//! The pages of puzzles.

use std::ops::Range;

use loyd::{Budget, Limit};

use super::entry::{Entry, lines};
use crate::drawing::{Drawing, Rect, point};
use crate::figure::{self, CELL};
use crate::page::Paper;

const GUTTER: f32 = 28.0;
const GAP: f32 = 9.0;
const KEY_SCALE: f32 = 0.66;
/// In points: about 6 mm, which leaves room for a pencil mark.
const SMALLEST_CELL: f32 = 16.5;
const LARGEST_CELL: f32 = 54.0;

/// The room for each of `count` puzzles on one page.
fn slots(count: usize, body: Rect) -> impl Iterator<Item = Rect> {
    let (columns, rows) = if count <= 2 { (1, count) } else { (2, count.div_ceil(2)) };
    let share = |length: f32, parts: usize| (length + GUTTER) / parts as f32;
    let pitch = point(share(body.width(), columns), share(body.height(), rows));
    (0..count).map(move |index| {
        let corner = body.min + point((index % columns) as f32 * pitch.x, (index / columns) as f32 * pitch.y);
        Rect::new(corner.x, corner.y, pitch.x - GUTTER, pitch.y - GUTTER)
    })
}

/// The entries of each page, in order: as many as fit with cells of a usable size, up to `most`.
pub(super) fn paginate(
    entries: &[Entry],
    most: usize,
    paper: Paper,
    budget: &Budget,
) -> Result<Vec<Range<usize>>, Limit> {
    let (mut pages, mut first) = (Vec::new(), 0);
    while first < entries.len() {
        budget.check()?;
        let fits = |&count: &usize| {
            let mut cards = entries[first..].iter().zip(slots(count, paper.body()));
            cards.all(|(entry, slot)| Card::new(entry, 1, slot).cell_size() >= SMALLEST_CELL)
        };
        let count = (2..=most.min(entries.len() - first)).rev().find(fits).unwrap_or(1);
        pages.push(first..first + count);
        first += count;
    }
    Ok(pages)
}

pub(super) fn page(entries: &[Entry], range: Range<usize>, paper: Paper) -> Drawing {
    let mut page = paper.blank();
    for (index, slot) in range.clone().zip(slots(range.len(), paper.body())) {
        Card::new(&entries[index], index + 1, slot).add_to(&mut page);
    }
    page
}

/// One puzzle in its slot: a heading, then the board with its notes below it or, in a wide slot, beside it.
struct Card {
    slot: Rect,
    heading: Drawing,
    board: Drawing,
    board_room: Rect,
    notes: Drawing,
    notes_beside: bool,
}

impl Card {
    fn new(entry: &Entry, number: usize, slot: Rect) -> Self {
        let roomy = slot.width() > 300.0;
        let heading = entry.heading(number, slot.width(), if roomy { 14.0 } else { 11.0 });
        let notes_beside = slot.width() > 1.3 * slot.height();
        let notes_width = if notes_beside { 0.32 * slot.width() } else { slot.width() };
        let notes = notes(entry, notes_width, if roomy { 9.5 } else { 8.0 });
        let taken = if notes_beside { point(notes_width + 2.0 * GAP, 0.0) } else { point(0.0, notes.height + GAP) };
        let board_room = Rect { min: slot.min + point(0.0, heading.height + GAP / 2.0), max: slot.max - taken };
        Self { slot, heading, board: entry.board().with_route(&[], 1), board_room, notes, notes_beside }
    }

    fn cell_size(&self) -> f32 {
        self.board.scale_to_fit(self.board_room) * CELL
    }

    fn add_to(self, page: &mut Drawing) {
        page.place(self.heading, self.slot.min, 1.0);
        let board = page.fit(self.board, self.board_room, LARGEST_CELL / CELL);
        let corner = if self.notes_beside {
            point(self.slot.max.x - self.notes.width, board.min.y + GAP)
        } else {
            point(self.slot.min.x, board.max.y + GAP)
        };
        page.place(self.notes, corner, 1.0);
    }
}

/// The rules, and the key to the board.
fn notes(entry: &Entry, width: f32, size: f32) -> Drawing {
    let mut notes = Drawing::new(width, 0.0);
    for rule in &entry.rules {
        lines(rule, width, size).for_each(|line| notes.stack(line, 1.0));
        notes.height += 0.25 * size;
    }
    let scale = KEY_SCALE * size / 8.0;
    notes.stack(figure::key(&entry.scene, width / scale), scale);
    notes
}
