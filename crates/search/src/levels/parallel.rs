//! Expanding part of a level on several threads, with the same result as on one. Duplicates are detected by shard.
//!
//! ```text
//!           expand               deduplicate          build
//! chunk 0 ──▶ keys by shard ─╲╱─▶ shard 0: new keys ─╲╱─▶ chunk 0's children
//! chunk 1 ──▶ keys by shard ─╱╲─▶ shard 1: new keys ─╱╲─▶ chunk 1's children
//! ```
//!
//! A shard takes the chunks in order, so of two moves to one state the earlier is always the one kept.

use super::batched::{Batched, Key, Link, Successors, Wanted, push_children};
use super::closed_set::{ClosedSet, home, shard_of};
use crate::budget::{Budget, Limit};
use crate::workers::map_in_parallel;

/// Bytes of successors that each thread makes in a round: enough to be worth starting it.
const THREAD_BYTES: usize = 8 << 20;
/// Chunks for each thread, so that none waits long for the last.
const CHUNKS_PER_THREAD: usize = 16;
/// Bytes of a chunk's direct-mapped cache of recent keys, which drops duplicates before they go to a shard.
const RECENT_BYTES: usize = 64 << 10;
/// About what a chunk takes before it has any moves: its recent keys, and the space's scratch.
const EMPTY_CHUNK_BYTES: usize = 2 * RECENT_BYTES;
/// A batch with this many bytes of successors is slow enough to look at the clock after it.
const POLL_BYTES: usize = 1 << 18;

/// The keys of one chunk that belong to one shard.
struct ShardBatch<K> {
    keys: Vec<K>,
    /// Where each key's link is in the chunk.
    indices: Vec<u32>,
    /// Which of the keys were new.
    fresh: Vec<u32>,
}

/// The new states that a run of batches led to.
pub struct Children<T> {
    pub states: Vec<T>,
    /// The index of the first wanted child.
    pub found: Option<usize>,
    links: Vec<Link>,
    batch_ends: Vec<usize>,
}

impl<T> Children<T> {
    /// The links of each batch.
    pub fn links_by_batch(&self) -> impl Iterator<Item = &[Link]> {
        let starts = std::iter::once(&0).chain(&self.batch_ends);
        starts.zip(&self.batch_ends).map(|(&start, &end)| &self.links[start..end])
    }
}

/// The work on one run of batches. Its buffers are used again in the next round.
struct Chunk<S: Batched> {
    scratch: S::Scratch,
    successors: Successors<S::Key>,
    /// Keys that were sent earlier, in this round or another, one for each hash.
    recent: Vec<S::Key>,
    /// The indices of one batch's keys that are not recent.
    unsent: Vec<u32>,
    shard_batches: Vec<ShardBatch<S::Key>>,
    children: Children<S::State>,
}

pub struct ParallelExpander<S: Batched> {
    chunks: Vec<Chunk<S>>,
    chunk_size: usize,
    chunks_in_use: usize,
    /// As measured in the last round.
    bytes_per_parent: usize,
    /// What any round is taken to need, as the next parents may have many more moves than the last.
    min_bytes_per_parent: usize,
    /// What the chunks hold.
    bytes: usize,
}

impl<S: Batched> ParallelExpander<S> {
    const BYTES_PER_MOVE: usize = size_of::<S::Key>() + 3 * size_of::<u32>() + size_of::<S::State>() / 2;

    pub fn new() -> Self {
        let cautious_guess = 256 * size_of::<S::Key>();
        Self {
            chunks: Vec::new(),
            chunk_size: 0,
            chunks_in_use: 0,
            bytes_per_parent: cautious_guess,
            min_bytes_per_parent: 0,
            bytes: 0,
        }
    }

    /// Learns before the first round that a state can have this many moves.
    pub fn expect(&mut self, moves: usize) {
        self.bytes_per_parent = self.bytes_per_parent.max(moves * Self::BYTES_PER_MOVE);
        self.min_bytes_per_parent = moves / 16 * Self::BYTES_PER_MOVE;
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// How many parents to take next: a whole number of batches.
    pub fn round_size(&self, spare_bytes: usize, budget: &Budget) -> usize {
        let bytes = (budget.threads() * THREAD_BYTES).min(spare_bytes / 16);
        (bytes / self.bytes_per_parent).max(1).next_multiple_of(S::BATCH)
    }

    /// Returns the number of moves. Fails with [`Limit::Memory`] if the round would take more than `spare_bytes`, were all its moves new.
    pub fn expand(
        &mut self,
        space: &S,
        parents: &[S::State],
        arrivals: &[Link],
        shards: usize,
        spare_bytes: usize,
        budget: &Budget,
    ) -> Result<usize, Limit> {
        let affordable = (budget.memory_limit() / 16 / EMPTY_CHUNK_BYTES).max(1);
        let chunks = affordable.min(budget.threads() * CHUNKS_PER_THREAD);
        self.chunk_size = parents.len().div_ceil(chunks).next_multiple_of(S::BATCH);
        self.chunks_in_use = parents.len().div_ceil(self.chunk_size);
        self.chunks.resize_with(self.chunks.len().max(self.chunks_in_use), || Chunk::new(shards));
        let share = spare_bytes / self.chunks_in_use;
        let inputs = parents.chunks(self.chunk_size).zip(arrivals.chunks(self.chunk_size));
        let jobs = self.chunks.iter_mut().zip(inputs);
        let counts = map_in_parallel(budget.threads(), jobs, |(chunk, (parents, arrivals))| {
            chunk.expand(space, parents, arrivals, share, budget)
        });
        self.count_bytes();
        let moves = counts.into_iter().sum::<Result<usize, _>>()?;
        let bytes = moves * Self::BYTES_PER_MOVE;
        self.bytes_per_parent = (bytes / parents.len() + size_of::<S::State>()).max(self.min_bytes_per_parent);
        Ok(moves)
    }

    /// Forgets a round that did not fit, and the keys that it counted as sent. The next will be smaller.
    pub fn discard_round(&mut self) {
        self.chunks.clear();
        self.bytes = 0;
        self.bytes_per_parent = self.bytes_per_parent.saturating_mul(4);
    }

    fn count_bytes(&mut self) {
        self.bytes = self.chunks.iter().map(Chunk::bytes).sum();
    }

    pub fn deduplicate(
        &mut self,
        closed: &mut [ClosedSet<S::Key>],
        spare_bytes: usize,
        threads: usize,
        budget: &Budget,
    ) -> Result<(), Limit> {
        let spare_bytes = spare_bytes / closed.len();
        let mut by_shard: Vec<Vec<_>> = closed.iter().map(|_| Vec::new()).collect();
        for chunk in &mut self.chunks[..self.chunks_in_use] {
            by_shard
                .iter_mut()
                .zip(&mut chunk.shard_batches)
                .for_each(|(shard_batches, batch)| shard_batches.push(batch));
        }
        let incoming =
            |shard_batches: &[&mut ShardBatch<S::Key>]| shard_batches.iter().map(|batch| batch.keys.len()).sum();
        // The shards fill at one rate. Rebuilt in different rounds, each would keep all other threads waiting.
        let is_time_to_rebuild =
            closed.iter().zip(&by_shard).any(|(shard, shard_batches)| !shard.has_room(incoming(shard_batches)));
        let results = map_in_parallel(threads, closed.iter_mut().zip(by_shard), |(shard, shard_batches)| {
            if is_time_to_rebuild {
                shard.make_room(incoming(&shard_batches), spare_bytes, budget)?;
            }
            shard_batches.into_iter().for_each(|batch| shard.insert_all(&batch.keys, &mut batch.fresh));
            Ok(())
        });
        results.into_iter().collect()
    }

    pub fn build(
        &mut self,
        space: &S,
        parents: &[S::State],
        wanted: Wanted<S::State>,
        threads: usize,
    ) -> impl Iterator<Item = &Children<S::State>> {
        let inputs = self.chunks.iter_mut().zip(parents.chunks(self.chunk_size));
        map_in_parallel(threads, inputs, |(chunk, parents)| chunk.build(space, parents, wanted));
        self.count_bytes();
        self.chunks[..self.chunks_in_use].iter().map(|chunk| &chunk.children)
    }
}

impl<S: Batched> Chunk<S> {
    fn new(shards: usize) -> Self {
        let batch = |_| ShardBatch { keys: Vec::new(), indices: Vec::new(), fresh: Vec::new() };
        Self {
            scratch: S::Scratch::default(),
            successors: Successors::default(),
            recent: vec![S::Key::VACANT; RECENT_BYTES.div_ceil(size_of::<S::Key>())],
            unsent: Vec::new(),
            shard_batches: (0..shards).map(batch).collect(),
            children: Children { states: Vec::new(), found: None, links: Vec::new(), batch_ends: Vec::new() },
        }
    }

    fn bytes(&self) -> usize {
        let keys: usize = self.shard_batches.iter().map(|batch| batch.keys.capacity()).sum();
        let moves = keys * (size_of::<S::Key>() + 3 * size_of::<u32>());
        EMPTY_CHUNK_BYTES + self.successors.bytes() + moves + self.children.states.capacity() * size_of::<S::State>()
    }

    /// Lists every move that may be new in `children`, and returns their number.
    fn expand(
        &mut self,
        space: &S,
        parents: &[S::State],
        arrivals: &[Link],
        spare_bytes: usize,
        budget: &Budget,
    ) -> Result<usize, Limit> {
        // A new state and its key are held here, and then again in the frontier.
        let bytes_per_new_state = 2 * (size_of::<S::Key>() + size_of::<S::State>()) + 4 * size_of::<u32>();
        let (max_moves, held) = (spare_bytes / 4 * 3 / bytes_per_new_state, self.successors.bytes());
        let Self { scratch, successors, recent, unsent, shard_batches, children } = self;
        children.links.clear();
        children.batch_ends.clear();
        for batch in shard_batches.iter_mut() {
            batch.keys.clear();
            batch.indices.clear();
        }
        let shards = shard_batches.len();
        for (parents, arrivals) in parents.chunks(S::BATCH).zip(arrivals.chunks(S::BATCH)) {
            successors.allow((held + spare_bytes / 4).saturating_sub(successors.bytes()));
            space.expand(parents, arrivals, scratch, successors);
            successors.check_whole()?;
            if size_of_val(successors.keys()) >= POLL_BYTES {
                budget.check()?;
            }
            let unsent = keep_unsent(successors.keys(), recent, unsent);
            if children.links.len() + unsent.len() > max_moves {
                return Err(Limit::Memory);
            }
            for &index in unsent {
                let key = successors.keys()[index as usize];
                let batch = &mut shard_batches[shard_of(&key, shards)];
                batch.keys.push(key);
                batch.indices.push(children.links.len() as u32);
                children.links.push(successors.links()[index as usize]);
            }
            children.batch_ends.push(children.links.len());
        }
        Ok(children.links.len())
    }

    /// Keeps only the moves to new states in `children`, and builds those states.
    fn build(&mut self, space: &S, parents: &[S::State], wanted: Wanted<S::State>) {
        let Children { states, found, links, batch_ends } = &mut self.children;
        let mut is_fresh = vec![false; links.len()];
        for batch in &self.shard_batches {
            batch.fresh.iter().for_each(|&key| is_fresh[batch.indices[key as usize] as usize] = true);
        }
        states.clear();
        *found = None;
        let (mut read, mut kept) = (0, 0);
        for (parents, end) in parents.chunks(S::BATCH).zip(batch_ends) {
            let first_kept = kept;
            for index in read..*end {
                links[kept] = links[index];
                kept += usize::from(is_fresh[index]);
            }
            (read, *end) = (*end, kept);
            *found = found.or(push_children(space, parents, &links[first_kept..kept], states, wanted));
        }
    }
}

/// The indices of the keys that are not in `recent`, where they are then put.
fn keep_unsent<'a, K: Key>(keys: &[K], recent: &mut [K], indices: &'a mut Vec<u32>) -> &'a [u32] {
    indices.resize(indices.len().max(keys.len()), 0);
    let mut end = 0;
    for (index, key) in keys.iter().enumerate() {
        let slot = &mut recent[home(key, recent.len())];
        indices[end] = index as u32;
        end += usize::from(slot.difference(key) != 0);
        *slot = *key;
    }
    &indices[..end]
}
