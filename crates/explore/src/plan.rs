//! Dividing the memory limit among the buffers.

use loyd_search::Budget;

use crate::error::{Error, ErrorKind};

const MIB: usize = 1 << 20;
/// For the program itself and the allocator's slack.
const RESERVE: usize = 12 * MIB;
const MIN_THREAD_BYTES: usize = 2 * MIB;
/// A larger sort gains little, and would delay a request to stop.
const MAX_SORT_BYTES: usize = 256 * MIB;
/// Keys of over two words are sorted by comparison, which is several times slower.
const MAX_WIDE_SORT_BYTES: usize = 64 * MIB;
const MAX_THREADS: usize = 64;
/// Half of a typical second-level cache.
const MAX_FILTER_BYTES: usize = MIB / 4;
/// What one run takes in a merge: pages read ahead, decoded keys, and a node of the tree.
const MERGE_INPUT: usize = 48 << 10;
/// What timely holds for a peer, however little is sent.
const CONNECTION: usize = 4 * MIB;
/// A payload is built, serialised, received and decoded, and the next round's can arrive meanwhile.
const PAYLOAD_COPIES: usize = 12;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Plan {
    pub threads: usize,
    /// The keys that a thread sorts at once.
    pub sort_keys: usize,
    /// The slots in a thread's filter. It is a power of two.
    pub filter_slots: usize,
    /// The most temporary runs in one merge.
    pub fan_in: usize,
    /// The most bytes that one process sends to another in a round.
    pub payload_bytes: usize,
}

impl Plan {
    pub fn new(budget: &Budget, key_bytes: usize, peers: usize) -> Result<Self, Error> {
        let limit = budget.memory_limit().max(MIB);
        if peers * CONNECTION > limit / 2 {
            let message = format!("{} processes need a memory limit of at least {}M", peers + 1, peers * 8);
            return Err(Error::new(ErrorKind::Usage, message));
        }
        let payload_bytes = (limit / 8 / PAYLOAD_COPIES / peers.max(1)).min(16 * MIB);
        let network = peers * (CONNECTION + PAYLOAD_COPIES * payload_bytes);
        let usable = (limit - RESERVE.min(limit / 2)).saturating_sub(network).max(MIB / 2);
        let threads = budget.threads().min(usable / MIN_THREAD_BYTES).clamp(1, MAX_THREADS);
        let share = usable / threads;
        let fan_in = (share / 8 / MERGE_INPUT).clamp(4, 64);
        let filter = (share / 8).min(MAX_FILTER_BYTES);
        let others = filter + (fan_in + threads + 4) * MERGE_INPUT + share / 16;
        // A sort needs as much again for scratch.
        let largest_sort = if key_bytes > 16 { MAX_WIDE_SORT_BYTES } else { MAX_SORT_BYTES };
        let sort = (share.saturating_sub(others) / 2).clamp(MIB / 16, largest_sort);
        let filter_slots = 1 << (filter / key_bytes).max(2).ilog2();
        Ok(Self { threads, sort_keys: sort / key_bytes, filter_slots, fan_in, payload_bytes })
    }
}
