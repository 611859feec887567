//! The pages of answers, which flow down two columns.

use super::entry::{Entry, lines};
use crate::drawing::{Drawing, Rect, Text, font, point};
use crate::figure::CELL;
use crate::page::Paper;
use crate::survey::is_maze;
use crate::theme;

const GUTTER: f32 = 28.0;
const TEXT_SIZE: f32 = 7.5;
const BETWEEN_ANSWERS: f32 = 16.0;
const TITLE_HEIGHT: f32 = 42.0;
/// In points.
const LARGEST_CELL: f32 = 28.0;
/// An answer up to this tall moves whole to the next column. A taller one may be split.
const TALLEST_UNSPLIT: f32 = 380.0;

/// Each page is made only when it is asked for, since a book's worth would not fit in memory.
pub(super) fn pages(entries: &[Entry], paper: Paper) -> impl Iterator<Item = Drawing> {
    let mut flow = Flow::new(paper);
    entries.iter().zip(1..).flat_map(move |(entry, number)| {
        let strips = strips(entry, number, flow.column.width());
        let height: f32 = strips.iter().map(|strip| strip.height).sum();
        flow.make_room(if height <= TALLEST_UNSPLIT { height } else { strips[0].height + 60.0 });
        strips.into_iter().for_each(|strip| flow.add(strip));
        flow.column.min.y += BETWEEN_ANSWERS;
        if number == entries.len() {
            flow.done.push(std::mem::take(&mut flow.page));
        }
        std::mem::take(&mut flow.done)
    })
}

struct Flow {
    paper: Paper,
    done: Vec<Drawing>,
    page: Drawing,
    /// What is left of the column being filled.
    column: Rect,
    /// The right column, while the left one is being filled.
    spare: Option<Rect>,
}

impl Flow {
    fn new(paper: Paper) -> Self {
        let (mut page, mut body) = (paper.blank(), paper.body());
        page.add(Text::new("Answers", body.min + point(0.0, 10.0), 22.0, theme::INK));
        body.min.y += TITLE_HEIGHT;
        let (column, spare) = columns(body);
        Self { paper, done: Vec::new(), page, column, spare }
    }

    fn make_room(&mut self, height: f32) {
        if height <= self.column.height() + 0.01 {
            return;
        }
        (self.column, self.spare) = match self.spare {
            Some(right) => (right, None),
            None => {
                self.done.push(std::mem::replace(&mut self.page, self.paper.blank()));
                columns(self.paper.body())
            }
        };
    }

    fn add(&mut self, strip: Drawing) {
        self.make_room(strip.height);
        let corner = self.column.min;
        self.column.min.y += strip.height;
        self.page.place(strip, corner, 1.0);
    }
}

fn columns(body: Rect) -> (Rect, Option<Rect>) {
    let column = |left| Rect::new(left, body.min.y, (body.width() - GUTTER) / 2.0, body.height());
    (column(body.min.x), Some(column(body.centre().x + GUTTER / 2.0)))
}

/// One answer, cut at each place where a column may end.
fn strips(entry: &Entry, number: usize, width: f32) -> Vec<Drawing> {
    let mut strips = vec![entry.heading(number, width, 10.0)];
    strips.extend(entry.answer.iter().flat_map(|paragraph| lines(paragraph, width, TEXT_SIZE + 0.5)));
    strips.push(Drawing::new(width, 3.0));
    if is_maze(&entry.scene) && !entry.moves.is_empty() {
        let (mut strip, route) = (Drawing::new(width, 0.0), entry.board().with_route(&entry.moves, 1));
        strip.height = strip.fit(route, Rect::new(0.0, 0.0, width, width), LARGEST_CELL / CELL).height() + 4.0;
        strips.push(strip);
    }
    let brief: Vec<_> = entry.moves.iter().map(|one| one.words.replace(" then ", ", ")).collect();
    strips.extend(move_rows(&brief, width));
    strips
}

/// Numbered moves, in reading order. One that is too long for its place takes the next too.
fn move_rows(moves: &[String], width: f32) -> Vec<Drawing> {
    let indent = font::width(&format!("{}.", "0".repeat(moves.len().to_string().len())), TEXT_SIZE);
    let needs = |words: &str| indent + font::width(words, TEXT_SIZE) + 1.1 * TEXT_SIZE;
    let mut widths: Vec<_> = moves.iter().map(|one| needs(one)).collect();
    widths.sort_by(f32::total_cmp);
    let Some(usual) = widths.get(moves.len() * 19 / 20) else { return Vec::new() };
    let places = ((width / usual) as usize).clamp(1, 5);
    let (pitch, level) = (width / places as f32, 0.7 * TEXT_SIZE);
    let (mut rows, mut place) = (Vec::new(), places);
    for (one, number) in moves.iter().zip(1..) {
        for (index, words) in font::wrapped(one, TEXT_SIZE, width - needs("")).iter().enumerate() {
            let span = (needs(words) / pitch - 0.001).ceil() as usize;
            if place + span > places || index > 0 {
                rows.push(Drawing::new(width, 1.4 * TEXT_SIZE));
                place = 0;
            }
            let at = point(place as f32 * pitch + indent, level);
            let label =
                (index == 0).then(|| Text::new(&format!("{number}."), at, TEXT_SIZE, theme::ACCENT).flush_right());
            let words = Text::new(words, at + point(0.45 * TEXT_SIZE, 0.0), TEXT_SIZE, theme::INK);
            let last = rows.len() - 1;
            label.into_iter().chain([words]).for_each(|text| rows[last].add(text));
            place += span;
        }
    }
    rows
}
