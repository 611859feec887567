//! A figure with its title above and its key below.

use std::ops::Range;

use loyd::scene::Scene;

use crate::drawing::{Drawing, Group, Motion, Text, Time, font, point};
use crate::wording::ENGLISH;
use crate::{figure, theme};

const MARGIN: f32 = 20.0;
const TITLE_SIZE: f32 = 19.0;
const CAPTION_SIZE: f32 = 13.0;
const NARROWEST: f32 = 220.0;

/// The words round a figure.
pub(super) struct Poster<'a> {
    pub scene: &'a Scene,
    pub caption: &'a str,
    /// Lines that take the caption's place for a time, in order.
    pub commentary: Vec<(Range<Time>, String)>,
}

impl Poster<'_> {
    /// The title and the caption, in lines no wider than `room`.
    pub fn heading(&self, room: f32) -> Drawing {
        let mut heading = Drawing::new(room, 0.0);
        if let Some(title) = &self.scene.title {
            for line in font::wrapped(&font::shortened(title, TITLE_SIZE, 1.6 * room), TITLE_SIZE, room) {
                heading.add(Text::new(&line, point(0.0, heading.height + 9.0), TITLE_SIZE, theme::INK));
                heading.height += 25.0;
            }
        }
        if self.caption.is_empty() && self.commentary.is_empty() {
            return heading;
        }
        let at = point(0.0, heading.height + 8.0);
        let line = |words: &str| Text::new(&font::shortened(words, CAPTION_SIZE, room), at, CAPTION_SIZE, theme::MUTED);
        match self.commentary.first() {
            Some((first, _)) => {
                heading.add(Group::moving(vec![line(self.caption).into()], Motion::during(0..first.start)))
            }
            None => heading.add(line(self.caption)),
        }
        for (span, words) in &self.commentary {
            heading.add(Group::moving(vec![line(words).into()], Motion::during(span.clone())));
        }
        heading.height += 20.0;
        heading
    }

    /// `figure` at `scale`, with words in proportion to it and a margin.
    pub fn around(&self, figure: Drawing, scale: f32) -> Drawing {
        let (width, height) = (figure.width * scale, figure.height * scale);
        let zoom = (width.min(2.0 * height) / 700.0).max(1.0);
        let room = (width / zoom).max(NARROWEST).max(font::width(self.caption, CAPTION_SIZE).min(2.0 * NARROWEST));
        let (heading, key) = (self.heading(room), figure::key(&[self.scene], room, &ENGLISH));
        let spaced = |part: &Drawing| if part.height > 0.0 { ((part.height + 8.0) * zoom).round() } else { 0.0 };
        let margin = (MARGIN * zoom).round();
        let (top, below) = (margin + spaced(&heading), spaced(&key));
        let mut poster = Drawing::new((room * zoom + 2.0 * margin).ceil(), (top + height + below + margin).ceil());
        let key_corner = point(margin, top + height + below - key.height * zoom + 2.0).rounded();
        poster.place(heading, point(margin, margin), zoom);
        poster.place(figure, point(margin, top), scale);
        poster.place(key, key_corner, zoom);
        poster
    }
}
