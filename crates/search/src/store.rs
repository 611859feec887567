//! The states that a search has seen, numbered in order of discovery.

use std::hash::{BuildHasher, Hash};

use hashbrown::hash_table::Entry;
use hashbrown::{DefaultHashBuilder, HashTable};

/// Holds each state once. The table keeps only numbers, so wide states are not stored twice.
pub(crate) struct StateStore<T> {
    states: Vec<T>,
    numbers: HashTable<u32>,
    hasher: DefaultHashBuilder,
}

impl<T: Copy + Eq + Hash> StateStore<T> {
    /// A store in which `start` is number 0.
    pub fn starting_with(start: T) -> Self {
        let mut store = Self { states: Vec::new(), numbers: HashTable::new(), hasher: DefaultHashBuilder::default() };
        store.insert(start);
        store
    }

    /// The number of `state`, and whether it is new.
    #[inline]
    pub fn insert(&mut self, state: T) -> (u32, bool) {
        let Self { states, numbers, hasher } = self;
        let entry = numbers.entry(
            hasher.hash_one(state),
            |&number| states[number as usize] == state,
            |&number| hasher.hash_one(states[number as usize]),
        );
        match entry {
            Entry::Occupied(known) => (*known.get(), false),
            Entry::Vacant(slot) => {
                let number = states.len() as u32;
                slot.insert(number);
                states.push(state);
                (number, true)
            }
        }
    }

    /// The number of `state`, if it is held.
    pub fn find(&self, state: T) -> Option<u32> {
        self.numbers.find(self.hasher.hash_one(state), |&number| self.states[number as usize] == state).copied()
    }

    pub fn get(&self, number: u32) -> T {
        self.states[number as usize]
    }

    pub fn len(&self) -> usize {
        self.states.len()
    }

    /// The bytes in use with `extra` more for each state, counting the table's next doubling.
    pub fn bytes(&self, extra: usize) -> usize {
        // Numbers are 32 bits, so running out of them counts as running out of memory.
        if self.len() > (u32::MAX - (1 << 28)) as usize {
            return usize::MAX;
        }
        self.len() * (size_of::<T>() + extra) + 3 * self.numbers.allocation_size()
    }

    /// The states from the start to number `last`, following `parents`.
    pub fn path_to(&self, last: u32, parents: &[u32]) -> Vec<T> {
        let ancestors = std::iter::successors(Some(last), |&number| (number != 0).then(|| parents[number as usize]));
        let mut path: Vec<T> = ancestors.map(|number| self.get(number)).collect();
        path.reverse();
        path
    }
}
