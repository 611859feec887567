//! One depth-first pass of IDA*, a batch of nodes at a time.
//!
//! A node-by-node search waits on a cache miss and a mispredicted branch at every move. Here the
//! top of the stack goes through short loops, each of which prefetches what the next one reads:
//!
//! ```text
//!                                    .------------------ for each view -------------------.
//!   pop a batch -> list its moves -> find tiles -> slide them -> locate bits -> read, filter -> push children
//! ```
//!
//! The stack stays in depth-first order, so the pass finds the solution that a plain search would.

use std::ops::ControlFlow;

use super::cpu::{prefetch, with_best_instructions};
use super::grid::{Cell, CellMap};
use super::heuristic::Heuristic;
use super::index::{PatternIndex, Record, slide_cells};
use super::node::{Node, PartState, Stack, Trail};
use super::orders::Order;
use super::partition::MAX_VIEWS;
use super::pruning::{Pruner, Transition};

/// Nodes expanded together. More would hide little more latency, and overshoot the goal further.
const BATCH: usize = 32;
const MAX_MOVES: usize = 4 * BATCH;

/// Batches between two calls of a pass's `pulse`.
const BATCHES_PER_PULSE: u32 = 512;

/// A move from a node of the batch, in one word so that it is copied whole:
///
/// ```text
///   bits   0..32        32..40   40..48   48..56              56..64
///          transition   parent   choice   effect in view 0    effect in view 1
/// ```
#[derive(Clone, Copy)]
struct Move(u64);

impl Move {
    #[inline(always)]
    fn new(transition: Transition, parent: usize, choice: usize) -> Self {
        Self(u64::from(transition.0) | (parent as u64) << 32 | (choice as u64) << 40)
    }

    #[inline(always)]
    fn with_effect(self, view: usize, effect: usize) -> Self {
        Self(self.0 | (effect as u64) << (48 + 8 * view))
    }

    #[inline(always)]
    fn transition(self) -> Transition {
        Transition(self.0 as u32)
    }

    #[inline(always)]
    fn parent(self) -> u8 {
        (self.0 >> 32) as u8
    }

    #[inline(always)]
    fn choice(self) -> u8 {
        (self.0 >> 40) as u8
    }

    #[inline(always)]
    fn effect(self, view: usize) -> u8 {
        (self.0 >> (48 + 8 * view)) as u8
    }
}

/// What a move does to one view.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
struct Effect {
    state: PartState,
    part: u8,
    /// Negative if the move passes the bound.
    slack: i8,
    /// The cells that the tile leaves and enters, as the part's table sees them.
    from: Cell,
    to: Cell,
}

/// What the next loop will read for a move.
#[derive(Clone, Copy)]
struct Lookup<'a> {
    order: &'a Order,
    record: &'a Record,
    word: &'a u64,
}

pub(super) struct Kernel<'a, const PARTS: usize> {
    to_tables: [CellMap; PARTS],
    indexes: [&'a PatternIndex; PARTS],
    bits: [&'a [u64]; PARTS],
    views: &'a [CellMap],
    pruner: &'a Pruner,
    moves: [Move; MAX_MOVES],
    lookups: [Lookup<'a>; MAX_MOVES],
    effects: [[Effect; MAX_MOVES]; MAX_VIEWS],
}

impl<'a, const PARTS: usize> Kernel<'a, PARTS> {
    pub fn new(heuristic: &'a Heuristic, pruner: &'a Pruner) -> Self {
        let parts: [_; PARTS] = std::array::from_fn(|number| &heuristic.parts[number % heuristic.parts.len()]);
        Self {
            to_tables: parts.map(|part| part.group.to_table),
            indexes: parts.map(|part| &*part.table.index),
            bits: parts.map(|part| &*part.table.bits),
            views: &heuristic.views,
            pruner,
            moves: [Move(0); _],
            lookups: [Lookup { order: &0, record: &Record::EMPTY, word: &0 }; _],
            effects: [[Effect::default(); _]; _],
        }
    }

    /// The children of `level`. Both have the node to try first at the end.
    pub fn next_level(&mut self, level: &[Node<PARTS>]) -> Vec<Node<PARTS>> {
        let mut children = Stack { places: Vec::new(), height: 0 };
        for batch in level.chunks(BATCH) {
            self.expand(batch, &mut children);
        }
        children.places
    }

    /// The trail of the first solution below `root`. `pulse` hears of the nodes expanded since its
    /// last call, and may end the pass.
    pub fn first_solution(
        &mut self,
        root: Node<PARTS>,
        mut pulse: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Option<Trail> {
        if root.moves_left == 0 {
            return Some(root.trail);
        }
        let mut stack = Stack { places: vec![root], height: 1 };
        let mut batch = [root; BATCH];
        let mut solution = None;
        loop {
            let expanded = with_best_instructions(
                #[inline(always)]
                || self.run_batches(&mut batch, &mut stack, &mut solution),
            );
            if pulse(expanded).is_break() || stack.height == 0 {
                return solution;
            }
        }
    }

    #[inline(always)]
    fn run_batches(
        &mut self,
        batch: &mut [Node<PARTS>],
        stack: &mut Stack<PARTS>,
        solution: &mut Option<Trail>,
    ) -> u64 {
        let mut expanded = 0;
        for _ in 0..BATCHES_PER_PULSE {
            let count = stack.height.min(BATCH);
            if count == 0 {
                break;
            }
            stack.height -= count;
            batch[..count].copy_from_slice(&stack.places[stack.height..][..count]);
            expanded += count as u64;
            if self.expand(&batch[..count], stack) {
                *solution = stack.take_goal();
            }
        }
        expanded
    }

    /// Pushes the children of `batch` that are within the bound. True if one is the goal.
    #[inline(always)]
    fn expand(&mut self, batch: &[Node<PARTS>], stack: &mut Stack<PARTS>) -> bool {
        let mut count = self.list_moves(batch);
        count = self.keep_within_bound::<0>(batch, count);
        if self.views.len() == 1 {
            return self.make_children::<1>(batch, stack.grow(count, &batch[0]));
        }
        count = self.keep_within_bound::<1>(batch, count);
        self.make_children::<MAX_VIEWS>(batch, stack.grow(count, &batch[0]))
    }

    #[inline(always)]
    fn list_moves(&mut self, batch: &[Node<PARTS>]) -> usize {
        let (rows, mut count) = (&self.pruner.moves[..], 0);
        for (parent, node) in batch.iter().enumerate() {
            let row = rows[node.arrival.state() as usize];
            let moves: [Move; 4] = std::array::from_fn(|choice| Move::new(row[choice], parent, choice));
            self.moves[count..count + 4].copy_from_slice(&moves);
            count += usize::from(node.arrival.choices());
        }
        count
    }

    /// Drops those of the first `count` moves that one view rules out, and says how many are left.
    #[inline(always)]
    fn keep_within_bound<const VIEW: usize>(&mut self, batch: &[Node<PARTS>], count: usize) -> usize {
        self.find_tiles::<VIEW>(batch, count);
        self.slide_tiles::<VIEW>(count);
        self.locate_bits::<VIEW>(count);
        let mut kept = 0;
        for (number, (effect, lookup)) in self.effects[VIEW][..count].iter_mut().zip(&self.lookups).enumerate() {
            let farther = u32::from(effect.state.distance) + 1;
            let falls = ((lookup.word >> (effect.state.order % 64)) as u32 ^ farther >> 1) & 1;
            effect.state.distance = (farther - 2 * falls) as u16;
            effect.slack += falls as i8 - 1;
            self.moves[kept % MAX_MOVES] = self.moves[number].with_effect(VIEW, number);
            kept += usize::from(effect.slack >= 0);
        }
        kept
    }

    #[inline(always)]
    fn find_tiles<const VIEW: usize>(&mut self, batch: &[Node<PARTS>], count: usize) {
        let part_of = &self.views[VIEW];
        for (next, effect) in self.moves[..count].iter().zip(&mut self.effects[VIEW]) {
            let parent = &batch[usize::from(next.parent())];
            let tile_cell = usize::from(next.transition().blank());
            let part = part_of[usize::from(parent.tiles[tile_cell])];
            let to_table = &self.to_tables[usize::from(part)];
            let (from, to) = (to_table[tile_cell], to_table[usize::from(parent.arrival.blank())]);
            *effect = Effect { state: parent.parts[usize::from(part)], part, slack: parent.slack[VIEW], from, to };
        }
    }

    #[inline(always)]
    fn slide_tiles<const VIEW: usize>(&mut self, count: usize) {
        for (effect, lookup) in self.effects[VIEW][..count].iter_mut().zip(&mut self.lookups) {
            let index = self.indexes[usize::from(effect.part)];
            let (occupied, carry) = slide_cells(effect.state.occupied, effect.from, effect.to);
            effect.state.occupied = occupied;
            (lookup.order, lookup.record) = (index.carries.entry(carry, effect.state.order), index.record(occupied));
            prefetch(lookup.order);
            prefetch(lookup.record);
        }
    }

    #[inline(always)]
    fn locate_bits<const VIEW: usize>(&mut self, count: usize) {
        for (effect, lookup) in self.effects[VIEW][..count].iter_mut().zip(&mut self.lookups) {
            let (index, bits) = (self.indexes[usize::from(effect.part)], self.bits[usize::from(effect.part)]);
            effect.state.order = *lookup.order;
            lookup.word = &bits[index.word(lookup.record.layout(index.region_shift(effect.from)), *lookup.order)];
            prefetch(lookup.word);
        }
    }

    #[inline(always)]
    fn make_children<const VIEWS: usize>(&self, batch: &[Node<PARTS>], children: &mut [Node<PARTS>]) -> bool {
        let rows = self.pruner.moves.as_ptr();
        let mut any_goal = false;
        for (child, next) in children.iter_mut().zip(&self.moves) {
            let parent = &batch[usize::from(next.parent())];
            *child = *parent;
            for view in 0..VIEWS {
                let effect = &self.effects[view][usize::from(next.effect(view)) % MAX_MOVES];
                child.parts[usize::from(effect.part)] = effect.state;
                child.slack[view] = effect.slack;
            }
            child.arrival = next.transition();
            child.tiles[usize::from(parent.arrival.blank())] = parent.tiles[usize::from(child.arrival.blank())];
            child.trail = parent.trail.then(next.choice());
            child.moves_left = parent.moves_left - 1;
            any_goal |= parent.moves_left == 1;
            prefetch(rows.wrapping_add(child.arrival.state() as usize));
        }
        any_goal
    }
}
