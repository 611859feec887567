//! Arrows, and the badges that number them.

use crate::drawing::{Colour, Item, Path, Point, Rect, Text, font, point};
use crate::theme;

/// A head is this many line widths long.
pub(super) const HEAD_LENGTH: f32 = 3.4;

/// `shaft`, with a head from its `end` to `tip` and a white edge that lifts it off whatever it crosses.
pub(super) fn arrow(shaft: Path, end: Point, tip: Point, width: f32, colour: Colour) -> [Item; 4] {
    let barb = end.towards(tip).turned_right() * (1.6 * width);
    let head = Path::polygon([tip, end + barb, end - barb]);
    [
        shaft.clone().stroked(theme::PAPER, 1.9 * width),
        head.clone().stroked(theme::PAPER, 0.9 * width),
        shaft.stroked(colour, width),
        head.filled(colour),
    ]
    .map(Item::from)
}

/// A number on a disc, which widens to hold it.
pub(crate) fn badge(number: usize, at: Point, radius: f32, colour: Colour) -> [Item; 2] {
    let text = Text::new(&number.to_string(), at, 1.2 * radius, theme::PAPER).centred();
    let reach = point(radius.max(text.width / 2.0 + 0.25 * radius), radius);
    let disc = Path::rounded(Rect { min: at - reach, max: at + reach }, radius);
    [disc.filled(colour).edged(theme::PAPER, radius / 8.0).into(), text.into()]
}

/// A number on a drop that points along `heading`.
pub(super) fn pointer(number: usize, at: Point, heading: Point, radius: f32) -> [Item; 3] {
    let (number, shoulder, side) = (number.to_string(), at + heading * (0.55 * radius), heading.turned_right());
    let nose = [at + heading * (1.85 * radius), shoulder + side * (0.83 * radius), shoulder - side * (0.83 * radius)];
    let size = (1.25 * radius).min(1.7 * radius / font::width(&number, 1.0));
    [
        Path::circle(at, radius).filled(theme::ROUTE).into(),
        Path::polygon(nose).filled(theme::ROUTE).into(),
        Text::new(&number, at, size, theme::PAPER).centred().into(),
    ]
}
