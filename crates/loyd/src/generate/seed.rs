//! A seed for a request that gave none.

use std::hash::{BuildHasher, RandomState};

/// A new seed at each call. Nine digits are few enough to type again.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000_000
}
