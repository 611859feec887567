//! Breadth-first search beyond one machine's memory. This crate knows no puzzle.
//!
//! Each level of a [`Keyed`] space is kept in a folder as sorted, compressed, checksummed runs. A search that is
//! stopped or killed goes on from its last level when it is started again, and several processes can share one.
//!
//! ```
//! use loyd_explore::{Options, explore};
//!
//! let puzzle: loyd::Puzzle = "0 1 3/4 2 5/7 8 6".parse()?;
//! let (keyed, folder) = (puzzle.keyed()?, tempfile::tempdir()?);
//! let found = explore(keyed.space(), &Options::new(folder.path()), &loyd::Budget::new())?;
//! assert_eq!(found.depths.iter().sum::<u64>(), 181_440);
//! assert_eq!(keyed.moves(&found.path.unwrap()).to_string(), "RDRD");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod checkpoint;
mod error;
mod expand;
mod files;
mod folder;
mod key;
mod level_merge;
mod merge;
mod monitor;
mod options;
mod peers;
mod plan;
mod runs;
mod search;
mod sort;
mod space;
mod spills;
#[cfg(test)]
mod tests;

use loyd_search::Budget;
pub use loyd_search::Keyed;

pub use crate::error::{Error, ErrorKind};
pub use crate::monitor::Status;
pub use crate::options::Options;
pub use crate::search::Exploration;
use crate::search::search;

/// Counts the states of `space` at each distance from its start, and finds a shortest path to a goal.
///
/// The budget's memory limit sizes the buffers and never ends the search. Its time limit and its cancel handle do,
/// and then the result holds the levels that were finished. Results do not depend on threads, memory or peers.
pub fn explore(space: &dyn Keyed, options: &Options<'_>, budget: &Budget) -> Result<Exploration, Error> {
    match space.key_bits() {
        1..=64 => search::<1>(space, options, budget),
        65..=128 => search::<2>(space, options, budget),
        129..=384 => search::<6>(space, options, budget),
        385..=5120 => search::<80>(space, options, budget),
        bits => Err(Error::new(ErrorKind::Usage, format!("keys must have 1 to 5120 bits, and these have {bits}"))),
    }
}
