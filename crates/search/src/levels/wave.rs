//! One search front, moved on a level at a time.

use std::ops::Range;

use super::batched::{Batched, NO_LINK, Successors, Wanted, push_children};
use super::parallel::Workshop;
use super::seen::{Seen, shard_of};
use super::trail::Trail;
use crate::budget::{Budget, Limit};

/// A smaller level is expanded faster than threads are started.
const SMALLEST_SHARED_LEVEL: usize = if cfg!(test) { 8 } else { 1 << 13 };
/// More sets than this would each get too few keys a round.
const MOST_SHARDS: usize = 64;
/// Bytes of successors between two looks at the budget.
const PULSE_BYTES: usize = 1 << 18;

pub struct Wave<'a, S: Batched> {
    space: &'a S,
    level: Vec<S::State>,
    next_level: Vec<S::State>,
    /// The most states in any finished level. A list that is cleared or narrowed keeps its memory.
    largest_level: usize,
    /// The trail's number for the first state of `level`.
    level_start: usize,
    depth: u64,
    expanded: u64,
    trail: Trail,
    /// One set, or one for each thread once levels are large.
    seen: Vec<Seen<S::Key>>,
    scratch: S::Scratch,
    successors: Successors<S::Key>,
    fresh: Vec<u32>,
    workshop: Workshop<S>,
    bytes_since_pulse: usize,
    alongside: Alongside,
}

/// What another wave of the same search has used.
#[derive(Default)]
struct Alongside {
    bytes: usize,
    depth: u64,
    expanded: u64,
}

impl<'a, S: Batched> Wave<'a, S> {
    pub fn new(space: &'a S, starts: &[S::State]) -> Self {
        let (mut seen, mut fresh) = (Seen::new(), Vec::new());
        seen.reserve(starts.len() + 1, usize::MAX, &Budget::new()).expect("no limit was given");
        seen.insert_all(&starts.iter().map(|state| space.key(state)).collect::<Vec<_>>(), &mut fresh);
        Self {
            space,
            level: fresh.iter().map(|&index| starts[index as usize]).collect(),
            next_level: Vec::new(),
            largest_level: fresh.len(),
            level_start: 0,
            depth: 0,
            expanded: 0,
            trail: Trail::of_starts(fresh.len()),
            seen: vec![seen],
            scratch: S::Scratch::default(),
            successors: Successors::default(),
            fresh,
            workshop: Workshop::new(),
            bytes_since_pulse: PULSE_BYTES,
            alongside: Alongside::default(),
        }
    }

    /// The states at [`depth`](Self::depth).
    pub fn level(&self) -> &[S::State] {
        &self.level
    }

    pub fn depth(&self) -> u64 {
        self.depth
    }

    pub fn expanded(&self) -> u64 {
        self.expanded
    }

    /// True for every key of the last level, and for none that this wave never reached.
    pub fn has_seen(&self, key: S::Key) -> bool {
        self.seen[shard_of(&key, self.seen.len())].contains(key)
    }

    /// Counts `other` too, in the memory limit and in progress reports.
    pub fn count_alongside(&mut self, other: &Self) {
        self.alongside = Alongside { bytes: other.own_bytes(), depth: other.depth, expanded: other.expanded };
    }

    /// The states from `start`, the only one, to the state at `index` in the last level.
    pub fn path(&self, start: S::State, index: usize) -> Vec<S::State> {
        let mut path = vec![start];
        for link in self.trail.links_to(self.level_start + index, S::BATCH) {
            let mut state = path[path.len() - 1];
            self.space.apply(&mut state, link);
            path.push(state);
        }
        path
    }

    /// Extends `path` through states with the given keys. States that share a key can differ, by a symmetry
    /// for one, so a path that was found from elsewhere has to be walked again from here.
    pub fn follow_keys(&mut self, path: &mut Vec<S::State>, keys: impl IntoIterator<Item = S::Key>) {
        let Self { space, scratch, successors, .. } = self;
        successors.allow(usize::MAX);
        for key in keys {
            let mut state = path[path.len() - 1];
            space.expand(&[state], &[NO_LINK], scratch, successors);
            let index = successors.keys().iter().position(|&found| found == key);
            space.apply(&mut state, successors.links()[index.expect("states with one key have the same successors")]);
            path.push(state);
        }
    }

    /// Moves on one level. If a new state is `wanted`, the level is left unfinished and its index is returned.
    pub fn advance(&mut self, budget: &Budget, wanted: Wanted<S::State>) -> Result<Option<usize>, Limit> {
        if self.seen.len() == 1 && budget.threads() > 1 && self.level.len() >= SMALLEST_SHARED_LEVEL {
            self.seen = self.seen.remove(0).into_shards(budget.threads().min(MOST_SHARDS), budget)?;
        }
        self.seen.iter_mut().for_each(Seen::begin_level);
        self.next_level.clear();
        let (mut done, mut found) = (0, None);
        while done < self.level.len() && found.is_none() {
            self.pulse(budget)?;
            let mut parents = done..self.level.len().min(done + S::BATCH);
            found = if self.seen.len() == 1 {
                self.expand_batch(parents.clone(), budget, wanted)?
            } else {
                parents.end = done + self.expand_round(done, budget)?;
                self.finish_round(parents.clone(), budget, wanted)?
            };
            done = parents.end;
            self.expanded += parents.len() as u64;
        }
        self.largest_level = self.largest_level.max(self.next_level.len());
        self.level_start += self.level.len();
        self.depth += 1;
        std::mem::swap(&mut self.level, &mut self.next_level);
        Ok(found)
    }

    /// Drops the states of the last level that are not marked. They still count as seen.
    pub fn narrow(&mut self, is_kept: &[bool]) {
        let mut marks = is_kept.iter();
        self.level.retain(|_| marks.next() == Some(&true));
        self.trail.narrow(self.level_start, is_kept);
    }

    fn expand_batch(
        &mut self,
        range: Range<usize>,
        budget: &Budget,
        wanted: Wanted<S::State>,
    ) -> Result<Option<usize>, Limit> {
        let first_parent = self.level_start + range.start;
        let arrivals = &self.trail.links()[first_parent..][..range.len()];
        self.successors.allow(self.spare_bytes(budget));
        self.space.expand(&self.level[range.clone()], arrivals, &mut self.scratch, &mut self.successors);
        self.successors.check_whole()?;
        let keys = self.successors.keys();
        let spare_bytes = self.spare_bytes(budget).checked_sub(size_of_val(keys)).ok_or(Limit::Memory)?;
        self.bytes_since_pulse += (keys.len() + range.len()) * size_of::<S::State>();
        if self.depth == 0 {
            self.workshop.expect(keys.len() / range.len());
        }
        self.seen[0].reserve(keys.len(), spare_bytes, budget)?;
        self.seen[0].insert_all(keys, &mut self.fresh);
        let (links, kept) = (self.successors.links(), &mut self.fresh);
        kept.iter_mut().for_each(|index| *index = links[*index as usize]);
        // The set may have taken the other half.
        if kept.len() * size_of::<S::State>() > spare_bytes / 2 {
            return Err(Limit::Memory);
        }
        self.trail.add_brood(first_parent, kept);
        Ok(push_children(self.space, &self.level[range], kept, &mut self.next_level, wanted))
    }

    /// Lists the moves of as many states from `first` on as memory allows, and returns the number of those states.
    fn expand_round(&mut self, first: usize, budget: &Budget) -> Result<usize, Limit> {
        loop {
            let spare_bytes = self.spare_bytes(budget);
            let count = self.workshop.round_size(spare_bytes, budget).min(self.level.len() - first);
            let parents = &self.level[first..][..count];
            let arrivals = &self.trail.links()[self.level_start + first..][..count];
            let budget = budget.clone().with_threads(threads_for(count, budget));
            // The other half is for the sets to grow into.
            match self.workshop.expand(self.space, parents, arrivals, self.seen.len(), spare_bytes / 2, &budget) {
                Err(Limit::Memory) if count > S::BATCH => self.workshop.discard_round(),
                expanded => return expanded.map(|()| count),
            }
        }
    }

    fn finish_round(
        &mut self,
        range: Range<usize>,
        budget: &Budget,
        wanted: Wanted<S::State>,
    ) -> Result<Option<usize>, Limit> {
        let threads = threads_for(range.len(), budget);
        let mut first_parent = self.level_start + range.start;
        let (parents, spare_bytes) = (&self.level[range], self.spare_bytes(budget));
        self.workshop.sift(&mut self.seen, spare_bytes, threads, budget)?;
        budget.check()?;
        self.bytes_since_pulse = PULSE_BYTES;
        for litter in self.workshop.build(self.space, parents, wanted, threads) {
            for links in litter.broods() {
                self.trail.add_brood(first_parent, links);
                first_parent += S::BATCH;
            }
            let found = litter.found.map(|index| self.next_level.len() + index);
            self.next_level.extend_from_slice(&litter.children);
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }

    fn pulse(&mut self, budget: &Budget) -> Result<(), Limit> {
        if self.bytes_since_pulse < PULSE_BYTES {
            return Ok(());
        }
        self.bytes_since_pulse = 0;
        let Alongside { bytes, depth, expanded } = self.alongside;
        budget.pulse(expanded + self.expanded, depth + self.depth, bytes + self.own_bytes())
    }

    pub fn spare_bytes(&self, budget: &Budget) -> usize {
        budget.memory_limit().saturating_sub(self.alongside.bytes + self.own_bytes())
    }

    fn own_bytes(&self) -> usize {
        let states = 2 * self.largest_level.max(self.next_level.len()) * size_of::<S::State>();
        let buffers = self.successors.bytes() + self.workshop.bytes();
        states + buffers + self.trail.bytes() + self.seen.iter().map(Seen::bytes).sum::<usize>()
    }
}

fn threads_for(parents: usize, budget: &Budget) -> usize {
    if parents >= SMALLEST_SHARED_LEVEL / 4 { budget.threads() } else { 1 }
}
