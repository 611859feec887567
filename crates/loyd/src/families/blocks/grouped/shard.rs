//! One part of the closed set: two bits for each position, in a record for each arrangement.

use loyd_search::Limit;
use loyd_search::levels::{Key, prefer_huge_pages, prefetch};

use super::expand::{Group, Successor};
use super::fillings::FillingSet;
use super::tables::Tables;

/// Successors looked at ahead of the one being inserted, to hide cache misses.
const LOOKAHEAD: usize = 16;

#[derive(Clone, Copy, Default)]
struct Record {
    /// Zero if the record is vacant.
    key: u64,
    /// The last depth at which the arrangement had new positions, and where their group is in `next_level`.
    depth: u32,
    index: u32,
    /// A bit each of every filling's label: 0 if it is unseen, or else 1 more than its depth modulo 3.
    labels: [FillingSet; 2],
}

#[derive(Default)]
pub(super) struct Shard {
    records: Vec<Record>,
    filled: usize,
    max_filled: usize,
    /// Fillings for groups that are in `next_level` already. Added together, their cache misses overlap.
    merges: Vec<(u32, FillingSet)>,
    pub next_level: Vec<Group>,
}

/// Which of `count` shards holds `key`.
#[inline(always)]
pub(super) fn shard_of(key: u64, count: usize) -> usize {
    (([key].hash64() >> 16 & 0xffff) as usize * count) >> 16
}

impl Shard {
    pub fn bytes(&self) -> usize {
        size_of_val(&self.records[..]) + self.next_level.capacity() * size_of::<Group>()
    }

    /// The positions of an arrangement whose depth is `depth` modulo 3.
    pub fn at_depth(&self, key: u64, depth: u32) -> FillingSet {
        let [low, high] = self.records.get(self.find(key)).map_or([0; 2], |record| record.labels);
        [low & !high, high & !low, low & high][depth as usize % 3]
    }

    /// Labels the new positions among `successors`, and adds them to the next level. It grows by at most `spare_bytes`.
    pub fn insert_all(
        &mut self,
        tables: &Tables,
        parents: &[Group],
        successors: &[Successor],
        depth: u32,
        spare_bytes: usize,
    ) -> Result<(), Limit> {
        let label = [1, 2].map(|bit| if (depth % 3 + 1) & bit == 0 { 0 } else { FillingSet::MAX });
        successors.iter().take(LOOKAHEAD).for_each(|ahead| self.prefetch(ahead.key));
        for (index, successor @ &Successor { key, .. }) in successors.iter().enumerate() {
            if let Some(ahead) = successors.get(index + LOOKAHEAD) {
                self.prefetch(ahead.key);
            }
            if self.filled >= self.max_filled {
                self.grow(spare_bytes)?;
            }
            let slot = self.find(key);
            let record = &mut self.records[slot];
            let fillings = successor.fillings & !(record.labels[0] | record.labels[1]);
            if fillings == 0 {
                continue;
            }
            record.labels = [record.labels[0] | fillings & label[0], record.labels[1] | fillings & label[1]];
            if record.key == key && record.depth == depth {
                self.merges.push((record.index, fillings));
                continue;
            }
            self.filled += usize::from(record.key == 0);
            (record.key, record.depth, record.index) = (key, depth, self.next_level.len() as u32);
            let group = self.next_level.push_mut(Group { fillings, ..parents[successor.parent as usize] });
            successor.apply(tables, &mut group.arrangement);
        }
        self.merges.drain(..).for_each(|(index, fillings)| self.next_level[index as usize].fillings |= fillings);
        Ok(())
    }

    #[inline(always)]
    fn home(&self, key: u64) -> usize {
        ((([key].hash64() >> 32) * self.records.len() as u64) >> 32) as usize
    }

    #[inline(always)]
    fn prefetch(&self, key: u64) {
        let home = self.records.as_ptr().wrapping_add(self.home(key)).cast::<[u8; 64]>();
        prefetch(home);
        prefetch(home.wrapping_add(1));
    }

    /// Linear probing, to the record of `key` or a vacant one.
    #[inline(always)]
    fn find(&self, key: u64) -> usize {
        let mut slot = self.home(key);
        while self.records.get(slot).is_some_and(|record| record.key != key && record.key != 0) {
            slot = if slot + 1 == self.records.len() { 0 } else { slot + 1 };
        }
        slot
    }

    #[cold]
    fn grow(&mut self, spare_bytes: usize) -> Result<(), Limit> {
        let length = self.records.len();
        let added = length.max(32).min(spare_bytes / size_of::<Record>()).min(u32::MAX as usize - length);
        // Long probes miss the cache, so a table is let fill up only when it cannot grow.
        if added <= length / 4 {
            self.max_filled = length / 8 * 7;
            return if self.filled < self.max_filled { Ok(()) } else { Err(Limit::Memory) };
        }
        self.max_filled = (length + added) / 16 * 9;
        let mut records = Vec::with_capacity(length + added);
        prefer_huge_pages(&mut records);
        records.resize(length + added, Record::default());
        for record in std::mem::replace(&mut self.records, records).into_iter().filter(|record| record.key != 0) {
            let slot = self.find(record.key);
            self.records[slot] = record;
        }
        Ok(())
    }
}
