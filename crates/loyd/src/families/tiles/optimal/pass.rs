//! One pass of IDA* with pattern databases, on any number of threads.
//!
//! The top of the tree is expanded level by level into many subtrees, which threads take in
//! depth-first order. A solution stops the later subtrees only, so the first solution wins however
//! the threads are scheduled.

use std::ops::ControlFlow;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use loyd_search::{Budget, Limit, Progress, map_in_parallel};

use super::grid::Cell;
use super::heuristic::{AdditivePdbs, FOLLOWED, Measured};
use super::kernel::Kernel;
use super::lookup::PartTable;
use super::node::{Node, PathPrefix};
use super::pruning::{MovePruningFsm, Transition};
use super::screen::Catalogue;

/// Subtrees differ in size by orders of magnitude, so there must be many for each thread.
const SUBTREES_PER_THREAD: u64 = 1024;

/// A smaller subtree cannot keep a batch full.
const NODES_PER_SUBTREE: u64 = 2048;

/// A pass smaller than this is over before a thread has started.
const NODES_PER_THREAD: u64 = 16 * NODES_PER_SUBTREE;

/// A pass whose count must repeat is split as if for this many threads.
const REPEATABLE_THREADS: u64 = 8;

pub(super) struct Pass<'a> {
    pub heuristic: &'a AdditivePdbs,
    pub fsm: &'a MovePruningFsm,
    pub budget: &'a Budget,
    /// The nodes that this pass is likely to expand.
    pub expected: u64,
    /// The nodes expanded for this board, to which the pass adds.
    pub expanded: &'a AtomicU64,
    /// Whether to count the same on any number of threads, by leaving out the subtrees after the solution's.
    pub is_repeatable: bool,
}

impl Pass<'_> {
    /// The blank's cells along the first solution of `bound` moves, given that none is shorter.
    pub fn run(&self, start: &Measured, bound: u16) -> Result<Option<Vec<Cell>>, Limit> {
        match self.heuristic.followed_parts().count() {
            ..=4 => self.run_with::<4>(start, bound),
            5..=8 => self.run_with::<8>(start, bound),
            _ => self.run_with::<16>(start, bound),
        }
    }

    fn run_with<const PARTS: usize>(&self, start: &Measured, bound: u16) -> Result<Option<Vec<Cell>>, Limit> {
        let Some(prefix) = self.first_solution::<PARTS>(start, bound)? else { return Ok(None) };
        let mut path: Vec<_> = prefix.moves(start.position.blank, self.fsm).map(Transition::blank).collect();
        if path.len() == usize::from(bound) {
            return Ok(Some(path));
        }
        // A prefix holds only the first moves, so search again from its end. That takes next to no time, and a limit
        // must not take away a solution that has been found.
        let mut position = start.position;
        path.iter().for_each(|&cell| position.move_blank(cell));
        let onward = Pass { budget: &Budget::new(), expected: 0, ..*self };
        let rest = onward.run_with::<PARTS>(&self.heuristic.measure(&position), bound - path.len() as u16)?;
        path.extend(rest.expect("the prefix leads to a solution"));
        Ok(Some(path))
    }

    fn first_solution<const PARTS: usize>(&self, start: &Measured, bound: u16) -> Result<Option<PathPrefix>, Limit> {
        let Self { heuristic, fsm, expected, .. } = *self;
        let Some(root) = Node::<PARTS>::root(heuristic, fsm, start, bound) else { return Ok(None) };
        let tables: Vec<_> = heuristic.parts.iter().map(PartTable::new).collect();
        let kernel = || Kernel::new(heuristic, &tables, fsm);
        let has_catalogue = heuristic.partitions.len() > FOLLOWED;
        let catalogue = has_catalogue.then(|| Catalogue::new(heuristic, &tables, fsm, start, bound));
        let threads = (self.budget.threads() as u64).min(expected / NODES_PER_THREAD);
        let shares = if self.is_repeatable { REPEATABLE_THREADS.min(expected / NODES_PER_THREAD) } else { threads };
        // The subtree that passes the catalogue's screen is searched again, so it must be small even on one thread.
        let shares = if has_catalogue { shares.max(REPEATABLE_THREADS) } else { shares };
        let wanted = if shares > 1 { (shares * SUBTREES_PER_THREAD).min(expected / NODES_PER_SUBTREE) } else { 1 };
        let first_solved = AtomicUsize::new(usize::MAX);
        let stopped = OnceLock::new();
        let subtrees = self.split(kernel(), root, wanted as usize).into_iter().rev().enumerate();
        let searched = map_in_parallel(threads as usize, subtrees, |(number, subtree)| {
            let is_needed = || number < first_solved.load(Relaxed) && stopped.get().is_none();
            let mut own_nodes = 0;
            let mut poll = |nodes| {
                own_nodes += nodes;
                let expanded = self.expanded.fetch_add(nodes, Relaxed) + nodes;
                self.budget.report(Progress::new("searching", expanded).at_depth(bound.into()));
                if let Err(limit) = self.budget.check() {
                    stopped.get_or_init(|| limit);
                }
                if is_needed() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            };
            let screen = catalogue.as_ref().filter(|_| !subtree.prefix.is_full());
            let is_open =
                is_needed() && screen.is_none_or(|screen| screen.may_have_solution::<PARTS>(subtree.prefix, &mut poll));
            let prefix = is_open.then(|| kernel().first_solution(subtree, poll)).flatten();
            if prefix.is_some() {
                first_solved.fetch_min(number, Relaxed);
            }
            (prefix, own_nodes)
        });
        let mut searched = searched.into_iter();
        let first = searched.find_map(|(prefix, _)| prefix);
        if self.is_repeatable {
            self.expanded.fetch_sub(searched.map(|(_, nodes)| nodes).sum(), Relaxed);
        }
        match (first, stopped.into_inner()) {
            (None, Some(limit)) => Err(limit),
            (prefix, _) => Ok(prefix),
        }
    }

    /// The first level of the tree that has `wanted` nodes, or else its last.
    fn split<const PARTS: usize>(
        &self,
        mut kernel: Kernel<PARTS>,
        root: Node<PARTS>,
        wanted: usize,
    ) -> Vec<Node<PARTS>> {
        let mut level = vec![root];
        while level.len() < wanted && level.first().is_some_and(|node| node.moves_left > 0) {
            self.expanded.fetch_add(level.len() as u64, Relaxed);
            level = kernel.next_level(&level);
        }
        level
    }
}
