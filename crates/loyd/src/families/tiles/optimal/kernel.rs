//! One depth-first pass of IDA*, software-pipelined over a batch of nodes.
//!
//! A node-by-node search waits on a cache miss and a mispredicted branch at every move. Here the
//! top of the stack goes through short loops, each of which prefetches what the next one reads:
//!
//! ```text
//!                                    .---------- for each partition ----------.
//!   pop a batch -> list its moves -> slide tiles -> locate bits -> read, filter -> push children
//! ```
//!
//! The stack stays in depth-first order, so the pass finds the solution that a plain search would.

use std::ops::ControlFlow;

use super::grid::{CELL_SLOTS, slot};
use super::heuristic::{AdditivePdbs, FOLLOWED, Holder};
use super::lookup::{Lookup, PartTable, fetch};
use super::node::{Node, PathPrefix, Stack};
use super::pruning::{MovePruningFsm, Transition};
use crate::cpu::with_best_instructions;
use loyd_search::levels::prefetch;

/// Nodes expanded together. More would hide little more latency, and overshoot the goal further.
pub(super) const BATCH: usize = 16;
const MAX_MOVES: usize = 4 * BATCH;

/// Batches between two calls of a pass's `poll`.
const BATCHES_PER_POLL: u32 = 512;

/// A move from a node of the batch, in one word so that it is copied whole:
///
/// ```text
///   bits   0..32        32..40   40..48   48..56              56..64
///          transition   parent   choice   partition 0 effect  partition 1 effect
/// ```
///
/// An effect is a place in [`Kernel::effects`].
#[derive(Clone, Copy)]
struct Move(u64);

impl Move {
    #[inline(always)]
    fn new(transition: Transition, parent: usize, choice: usize) -> Self {
        Self(u64::from(transition.0) | (parent as u64) << 32 | (choice as u64) << 40)
    }

    #[inline(always)]
    fn with_effect(self, partition: usize, effect: usize) -> Self {
        Self(self.0 | (effect as u64) << (48 + 8 * partition))
    }

    #[inline(always)]
    fn transition(self) -> Transition {
        Transition(self.0 as u32)
    }

    #[inline(always)]
    fn parent(self) -> usize {
        (self.0 >> 32) as usize % BATCH
    }

    #[inline(always)]
    fn choice(self) -> u8 {
        (self.0 >> 40) as u8
    }

    #[inline(always)]
    fn effect(self, partition: usize) -> usize {
        (self.0 >> (48 + 8 * partition)) as usize % MAX_MOVES
    }
}

/// Places beyond the nodes to expand are ignored. With a fixed size, a masked index needs no check.
pub(super) type Batch<const PARTS: usize> = [Node<PARTS>; BATCH];

/// `PARTS` is a power of two.
pub(super) struct Kernel<'a, const PARTS: usize> {
    tables: &'a [PartTable<'a>],
    holders: &'a [[Holder; CELL_SLOTS]],
    rows: &'a [[Transition; 4]],
    moves: [Move; MAX_MOVES + 4],
    /// What each move does to each partition. A negative slack means that it passes the bound.
    effects: [[Lookup<'a>; MAX_MOVES]; FOLLOWED],
}

impl<'a, const PARTS: usize> Kernel<'a, PARTS> {
    pub fn new(heuristic: &'a AdditivePdbs, tables: &'a [PartTable<'a>], fsm: &'a MovePruningFsm) -> Self {
        let effects = [[Lookup::idle(&tables[0]); _]; _];
        Self { tables, holders: &heuristic.holders, rows: &fsm.moves, moves: [Move(0); _], effects }
    }

    /// The children of `level`. Both have the node to try first at the end.
    pub fn next_level(&mut self, level: &[Node<PARTS>]) -> Vec<Node<PARTS>> {
        let mut children = Stack { places: Vec::new(), height: 0 };
        for nodes in level.chunks(BATCH) {
            self.expand(&std::array::from_fn(|place| nodes[place % nodes.len()]), nodes.len(), &mut children);
        }
        children.places
    }

    /// The path prefix of the first solution below `root`. `poll` hears of the nodes expanded since its
    /// last call, and may end the pass.
    pub fn first_solution(
        &mut self,
        root: Node<PARTS>,
        mut poll: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Option<PathPrefix> {
        if root.moves_left == 0 {
            return Some(root.prefix);
        }
        let mut stack = Stack { places: vec![root], height: 1 };
        let mut batch = [root; BATCH];
        let mut solution = None;
        loop {
            let expanded = with_best_instructions(
                #[inline(always)]
                || self.run_batches(&mut batch, &mut stack, &mut solution),
            );
            if poll(expanded).is_break() || stack.height == 0 {
                return solution;
            }
        }
    }

    #[inline(always)]
    fn run_batches(
        &mut self,
        batch: &mut Batch<PARTS>,
        stack: &mut Stack<PARTS>,
        solution: &mut Option<PathPrefix>,
    ) -> u64 {
        let mut expanded = 0;
        for _ in 0..BATCHES_PER_POLL {
            if stack.height == 0 {
                break;
            }
            if self.expand_top(batch, stack, &mut expanded) {
                *solution = stack.take_goal();
            }
        }
        expanded
    }

    /// Replaces a batch from the top of `stack` with its children. True if one is the goal.
    #[inline(always)]
    pub fn expand_top(&mut self, batch: &mut Batch<PARTS>, stack: &mut Stack<PARTS>, expanded: &mut u64) -> bool {
        let count = stack.height.min(BATCH);
        stack.height -= count;
        batch[..count].copy_from_slice(&stack.places[stack.height..][..count]);
        *expanded += count as u64;
        self.expand(batch, count, stack)
    }

    /// Pushes the children of the first `nodes` of `batch` that are within the bound. True if one is the goal.
    #[inline(always)]
    fn expand(&mut self, batch: &Batch<PARTS>, nodes: usize, stack: &mut Stack<PARTS>) -> bool {
        let mut count = self.list_moves(&batch[..nodes]);
        count = self.keep_within_bound::<0>(batch, count);
        if self.holders.len() == FOLLOWED {
            return self.make_children::<1>(batch, stack.grow(count, &batch[0]));
        }
        count = self.keep_within_bound::<1>(batch, count);
        self.make_children::<FOLLOWED>(batch, stack.grow(count, &batch[0]))
    }

    #[inline(always)]
    fn list_moves(&mut self, nodes: &[Node<PARTS>]) -> usize {
        let (rows, mut count) = (self.rows, 0);
        for (parent, node) in nodes.iter().enumerate() {
            let [first, second, third, fourth] = rows[node.arrival.state() as usize];
            let at = |transition, choice| Move::new(transition, parent, choice);
            let moves = [at(first, 0), at(second, 1), at(third, 2), at(fourth, 3)];
            self.moves[count % MAX_MOVES..][..4].copy_from_slice(&moves);
            count += usize::from(node.arrival.choices());
        }
        count
    }

    /// Drops those of the first `count` moves that one partition rules out, and says how many are left.
    #[inline(always)]
    fn keep_within_bound<const PARTITION: usize>(&mut self, batch: &Batch<PARTS>, count: usize) -> usize {
        let count = count.min(MAX_MOVES);
        let effects = &mut self.effects[PARTITION][..count];
        for (effect, next) in effects.iter_mut().zip(&self.moves) {
            let (parent, from) = (&batch[next.parent()], next.transition().blank());
            let Holder { part, place } =
                self.holders[usize::from(parent.partitions[PARTITION])][slot(parent.tiles[slot(from)])];
            effect.begin(&self.tables[usize::from(part)], &parent.parts[usize::from(place) % PARTS], next.transition());
            (effect.place, effect.slack) = (place, parent.slack[PARTITION] - 1);
        }
        fetch(effects);
        for effect in &mut *effects {
            effect.slack += effect.read();
        }
        let mut kept = 0;
        for (number, effect) in effects.iter().enumerate() {
            let (next, is_kept) = (self.moves[number], effect.slack >= 0);
            self.moves[kept % MAX_MOVES] = next.with_effect(PARTITION, number);
            kept += usize::from(is_kept);
        }
        kept
    }

    #[inline(always)]
    fn make_children<const PARTITIONS: usize>(&self, batch: &Batch<PARTS>, children: &mut [Node<PARTS>]) -> bool {
        let mut any_goal = false;
        for (child, &next) in children.iter_mut().zip(&self.moves) {
            let (parent, arrival) = (&batch[next.parent()], next.transition());
            let (blank, tile) = (parent.arrival.blank(), parent.tiles[slot(arrival.blank())]);
            let (prefix, moves_left) = (parent.prefix.then(next.choice()), parent.moves_left - 1);
            (child.prefix, child.arrival, child.moves_left) = (prefix, arrival, moves_left);
            child.parts.copy_from_slice(&parent.parts);
            child.tiles.copy_from_slice(&parent.tiles);
            child.tiles[slot(blank)] = tile;
            let mut slack = [i8::MAX; FOLLOWED];
            for (partition, slack) in slack.iter_mut().enumerate().take(PARTITIONS) {
                let effect = &self.effects[partition][next.effect(partition)];
                child.parts[usize::from(effect.place) % PARTS] = effect.state;
                *slack = effect.slack;
            }
            child.slack = [slack[0].min(slack[1]), slack[0].max(slack[1])];
            let partitions = u16::from_ne_bytes(parent.partitions);
            child.partitions = partitions.rotate_left(8 * u32::from(slack[1] < slack[0])).to_ne_bytes();
            any_goal |= moves_left == 0;
            prefetch(self.rows.as_ptr().wrapping_add(arrival.state() as usize));
        }
        any_goal
    }
}
