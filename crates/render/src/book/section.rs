//! The puzzles of one kind, and the page that gives their rules once, with a worked example.

use std::ops::Range;

use loyd::instructions::Instructions;
use loyd::scene::{Move, Scene};

use super::entry::Entry;
use super::flow::Flow;
use super::layout::{Layout, SPACING, lines};
use super::notation;
use crate::drawing::{Drawing, Rect, point};
use crate::figure::{self, Board, CELL, steps};
use crate::phrases::{END, EXAMPLE, EXAMPLE_ROUTE, EXAMPLE_STEPS, GOAL_BOARD, OTHER_PUZZLES};
use crate::survey::{GoalView, goal_view, is_maze};

const TEXT_SIZE: f32 = 10.5;
const KEY_SCALE: f32 = 0.8;
/// In points.
const LARGEST_CELL: f32 = 36.0;

pub(super) struct Section<'a> {
    pub title: String,
    /// Its places in the book's order of entries.
    pub entries: Range<usize>,
    instructions: Option<&'a Instructions>,
}

/// The entries with those of a kind together, and their sections. Both keep the order in which they first came.
pub(super) fn sorted<'a>(entries: &'a [Entry], layout: Layout<'_>) -> (Vec<&'a Entry>, Vec<Section<'a>>) {
    let kind =
        |entry: &'a Entry| entry.instructions.as_ref().map(|instructions| (instructions.title, &instructions.rules));
    let mut order: Vec<_> = entries.iter().collect();
    order.sort_by_cached_key(|entry| entries.iter().position(|first| kind(first) == kind(entry)));
    let mut sections: Vec<Section<'_>> = Vec::new();
    for alike in order.chunk_by(|one, next| kind(one) == kind(next)) {
        let (first, instructions) =
            (sections.last().map_or(0, |last| last.entries.end), alike[0].instructions.as_ref());
        let phrase =
            |instructions: Option<&Instructions>| instructions.map_or(OTHER_PUZZLES, |instructions| instructions.title);
        let title = match sections.iter().filter(|earlier| phrase(earlier.instructions) == phrase(instructions)).count()
        {
            0 => layout.say(phrase(instructions)),
            earlier => format!("{} ({})", layout.say(phrase(instructions)), earlier + 1),
        };
        sections.push(Section { title, entries: first..first + alike.len(), instructions });
    }
    (order, sections)
}

impl Section<'_> {
    /// The rules, the key and the example. Entries with no instructions have no such pages.
    pub fn introduction(&self, order: &[&Entry], layout: Layout<'_>) -> Vec<Drawing> {
        let Some(instructions) = self.instructions else { return Vec::new() };
        let mut flow = Flow::new(&self.title, 1, layout);
        for rule in &instructions.rules {
            paragraph(&mut flow, &layout.wording.say(rule), TEXT_SIZE);
        }
        let scenes: Vec<_> = order[self.entries.clone()].iter().map(|entry| &entry.scene).collect();
        let mut key = Drawing::new(flow.width(), 0.0);
        key.stack(figure::key(&scenes, flow.width() / KEY_SCALE, layout.wording), KEY_SCALE);
        flow.add(key);
        if let Some((example, moves)) = instructions.example() {
            let (scene, mut whole) = (example.scene(), Drawing::new(flow.width(), 0.0));
            let about = if is_maze(&scene) { EXAMPLE_ROUTE } else { EXAMPLE_STEPS }.with(moves.len());
            let notes = example.instructions().notes.into_iter().chain([about]).map(|note| layout.say(note));
            let text = notes.flat_map(|note| lines(&note, flow.width(), TEXT_SIZE));
            lines(&layout.say(EXAMPLE), flow.width(), 14.0).chain(text).for_each(|line| whole.stack(line, 1.0));
            whole.height += TEXT_SIZE;
            let room = Rect::new(
                0.0,
                whole.height,
                flow.width(),
                (flow.height() - whole.height).min(0.5 * flow.height()).max(CELL),
            );
            whole.height = add_example(&mut whole, room, &scene, &moves, layout);
            flow.skip(SPACING);
            flow.add(whole);
        }
        flow.take_pages(true)
    }
}

pub(super) fn paragraph(flow: &mut Flow<'_>, text: &str, size: f32) {
    lines(text, flow.width(), size).for_each(|line| flow.add(line));
    flow.skip(0.6 * size);
}

/// A maze beside its answer, or a board for each slide. Returns how far down it reaches.
fn add_example(drawing: &mut Drawing, room: Rect, scene: &Scene, moves: &[Move], layout: Layout<'_>) -> f32 {
    let (words, board) = (
        notation::written(scene, moves, layout),
        Board { goal_board: Some(layout.wording.text(GOAL_BOARD)), ..Board::new(scene) },
    );
    let mut panels = if is_maze(scene) {
        vec![board.with_route(&[], 1), board.with_route(moves, 1)]
    } else {
        let moves: Vec<_> = moves
            .iter()
            .cloned()
            .zip(&words)
            .map(|(mut one, words)| {
                one.words.clone_from(words);
                one
            })
            .collect();
        steps::panels(scene, &moves, 1, &layout.say(END))
    };
    if matches!(goal_view(scene), GoalView::Board) {
        // The last panel is the goal.
        panels.pop();
        panels.extend(steps::panels(scene, moves, 1, &layout.say(GOAL_BOARD)).pop());
    }
    // The most columns that leave the boards legible, with full rows if that can be.
    let (count, grid) = (panels.len(), |columns| steps::grid(panels.clone(), columns));
    let merit =
        |&columns: &usize| ((100.0 * grid(columns).scale_to_fit(room).min(0.6)) as u32, count.is_multiple_of(columns));
    let grid = grid((1..=count).max_by_key(merit).unwrap_or(1));
    let mut bottom = drawing.fit(grid, room, LARGEST_CELL / CELL).max.y + TEXT_SIZE / 2.0;
    for row in notation::rows(if is_maze(scene) { &words } else { &[] }, room.width(), TEXT_SIZE) {
        let corner = point(0.0, bottom);
        bottom += row.height;
        drawing.place(row, corner, 1.0);
    }
    bottom
}
