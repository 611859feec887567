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

use super::grid::{CellMap, slot};
use super::heuristic::{AdditivePdbs, Part};
use super::index::{PatternIndex, Record, slide_cells};
use super::node::{Node, PartState, PathPrefix, Stack};
use super::orders::Order;
use super::partition::MAX_PARTITIONS;
use super::pruning::{MovePruningFsm, Transition};
use crate::cpu::with_best_instructions;
use loyd_search::levels::prefetch;

/// Nodes expanded together. More would hide little more latency, and overshoot the goal further.
const BATCH: usize = 32;
const MAX_MOVES: usize = 4 * BATCH;

/// Batches between two calls of a pass's `poll`.
const BATCHES_PER_POLL: u32 = 512;

/// A move from a node of the batch, in one word so that it is copied whole:
///
/// ```text
///   bits   0..32        32..40   40..48   48..56              56..64
///          transition   parent   choice   partition 0 effect  partition 1 effect
/// ```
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

/// What a move does to one partition.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
struct Effect {
    state: PartState,
    part: u8,
    /// Negative if the move passes the bound.
    slack: i8,
    region_shift: u8,
}

/// What the next loop will read for a move.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Lookup<'a> {
    index: &'a PatternIndex,
    order: &'a Order,
    record: &'a Record,
    word: &'a u64,
}

/// All that the loops read of a part, in one cache line.
#[repr(align(64))]
struct PartTable<'a> {
    to_table: CellMap,
    index: &'a PatternIndex,
    bits: &'a [u64],
}

/// Places beyond the nodes to expand are ignored. With a fixed size, a masked index needs no check.
type Batch<const PARTS: usize> = [Node<PARTS>; BATCH];

/// `PARTS` is a power of two.
pub(super) struct Kernel<'a, const PARTS: usize> {
    tables: [PartTable<'a>; PARTS],
    /// For each partition, the part that holds each tile.
    partitions: [CellMap; MAX_PARTITIONS],
    partition_count: usize,
    rows: &'a [[Transition; 4]],
    moves: [Move; MAX_MOVES + 4],
    lookups: [Lookup<'a>; MAX_MOVES],
    effects: [[Effect; MAX_MOVES]; MAX_PARTITIONS],
}

impl<'a, const PARTS: usize> Kernel<'a, PARTS> {
    pub fn new(AdditivePdbs { parts, partitions }: &'a AdditivePdbs, fsm: &'a MovePruningFsm) -> Self {
        let table = |part: &'a Part| PartTable {
            to_table: part.group.to_table,
            index: &part.table.index,
            bits: &part.table.bits,
        };
        Self {
            tables: std::array::from_fn(|number| table(&parts[number % parts.len()])),
            partitions: std::array::from_fn(|partition| partitions[partition % partitions.len()]),
            partition_count: partitions.len(),
            rows: &fsm.moves,
            moves: [Move(0); _],
            lookups: [Lookup { index: &parts[0].table.index, order: &0, record: &Record::EMPTY, word: &0 }; _],
            effects: [[Effect::default(); _]; _],
        }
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
            let count = stack.height.min(BATCH);
            if count == 0 {
                break;
            }
            stack.height -= count;
            batch[..count].copy_from_slice(&stack.places[stack.height..][..count]);
            expanded += count as u64;
            if self.expand(batch, count, stack) {
                *solution = stack.take_goal();
            }
        }
        expanded
    }

    /// Pushes the children of the first `nodes` of `batch` that are within the bound. True if one is the goal.
    #[inline(always)]
    fn expand(&mut self, batch: &Batch<PARTS>, nodes: usize, stack: &mut Stack<PARTS>) -> bool {
        let mut count = self.list_moves(&batch[..nodes]);
        count = self.keep_within_bound::<0>(batch, count);
        if self.partition_count == 1 {
            return self.make_children::<1>(batch, stack.grow(count, &batch[0]));
        }
        count = self.keep_within_bound::<1>(batch, count);
        self.make_children::<MAX_PARTITIONS>(batch, stack.grow(count, &batch[0]))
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
        self.slide_tiles::<PARTITION>(batch, count);
        self.locate_bits::<PARTITION>(count);
        let mut kept = 0;
        for number in 0..count {
            let effect = &mut self.effects[PARTITION][number];
            let bit = (self.lookups[number].word >> (effect.state.order % 64)) as u8;
            // The effect so far assumes that the distance rose.
            let fell = (bit ^ effect.state.phase >> 1) & 1;
            effect.state.phase ^= fell << 1;
            effect.slack += fell as i8;
            self.moves[kept % MAX_MOVES] = self.moves[number].with_effect(PARTITION, number);
            kept += usize::from(effect.slack >= 0);
        }
        kept
    }

    #[inline(always)]
    fn slide_tiles<const PARTITION: usize>(&mut self, batch: &Batch<PARTS>, count: usize) {
        for number in 0..count {
            let next = self.moves[number];
            let parent = &batch[next.parent()];
            let tile_cell = slot(next.transition().blank());
            let part = usize::from(
                self.partitions[(PARTITION ^ usize::from(parent.tighter_partition)) % MAX_PARTITIONS]
                    [slot(parent.tiles[tile_cell])],
            ) % PARTS;
            let PartTable { ref to_table, index, .. } = self.tables[part];
            let (from, to) = (to_table[tile_cell], to_table[slot(parent.arrival.blank())]);
            let PartState { occupied, order, phase } = parent.parts[part];
            let (occupied, carry) = slide_cells(occupied, from, to);
            self.effects[PARTITION][number] = Effect {
                state: PartState { occupied, order, phase: phase.wrapping_add(1) },
                part: part as u8,
                slack: parent.slack[PARTITION] - 1,
                region_shift: index.region_shift(from),
            };
            let (order, record) = (index.carries.entry(carry, order), index.record(occupied));
            prefetch(order);
            prefetch(record);
            let lookup = &mut self.lookups[number];
            (lookup.index, lookup.order, lookup.record) = (index, order, record);
        }
    }

    #[inline(always)]
    fn locate_bits<const PARTITION: usize>(&mut self, count: usize) {
        for number in 0..count {
            let (effect, lookup) = (&mut self.effects[PARTITION][number], &mut self.lookups[number]);
            let (order, layout) = (*lookup.order, lookup.record.layout(effect.region_shift));
            let word = &self.tables[usize::from(effect.part) % PARTS].bits[lookup.index.word(layout, order)];
            prefetch(word);
            (effect.state.order, lookup.word) = (order, word);
        }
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
            let mut slack = [i8::MAX; MAX_PARTITIONS];
            for (partition, slack) in slack.iter_mut().enumerate().take(PARTITIONS) {
                let effect = &self.effects[partition][next.effect(partition)];
                child.parts[usize::from(effect.part) % PARTS] = effect.state;
                *slack = effect.slack;
            }
            child.slack = [slack[0].min(slack[1]), slack[0].max(slack[1])];
            child.tighter_partition = parent.tighter_partition ^ u8::from(slack[1] < slack[0]);
            any_goal |= moves_left == 0;
            prefetch(self.rows.as_ptr().wrapping_add(arrival.state() as usize));
        }
        any_goal
    }
}
