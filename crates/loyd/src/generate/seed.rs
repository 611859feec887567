//! A seed for a request that gave none.

/// A new seed at each call. Nine digits are few enough to type again.
pub fn fresh_seed() -> u64 {
    getrandom::u64().expect("the system has a source of random numbers") % 1_000_000_000
}
