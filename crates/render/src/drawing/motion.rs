//! How part of a drawing changes with time.

use std::ops::Range;

use super::geometry::Point;

/// Hundredths of a second, as GIF counts them.
pub(crate) type Time = u32;

/// The end of a span that never ends.
pub(crate) const FOR_EVER: Time = Time::MAX;

#[derive(Clone, Debug)]
pub(crate) enum Motion {
    Still,
    /// Shifts at rising times, of which the first is 0. It eases from each to the next.
    Slide(Vec<(Time, Point)>),
    /// It is seen only in these spans, which rise and do not touch.
    Shown(Vec<Range<Time>>),
}

impl Motion {
    pub fn during(span: Range<Time>) -> Self {
        Self::Shown(vec![span])
    }

    /// The shift at `time`, or `None` while hidden.
    pub fn at(&self, time: Time) -> Option<Point> {
        match self {
            Self::Still => Some(Point::ZERO),
            Self::Shown(spans) => spans.iter().any(|span| span.contains(&time)).then_some(Point::ZERO),
            Self::Slide(keys) => {
                let passed = keys.partition_point(|key| key.0 <= time);
                let (began, from) = keys[passed - 1];
                let Some(&(ends, to)) = keys.get(passed) else { return Some(from) };
                let share = (time - began) as f32 / (ends - began) as f32;
                Some(from.mix(to, share * share * (3.0 - 2.0 * share)))
            }
        }
    }
}
