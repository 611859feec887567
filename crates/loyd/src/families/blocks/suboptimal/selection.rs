//! Choosing the next level of a beam: duplicates out, and the best of the rest in.

use super::tree::Branch;

/// Hashes remembered for each position of the beam's width.
const SEEN_PER_WIDTH: usize = 64;

pub(super) struct Selection {
    width: usize,
    /// A direct-mapped table of fingerprints. It forgets, which costs a beam little.
    seen: Vec<u32>,
    candidates: Vec<(f32, Branch)>,
    /// No candidate that scores worse can be chosen.
    threshold: f32,
}

impl Selection {
    pub const BYTES_PER_WIDTH: usize = SEEN_PER_WIDTH * size_of::<u32>() + 4 * size_of::<(f32, Branch)>();

    pub fn new(width: usize) -> Self {
        let seen = vec![0; (width * SEEN_PER_WIDTH).max(1 << 13)];
        Self { width, seen, candidates: Vec::new(), threshold: f32::INFINITY }
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        loyd_search::levels::prefetch(self.seen.as_ptr().wrapping_add(reduce(hash, self.seen.len())));
    }

    #[inline(always)]
    pub fn is_new(&mut self, hash: u64) -> bool {
        let index = reduce(hash, self.seen.len());
        std::mem::replace(&mut self.seen[index], hash as u32) != hash as u32
    }

    /// Lower scores are better.
    #[inline(always)]
    pub fn offer(&mut self, score: f32, branch: Branch) {
        if score < self.threshold {
            self.candidates.push((score, branch));
            if self.candidates.len() >= 4 * self.width {
                self.keep_best();
            }
        }
    }

    /// From now on only the best candidate is chosen.
    pub fn narrow(&mut self) {
        self.width = 1;
    }

    /// Ends a level.
    pub fn chosen(&mut self) -> impl Iterator<Item = Branch> {
        self.keep_best();
        self.threshold = f32::INFINITY;
        self.candidates.drain(..).map(|(_, branch)| branch)
    }

    fn keep_best(&mut self) {
        if self.candidates.len() > self.width {
            self.threshold =
                self.candidates.select_nth_unstable_by(self.width, |one, other| one.0.total_cmp(&other.0)).1.0;
            self.candidates.truncate(self.width);
        }
    }
}

/// An index below `length`, from the high bits of `hash`.
#[inline(always)]
pub(super) fn reduce(hash: u64, length: usize) -> usize {
    (((hash >> 32) * length as u64) >> 32) as usize
}
