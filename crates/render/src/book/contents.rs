//! The table of contents, with how to read the pages that follow.

use std::ops::Range;

use super::entry::Entry;
use super::flow::Flow;
use super::layout::{Layout, SPACING};
use super::section::paragraph;
use crate::drawing::{Drawing, Path, Text, font, point};
use crate::phrases::{ABOUT_CELLS, ABOUT_GRADES, ABOUT_TARGETS, CONTENTS};
use crate::theme;

const TEXT_SIZE: f32 = 11.5;

/// A part of the book.
pub(super) struct Line {
    pub title: String,
    pub entries: Range<usize>,
    /// The pages between the contents and it.
    pub pages_before: usize,
}

pub(super) fn pages(lines: &[Line], entries: &[&Entry], layout: Layout<'_>) -> Vec<Drawing> {
    let from_page = |first: usize| {
        let mut flow = Flow::new(&layout.say(CONTENTS), 1, layout);
        lines.iter().for_each(|line| flow.add(strip(line, first + line.pages_before, flow.width())));
        flow.skip(SPACING);
        let notes = [
            (ABOUT_TARGETS, entries.iter().any(|entry| entry.target.is_some())),
            (ABOUT_GRADES, entries.iter().any(|entry| entry.grade.is_some())),
            (ABOUT_CELLS, entries.iter().any(|entry| entry.board(layout).names_from.is_some())),
        ];
        notes
            .into_iter()
            .filter(|&(_, applies)| applies)
            .for_each(|(note, _)| paragraph(&mut flow, &layout.say(note), 9.5));
        flow.take_pages(true)
    };
    // The numbers depend on how many pages they take themselves. The title page is the first.
    from_page(2 + from_page(0).len())
}

fn strip(line: &Line, page: usize, width: f32) -> Drawing {
    let (mut strip, level) = (Drawing::new(width, 2.1 * TEXT_SIZE), 0.8 * TEXT_SIZE);
    let numbers = match line.entries.len() {
        0 => String::new(),
        1 => line.entries.end.to_string(),
        _ => format!("{}–{}", line.entries.start + 1, line.entries.end),
    };
    let title = font::shortened(&line.title, TEXT_SIZE, width - 9.0 * TEXT_SIZE);
    let title = Text::new(&title, point(0.0, level), TEXT_SIZE, theme::INK);
    strip.add(Text::new(&numbers, point(title.width + 0.7 * TEXT_SIZE, level), 0.85 * TEXT_SIZE, theme::MUTED));
    strip.add(title);
    strip.add(Text::new(&page.to_string(), point(width, level), TEXT_SIZE, theme::INK).flush_right());
    strip.add(Path::line([point(0.0, 1.8 * TEXT_SIZE), point(width, 1.8 * TEXT_SIZE)]).stroked(theme::RULE, 0.6));
    strip
}
