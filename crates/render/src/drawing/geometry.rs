//! Points and rectangles, with y growing downwards.

use std::ops::{Add, Mul, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Point {
    pub x: f32,
    pub y: f32,
}

pub(crate) const fn point(x: f32, y: f32) -> Point {
    Point { x, y }
}

impl Point {
    pub const ZERO: Self = point(0.0, 0.0);

    pub fn length(self) -> f32 {
        (self.x * self.x + self.y * self.y).sqrt()
    }

    pub fn distance(self, other: Self) -> f32 {
        (self - other).length()
    }

    /// The direction to `target`, one unit long.
    pub fn towards(self, target: Self) -> Self {
        (target - self) * self.distance(target).max(f32::EPSILON).recip()
    }

    /// A quarter turn clockwise.
    pub fn turned_right(self) -> Self {
        point(-self.y, self.x)
    }

    /// The point `share` of the way to `target`.
    pub fn mix(self, target: Self, share: f32) -> Self {
        self + (target - self) * share
    }

    pub fn rounded(self) -> Self {
        point(self.x.round(), self.y.round())
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        point(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        point(self.x * factor, self.y * factor)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rect {
    pub min: Point,
    pub max: Point,
}

impl Rect {
    /// It overlaps nothing, and adds nothing to a union.
    pub const EMPTY: Self = Self { min: point(f32::MAX, f32::MAX), max: point(f32::MIN, f32::MIN) };

    pub fn new(left: f32, top: f32, width: f32, height: f32) -> Self {
        Self { min: point(left, top), max: point(left + width, top + height) }
    }

    /// The square that reaches `reach` from `centre` on each side.
    pub fn around(centre: Point, reach: f32) -> Self {
        Self { min: centre, max: centre }.grown(reach)
    }

    pub fn width(self) -> f32 {
        self.max.x - self.min.x
    }

    pub fn height(self) -> f32 {
        self.max.y - self.min.y
    }

    pub fn centre(self) -> Point {
        self.min.mix(self.max, 0.5)
    }

    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min - point(margin, margin), max: self.max + point(margin, margin) }
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            min: point(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
            max: point(self.max.x.max(other.max.x), self.max.y.max(other.max.y)),
        }
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.min.x < other.max.x && other.min.x < self.max.x && self.min.y < other.max.y && other.min.y < self.max.y
    }
}

/// A scaling followed by a shift.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Placement {
    pub offset: Point,
    pub scale: f32,
}

impl Placement {
    pub const IN_PLACE: Self = Self::at(Point::ZERO);

    pub const fn at(offset: Point) -> Self {
        Self { offset, scale: 1.0 }
    }

    pub fn of_point(self, inner: Point) -> Point {
        self.offset + inner * self.scale
    }

    pub fn of_rect(self, inner: Rect) -> Rect {
        Rect { min: self.of_point(inner.min), max: self.of_point(inner.max) }
    }

    pub fn of(self, inner: Self) -> Self {
        Self { offset: self.of_point(inner.offset), scale: self.scale * inner.scale }
    }
}
