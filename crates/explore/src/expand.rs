//! The first half of a step: the successors of a level, sorted by the processes that own them.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::error::{Error, Halt};
use crate::key::Key;
use crate::merge::Stream;
use crate::monitor::Monitor;
use crate::peers::Peers;
use crate::plan::Plan;
use crate::runs::{Sorted, Span};
use crate::sort::sort_distinct;
use crate::space::Space;
use crate::spills::Spills;

/// A thread takes at most this many pages of the level at a time.
const MAX_UNIT_PAGES: u64 = 64;
/// A batch is sized to have about this many words of successors, as a state can have thousands of moves.
const SUCCESSOR_WORDS: usize = 1 << 14;
/// Successors are widened to about this many words at a time.
const FILTERED_WORDS: usize = 1 << 15;

/// The flags in the last word of a payload.
const HAS_MORE: u64 = 1;
const IS_NEARLY_FULL: u64 = 2;

/// A direct-mapped cache of recent keys. A level is expanded in order and most moves change only low bits, so this
/// catches most duplicates before they are sorted. What it holds is in this level, an earlier one or the next, so it
/// stays right from level to level.
struct DuplicateFilter<const W: usize>(Vec<Key<W>>);

impl<const W: usize> DuplicateFilter<W> {
    /// A function that records a key, and says whether it is new here.
    #[inline(always)]
    fn recorder(&mut self) -> impl FnMut(Key<W>) -> bool {
        let (mask, slots) = (self.0.len() - 1, &mut self.0[..]);
        move |key| std::mem::replace(&mut slots[(key.hash() >> 46) as usize & mask], key) != key
    }

    fn insert_all(&mut self, keys: &[Key<W>]) {
        let mut record = self.recorder();
        keys.iter().for_each(|&key| _ = record(key));
    }
}

/// One thread's buffers, which last the whole search.
pub(crate) struct Worker<const W: usize> {
    filter: DuplicateFilter<W>,
    /// Successors that this process owns. They are sorted and distinct when the expansion ends.
    pub kept: Vec<Key<W>>,
    scratch: Vec<Key<W>>,
    /// The most states to expand at once.
    batch: usize,
    parents: Vec<u64>,
    successors: Vec<u64>,
    fresh: Vec<Key<W>>,
    /// The words of the keys for each other rank.
    outboxes: Vec<Vec<u64>>,
}

impl<const W: usize> Worker<W> {
    pub fn new(space: &Space<'_, W>, plan: &Plan) -> Self {
        Self {
            filter: DuplicateFilter(vec![Key::of(&space.keyed.start()); plan.filter_slots]),
            kept: Vec::new(),
            scratch: Vec::new(),
            batch: 1,
            parents: Vec::new(),
            successors: Vec::new(),
            fresh: Vec::new(),
            outboxes: vec![Vec::new(); space.ranks],
        }
    }
}

/// The part of the level that a thread is in, and the same span of the level before.
struct WorkUnit<'a, const W: usize> {
    level: Stream<'a, W>,
    before: Stream<'a, W>,
    /// The next part of the moves of the states at the front of `level`.
    part: usize,
}

pub(crate) struct Expansion<'a, const W: usize> {
    pub space: Space<'a, W>,
    pub plan: Plan,
    pub level: Sorted<'a, W>,
    pub before: Sorted<'a, W>,
    pub spills: &'a Spills<'a>,
    pub monitor: &'a Monitor<'a>,
    pub next_page: AtomicU64,
}

impl<'a, const W: usize> Expansion<'a, W> {
    /// Works in rounds, each of which ends when a payload is full. One process needs only one.
    ///
    /// Double buffering: a round's payloads travel while the next is worked on, so a process may be a round ahead of others.
    pub fn run(&self, workers: &mut [Worker<W>], peers: &mut Peers) -> Result<(), Halt> {
        let threads = workers.len();
        let mut units: Vec<Option<WorkUnit<'a, W>>> = workers.iter().map(|_| None).collect();
        let (mut inbox, mut flags) = (Vec::<Vec<u64>>::new(), HAS_MORE);
        let mut is_posted = false;
        workers.iter_mut().for_each(|worker| worker.kept.clear());
        loop {
            let jobs = workers.iter_mut().zip(&mut units).enumerate();
            let has_more = self.monitor.in_parallel(threads, jobs, |(index, (worker, unit))| {
                inbox.iter().try_for_each(|payload| self.receive(worker, payload, index, threads))?;
                // Processes that sorted in different rounds would wait for each other in turn.
                if flags == HAS_MORE | IS_NEARLY_FULL {
                    self.spill(worker)?;
                }
                let has_more = self.work(worker, unit)?;
                if flags & HAS_MORE == 0 || self.space.ranks == 1 {
                    sort_distinct(&mut worker.kept, &mut worker.scratch);
                }
                Ok(has_more)
            })?;
            if flags & HAS_MORE == 0 || self.space.ranks == 1 {
                return Ok(());
            }
            if is_posted {
                inbox = peers.collect(self.monitor)?;
                flags = inbox.iter_mut().filter_map(Vec::pop).fold(0, |all, one| all | one);
            }
            // If no process had more in the round before, none has made anything since.
            is_posted = flags & HAS_MORE != 0;
            if is_posted {
                peers.post(self.payloads(workers, has_more.contains(&true), flags & IS_NEARLY_FULL != 0));
            }
        }
    }

    /// Whether to end the round, so that all processes can spill together.
    fn is_nearly_full(&self, worker: &Worker<W>) -> bool {
        self.space.ranks > 1 && worker.kept.len() > self.plan.sort_keys / 8 * 7
    }

    fn payloads(&self, workers: &mut [Worker<W>], has_more: bool, will_spill: bool) -> Vec<Vec<u64>> {
        let is_nearly_full = !will_spill && workers.iter().any(|worker| self.is_nearly_full(worker));
        let flags = u64::from(has_more) * HAS_MORE + u64::from(is_nearly_full) * IS_NEARLY_FULL;
        let payload = |rank: usize| {
            let mut words = Vec::with_capacity(1 + workers.iter().map(|one| one.outboxes[rank].len()).sum::<usize>());
            workers.iter_mut().for_each(|worker| words.append(&mut worker.outboxes[rank]));
            words.push(flags);
            words
        };
        (0..self.space.ranks).map(payload).collect()
    }

    /// Keeps share number `index` of `shares` of `payload`.
    fn receive(&self, worker: &mut Worker<W>, payload: &[u64], index: usize, shares: usize) -> Result<(), Halt> {
        let words = self.space.words();
        let edge = |index: usize| payload.len() / words * index / shares * words;
        payload[edge(index)..edge(index + 1)].chunks(Key::<W>::BATCH * words).try_for_each(|batch| {
            worker.fresh.clear();
            worker.fresh.extend(self.space.widen(batch));
            self.keep(worker, worker.fresh.len())
        })
    }

    /// Expands until a buffer is full or the level is done, and says whether there may be more to do.
    fn work(&self, worker: &mut Worker<W>, unit: &mut Option<WorkUnit<'a, W>>) -> Result<bool, Halt> {
        let outbox_words = (self.plan.payload_bytes / 8 / self.plan.threads).max(1);
        let (is_bipartite, parts) = (self.space.keyed.is_bipartite(), self.space.keyed.parts());
        while worker.outboxes.iter().all(|outbox| outbox.len() < outbox_words) && !self.is_nearly_full(worker) {
            self.monitor.poll()?;
            if unit.is_none() {
                *unit = self.next_unit()?;
            }
            let Some(WorkUnit { level, before, part }) = unit else { return Ok(false) };
            let parents = level.peek()?;
            let parents = &parents[..parents.len().min(worker.batch)];
            let (Some(&last), taken) = (parents.last(), parents.len()) else {
                *unit = None;
                continue;
            };
            remember_up_to(last, before, &mut worker.filter)?;
            if !is_bipartite {
                worker.filter.insert_all(parents);
            }
            self.space.flatten(parents, &mut worker.parents);
            worker.successors.clear();
            self.space.keyed.expand_part(&worker.parents, *part, &mut worker.successors);
            *part += 1;
            if *part >= parts {
                *part = 0;
                level.skip(taken);
            }
            if parts <= 1 {
                worker.batch = (taken * SUCCESSOR_WORDS / worker.successors.len().max(1))
                    .clamp(1, 2 * worker.batch)
                    .min(Key::<W>::BATCH);
            }
            let (length, stride) = (worker.successors.len(), FILTERED_WORDS / W * self.space.words());
            for start in (0..length).step_by(stride) {
                let count = self.filter_and_route(worker, start..length.min(start + stride));
                self.keep(worker, count)?;
            }
        }
        Ok(true)
    }

    fn next_unit(&self) -> Result<Option<WorkUnit<'a, W>>, Error> {
        let pages = (self.level.pages() / (16 * self.plan.threads as u64)).clamp(1, MAX_UNIT_PAGES);
        let page = self.next_page.fetch_add(pages, Relaxed);
        let Some(from) = self.level.first_key(page)? else { return Ok(None) };
        let span = Span { from, until: self.level.first_key(page + pages)? };
        Ok(Some(WorkUnit { level: self.level.stream(span)?, before: self.before.stream(span)?, part: 0 }))
    }

    /// Filters the successors in `range`, and queues those that other ranks own. Puts the rest at the front of `fresh`,
    /// and returns their number.
    fn filter_and_route(&self, worker: &mut Worker<W>, range: Range<usize>) -> usize {
        let Worker { filter, successors, fresh, outboxes, .. } = worker;
        let successors = &mut successors[range];
        fresh.resize(fresh.len().max(successors.len() / self.space.words()), Key::ZERO);
        let (fresh, mut count, mut record) = (&mut fresh[..], 0, filter.recorder());
        for key in self.space.widen(successors) {
            fresh[count] = key;
            count += usize::from(record(key));
        }
        if self.space.ranks == 1 {
            return count;
        }
        // The successors have been read, and their room now takes the foreign keys.
        let space = self.space;
        let (words, mut own, mut foreign) = (space.words(), 0, 0);
        for index in 0..count {
            let key = fresh[index];
            let is_own = space.owner(key) == space.rank;
            fresh[own] = key;
            successors[foreign..][..words].copy_from_slice(space.narrow(&key));
            own += usize::from(is_own);
            foreign += words * usize::from(!is_own);
        }
        for key in space.widen(&successors[..foreign]) {
            outboxes[space.owner(key)].extend_from_slice(space.narrow(&key));
        }
        own
    }

    /// Keeps the first `count` keys of `fresh`.
    fn keep(&self, worker: &mut Worker<W>, count: usize) -> Result<(), Halt> {
        if worker.kept.len() + count > self.plan.sort_keys {
            self.spill(worker)?;
        }
        let Worker { kept, fresh, .. } = worker;
        if kept.len() + count > kept.capacity() {
            kept.reserve_exact((4 * kept.capacity()).min(self.plan.sort_keys).max(kept.len() + count) - kept.len());
        }
        kept.extend_from_slice(&fresh[..count]);
        Ok(())
    }

    fn spill(&self, worker: &mut Worker<W>) -> Result<(), Halt> {
        if !worker.kept.is_empty() {
            sort_distinct(&mut worker.kept, &mut worker.scratch);
            self.spills.add(Stream::new(&worker.kept[..]))?;
            worker.kept.clear();
        }
        Ok(())
    }
}

fn remember_up_to<const W: usize>(
    last: Key<W>,
    keys: &mut Stream<'_, W>,
    filter: &mut DuplicateFilter<W>,
) -> Result<(), Error> {
    while let batch @ [first, ..] = keys.peek()?
        && *first < last
    {
        let count = batch.len();
        filter.insert_all(batch);
        keys.skip(count);
    }
    Ok(())
}
