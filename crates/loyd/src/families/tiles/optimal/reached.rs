//! Collects the orders that one layout receives from its neighbours: the hot loop of a build.

use super::cpu::top_bits;
use super::orders::Order;

/// Room for any order, so that marking one needs no bounds check.
const WORDS: usize = (Order::MAX as usize + 1) / 64;

/// From this many orders to a word, marking bytes and packing them later beats marking bits.
const DENSE: usize = 2;

/// The orders marked without a branch between them. A mispredicted branch costs more than a few repeats.
const GROUP: usize = 8;

pub(super) struct Reached {
    bits: [u64; WORDS],
    /// Setting a bit must wait for the last write to its word. Setting a byte need not.
    bytes: [[u8; 64]; WORDS],
    has_bytes: bool,
}

impl Reached {
    #[inline(always)]
    pub fn new() -> Self {
        Self { bits: [0; _], bytes: [[0; _]; _], has_bytes: false }
    }

    #[inline(always)]
    pub fn add(&mut self, source: &[u64]) {
        unite(&mut self.bits, source);
    }

    /// Adds what `carried` makes of each of the `count` orders in `source`.
    #[inline(always)]
    pub fn add_carried(&mut self, source: &[u64], count: usize, carried: &[[Order; 64]]) {
        if count < DENSE * source.len() {
            for (&word, carried) in source.iter().zip(carried) {
                let mut left = word;
                while left != 0 {
                    let order = usize::from(carried[left.trailing_zeros() as usize]);
                    self.bits[order / 64] |= 1 << (order % 64);
                    left &= left - 1;
                }
            }
            return;
        }
        self.has_bytes = true;
        let bytes = self.bytes.as_flattened_mut();
        for (&word, carried) in source.iter().zip(carried) {
            if word == 0 {
                continue;
            }
            let (mut left, last) = (word, 1 << word.ilog2());
            while left != 0 {
                for _ in 0..GROUP {
                    bytes[usize::from(carried[(left | last).trailing_zeros() as usize % 64])] = u8::MAX;
                    left &= left.wrapping_sub(1);
                }
            }
        }
    }

    /// The first `count` words of the set. The caller clears them for the next layout.
    #[inline(always)]
    pub fn words(&mut self, count: usize) -> &mut [u64] {
        if std::mem::take(&mut self.has_bytes) {
            for (word, bytes) in self.bits[..count].iter_mut().zip(&mut self.bytes) {
                *word |= top_bits(bytes);
                *bytes = [0; _];
            }
        }
        &mut self.bits[..count]
    }
}

#[inline(always)]
pub(super) fn unite(target: &mut [u64], source: &[u64]) {
    for (target, source) in target.iter_mut().zip(source) {
        *target |= source;
    }
}
