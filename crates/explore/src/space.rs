//! A space whose keys are widened to `W` words, and shared out among processes.

use loyd_search::Keyed;

use crate::key::Key;

#[derive(Clone, Copy)]
pub(crate) struct Space<'a, const W: usize> {
    pub keyed: &'a dyn Keyed,
    words: usize,
    /// The bits of a key's lowest word that take part in choosing its owner.
    owner_mask: u64,
    pub rank: usize,
    pub ranks: usize,
}

impl<'a, const W: usize> Space<'a, W> {
    pub fn new(keyed: &'a dyn Keyed, rank: usize, ranks: usize) -> Self {
        let bits = keyed.key_bits();
        Self { keyed, words: bits.div_ceil(64), owner_mask: u64::MAX << (bits / 2).min(32), rank, ranks }
    }

    /// The words that a key has outside this crate.
    #[inline(always)]
    pub fn words(&self) -> usize {
        if W <= 2 { W } else { self.words }
    }

    #[inline(always)]
    pub fn narrow<'k>(&self, key: &'k Key<W>) -> &'k [u64] {
        &key.0[..self.words()]
    }

    #[inline(always)]
    pub fn widen(&self, words: &[u64]) -> impl Iterator<Item = Key<W>> {
        words.chunks_exact(self.words()).map(Key::of)
    }

    /// Replaces `words` with those of `keys`.
    pub fn flatten(&self, keys: &[Key<W>], words: &mut Vec<u64>) {
        words.resize(keys.len() * self.words(), 0);
        words.chunks_exact_mut(self.words()).zip(keys).for_each(|(words, key)| words.copy_from_slice(self.narrow(key)));
    }

    /// The rank that stores `key`. The low bits are left out, so that neighbouring keys stay together: they then
    /// compress as well as in one process, and most moves cross no network.
    #[inline(always)]
    pub fn owner(&self, mut key: Key<W>) -> usize {
        key.0[0] &= self.owner_mask;
        let hash = key.hash();
        let mixed = (hash ^ hash >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93);
        (((mixed >> 32) * self.ranks as u64) >> 32) as usize
    }
}
