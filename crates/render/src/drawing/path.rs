//! Outlines made of lines and cubic curves.

use super::geometry::{Point, Rect, point};

/// How far along its tangents a quarter circle's control points lie.
const QUARTER_CIRCLE: f32 = 0.552_285;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Segment {
    Move(Point),
    Line(Point),
    Curve(Point, Point, Point),
    Close,
}

/// It is filled by the non-zero rule, so a hole runs anticlockwise.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Path(pub Vec<Segment>);

impl Path {
    pub fn line(points: impl IntoIterator<Item = Point>) -> Self {
        let segment = |(index, point)| if index == 0 { Segment::Move(point) } else { Segment::Line(point) };
        Self(points.into_iter().enumerate().map(segment).collect())
    }

    pub fn polygon(corners: impl IntoIterator<Item = Point>) -> Self {
        let mut path = Self::line(corners);
        path.0.push(Segment::Close);
        path
    }

    /// A polygon of right angles, each rounded.
    pub fn rounded_polygon(corners: &[Point], radius: f32) -> Self {
        let mut segments = Vec::with_capacity(2 * corners.len() + 1);
        for (index, &corner) in corners.iter().enumerate() {
            let beside = |step: usize| corner + corner.towards(corners[(index + step) % corners.len()]) * radius;
            let (before, after) = (beside(corners.len() - 1), beside(1));
            segments.push(if index == 0 { Segment::Move(before) } else { Segment::Line(before) });
            segments.push(Segment::Curve(before.mix(corner, QUARTER_CIRCLE), after.mix(corner, QUARTER_CIRCLE), after));
        }
        segments.push(Segment::Close);
        Self(segments)
    }

    pub fn rounded(Rect { min, max }: Rect, radius: f32) -> Self {
        Self::rounded_polygon(&[min, point(max.x, min.y), max, point(min.x, max.y)], radius)
    }

    pub fn circle(centre: Point, radius: f32) -> Self {
        Self::rounded(Rect::around(centre, radius), radius)
    }
}

/// A rectangle that holds `segments`, though not always the smallest.
pub(crate) fn bounds_of(segments: &[Segment]) -> Rect {
    let with = |bounds: Rect, &corner: &Point| bounds.union(Rect::around(corner, 0.0));
    segments.iter().fold(Rect::EMPTY, |bounds, segment| match segment {
        Segment::Move(end) | Segment::Line(end) => with(bounds, end),
        Segment::Curve(first, second, end) => [first, second, end].into_iter().fold(bounds, with),
        Segment::Close => bounds,
    })
}

impl FromIterator<Self> for Path {
    fn from_iter<I: IntoIterator<Item = Self>>(paths: I) -> Self {
        Self(paths.into_iter().flat_map(|path| path.0).collect())
    }
}
