//! Expanding a stretch of a level on several threads, with the very result that one thread gives.
//!
//! ```text
//!            expand               sift                 build
//! parcel 0 ──▶ keys by shard ─╲╱─▶ shard 0: new keys ─╲╱─▶ parcel 0's children
//! parcel 1 ──▶ keys by shard ─╱╲─▶ shard 1: new keys ─╱╲─▶ parcel 1's children
//! ```
//!
//! A shard takes the parcels in order, so of two moves to one state the earlier is always the one kept.

use super::batched::{Batched, Key, Link, Successors, Wanted, push_children};
use super::seen::{Seen, home, shard_of};
use crate::budget::{Budget, Limit};
use crate::workers::map_in_parallel;

/// Bytes of successors that each thread makes in a round: enough to be worth starting it.
const THREAD_BYTES: usize = 8 << 20;
/// Parcels for each thread, so that none waits long for the last.
const PARCELS_A_THREAD: usize = 16;
/// Bytes of recent keys that a parcel holds, to drop repeats before they are sent to a shard.
const RECENT_BYTES: usize = 64 << 10;
/// About what a parcel takes before it has any moves: its recent keys, and the space's scratch.
const EMPTY_PARCEL_BYTES: usize = 2 * RECENT_BYTES;
/// A batch with this many bytes of successors is slow enough to look at the clock after it.
const PULSE_BYTES: usize = 1 << 18;

/// The keys of one parcel that belong to one shard.
struct Letter<K> {
    keys: Vec<K>,
    /// Where each key's link is in the parcel.
    indices: Vec<u32>,
    /// Which of the keys were new.
    fresh: Vec<u32>,
}

/// The new states that a run of batches led to.
pub struct Litter<T> {
    pub children: Vec<T>,
    /// The index of the first wanted child.
    pub found: Option<usize>,
    links: Vec<Link>,
    brood_ends: Vec<usize>,
}

impl<T> Litter<T> {
    /// The links of each batch.
    pub fn broods(&self) -> impl Iterator<Item = &[Link]> {
        let starts = std::iter::once(&0).chain(&self.brood_ends);
        starts.zip(&self.brood_ends).map(|(&start, &end)| &self.links[start..end])
    }
}

/// The work on one run of batches. Its buffers are used again in the next round.
struct Parcel<S: Batched> {
    scratch: S::Scratch,
    successors: Successors<S::Key>,
    /// Keys that were sent earlier, in this round or another, one for each hash.
    recent: Vec<S::Key>,
    /// The indices of one batch's keys that are not recent.
    unsent: Vec<u32>,
    letters: Vec<Letter<S::Key>>,
    litter: Litter<S::State>,
}

pub struct Workshop<S: Batched> {
    parcels: Vec<Parcel<S>>,
    parcel_size: usize,
    parcels_in_use: usize,
    /// As measured in the last round.
    bytes_a_parent: usize,
    /// What any round is taken to need, as the next parents may have many more moves than the last.
    least_bytes_a_parent: usize,
    /// What the parcels hold.
    bytes: usize,
}

impl<S: Batched> Workshop<S> {
    const BYTES_A_MOVE: usize = size_of::<S::Key>() + 3 * size_of::<u32>() + size_of::<S::State>() / 2;

    pub fn new() -> Self {
        let cautious_guess = 256 * size_of::<S::Key>();
        Self {
            parcels: Vec::new(),
            parcel_size: 0,
            parcels_in_use: 0,
            bytes_a_parent: cautious_guess,
            least_bytes_a_parent: 0,
            bytes: 0,
        }
    }

    /// Learns before the first round that a state can have this many moves.
    pub fn expect(&mut self, moves: usize) {
        self.bytes_a_parent = self.bytes_a_parent.max(moves * Self::BYTES_A_MOVE);
        self.least_bytes_a_parent = moves / 16 * Self::BYTES_A_MOVE;
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// How many parents to take next: a whole number of batches.
    pub fn round_size(&self, spare_bytes: usize, budget: &Budget) -> usize {
        let bytes = (budget.threads() * THREAD_BYTES).min(spare_bytes / 16);
        (bytes / self.bytes_a_parent).max(1).next_multiple_of(S::BATCH)
    }

    /// Fails with [`Limit::Memory`] if the round would take more than `spare_bytes`, were all its moves new.
    pub fn expand(
        &mut self,
        space: &S,
        parents: &[S::State],
        arrivals: &[Link],
        shards: usize,
        spare_bytes: usize,
        budget: &Budget,
    ) -> Result<(), Limit> {
        let affordable = (budget.memory_limit() / 16 / EMPTY_PARCEL_BYTES).max(1);
        let parcels = affordable.min(budget.threads() * PARCELS_A_THREAD);
        self.parcel_size = parents.len().div_ceil(parcels).next_multiple_of(S::BATCH);
        self.parcels_in_use = parents.len().div_ceil(self.parcel_size);
        self.parcels.resize_with(self.parcels.len().max(self.parcels_in_use), || Parcel::new(shards));
        let share = spare_bytes / self.parcels_in_use;
        let inputs = parents.chunks(self.parcel_size).zip(arrivals.chunks(self.parcel_size));
        let jobs = self.parcels.iter_mut().zip(inputs);
        let counts = map_in_parallel(budget.threads(), jobs, |(parcel, (parents, arrivals))| {
            parcel.expand(space, parents, arrivals, share, budget)
        });
        self.count_bytes();
        let bytes = counts.into_iter().sum::<Result<usize, _>>()? * Self::BYTES_A_MOVE;
        self.bytes_a_parent = (bytes / parents.len() + size_of::<S::State>()).max(self.least_bytes_a_parent);
        Ok(())
    }

    /// Forgets a round that did not fit, and the keys that it counted as sent. The next will be smaller.
    pub fn discard_round(&mut self) {
        self.parcels.clear();
        self.bytes = 0;
        self.bytes_a_parent = self.bytes_a_parent.saturating_mul(4);
    }

    fn count_bytes(&mut self) {
        self.bytes = self.parcels.iter().map(Parcel::bytes).sum();
    }

    pub fn sift(
        &mut self,
        seen: &mut [Seen<S::Key>],
        spare_bytes: usize,
        threads: usize,
        budget: &Budget,
    ) -> Result<(), Limit> {
        let spare_bytes = spare_bytes / seen.len();
        let mut mail: Vec<Vec<_>> = seen.iter().map(|_| Vec::new()).collect();
        for parcel in &mut self.parcels[..self.parcels_in_use] {
            mail.iter_mut().zip(&mut parcel.letters).for_each(|(letters, letter)| letters.push(letter));
        }
        let incoming = |letters: &[&mut Letter<S::Key>]| letters.iter().map(|letter| letter.keys.len()).sum();
        // The shards fill at one rate. Rebuilt in different rounds, each would keep all other threads waiting.
        let is_time_to_rebuild = seen.iter().zip(&mail).any(|(shard, letters)| !shard.has_room(incoming(letters)));
        let results = map_in_parallel(threads, seen.iter_mut().zip(mail), |(shard, letters)| {
            if is_time_to_rebuild {
                shard.make_room(incoming(&letters), spare_bytes, budget)?;
            }
            letters.into_iter().for_each(|letter| shard.insert_all(&letter.keys, &mut letter.fresh));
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
    ) -> impl Iterator<Item = &Litter<S::State>> {
        let inputs = self.parcels.iter_mut().zip(parents.chunks(self.parcel_size));
        map_in_parallel(threads, inputs, |(parcel, parents)| parcel.build(space, parents, wanted));
        self.count_bytes();
        self.parcels[..self.parcels_in_use].iter().map(|parcel| &parcel.litter)
    }
}

impl<S: Batched> Parcel<S> {
    fn new(shards: usize) -> Self {
        let letter = |_| Letter { keys: Vec::new(), indices: Vec::new(), fresh: Vec::new() };
        Self {
            scratch: S::Scratch::default(),
            successors: Successors::default(),
            recent: vec![S::Key::VACANT; RECENT_BYTES.div_ceil(size_of::<S::Key>())],
            unsent: Vec::new(),
            letters: (0..shards).map(letter).collect(),
            litter: Litter { children: Vec::new(), found: None, links: Vec::new(), brood_ends: Vec::new() },
        }
    }

    fn bytes(&self) -> usize {
        let keys: usize = self.letters.iter().map(|letter| letter.keys.capacity()).sum();
        let moves = keys * (size_of::<S::Key>() + 3 * size_of::<u32>());
        EMPTY_PARCEL_BYTES + self.successors.bytes() + moves + self.litter.children.capacity() * size_of::<S::State>()
    }

    /// Leaves every move that may be new in the litter, and returns their number.
    fn expand(
        &mut self,
        space: &S,
        parents: &[S::State],
        arrivals: &[Link],
        spare_bytes: usize,
        budget: &Budget,
    ) -> Result<usize, Limit> {
        // A new state and its key are held here, and then again in the wave.
        let bytes_a_new_state = 2 * (size_of::<S::Key>() + size_of::<S::State>()) + 4 * size_of::<u32>();
        let (most_moves, held) = (spare_bytes / 4 * 3 / bytes_a_new_state, self.successors.bytes());
        let Self { scratch, successors, recent, unsent, letters, litter } = self;
        litter.links.clear();
        litter.brood_ends.clear();
        for letter in letters.iter_mut() {
            letter.keys.clear();
            letter.indices.clear();
        }
        let shards = letters.len();
        for (parents, arrivals) in parents.chunks(S::BATCH).zip(arrivals.chunks(S::BATCH)) {
            successors.allow((held + spare_bytes / 4).saturating_sub(successors.bytes()));
            space.expand(parents, arrivals, scratch, successors);
            successors.check_whole()?;
            if size_of_val(successors.keys()) >= PULSE_BYTES {
                budget.check()?;
            }
            let unsent = keep_unsent(successors.keys(), recent, unsent);
            if litter.links.len() + unsent.len() > most_moves {
                return Err(Limit::Memory);
            }
            for &index in unsent {
                let key = successors.keys()[index as usize];
                let letter = &mut letters[shard_of(&key, shards)];
                letter.keys.push(key);
                letter.indices.push(litter.links.len() as u32);
                litter.links.push(successors.links()[index as usize]);
            }
            litter.brood_ends.push(litter.links.len());
        }
        Ok(litter.links.len())
    }

    /// Leaves only the moves to new states in the litter, with those states.
    fn build(&mut self, space: &S, parents: &[S::State], wanted: Wanted<S::State>) {
        let Litter { children, found, links, brood_ends } = &mut self.litter;
        let mut is_fresh = vec![false; links.len()];
        for letter in &self.letters {
            letter.fresh.iter().for_each(|&key| is_fresh[letter.indices[key as usize] as usize] = true);
        }
        children.clear();
        *found = None;
        let (mut read, mut kept) = (0, 0);
        for (parents, end) in parents.chunks(S::BATCH).zip(brood_ends) {
            let first_kept = kept;
            for index in read..*end {
                links[kept] = links[index];
                kept += usize::from(is_fresh[index]);
            }
            (read, *end) = (*end, kept);
            *found = found.or(push_children(space, parents, &links[first_kept..kept], children, wanted));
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
