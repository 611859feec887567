//! Breadth-first search without hashing, for spaces whose states can be numbered.

use crate::budget::Budget;
use crate::finding::{Finding, Search};
use crate::space::Space;

/// States expanded between two entries of the record from which the path is rebuilt.
const BLOCK: usize = 32;
const BLOCKS_PER_POLL: usize = 256;

/// A space in which each state has a small number of its own.
pub trait Ranked: Space {
    /// One more than the highest rank.
    fn rank_count(&self) -> usize;

    /// A number below [`rank_count`](Self::rank_count) that no other state has.
    fn rank(&self, state: Self::State) -> usize;
}

/// A run of the queue that was expanded together.
struct Block {
    /// Its first state.
    begin: usize,
    /// The queue's length before it was expanded.
    first_child: usize,
}

/// Finds the path that [`bfs`](crate::bfs) finds, with one bit for each rank in place of a hash table and no parent
/// for any state.
///
/// ```
/// use loyd_search::{Budget, Finding, Ranked, Space, ranked_bfs};
///
/// /// Get from 1 to 10 by adding one or doubling, modulo 100.
/// struct Doubling;
/// impl Space for Doubling {
///     type State = usize;
///     fn start(&self) -> usize { 1 }
///     fn is_goal(&self, at: usize) -> bool { at == 10 }
///     fn successors(&self, at: usize, emit: impl FnMut(usize)) { [(at + 1) % 100, at * 2 % 100].map(emit); }
/// }
/// impl Ranked for Doubling {
///     fn rank_count(&self) -> usize { 100 }
///     fn rank(&self, at: usize) -> usize { at }
/// }
///
/// assert_eq!(ranked_bfs(&Doubling, &Budget::new()).finding, Finding::Shortest(vec![1, 2, 4, 5, 10]));
/// ```
pub fn ranked_bfs<S: Ranked>(space: &S, budget: &Budget) -> Search<Vec<S::State>> {
    if space.is_goal(space.start()) {
        return Search::new(Finding::Shortest(vec![space.start()]), 0);
    }
    let words = space.rank_count().div_ceil(64);
    if let Err(limit) = budget.check_memory(words * 8) {
        return Search::stopped(limit, 1, 0);
    }
    let mut seen = vec![0; words];
    let (mut queue, mut blocks) = (vec![space.start()], Vec::new());
    keep_unseen(space, &mut queue, 0, &mut seen);
    let (mut begin, mut depth, mut level_end) = (0, 0, 1);
    while begin < queue.len() {
        if begin == level_end {
            (depth, level_end) = (depth + 1, queue.len());
        }
        if blocks.len() % BLOCKS_PER_POLL == 0 {
            let bytes = words * 8 + size_of_val(&queue[..]) + size_of_val(&blocks[..]);
            if let Err(limit) = budget.poll(begin as u64, depth, bytes) {
                return Search::stopped(limit, depth + 1, begin as u64);
            }
        }
        let (end, first_child) = (level_end.min(begin + BLOCK), queue.len());
        blocks.push(Block { begin, first_child });
        for parent in begin..end {
            space.successors(queue[parent], |next| queue.push(next));
        }
        keep_unseen(space, &mut queue, first_child, &mut seen);
        // One tight loop lets the cache misses overlap, and warms the cache for expanding these states.
        if let Some(goal) = queue[first_child..].iter().position(|&state| space.is_goal(state)) {
            return Search::new(Finding::Shortest(path_to(space, first_child + goal, &queue, &blocks)), end as u64);
        }
        begin = end;
    }
    Search::new(Finding::Unsolvable, begin as u64)
}

/// Drops the states after `from` that were seen before, and marks the rest. No branch depends on a state.
#[inline]
fn keep_unseen<S: Ranked>(space: &S, queue: &mut Vec<S::State>, from: usize, seen: &mut [u64]) {
    let (candidates, mut kept) = (&mut queue[from..], 0);
    for index in 0..candidates.len() {
        let state = candidates[index];
        let rank = space.rank(state);
        let (word, bit) = (&mut seen[rank / 64], 1 << (rank % 64));
        candidates[kept] = state;
        kept += usize::from(*word & bit == 0);
        *word |= bit;
    }
    queue.truncate(from + kept);
}

/// Finds each parent by expanding again the block that discovered the child.
fn path_to<S: Space>(space: &S, mut index: usize, queue: &[S::State], blocks: &[Block]) -> Vec<S::State> {
    let mut path = vec![queue[index]];
    while index > 0 {
        let child = queue[index];
        index = blocks[blocks.partition_point(|block| block.first_child <= index) - 1].begin;
        while !leads_to(space, queue[index], child) {
            index += 1;
        }
        path.push(queue[index]);
    }
    path.reverse();
    path
}

fn leads_to<S: Space>(space: &S, parent: S::State, child: S::State) -> bool {
    let mut found = false;
    space.successors(parent, |next| found |= next == child);
    found
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bfs::bfs;
    use crate::test_graph::RandomGraph;

    impl Ranked for RandomGraph {
        fn rank_count(&self) -> usize {
            self.edges.len()
        }

        fn rank(&self, node: u32) -> usize {
            node as usize
        }
    }

    #[test]
    fn finds_what_plain_breadth_first_search_finds() {
        for seed in 0..500 {
            let graph = RandomGraph::new(seed);
            assert_eq!(ranked_bfs(&graph, &Budget::new()).finding, bfs(&graph, &Budget::new()).finding, "seed {seed}");
        }
    }
}
