//! Seeds: a fresh one for a request that gave none, and those that follow from one.

use crate::random::Random;

/// A new seed at each call. Nine digits are few enough to type again.
pub fn fresh_seed() -> u64 {
    getrandom::u64().expect("the system has a source of random numbers") % 1_000_000_000
}

/// Names one attempt: its random numbers, and how many of the puzzles that it offers are passed over.
///
/// With that count in it, a seed gives its puzzle again without the set that refused the earlier offers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Seed(pub u64);

impl Seed {
    /// From here on, a JSON reader would round the seed that it is given back.
    pub const END: u64 = 1 << 53;
    /// Only a seed from the very top of the range has a count, so that few of a user's own do.
    const COUNTED: u64 = Self::END - (1 << (Self::STREAM_BITS + 9));
    const STREAM_BITS: u32 = 33;

    fn cut(number: u64) -> u64 {
        number % (1 << Self::STREAM_BITS)
    }

    pub fn stream(self) -> u64 {
        let is_large = (1 << Self::STREAM_BITS..Self::COUNTED).contains(&self.0);
        Self::cut(if is_large { Random::new(self.0).next_u64() } else { self.0 })
    }

    /// Whether it names one offer, and not a whole search.
    pub fn is_counted(self) -> bool {
        self.0 >= Self::COUNTED
    }

    pub fn skips(self) -> u64 {
        self.0.saturating_sub(Self::COUNTED) >> Self::STREAM_BITS
    }

    pub fn with_skips(self, skips: u64) -> Option<Self> {
        Some(Self(Self::COUNTED + (skips << Self::STREAM_BITS) + self.stream())).filter(|seed| seed.0 < Self::END)
    }

    /// The next attempt at the same puzzle, by a linear congruential step of full period.
    pub fn next_attempt(self) -> Self {
        Self(Self::cut(self.stream().wrapping_mul(0x5_DEEC_E66D).wrapping_add(11)))
    }

    /// The first attempt at the next puzzle.
    pub fn next_puzzle(self) -> Self {
        Self(Self::cut(Random::new(!self.0).next_u64()))
    }
}
