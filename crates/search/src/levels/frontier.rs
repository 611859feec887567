//! The frontier of a breadth-first search, advanced a level at a time.

use std::ops::Range;

use super::batched::{Batched, NO_LINK, Successors, Wanted, push_children};
use super::closed_set::{ClosedSet, shard_of};
use super::parallel::ParallelExpander;
use super::parent_links::ParentLinks;
use crate::budget::{Budget, Limit};

/// A smaller level is expanded faster than threads are started.
const MIN_PARALLEL_LEVEL: usize = if cfg!(test) { 8 } else { 1 << 13 };
/// More sets than this would each get too few keys a round.
const MAX_SHARDS: usize = 64;
/// Bytes of successors between two polls of the budget.
const POLL_BYTES: usize = 1 << 18;

/// What a call of [`Frontier::advance`] did.
#[derive(PartialEq, Eq)]
pub enum Advance {
    /// Some of the level is left.
    Partial,
    /// The next level is now the last.
    Whole,
    /// The same, but it is unfinished, as the state at this index is wanted.
    Found(usize),
}

pub struct Frontier<'a, S: Batched> {
    space: &'a S,
    level: Vec<S::State>,
    next_level: Vec<S::State>,
    /// The most states in any finished level. A list that is cleared or narrowed keeps its memory.
    largest_level: usize,
    /// The number of the first state of `level`, in order of discovery.
    level_start: usize,
    /// The states of `level` that are expanded.
    done: usize,
    depth: u64,
    expanded: u64,
    successors_made: u64,
    parent_links: ParentLinks,
    /// One set, or one for each thread once levels are large.
    closed: Vec<ClosedSet<S::Key>>,
    scratch: S::Scratch,
    successors: Successors<S::Key>,
    fresh: Vec<u32>,
    expander: ParallelExpander<S>,
    bytes_since_poll: usize,
    opposite: OppositeUsage,
}

/// What the opposite frontier of a bidirectional search has used.
#[derive(Default)]
struct OppositeUsage {
    bytes: usize,
    depth: u64,
    expanded: u64,
}

impl<'a, S: Batched> Frontier<'a, S> {
    pub fn new(space: &'a S, starts: &[S::State]) -> Self {
        let (mut closed, mut fresh) = (ClosedSet::new(), Vec::new());
        closed.reserve(starts.len() + 1, usize::MAX, &Budget::new()).expect("no limit was given");
        closed.insert_all(&starts.iter().map(|state| space.key(state)).collect::<Vec<_>>(), &mut fresh);
        Self {
            space,
            level: fresh.iter().map(|&index| starts[index as usize]).collect(),
            next_level: Vec::new(),
            largest_level: fresh.len(),
            level_start: 0,
            done: 0,
            depth: 0,
            expanded: 0,
            successors_made: 0,
            parent_links: ParentLinks::of_starts(fresh.len()),
            closed: vec![closed],
            scratch: S::Scratch::default(),
            successors: Successors::default(),
            fresh,
            expander: ParallelExpander::new(),
            bytes_since_poll: POLL_BYTES,
            opposite: OppositeUsage::default(),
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

    pub fn work(&self) -> u64 {
        (self.successors_made + self.expanded) * size_of::<S::State>().div_ceil(64) as u64
    }

    /// True for every key of the last level, and for none that this frontier never reached.
    pub fn has_seen(&self, key: S::Key) -> bool {
        self.closed[shard_of(&key, self.closed.len())].contains(key)
    }

    /// Counts `other` too, in the memory limit and in progress reports.
    pub fn account_for(&mut self, other: &Self) {
        self.opposite = OppositeUsage { bytes: other.own_bytes(), depth: other.depth, expanded: other.expanded };
    }

    /// The states from `start`, the only one, to the state at `index` in the last level.
    pub fn path(&self, start: S::State, index: usize) -> Vec<S::State> {
        let mut path = vec![start];
        for link in self.parent_links.links_to(self.level_start + index, S::BATCH) {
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

    /// Expands states until the next poll of the budget is due, or the level ends.
    pub fn advance(&mut self, budget: &Budget, wanted: Wanted<S::State>) -> Result<Advance, Limit> {
        if self.done == 0 {
            if self.closed.len() == 1 && budget.threads() > 1 && self.level.len() >= MIN_PARALLEL_LEVEL {
                self.closed = self.closed.remove(0).into_shards(budget.threads().min(MAX_SHARDS), budget)?;
            }
            self.closed.iter_mut().for_each(ClosedSet::begin_level);
            self.next_level.clear();
        }
        self.poll(budget)?;
        let mut found = None;
        while self.done < self.level.len() && found.is_none() {
            if self.bytes_since_poll >= POLL_BYTES {
                return Ok(Advance::Partial);
            }
            let mut parents = self.done..self.level.len().min(self.done + S::BATCH);
            found = if self.closed.len() == 1 {
                self.expand_batch(parents.clone(), budget, wanted)?
            } else {
                parents.end = self.done + self.expand_round(self.done, budget)?;
                self.finish_round(parents.clone(), budget, wanted)?
            };
            self.done = parents.end;
            self.expanded += parents.len() as u64;
        }
        self.largest_level = self.largest_level.max(self.next_level.len());
        self.level_start += self.level.len();
        (self.depth, self.done) = (self.depth + 1, 0);
        std::mem::swap(&mut self.level, &mut self.next_level);
        Ok(found.map_or(Advance::Whole, Advance::Found))
    }

    /// Drops the states of the last level that are not marked. They still count as seen.
    pub fn retain(&mut self, is_kept: &[bool]) {
        let mut marks = is_kept.iter();
        self.level.retain(|_| marks.next() == Some(&true));
        self.parent_links.retain(self.level_start, is_kept);
    }

    fn expand_batch(
        &mut self,
        range: Range<usize>,
        budget: &Budget,
        wanted: Wanted<S::State>,
    ) -> Result<Option<usize>, Limit> {
        let first_parent = self.level_start + range.start;
        let arrivals = &self.parent_links.links()[first_parent..][..range.len()];
        self.successors.allow(self.spare_bytes(budget));
        self.space.expand(&self.level[range.clone()], arrivals, &mut self.scratch, &mut self.successors);
        self.successors.check_whole()?;
        let keys = self.successors.keys();
        let spare_bytes = self.spare_bytes(budget).checked_sub(size_of_val(keys)).ok_or(Limit::Memory)?;
        self.bytes_since_poll += (keys.len() + range.len()) * size_of::<S::State>();
        self.successors_made += keys.len() as u64;
        if self.depth == 0 {
            self.expander.expect(keys.len() / range.len());
        }
        self.closed[0].reserve(keys.len(), spare_bytes, budget)?;
        self.closed[0].insert_all(keys, &mut self.fresh);
        let (links, kept) = (self.successors.links(), &mut self.fresh);
        kept.iter_mut().for_each(|index| *index = links[*index as usize]);
        // The set may have taken the other half.
        if kept.len() * size_of::<S::State>() > spare_bytes / 2 {
            return Err(Limit::Memory);
        }
        self.parent_links.add_children(first_parent, kept);
        Ok(push_children(self.space, &self.level[range], kept, &mut self.next_level, wanted))
    }

    /// Lists the moves of as many states from `first` on as memory allows, and returns the number of those states.
    fn expand_round(&mut self, first: usize, budget: &Budget) -> Result<usize, Limit> {
        loop {
            let spare_bytes = self.spare_bytes(budget);
            let count = self.expander.round_size(spare_bytes, budget).min(self.level.len() - first);
            let parents = &self.level[first..][..count];
            let arrivals = &self.parent_links.links()[self.level_start + first..][..count];
            let budget = budget.clone().with_threads(threads_for(count, budget));
            // The other half is for the sets to grow into.
            match self.expander.expand(self.space, parents, arrivals, self.closed.len(), spare_bytes / 2, &budget) {
                Err(Limit::Memory) if count > S::BATCH => self.expander.discard_round(),
                made => {
                    self.successors_made += made? as u64;
                    return Ok(count);
                }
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
        self.expander.deduplicate(&mut self.closed, spare_bytes, threads, budget)?;
        budget.check()?;
        self.bytes_since_poll = POLL_BYTES;
        for children in self.expander.build(self.space, parents, wanted, threads) {
            for links in children.links_by_batch() {
                self.parent_links.add_children(first_parent, links);
                first_parent += S::BATCH;
            }
            let found = children.found.map(|index| self.next_level.len() + index);
            self.next_level.extend_from_slice(&children.states);
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }

    fn poll(&mut self, budget: &Budget) -> Result<(), Limit> {
        if self.bytes_since_poll < POLL_BYTES {
            return Ok(());
        }
        self.bytes_since_poll = 0;
        let OppositeUsage { bytes, depth, expanded } = self.opposite;
        budget.poll(expanded + self.expanded, depth + self.depth, bytes + self.own_bytes())
    }

    fn spare_bytes(&self, budget: &Budget) -> usize {
        budget.memory_limit().saturating_sub(self.opposite.bytes + self.own_bytes())
    }

    pub fn own_bytes(&self) -> usize {
        let states = 2 * self.largest_level.max(self.next_level.len()) * size_of::<S::State>();
        let buffers = self.successors.bytes() + self.expander.bytes();
        states + buffers + self.parent_links.bytes() + self.closed.iter().map(ClosedSet::bytes).sum::<usize>()
    }
}

fn threads_for(parents: usize, budget: &Budget) -> usize {
    if parents >= MIN_PARALLEL_LEVEL / 4 { budget.threads() } else { 1 }
}
