//! Fixed-size bit sets, for bitboards and keys.

use std::hint::select_unpredictable;

use loyd_search::levels::Key;

/// An array of words, so that one piece of code serves every width.
pub(crate) trait Bits: Key + AsRef<[u64]> + AsMut<[u64]> + 'static {
    const NONE: Self = Self::VACANT;
    const COUNT: usize = size_of::<Self>() * 8;

    #[inline(always)]
    fn only(bit: usize) -> Self {
        let mut bits = Self::NONE;
        bits.insert(bit);
        bits
    }

    /// Sets `bit`, and says whether it was clear.
    #[inline(always)]
    fn insert(&mut self, bit: usize) -> bool {
        let word = &mut self.as_mut()[bit % Self::COUNT / 64];
        let was_clear = *word >> (bit % 64) & 1 == 0;
        *word |= 1 << (bit % 64);
        was_clear
    }

    /// Clears the lowest bit that is set, and returns it.
    #[inline(always)]
    fn pop(&mut self) -> Option<usize> {
        let (index, word) = self.as_mut().iter_mut().enumerate().find(|(_, word)| **word != 0)?;
        let bit = word.trailing_zeros() as usize;
        *word &= *word - 1;
        Some(index * 64 + bit)
    }

    #[inline(always)]
    fn combine(mut self, other: &Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        self.as_mut().iter_mut().zip(other.as_ref()).for_each(|(word, &other)| *word = operation(*word, other));
        self
    }

    #[inline(always)]
    fn xor(self, other: &Self) -> Self {
        self.combine(other, |one, other| one ^ other)
    }

    #[inline(always)]
    fn overlaps(&self, other: &Self) -> bool {
        self.as_ref().iter().zip(other.as_ref()).fold(0, |shared, (one, other)| shared | one & other) != 0
    }

    /// The smaller of the two, chosen without a branch.
    #[inline(always)]
    fn lesser(self, other: Self) -> Self {
        let words = self.as_ref().iter().zip(other.as_ref());
        let is_less = words.fold(false, |below, (one, other)| (one < other) | (one == other) & below);
        select_unpredictable(is_less, self, other)
    }
}

impl<const WORDS: usize> Bits for [u64; WORDS] {}
