//! A saved table's format: a header of eight words, then the table's words.
//!
//! ```text
//!   magic | version | word count | checksum | 0 0 0 0 | words ...
//! ```
//!
//! Words are in the machine's byte order, so a table from the other order fails on its magic. The
//! checksum covers the table's name too, so one table cannot stand in for another.

use loyd_search::{Budget, Limit, map_in_parallel};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

const MAGIC: u64 = u64::from_le_bytes(*b"loyd pdb");

/// Goes up whenever the header, or the meaning of any bit in a table, changes.
const VERSION: u64 = 2;

pub(super) type Header = [u64; 8];
pub(super) const HEADER_BYTES: usize = size_of::<Header>();

/// Tables are hashed, read and written in pieces of this many words, with the limits checked between.
pub(super) const PIECE_WORDS: usize = 1 << 19;

pub(super) fn header(words: usize, checksum: u64) -> Header {
    [MAGIC, VERSION, words as u64, checksum, 0, 0, 0, 0]
}

/// The header that belongs before these words.
pub(super) fn header_of(name: &str, words: &[u64], budget: &Budget) -> Result<Header, Limit> {
    let hash = |piece| budget.check().map(|()| xxh3_64(bytemuck::cast_slice(piece)));
    let hashes: Result<Vec<u64>, Limit> =
        map_in_parallel(budget.threads(), words.chunks(PIECE_WORDS), hash).into_iter().collect();
    Ok(header(words.len(), xxh3_64_with_seed(bytemuck::cast_slice(&hashes?), xxh3_64(name.as_bytes()))))
}
