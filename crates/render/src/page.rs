//! Sheets of paper, measured in points.

use std::ops::RangeInclusive;
use std::str::FromStr;

use strum::ParseError;

use crate::drawing::{Drawing, Rect, Text, font, point};
use crate::theme;

const WIDEST_MARGIN: f32 = 45.0;
const FOOTER: f32 = 16.0;

/// A length on paper. It parses from a number and one of the units `mm`, `cm`, `in` and `pt`, such as `0.25in`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Length {
    /// In hundredths of a point, so that inches are exact.
    hundredths: u32,
}

impl Length {
    pub(crate) fn points(self) -> f32 {
        self.hundredths as f32 / 100.0
    }
}

/// A number, which may have a decimal comma, and what follows it.
fn split_unit(text: &str) -> (&str, &str) {
    text.split_at(text.find(|letter: char| !letter.is_ascii_digit() && !".,".contains(letter)).unwrap_or(text.len()))
}

impl FromStr for Length {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (number, unit) = split_unit(text.trim());
        let number: f64 = number.replace(',', ".").parse().map_err(|_| ParseError::VariantNotFound)?;
        let points = match &*unit.trim().to_ascii_lowercase() {
            "mm" => 72.0 / 25.4,
            "cm" => 720.0 / 25.4,
            "in" | "inch" | "inches" | "\"" => 72.0,
            "pt" => 1.0,
            "" if number == 0.0 => 0.0,
            _ => return Err(ParseError::VariantNotFound),
        };
        Ok(Self { hundredths: (100.0 * number * points).round() as u32 })
    }
}

/// A size of paper. It parses from its name in any case, or from a width and a height, such as `6x9in` or `148x210mm`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 mm.
    #[default]
    A4,
    /// 8.5 by 11 inches.
    Letter,
    /// Any other, with sides of 4 to 60 inches.
    #[non_exhaustive]
    Other {
        /// Across the page.
        width: Length,
        /// Down the page.
        height: Length,
    },
}

impl FromStr for Paper {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        const SIDES: RangeInclusive<f32> = 283.0..=4320.0;
        let text = text.trim().to_ascii_lowercase();
        let sides = match &*text {
            "a4" => return Ok(Self::A4),
            "letter" => return Ok(Self::Letter),
            "a3" => "297x420mm",
            "a5" => "148x210mm",
            "a6" => "105x148mm",
            "b5" => "176x250mm",
            "legal" => "8.5x14in",
            sides => sides,
        };
        let (width, height) = sides.split_once(['x', '×']).ok_or(ParseError::VariantNotFound)?;
        let width: Length =
            width.parse().or_else(|_| format!("{}{}", width.trim(), split_unit(height.trim()).1).parse())?;
        let height: Length = height.parse()?;
        let fits = [width, height].iter().all(|side| SIDES.contains(&side.points()));
        fits.then_some(Self::Other { width, height }).ok_or(ParseError::VariantNotFound)
    }
}

impl TryFrom<&str> for Paper {
    type Error = ParseError;

    fn try_from(text: &str) -> Result<Self, ParseError> {
        text.parse()
    }
}

impl Paper {
    pub(crate) fn blank(self) -> Drawing {
        match self {
            Self::A4 => Drawing::new(595.276, 841.89),
            Self::Letter => Drawing::new(612.0, 792.0),
            Self::Other { width, height } => Drawing::new(width.points(), height.points()),
        }
    }

    /// What the margins and the footer leave.
    pub(crate) fn body(self) -> Rect {
        let page = self.blank();
        let margin = WIDEST_MARGIN.min(page.width.min(page.height) / 12.0);
        Rect::new(margin, margin, page.width - 2.0 * margin, page.height - 2.0 * margin - FOOTER)
    }
}

/// Puts the title and the page's number below `body`. On a left-hand page of a bound book, they change sides.
pub(crate) fn add_footer(page: &mut Drawing, body: Rect, title: &str, number: usize, is_left_hand: bool) {
    const SIZE: f32 = 8.0;
    let mut words = [font::shortened(title, SIZE, body.width() - WIDEST_MARGIN), number.to_string()];
    if is_left_hand {
        words.reverse();
    }
    // Clear of the quarter inch that a printer may trim.
    let level = (body.max.y + FOOTER + SIZE).min(page.height - 24.0);
    page.add(Text::new(&words[0], point(body.min.x, level), SIZE, theme::MUTED));
    page.add(Text::new(&words[1], point(body.max.x, level), SIZE, theme::MUTED).flush_right());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_read_as_printers_give_them() {
        let size = |text: &str| {
            text.parse::<Paper>().ok().map(|paper| (paper.blank().width.round(), paper.blank().height.round()))
        };
        for text in ["6x9in", "6 x 9 inches", "6in x 9in", "6×9\"", "152,4X228,6 mm", "15.24x22.86cm", "432x648pt"] {
            assert_eq!(size(text), Some((432.0, 648.0)), "{text}");
        }
        assert_eq!(size("A5"), Some((420.0, 595.0)));
        for text in ["6x9", "6x9mm", "6in", "-6x9in", "1e9x9in", "x", "99999999999x9in"] {
            assert_eq!(size(text), None, "{text}");
        }
    }
}
