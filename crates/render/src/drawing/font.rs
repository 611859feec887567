//! The embedded font: what it can write, how wide that is, and its outlines.

use std::sync::LazyLock;

use ttf_parser::{Face, GlyphId, OutlineBuilder};

use super::geometry::{Point, point};
use super::path::{Path, Segment};

pub(crate) const FILE: &[u8] = include_bytes!("../../font/LoydSans.ttf");
/// Font units in a size of 1.
pub(crate) const EM: f32 = 1000.0;
/// The height of capitals and digits at a size of 1.
pub(crate) const CAP_HEIGHT: f32 = 0.727;
const ELLIPSIS: char = '…';

pub(crate) static FACE: LazyLock<Face<'static>> =
    LazyLock::new(|| Face::parse(FILE, 0).expect("the embedded font is well formed"));

pub(crate) fn glyph(letter: char) -> Option<GlyphId> {
    FACE.glyph_index(letter)
}

/// In font units.
pub(crate) fn advance(glyph: GlyphId) -> f32 {
    FACE.glyph_hor_advance(glyph).map_or(0.0, f32::from)
}

pub(crate) fn can_write(text: &str) -> bool {
    text.chars().all(|letter| glyph(letter).is_some())
}

/// `text` with one ellipsis for each run of characters that the font lacks.
pub(crate) fn writable(text: &str) -> String {
    let mut written = String::with_capacity(text.len());
    for letter in text.chars() {
        match glyph(letter) {
            Some(_) => written.push(letter),
            None if letter.is_whitespace() => written.push(' '),
            None if !written.ends_with(ELLIPSIS) => written.push(ELLIPSIS),
            None => {}
        }
    }
    written
}

pub(crate) fn width(text: &str, size: f32) -> f32 {
    text.chars().filter_map(glyph).map(advance).sum::<f32>() * size / EM
}

/// How many bytes from the start of `text` fit in `room`.
fn fitting_bytes(text: &str, size: f32, room: f32) -> usize {
    let mut used = 0.0;
    let overflows = |letter| {
        used += glyph(letter).map_or(0.0, advance) * size / EM;
        used > room + 0.01
    };
    text.find(overflows).unwrap_or(text.len())
}

/// `text`, cut short with an ellipsis if it is wider than `room`.
pub(crate) fn shortened(text: &str, size: f32, room: f32) -> String {
    let text = writable(text);
    if fitting_bytes(&text, size, room) == text.len() {
        return text;
    }
    let kept = fitting_bytes(&text, size, room - width("…", size));
    format!("{}{ELLIPSIS}", text[..kept].trim_end())
}

/// `text` as lines no wider than `room`, broken at spaces where it has them.
pub(crate) fn wrapped(text: &str, size: f32, room: f32) -> Vec<String> {
    let text = writable(text);
    let (mut rest, mut lines) = (text.trim(), Vec::new());
    while let Some(first) = rest.chars().next() {
        let fits = fitting_bytes(rest, size, room).max(first.len_utf8());
        let ends_a_word = rest[fits..].chars().next().is_none_or(|next| next == ' ');
        let end = if ends_a_word { fits } else { rest[..fits].rfind(' ').unwrap_or(fits) };
        lines.push(rest[..end].trim_end().to_owned());
        rest = rest[end..].trim_start();
    }
    lines
}

/// The shapes of the letters of `text`, from the left end of its baseline.
pub(crate) fn outline(text: &str, size: f32, origin: Point) -> Path {
    let mut pen = Pen { path: Path::default(), origin, scale: size / EM, last: origin };
    for glyph in text.chars().filter_map(glyph) {
        FACE.outline_glyph(glyph, &mut pen);
        pen.origin.x += advance(glyph) * pen.scale;
    }
    pen.path
}

struct Pen {
    path: Path,
    origin: Point,
    scale: f32,
    last: Point,
}

impl Pen {
    fn place(&self, x: f32, y: f32) -> Point {
        self.origin + point(x, -y) * self.scale
    }

    fn reach(&mut self, x: f32, y: f32, segment: impl FnOnce(Point) -> Segment) {
        self.last = self.place(x, y);
        self.path.0.push(segment(self.last));
    }
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.reach(x, y, Segment::Move);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.reach(x, y, Segment::Line);
    }

    fn quad_to(&mut self, control_x: f32, control_y: f32, x: f32, y: f32) {
        let (start, control) = (self.last, self.place(control_x, control_y));
        self.reach(x, y, |end| Segment::Curve(start.mix(control, 2.0 / 3.0), end.mix(control, 2.0 / 3.0), end));
    }

    fn curve_to(&mut self, first_x: f32, first_y: f32, second_x: f32, second_y: f32, x: f32, y: f32) {
        let (first, second) = (self.place(first_x, first_y), self.place(second_x, second_y));
        self.reach(x, y, |end| Segment::Curve(first, second, end));
    }

    fn close(&mut self) {
        self.path.0.push(Segment::Close);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_the_font_lacks_becomes_one_ellipsis() {
        assert_eq!(writable("Schönbrunn 华容道 Ωж"), "Schönbrunn 华容道 Ωж");
        assert_eq!(writable("a🐘🐘\u{1b}b\tc"), "a…b c");
    }

    #[test]
    fn lines_fit_and_lose_nothing() {
        let text = format!("Slide one piece {} along any path", "UDLR".repeat(30));
        for room in [1.0, 40.0, 95.0, 300.0] {
            let lines = wrapped(&text, 10.0, room);
            assert!(lines.iter().all(|line| width(line, 10.0) <= room + 0.1 || line.len() == 1));
            assert_eq!(lines.concat().replace(' ', ""), text.replace(' ', ""));
        }
        assert_eq!(wrapped("one two three", 10.0, width("one two", 10.0)), ["one two", "three"]);
        assert!(width(&shortened(&text, 10.0, 50.0), 10.0) <= 50.1);
    }
}
