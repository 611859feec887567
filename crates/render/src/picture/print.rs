//! A picture laid out on paper.

use super::poster::Poster;
use crate::drawing::{Drawing, Rect, point};
use crate::figure::{self, steps};
use crate::page::{Paper, add_footer};
use crate::wording::ENGLISH;

/// A cell of about 25 mm.
const LARGEST_SCALE: f32 = 1.75;
/// Steps are drawn with cells of about 6 mm.
const STEP_SCALE: f32 = 0.42;
const KEY_SCALE: f32 = 0.8;
const GAP: f32 = 12.0;

/// A page with the heading on it, and the room left below.
fn first_page(poster: &Poster<'_>, paper: Paper) -> (Drawing, Rect) {
    let (mut page, mut room) = (paper.blank(), paper.body());
    let (heading, key) = (poster.heading(room.width()), figure::key(&[poster.scene], room.width(), &ENGLISH));
    for (part, scale) in [(heading, 1.0), (key, KEY_SCALE)] {
        let corner = room.min;
        room.min.y += part.height * scale;
        page.place(part, corner, scale);
    }
    room.min.y += GAP;
    (page, room)
}

pub(super) fn one_page(poster: &Poster<'_>, figure: Drawing, paper: Paper) -> Drawing {
    let (mut page, room) = first_page(poster, paper);
    page.fit(figure, room, LARGEST_SCALE);
    page
}

pub(super) fn pages_of_steps(poster: &Poster<'_>, panels: Vec<Drawing>, paper: Paper) -> Vec<Drawing> {
    let (mut page, mut room) = first_page(poster, paper);
    let Some(panel) = panels.first() else { return vec![page] };
    let gap = steps::gap(panel);
    let pitch = point(panel.width + gap, panel.height + gap).rounded();
    let columns = ((room.width() / (pitch.x * STEP_SCALE)) as usize).clamp(1, 5);
    let scale = (room.width() / (columns as f32 * pitch.x - gap)).min(panel.scale_to_fit(room));
    let (mut pages, mut panels) = (Vec::new(), panels.into_iter());
    while panels.len() > 0 {
        let rows = (((room.height() / scale + gap) / pitch.y) as usize).max(1);
        page.place(steps::grid(panels.by_ref().take(rows * columns).collect(), columns), room.min, scale);
        add_footer(&mut page, paper.body(), poster.scene.title.as_deref().unwrap_or_default(), pages.len() + 1, false);
        pages.push(std::mem::replace(&mut page, paper.blank()));
        room = paper.body();
    }
    pages
}
