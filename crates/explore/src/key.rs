//! A state's key as an unsigned number of `W` words.

use std::cmp::Ordering;

/// The least significant word comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Key<const W: usize>(pub [u64; W]);

impl<const W: usize> Key<W> {
    pub const ZERO: Self = Self([0; W]);
    /// The number of keys that are handled at a time, which keeps a few such lists in the first-level cache.
    pub const BATCH: usize = 1024usize.div_ceil(W);

    /// The key whose low words are `words`.
    #[inline(always)]
    pub fn of(words: &[u64]) -> Self {
        Self(std::array::from_fn(|index| words.get(index).copied().unwrap_or(0)))
    }

    #[inline(always)]
    pub fn minus(self, other: Self) -> Self {
        self.with_carry(other, u64::borrowing_sub).0
    }

    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        self.with_carry(other, u64::carrying_add).0
    }

    #[inline(always)]
    fn with_carry(mut self, other: Self, operation: impl Fn(u64, u64, bool) -> (u64, bool)) -> (Self, bool) {
        let mut carry = false;
        for index in 0..W {
            (self.0[index], carry) = operation(self.0[index], other.0[index], carry);
        }
        (self, carry)
    }

    /// The number of bits up to the highest that is set.
    #[inline(always)]
    pub fn length(&self) -> usize {
        let word = self.0.iter().rposition(|&word| word != 0).unwrap_or(0);
        64 * word + 64 - self.0[word].leading_zeros() as usize
    }

    /// The 64 bits from bit `shift` up.
    #[inline(always)]
    pub fn bits_from(&self, shift: usize) -> u64 {
        if W == 1 {
            return self.0[0] >> (shift % 64);
        }
        let word = shift / 64 % W;
        let above = self.0.get(word + 1).copied().unwrap_or(0);
        ((u128::from(above) << 64 | u128::from(self.0[word])) >> (shift % 64)) as u64
    }

    /// A hash whose high bits depend on the whole key. Saved searches depend on it, and zero words on top do not
    /// change it.
    #[inline(always)]
    pub fn hash(&self) -> u64 {
        const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
        self.0.iter().rev().fold(0, |hash: u64, &word| (hash.rotate_left(32) ^ word).wrapping_mul(ODD))
    }
}

impl<const W: usize> Ord for Key<W> {
    #[inline(always)]
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.iter().rev().cmp(other.0.iter().rev())
    }
}

impl<const W: usize> PartialOrd for Key<W> {
    #[inline(always)]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }

    /// With no branch, for the sorts and merges.
    #[inline(always)]
    fn lt(&self, other: &Self) -> bool {
        if W == 1 { self.0[0] < other.0[0] } else { self.with_carry(*other, u64::borrowing_sub).1 }
    }
}
