//! The open list of a best-first search: a bucket queue with one bucket for each priority in use.

use std::collections::BTreeMap;

/// A tree entry and the smallest allocation of a list.
const BYTES_PER_BUCKET: usize = 128;

/// A state that waits to be expanded.
#[derive(Clone, Copy)]
pub(crate) struct OpenEntry {
    pub number: u32,
    /// Its distance when it was queued.
    pub distance: u32,
    /// No solution that goes this way is shorter.
    pub bound: u32,
}

/// Gives the lowest priority first. Among equals it gives the newest, which breaks ties towards the goal.
#[derive(Default)]
pub(crate) struct OpenList {
    buckets: BTreeMap<i64, Vec<OpenEntry>>,
    len: usize,
}

impl OpenList {
    pub fn push(&mut self, priority: f64, entry: OpenEntry) {
        // Sign and magnitude to two's complement: these integers sort as the floats do.
        let magnitude = priority.abs().to_bits() as i64;
        self.buckets.entry(if priority < 0.0 { -magnitude } else { magnitude }).or_default().push(entry);
        self.len += 1;
    }

    pub fn pop(&mut self) -> Option<OpenEntry> {
        let mut bucket = self.buckets.first_entry()?;
        let entry = bucket.get_mut().pop();
        if bucket.get().is_empty() {
            bucket.remove();
        }
        self.len -= 1;
        entry
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// The memory in use, with room for the lists to grow.
    pub fn bytes(&self) -> usize {
        self.len * 2 * size_of::<OpenEntry>() + self.buckets.len() * BYTES_PER_BUCKET
    }

    /// The least bound of any entry, or `u32::MAX` if there is none.
    pub fn least_bound(&self) -> u32 {
        self.buckets.values().flatten().map(|entry| entry.bound).min().unwrap_or(u32::MAX)
    }
}
