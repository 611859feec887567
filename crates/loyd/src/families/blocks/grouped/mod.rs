//! Breadth-first search over groups of positions that differ only in their one-cell pieces.
//!
//! An *arrangement* places the other pieces, and a *filling* says which of the cells that they leave free are empty. A
//! set of fillings is a bit set, so one look in a hash table serves all the positions of a group, and moves of one-cell
//! pieces need none. Each position keeps its depth modulo 3, as in two-bit breadth-first search: a neighbour is one
//! level up just if its label is the one before, which is enough to recover a path.

mod expand;
mod fillings;
mod shard;
mod shuffle;
mod tables;
#[cfg(test)]
mod tests;

use loyd_search::levels::{Ended, Pause, Standing};
use loyd_search::{Budget, Limit, Progress, map_in_parallel};

use self::expand::{Emit, Group, Successor, expand};
use self::fillings::FillingSet;
use self::shard::{Shard, shard_of};
use self::tables::Tables;
use super::packed::{Geometry, PlaceId};

/// Groups in a round on one thread, whose successors stay in the cache, and for each of several threads.
const ROUND_SIZES: [usize; 2] = if cfg!(test) { [16, 8] } else { [1 << 10, 1 << 13] };
/// A shard is held twice while it grows, so there are many.
const SHARDS_PER_THREAD: usize = 8;
const MAX_THREADS: usize = 32;
/// A generous figure for what a group's successors take.
const BYTES_PER_EXPANSION: usize = 16 * size_of::<Successor>();

/// One position, or it and its mirror image.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Node {
    key: u64,
    filling: FillingSet,
}

pub(super) struct GroupedSearch {
    tables: Tables,
    shards: Vec<Shard>,
    workers: Vec<Outboxes>,
    level: Vec<Group>,
    /// The groups of `level` that are expanded.
    done: usize,
    /// The positions of each level so far.
    widths: Vec<u64>,
    expanded: u64,
    work: u64,
}

/// One thread's successors, by shard.
type Outboxes = Vec<Vec<Successor>>;

impl Emit for Outboxes {
    #[inline(always)]
    fn emit(&mut self, successor: Successor) {
        let shard = shard_of(successor.key, self.len());
        self[shard].push(successor);
    }
}

impl GroupedSearch {
    /// `None` if the puzzle does not suit it.
    pub fn new(geometry: &Geometry, threads: usize) -> Option<Self> {
        let (tables, threads) = (Tables::new(geometry)?, threads.min(MAX_THREADS));
        let mut shards: Vec<_> = (0..threads * SHARDS_PER_THREAD).map(|_| Shard::default()).collect();
        let (arrangement, key, fillings, is_mirrored) = tables.locate(&geometry.start);
        let (group, home) = (Group { arrangement, fillings }, shard_of(key, shards.len()));
        let start = Successor { is_mirrored, ..Successor::staying(&group, 0, key, fillings) };
        shards[home].insert_all(&tables, &[group], &[start], 0, usize::MAX).ok()?;
        let workers = vec![vec![Vec::new(); shards.len()]; threads];
        Some(Self { tables, shards, workers, level: Vec::new(), done: 0, widths: Vec::new(), expanded: 0, work: 0 })
    }

    pub fn standing(&self) -> Standing<'_> {
        let bytes = self.level.capacity() * size_of::<Group>()
            + self.shards.iter().map(Shard::bytes).sum::<usize>()
            + self.workers.iter().flatten().map(Vec::capacity).sum::<usize>() * size_of::<Successor>();
        Standing { widths: &self.widths, expanded: self.expanded, work: self.work, bytes }
    }

    /// Whether the position with these places is `node`.
    pub fn is_at(&self, places: &[PlaceId], node: Node) -> bool {
        let (_, key, fillings, _) = self.tables.locate(places);
        key == node.key && fillings & node.filling != 0
    }

    /// Goes on until it ends or `pause` says to. A path is the nodes after the start, the same on any number of threads.
    pub fn resume(&mut self, pause: Pause, budget: &Budget) -> Result<Option<Ended<Node>>, Limit> {
        loop {
            if self.done == self.level.len() {
                self.level.clear();
                self.shards.iter_mut().for_each(|shard| self.level.append(&mut shard.next_level));
                self.done = 0;
                self.widths.push(positions(&self.level));
                let goals = self.level.iter().filter(|group| self.tables.is_goal(&group.arrangement));
                if let Some(goal) = goals.min_by_key(|group| self.tables.sum(&group.arrangement).0[0]) {
                    return Ok(Some(Ended::Shortest(self.path_to(*goal))));
                } else if self.level.is_empty() {
                    return Ok(Some(Ended::Unsolvable));
                }
            }
            self.round(budget)?;
            if pause(self.standing()) {
                return Ok(None);
            }
        }
    }

    fn round(&mut self, budget: &Budget) -> Result<(), Limit> {
        let depth = self.widths.len() as u32;
        budget.report(Progress::new("searching", self.expanded).at_depth((depth - 1).into()));
        budget.check()?;
        let spare_bytes = budget.reserve(self.standing().bytes)?.memory_limit();
        let Self { tables, shards, workers, level, .. } = self;
        let threads = workers.len().min(level.len() / (ROUND_SIZES[1] / 4)).max(1);
        let affordable = (budget.memory_limit() / 16 / BYTES_PER_EXPANSION / threads).max(1);
        let groups = &level[self.done..];
        let groups = &groups[..groups.len().min(threads * ROUND_SIZES[usize::from(threads > 1)].min(affordable))];
        let chunks = || groups.chunks(groups.len().div_ceil(threads));
        map_in_parallel(threads, workers.iter_mut().zip(chunks()), |(outboxes, groups)| {
            expand(tables, groups, outboxes)
        });
        // The rest is for the old tables of the shards that are growing, and for the levels.
        let share = spare_bytes / shards.len() / 4 * 3;
        let inserted = map_in_parallel(threads, shards.iter_mut().enumerate(), |(index, shard)| {
            let before = shard.bytes();
            workers.iter().zip(chunks()).try_for_each(|(outboxes, groups)| {
                shard.insert_all(tables, groups, &outboxes[index], depth, share.saturating_sub(shard.bytes() - before))
            })
        });
        workers.iter_mut().flatten().for_each(Vec::clear);
        let count = positions(groups);
        (self.done, self.expanded, self.work) =
            (self.done + groups.len(), self.expanded + count, self.work + count + 6 * groups.len() as u64);
        inserted.into_iter().collect()
    }

    fn path_to(&self, mut group: Group) -> Vec<Node> {
        let Self { tables, shards, widths, .. } = self;
        let (mut path, mut successors) = (Vec::new(), Vec::<Successor>::new());
        for depth in (0..widths.len() as u32 - 1).rev() {
            group.fillings &= group.fillings.wrapping_neg();
            path.push(Node { key: tables.sum(&group.arrangement).0[0], filling: group.fillings });
            expand(tables, &[group], &mut successors);
            for next in &mut successors {
                next.fillings &= shards[shard_of(next.key, shards.len())].at_depth(next.key, depth);
            }
            // The order of the slots depends on the threads, and so does that of the successors.
            let earlier = successors.drain(..).filter(|next| next.fillings != 0);
            let earlier = earlier.min_by_key(|next| (next.key, next.fillings.trailing_zeros()));
            let earlier = earlier.expect("a position has a parent");
            earlier.apply(tables, &mut group.arrangement);
            group.fillings = earlier.fillings;
        }
        path.reverse();
        path
    }
}

fn positions(groups: &[Group]) -> u64 {
    groups.iter().map(|group| u64::from(group.fillings.count_ones())).sum()
}
