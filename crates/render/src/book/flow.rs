//! Strips of a page's width or a column's, which flow down the columns and on to new pages.

use super::layout::{Layout, SPACING};
use crate::drawing::{Drawing, Path, Rect, Text, font, point};
use crate::theme;

const TITLE_SIZE: f32 = 22.0;
const TITLE_HEIGHT: f32 = 48.0;

pub(super) struct Flow<'a> {
    layout: Layout<'a>,
    columns: usize,
    done: Vec<Drawing>,
    page: Drawing,
    /// What the title leaves of this page.
    body: Rect,
    column: usize,
    /// The height that is used in that column.
    used: f32,
}

impl<'a> Flow<'a> {
    /// Begins a new page, under `title`.
    pub fn new(title: &str, columns: usize, layout: Layout<'a>) -> Self {
        let (mut page, mut body) = (layout.paper.blank(), layout.body());
        let size = (body.width() / font::width(title, 1.0)).clamp(TITLE_SIZE / 2.0, TITLE_SIZE);
        page.add(Text::new(
            &font::shortened(title, size, body.width() + 0.1),
            body.min + point(0.0, 10.0),
            size,
            theme::INK,
        ));
        page.add(Path::rounded(Rect::new(body.min.x, body.min.y + 28.0, 32.0, 3.0), 1.5).filled(theme::ACCENT));
        body.min.y += TITLE_HEIGHT;
        Self { layout, columns, done: Vec::new(), page, body, column: 0, used: 0.0 }
    }

    pub fn width(&self) -> f32 {
        (self.body.width() + SPACING) / self.columns as f32 - SPACING
    }

    /// The height of a column, which every one has at least.
    pub fn height(&self) -> f32 {
        self.layout.body().height() - TITLE_HEIGHT
    }

    /// Goes on to the next column unless `height` fits in this one. Returns whether it did.
    pub fn make_room(&mut self, height: f32) -> bool {
        if self.used == 0.0 || self.used + height <= self.body.height() + 0.01 {
            return false;
        }
        (self.column, self.used) = ((self.column + 1) % self.columns, 0.0);
        if self.column == 0 {
            self.done.push(std::mem::replace(&mut self.page, self.layout.paper.blank()));
            self.body = self.layout.body();
        }
        true
    }

    pub fn add(&mut self, strip: Drawing) {
        self.make_room(strip.height);
        let corner = self.body.min + point(self.column as f32 * (self.width() + SPACING), self.used);
        self.used += strip.height;
        self.page.place(strip, corner, 1.0);
    }

    pub fn skip(&mut self, height: f32) {
        self.used += height;
    }

    /// The pages that were filled since the last call, and the last one too if the flow `is_ended`.
    pub fn take_pages(&mut self, is_ended: bool) -> Vec<Drawing> {
        self.done.extend(is_ended.then(|| std::mem::take(&mut self.page)));
        std::mem::take(&mut self.done)
    }
}
