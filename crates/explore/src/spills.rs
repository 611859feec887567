//! Temporary runs, for the successors of a level that do not fit in memory.

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use crate::error::Halt;
use crate::merge::Stream;
use crate::monitor::Monitor;
use crate::runs::{BlockPool, Run, Sorted, Span, write_run};

pub(crate) struct Spills<'a> {
    pool: Arc<BlockPool>,
    written: AtomicU64,
    words: usize,
    fan_in: usize,
    monitor: &'a Monitor<'a>,
    /// By the number of merges that made them. A full tier becomes one run of the next.
    tiers: Mutex<Vec<Vec<Run>>>,
}

impl<'a> Spills<'a> {
    pub fn new(folder: &Path, words: usize, fan_in: usize, monitor: &'a Monitor<'a>) -> Self {
        Self {
            pool: BlockPool::new(folder.into()),
            written: AtomicU64::new(0),
            words,
            fan_in,
            monitor,
            tiers: Mutex::default(),
        }
    }

    pub fn add<const W: usize>(&self, keys: Stream<'_, W>) -> Result<(), Halt> {
        let (mut run, mut tier) = (self.write(keys)?, 0);
        while let Some(full) = self.add_to_tier(tier, run) {
            (run, tier) = (self.merge::<W>(full)?, tier + 1);
        }
        Ok(())
    }

    /// Takes the runs, merged until one more merge can read them all.
    pub fn take<const W: usize>(&self) -> Result<Vec<Run>, Halt> {
        let tiers = std::mem::take(&mut *self.tiers.lock().unwrap_or_else(PoisonError::into_inner));
        let mut runs: Vec<Run> = tiers.into_iter().flatten().collect();
        while runs.len() > self.fan_in {
            runs.sort_by_key(|run| run.bytes);
            let smallest = runs.drain(..(runs.len() - self.fan_in + 1).min(self.fan_in)).collect();
            runs.push(self.merge::<W>(smallest)?);
        }
        Ok(runs)
    }

    pub fn discard(&self, runs: Vec<Run>) {
        self.monitor.disk_bytes.fetch_sub(runs.iter().map(|run| run.bytes).sum(), Relaxed);
    }

    /// Adds `run` to `tier`, and takes the tier's runs if it is then full.
    fn add_to_tier(&self, tier: usize, run: Run) -> Option<Vec<Run>> {
        let mut tiers = self.tiers.lock().unwrap_or_else(PoisonError::into_inner);
        if tiers.len() == tier {
            tiers.push(Vec::new());
        }
        tiers[tier].push(run);
        (tiers[tier].len() == self.fan_in).then(|| std::mem::take(&mut tiers[tier]))
    }

    fn merge<const W: usize>(&self, runs: Vec<Run>) -> Result<Run, Halt> {
        let streams = runs.chunks(1).map(|runs| Sorted::<W> { runs, words: self.words }.stream(Span::ALL));
        let merged = self.write(Stream::union(streams.collect::<Result<_, _>>()?))?;
        self.discard(runs);
        Ok(merged)
    }

    fn write<const W: usize>(&self, keys: Stream<'_, W>) -> Result<Run, Halt> {
        // Blocks are reused, so each run has its own seed, and a stale page fails its checksum.
        let seed = self.written.fetch_add(1, Relaxed) << 32;
        write_run(Run::temporary(&self.pool, seed), keys, self.words, self.monitor, &mut |_| ())
    }
}
