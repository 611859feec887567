//! The solution lengths that a spec allows and prefers.

use super::spec::Spec;
use crate::random::Random;

/// The least and greatest lengths of an easy, a medium and a hard puzzle.
pub(crate) type Bands = [(u64, u64); 3];

/// Bands that are given as percentages of a board's side.
pub(crate) fn scaled(side: u64, percentages: Bands) -> Bands {
    percentages.map(|(min, max)| ((side * min).div_ceil(100), (side * max).div_ceil(100)))
}

/// A range of lengths, with both ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Span {
    pub min: u64,
    pub max: u64,
}

impl Span {
    /// How far `length` lies outside.
    pub fn gap(self, length: u64) -> u64 {
        self.min.saturating_sub(length) + length.saturating_sub(self.max)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Lengths {
    /// No puzzle outside this is given out.
    pub allowed: Span,
    /// The part of `allowed` to aim for. A small board may not reach it.
    pub preferred: Span,
}

/// How far a puzzle is from the spec. Lower is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rank {
    outside_allowed: u64,
    flawed: bool,
    outside_preferred: u64,
}

impl Rank {
    pub const IDEAL: Self = Self { outside_allowed: 0, flawed: false, outside_preferred: 0 };

    /// The same, with another measure of how far it is from what is preferred.
    pub fn with_gap(self, outside_preferred: u64) -> Self {
        Self { outside_preferred, ..self }
    }

    pub fn is_acceptable(self) -> bool {
        self.outside_allowed == 0 && !self.flawed
    }
}

impl Lengths {
    /// Every length that a puzzle can have.
    pub const ANY: Self =
        Self { allowed: Span { min: 1, max: Self::CEILING }, preferred: Span { min: 1, max: Self::CEILING } };

    /// Above any length that can be generated, and low enough to be weighted without overflow.
    const CEILING: u64 = 1 << 32;

    pub(super) fn allowed_by(spec: &Spec) -> Span {
        let bounded = |length: u64| length.clamp(1, Self::CEILING);
        Span { min: spec.min_length.map_or(1, bounded), max: spec.max_length.map_or(Self::CEILING, bounded) }
    }

    /// Prefers the part of a band that is allowed.
    pub(super) fn within(allowed: Span, (min, max): (u64, u64)) -> Self {
        let preferred = match (min > allowed.max, max < allowed.min) {
            // The band is out of reach, so take the end of the range that is nearer to it.
            (true, _) => Span { min: allowed.min.max(allowed.max - allowed.max / 4), ..allowed },
            (_, true) => allowed,
            _ => Span { min: min.max(allowed.min), max: max.min(allowed.max) },
        };
        Self { allowed, preferred }
    }

    /// The same, for a board on which no solution is longer than `longest`.
    pub fn at_most(self, longest: u64) -> Self {
        let cut = |span: Span| Span { min: span.min.min(longest), max: span.max.min(longest) };
        Self { preferred: cut(self.preferred), ..self }
    }

    /// The same with a random least length to prefer, so that a batch spreads over a band. An open range stays as it is.
    pub fn narrowed(self, random: &mut Random) -> Self {
        let Span { min, max } = self.preferred;
        let spread = if max == Self::CEILING { 0 } else { (max - min).min(min / 2) };
        Self { preferred: Span { min: min + random.below(spread as usize + 1) as u64, max }, ..self }
    }

    pub fn rank(self, length: u64, flaw: Option<&str>) -> Rank {
        let (outside_allowed, outside_preferred) = (self.allowed.gap(length), self.preferred.gap(length));
        Rank { outside_allowed, flawed: flaw.is_some(), outside_preferred }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stated_lengths_cut_or_replace_the_band() {
        for (min, max, preferred) in [(1, 99, (10, 15)), (12, 99, (12, 15)), (1, 8, (6, 8)), (40, 44, (40, 44))] {
            let Span { min, max } = Lengths::within(Span { min, max }, (10, 15)).preferred;
            assert_eq!((min, max), preferred);
        }
    }
}
