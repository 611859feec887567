//! The arrows printed on a cell of a maze.
//!
//! Colour only repeats what the drawing says: plain arrows are thin, red ones solid, yellow and blue ones hollow, and
//! each colour bears its initial.

use loyd::scene::{Arrows, Colour, Compass};

use super::cells::CELL;
use crate::drawing::{Item, Path, Point, Rect, Text, point};
use crate::theme::{self, Look};

/// An arrow's measures: how far it reaches behind and ahead of the cell's centre, and its half widths.
#[derive(Clone, Copy)]
struct Outline {
    tail: f32,
    tip: f32,
    shaft: f32,
    barb: f32,
    head_length: f32,
}

const BOLD: Outline = Outline { tail: 13.5, tip: 15.5, shaft: 5.6, barb: 10.5, head_length: 12.0 };
const THIN: Outline = Outline { tail: 13.0, tip: 14.5, shaft: 0.9, barb: 4.2, head_length: 8.5 };
const BOLD_SPOKE: Outline = Outline { tail: 0.0, tip: 16.5, shaft: 1.7, barb: 4.2, head_length: 6.5 };
const THIN_SPOKE: Outline = Outline { tail: 0.0, tip: 16.0, shaft: 0.75, barb: 3.1, head_length: 6.5 };
/// A diagonal spoke has more room, and needs it to keep its head clear of its neighbours'.
const DIAGONAL_SPOKE: f32 = 1.2;
const HUB: f32 = 6.2;
const EDGE: f32 = 0.9;

impl Outline {
    fn path(self, at: Point, heading: Point) -> Path {
        let neck = self.tip - self.head_length;
        let left = [(-self.tail, -self.shaft), (neck, -self.shaft), (neck, -self.barb)];
        let right = left.map(|(ahead, aside)| (ahead, -aside));
        let corners = left.into_iter().chain([(self.tip, 0.0)]).chain(right.into_iter().rev());
        Path::polygon(corners.map(|(ahead, aside)| at + heading * ahead + heading.turned_right() * aside))
    }
}

fn heading(compass: Compass) -> Point {
    let (down, right) = compass.offset();
    Point::ZERO.towards(point(right as f32, down as f32))
}

/// One arrow lies across the cell. Several are spokes round a hub.
pub(super) fn arrows(arrows: Arrows, at: Point, is_faded: bool) -> Vec<Item> {
    let is_bold = arrows.colour.is_some();
    let headings: Vec<_> = arrows.directions().map(heading).collect();
    let (path, letter_at) = if let [only] = headings[..] {
        (if is_bold { BOLD } else { THIN }.path(at, only), at - only * 1.5)
    } else {
        let spoke = if is_bold { BOLD_SPOKE } else { THIN_SPOKE };
        let spoke = |&way: &Point| {
            let stretch = if way.x * way.y == 0.0 { 1.0 } else { DIAGONAL_SPOKE };
            Outline { tip: spoke.tip * stretch, ..spoke }.path(at, way)
        };
        (headings.iter().map(spoke).chain([Path::circle(at, if is_bold { HUB } else { 1.9 })]).collect(), at)
    };
    match arrows.colour {
        Some(colour) => coloured(path, colour, letter_at, is_faded).into(),
        None => vec![path.filled(if is_faded { theme::FADED } else { theme::INK }).into()],
    }
}

/// The hub alone, for a key.
pub(super) fn swatch(colour: Colour, at: Point) -> Vec<Item> {
    coloured(Path::circle(at, HUB), colour, at, false).into()
}

/// The edge goes under the fill, so that only the outline of the union shows.
fn coloured(path: Path, colour: Colour, letter_at: Point, is_faded: bool) -> [Item; 3] {
    let Look { fill, edge, label } = if is_faded { theme::FADED_ARROWS } else { theme::ARROWS }[colour as usize];
    let letter = Text::new(colour.letter(), letter_at, 9.5, label).centred();
    [path.clone().stroked(edge, 2.0 * EDGE).into(), path.filled(fill).into(), letter.into()]
}

/// A frame, which leaves the arrows in sight.
pub(super) fn start_frame(at: Point, radius: f32) -> Item {
    Path::rounded(Rect::around(at, radius), radius / 6.0)
        .stroked(theme::INK, (2.2 * radius / (CELL / 2.0)).max(1.6))
        .into()
}
