//! Fixed-size bit sets, for bitboards and keys.
//!
//! The loops here count by index: iterator adapters are not reliably inlined into the AVX2 form of the search.

use std::hint::select_unpredictable;

use loyd_search::levels::Key;

/// An array of words, so that one piece of code serves every width.
pub(crate) trait Bits: Key + 'static {
    const NONE: Self = Self::VACANT;
    const COUNT: usize = size_of::<Self>() * 8;

    #[inline(always)]
    fn only(bit: usize) -> Self {
        let mut bits = Self::NONE;
        bits.insert(bit);
        bits
    }

    #[inline(always)]
    fn xor(self, other: &Self) -> Self {
        self.combine(other, |one, other| one ^ other)
    }

    fn first_word(&self) -> u64;

    /// Sets `bit`, and says whether it was clear.
    fn insert(&mut self, bit: usize) -> bool;

    /// Clears the lowest bit that is set, and returns it.
    fn pop(&mut self) -> Option<usize>;

    fn combine(self, other: &Self, operation: impl Fn(u64, u64) -> u64) -> Self;

    fn overlaps(&self, other: &Self) -> bool;

    /// The smaller of the two, chosen without a branch.
    fn lesser(self, other: Self) -> Self;
}

impl<const WORDS: usize> Bits for [u64; WORDS] {
    #[inline(always)]
    fn first_word(&self) -> u64 {
        self[0]
    }

    #[inline(always)]
    fn insert(&mut self, bit: usize) -> bool {
        let word = &mut self[bit / 64 % WORDS];
        let was_clear = *word >> (bit % 64) & 1 == 0;
        *word |= 1 << (bit % 64);
        was_clear
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<usize> {
        let index = self.iter().position(|&word| word != 0)?;
        let bit = self[index].trailing_zeros() as usize;
        self[index] &= self[index] - 1;
        Some(index * 64 + bit)
    }

    #[inline(always)]
    fn combine(mut self, other: &Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        for index in 0..WORDS {
            self[index] = operation(self[index], other[index]);
        }
        self
    }

    #[inline(always)]
    fn overlaps(&self, other: &Self) -> bool {
        let mut shared = 0;
        for index in 0..WORDS {
            shared |= self[index] & other[index];
        }
        shared != 0
    }

    #[inline(always)]
    fn lesser(mut self, other: Self) -> Self {
        let mut is_less = false;
        for index in 0..WORDS {
            is_less = (self[index] < other[index]) | (self[index] == other[index]) & is_less;
        }
        for index in 0..WORDS {
            self[index] = select_unpredictable(is_less, self[index], other[index]);
        }
        self
    }
}
