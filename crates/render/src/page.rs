//! Sheets of paper, measured in points.

use crate::drawing::{Drawing, Rect, Text, font, point};
use crate::theme;

const MARGIN: f32 = 45.0;
const FOOTER: f32 = 16.0;

/// A size of paper, held upright. It parses from its name, in any case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::EnumString)]
#[strum(ascii_case_insensitive)]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 mm.
    #[default]
    A4,
    /// 8.5 by 11 inches.
    Letter,
}

impl Paper {
    pub(crate) fn blank(self) -> Drawing {
        match self {
            Self::A4 => Drawing::new(595.276, 841.89),
            Self::Letter => Drawing::new(612.0, 792.0),
        }
    }

    /// What the margins and the footer leave.
    pub(crate) fn body(self) -> Rect {
        let page = self.blank();
        Rect::new(MARGIN, MARGIN, page.width - 2.0 * MARGIN, page.height - 2.0 * MARGIN - FOOTER)
    }
}

pub(crate) fn add_footer(page: &mut Drawing, title: &str, number: usize) {
    const SIZE: f32 = 8.0;
    let (right, level) = (page.width - MARGIN, page.height - MARGIN + SIZE);
    let title = font::shortened(title, SIZE, right - 2.0 * MARGIN);
    page.add(Text::new(&title, point(MARGIN, level), SIZE, theme::MUTED));
    page.add(Text::new(&number.to_string(), point(right, level), SIZE, theme::MUTED).flush_right());
}
