//! What all the pages of one book have in common.

use loyd::instructions::Sentence;

use crate::drawing::{Drawing, Rect, Text, font, point};
use crate::page::{Paper, add_footer};
use crate::theme;
use crate::wording::Wording;

/// Between columns, and between the puzzles of a page.
pub(super) const SPACING: f32 = 24.0;

#[derive(Clone, Copy)]
pub(super) struct Layout<'a> {
    pub paper: Paper,
    /// The extra margin on the bound side.
    pub gutter: f32,
    pub wording: &'a Wording,
}

impl Layout<'_> {
    /// The room on a left-hand page. [`bound`](Self::bound) moves it for a right-hand one.
    pub fn body(self) -> Rect {
        let body = self.paper.body();
        Rect { max: body.max - point(self.gutter, 0.0), ..body }
    }

    pub fn say(self, sentence: impl Into<Sentence>) -> String {
        self.wording.say(&sentence.into())
    }

    /// `page` as page `number`, with its footer if it has a `title`.
    pub fn bound(self, mut page: Drawing, number: usize, title: Option<&str>) -> Drawing {
        let is_left_hand = number.is_multiple_of(2);
        if let Some(title) = title {
            add_footer(&mut page, self.body(), title, number, is_left_hand && self.gutter > 0.0);
        }
        let mut sheet = self.paper.blank();
        sheet.place(page, point(if is_left_hand { 0.0 } else { self.gutter }, 0.0), 1.0);
        sheet
    }
}

/// `paragraph` as one drawing for each line.
pub(super) fn lines(paragraph: &str, width: f32, size: f32) -> impl Iterator<Item = Drawing> + use<> {
    font::wrapped(paragraph, size, width).into_iter().map(move |words| {
        let mut line = Drawing::new(width, 1.4 * size);
        line.add(Text::new(&words, point(0.0, 0.7 * size), size, theme::INK));
        line
    })
}
