//! The closed set of a frontier search: the keys of the last three levels.

use super::batched::Key;
use super::memory::{prefer_huge_pages, prefetch};
use crate::budget::{Budget, Limit};

/// Keys looked at ahead of the one being inserted, to hide cache misses.
const LOOKAHEAD: usize = 24;
/// Most probes end within this many slots.
const USUAL_PROBE_LENGTH: usize = 3;
/// The most address space that a table holds beyond its slots.
const MAX_SPARE_BYTES: usize = 256 << 20;
/// Tables up to this size are taken to be in the cache.
const CACHED_BYTES: usize = 256 << 10;
/// Bytes of a table that are rebuilt between two looks at the clock.
const POLL_BYTES: usize = 4 << 20;

/// An open-addressed set that forgets old levels whenever it fills up, so that it stays small.
pub struct ClosedSet<K> {
    slots: Vec<K>,
    filled: usize,
    max_filled: usize,
    /// The keys that must be remembered, oldest level first.
    levels: [Vec<K>; 3],
    /// The most keys in any finished level. A list that is cleared keeps its memory.
    largest_level: usize,
}

impl<K: Key> ClosedSet<K> {
    pub fn new() -> Self {
        Self { slots: Vec::new(), filled: 0, max_filled: 0, levels: Default::default(), largest_level: 0 }
    }

    /// Splits the keys into `count` sets, by [`shard_of`].
    pub fn into_shards(self, count: usize, budget: &Budget) -> Result<Vec<Self>, Limit> {
        drop(self.slots);
        let mut shards: Vec<_> = (0..count).map(|_| Self::new()).collect();
        for (age, level) in self.levels.into_iter().enumerate() {
            level.into_iter().for_each(|key| shards[shard_of(&key, count)].levels[age].push(key));
        }
        for shard in &mut shards {
            shard.rebuild(2 * shard.live() + 1, budget)?;
        }
        Ok(shards)
    }

    /// Keys from now on belong to a new level, and the oldest level may be forgotten.
    pub fn begin_level(&mut self) {
        self.largest_level = self.largest_level.max(self.levels[2].len());
        self.levels.rotate_left(1);
        self.levels[2].clear();
    }

    pub fn bytes(&self) -> usize {
        let largest_level = self.largest_level.max(self.levels[2].len());
        (self.slots.len() + self.levels.len() * largest_level) * size_of::<K>()
    }

    pub fn contains(&self, key: K) -> bool {
        self.slots[find(&self.slots, key)] == key
    }

    /// Makes room for `incoming` keys, growing by at most `spare_bytes`.
    #[inline]
    pub fn reserve(&mut self, incoming: usize, spare_bytes: usize, budget: &Budget) -> Result<(), Limit> {
        if self.has_room(incoming) { Ok(()) } else { self.make_room(incoming, spare_bytes, budget) }
    }

    #[inline]
    pub fn has_room(&self, incoming: usize) -> bool {
        self.filled + incoming <= self.max_filled
    }

    /// Adds `keys`, for which room is reserved, and puts the index of each new one in `fresh`.
    pub fn insert_all(&mut self, keys: &[K], fresh: &mut Vec<u32>) {
        fresh.clear();
        if size_of_val(&self.slots[..]) <= CACHED_BYTES {
            insert_all::<K, false>(&mut self.slots, keys, fresh);
        } else {
            insert_all::<K, true>(&mut self.slots, keys, fresh);
        }
        self.filled += fresh.len();
        self.levels[2].extend(fresh.iter().map(|&index| keys[index as usize]));
    }

    fn live(&self) -> usize {
        self.levels.iter().map(Vec::len).sum()
    }

    /// As [`reserve`](Self::reserve), but forgets the old levels even if there is room.
    #[cold]
    pub fn make_room(&mut self, incoming: usize, spare_bytes: usize, budget: &Budget) -> Result<(), Limit> {
        let needed = self.live() + incoming;
        // A collision costs a mispredicted branch, so a sparse table pays until memory counts. The keys may
        // multiply by `growth` before the next rebuild.
        let (sparseness, growth) = match needed * size_of::<K>() {
            ..=0x8000 => (12, 2),
            0x8001..=0x8_0000 => (6, 2),
            bytes @ 0x8_0001..=0x80_0000 if bytes < spare_bytes / 64 => (8, 3),
            _ => (3, 2),
        };
        // Half of the spare memory is left for the levels themselves.
        let affordable = self.slots.len().saturating_add(spare_bytes / 2 / size_of::<K>());
        let capacity = (needed * sparseness).max(1024).min(affordable);
        if capacity < needed + needed / 2 + 2 {
            return Err(Limit::Memory);
        }
        self.rebuild(capacity, budget)?;
        self.max_filled = (growth * self.slots.len() / sparseness).clamp(needed + needed / 8, self.slots.len() - 1);
        Ok(())
    }

    /// A table of gigabytes takes seconds to rebuild, so the time limit can end this. The set is then unusable.
    fn rebuild(&mut self, capacity: usize, budget: &Budget) -> Result<(), Limit> {
        let stride = POLL_BYTES / size_of::<K>();
        // Clearing a table of about the right size is cheaper than having the system supply new pages.
        if capacity > self.slots.capacity() || 2 * capacity <= self.slots.len() {
            self.slots = Vec::new();
            // Room to grow into costs nothing until it is written.
            self.slots.reserve_exact(capacity + capacity.min(MAX_SPARE_BYTES / size_of::<K>()));
            prefer_huge_pages(&mut self.slots);
        }
        let length = if self.slots.len() >= capacity - capacity / 8 { self.slots.len() } else { capacity };
        self.slots.clear();
        for end in (stride..length).step_by(stride) {
            self.slots.resize(end, K::VACANT);
            budget.check()?;
        }
        self.slots.resize(length, K::VACANT);
        for level in self.levels.iter().flat_map(|level| level.chunks(stride)) {
            if level.len() == stride {
                budget.check()?;
            }
            for (index, &key) in level.iter().enumerate() {
                if let Some(ahead) = level.get(index + LOOKAHEAD) {
                    prefetch(self.slots.as_ptr().wrapping_add(home(ahead, self.slots.len())));
                }
                let slot = find(&self.slots, key);
                self.slots[slot] = key;
            }
        }
        (self.filled, self.max_filled) = (self.live(), 0);
        Ok(())
    }
}

/// Which of `count` sets holds `key`. It uses other bits of the hash than [`home`] does.
#[inline(always)]
pub fn shard_of<K: Key>(key: &K, count: usize) -> usize {
    ((key.hash64() & 0xff_ffff) as usize * count) >> 24
}

#[inline(always)]
pub fn home<K: Key>(key: &K, capacity: usize) -> usize {
    if usize::BITS == 32 {
        return (((key.hash64() >> 32) * capacity as u64) >> 32) as usize;
    }
    ((u128::from(key.hash64()) * capacity as u128) >> 64) as usize
}

/// The slot that holds `key`, or the vacant one where it belongs.
#[inline(always)]
fn find<K: Key>(slots: &[K], key: K) -> usize {
    let mut slot = home(&key, slots.len());
    // Which of the two it is cannot be predicted, so `black_box` keeps the compiler from branching on each.
    while std::hint::black_box(slots[slot].difference(&key).min(slots[slot].difference(&K::VACANT))) != 0 {
        slot = if slot + 1 == slots.len() { 0 } else { slot + 1 };
    }
    slot
}

#[inline(always)]
fn insert_all<K: Key, const PREFETCH: bool>(slots: &mut [K], keys: &[K], fresh: &mut Vec<u32>) {
    let (base, capacity) = (slots.as_ptr(), slots.len());
    let warm = |key: &K| {
        let home = base.wrapping_add(home(key, capacity));
        prefetch(home);
        // A probe often runs on into the next cache line.
        prefetch(home.wrapping_add(USUAL_PROBE_LENGTH));
    };
    if PREFETCH {
        keys.iter().take(LOOKAHEAD).for_each(warm);
    }
    for (run, first) in keys.chunks(64).zip((0..).step_by(64)) {
        // A store whose address depends on a probe would stall the next probe, so the results go in a bit mask.
        let mut are_new = 0u64;
        for (index, &key) in run.iter().enumerate() {
            if PREFETCH && let Some(ahead) = keys.get(first + index + LOOKAHEAD) {
                warm(ahead);
            }
            let slot = find(slots, key);
            are_new = are_new >> 1 | u64::from(slots[slot].difference(&K::VACANT) == 0) << 63;
            slots[slot] = key;
        }
        are_new >>= 64 - run.len();
        fresh.extend((0..are_new.count_ones()).map(|_| {
            let index = first as u32 + are_new.trailing_zeros();
            are_new &= are_new - 1;
            index
        }));
    }
}
