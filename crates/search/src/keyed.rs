//! What a search that keeps its states in files needs to know about a space.

/// A space in which every move can be undone, and whose states are numbers of a fixed width.
///
/// A key is [`key_bits`](Self::key_bits) rounded up to whole 64-bit words, the least significant first, and a list
/// of keys is their words in a row. A key must mean the same state on every machine and in every run.
///
/// Any such code gives right answers. The search is faster and its files are smaller if few numbers are unused,
/// and if the most common moves change only the low bits.
pub trait Keyed: Sync {
    /// Text that changes whenever the start, the moves, the goal or the meaning of a key does.
    fn identity(&self) -> String;

    /// The bits that a key may use, and at least one.
    fn key_bits(&self) -> usize;

    /// The key of the state where the search begins.
    fn start(&self) -> Vec<u64>;

    /// Appends the key of each state that is one move from any of `keys`, in any order. Repeats are allowed.
    fn expand(&self, keys: &[u64], successors: &mut Vec<u64>);

    /// The parts into which the moves of a state are divided. A space has more than one if the successors of a single
    /// state can fill over 256 KiB, so that a search need not hold them all at once.
    fn parts(&self) -> usize {
        1
    }

    /// As [`expand`](Self::expand), for only the moves of one of the [`parts`](Self::parts), counted from 0.
    fn expand_part(&self, keys: &[u64], _part: usize, successors: &mut Vec<u64>) {
        self.expand(keys, successors);
    }

    /// How many of `keys` come before the first that solves the puzzle, if one does.
    fn find_goal(&self, keys: &[u64]) -> Option<usize>;

    /// Whether every cycle of moves has an even length, so that no move stays within a level.
    fn is_bipartite(&self) -> bool {
        false
    }
}
