//! One depth-first pass of IDA*, a batch of nodes at a time.
//!
//! A node-by-node search waits on a cache miss and a mispredicted branch at every move. Here the
//! top of the stack goes through short loops, each of which prefetches what the next one reads:
//!
//! ```text
//!                                 .------------- for each view -------------.
//!   pop a batch -> list its moves -> slide -> locate bits -> read -> filter -> push the children
//! ```
//!
//! The stack stays in depth-first order, so the pass finds the solution that a plain search would.

use std::ops::ControlFlow;

use super::cpu::{prefetch, with_best_instructions};
use super::grid::CellMap;
use super::heuristic::Heuristic;
use super::index::{PatternIndex, Record, slide_cells};
use super::node::{Node, PartState, Trail};
use super::orders::Order;
use super::partition::MAX_VIEWS;
use super::pruning::{Pruner, Transition};

/// Nodes expanded together. More would hide little more latency, and overshoot the goal further.
const BATCH: usize = 32;
const MAX_MOVES: usize = 4 * BATCH;

/// Batches between two calls of a pass's `pulse`.
const BATCHES_PER_PULSE: u32 = 512;

/// A move from a node of the batch.
#[derive(Clone, Copy, Default)]
#[repr(C, align(8))]
struct Move {
    transition: Transition,
    parent: u8,
    choice: u8,
    /// For each view, where its [`Effect`] is.
    effects: [u8; MAX_VIEWS],
}

/// What a move does to one view.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
struct Effect {
    state: PartState,
    part: u8,
    /// Negative if the move passes the bound.
    slack: i8,
}

/// A look-up in progress.
#[derive(Clone, Copy)]
struct Lookup<'a> {
    order: &'a Order,
    record: &'a Record,
    word: &'a u64,
    region_shift: u8,
}

/// What a look-up needs of a part, with few pointers to chase.
#[derive(Clone, Copy)]
struct Probe<'a> {
    to_table: CellMap,
    index: &'a PatternIndex,
    bits: &'a [u64],
}

pub(super) struct Kernel<'a, const PARTS: usize> {
    probes: [Probe<'a>; PARTS],
    views: &'a [CellMap],
    pruner: &'a Pruner,
    moves: [Move; MAX_MOVES],
    lookups: [Lookup<'a>; MAX_MOVES],
    effects: [[Effect; MAX_MOVES]; MAX_VIEWS],
}

/// Nodes in depth-first order, the one to try first on top. Places above the top are kept, so
/// that a child can be made in place.
struct Stack<const PARTS: usize> {
    places: Vec<Node<PARTS>>,
    height: usize,
}

impl<const PARTS: usize> Stack<PARTS> {
    #[inline(always)]
    fn grow(&mut self, count: usize, filler: &Node<PARTS>) -> &mut [Node<PARTS>] {
        self.height += count;
        if self.places.len() < self.height {
            self.places.resize(self.height, *filler);
        }
        &mut self.places[self.height - count..self.height]
    }

    /// Removes the first goal and all that comes after it. What is left may hold an earlier solution.
    fn take_goal(&mut self) -> Option<Trail> {
        let goal = self.places[..self.height].iter().rposition(|node| node.moves_left == 0)?;
        self.height -= goal + 1;
        self.places.drain(..=goal).next_back().map(|node| node.trail)
    }
}

impl<'a, const PARTS: usize> Kernel<'a, PARTS> {
    pub fn new(heuristic: &'a Heuristic, pruner: &'a Pruner) -> Self {
        let probes = std::array::from_fn(|number| {
            let part = &heuristic.parts[number % heuristic.parts.len()];
            Probe { to_table: part.group.to_table, index: &part.table.index, bits: &part.table.bits }
        });
        Self {
            probes,
            views: &heuristic.views,
            pruner,
            moves: [Move::default(); _],
            lookups: [Lookup { order: &0, record: &Record::EMPTY, word: &0, region_shift: 0 }; _],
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
        for view in 0..self.views.len().min(MAX_VIEWS) {
            self.slide_tiles(batch, view, count);
            self.locate_bits(view, count);
            self.read_bits(view, count);
            count = self.keep_within_bound(view, count);
        }
        self.make_children(batch, stack.grow(count, &batch[0]))
    }

    #[inline(always)]
    fn list_moves(&mut self, batch: &[Node<PARTS>]) -> usize {
        let mut count = 0;
        for (parent, node) in batch.iter().enumerate() {
            let row = self.pruner.moves[node.arrival.state() as usize];
            for (choice, next) in self.moves[count..count + 4].iter_mut().enumerate() {
                *next = Move { transition: row[choice], parent: parent as u8, choice: choice as u8, effects: [0; _] };
            }
            count += usize::from(node.arrival.choices());
        }
        count
    }

    #[inline(always)]
    fn slide_tiles(&mut self, batch: &[Node<PARTS>], view: usize, count: usize) {
        let part_of = &self.views[view];
        for ((next, effect), lookup) in self.moves[..count].iter().zip(&mut self.effects[view]).zip(&mut self.lookups) {
            let parent = &batch[usize::from(next.parent)];
            let tile_cell = usize::from(next.transition.blank());
            let part = part_of[usize::from(parent.tiles[tile_cell])];
            let (probe, before) = (&self.probes[usize::from(part)], parent.parts[usize::from(part)]);
            let (from, to) = (probe.to_table[tile_cell], probe.to_table[usize::from(parent.arrival.blank())]);
            let (occupied, carry) = slide_cells(before.occupied, from, to);
            *effect = Effect { state: PartState { occupied, ..before }, part, slack: parent.slack[view] };
            lookup.order = probe.index.carries.entry(carry, before.order);
            lookup.record = probe.index.record(occupied);
            lookup.region_shift = probe.index.region_shift(from);
            prefetch(lookup.order);
            prefetch(lookup.record);
        }
    }

    #[inline(always)]
    fn locate_bits(&mut self, view: usize, count: usize) {
        for (effect, lookup) in self.effects[view][..count].iter_mut().zip(&mut self.lookups) {
            let probe = &self.probes[usize::from(effect.part)];
            effect.state.order = *lookup.order;
            lookup.word = &probe.bits[probe.index.word(lookup.record.layout(lookup.region_shift), effect.state.order)];
            prefetch(lookup.word);
        }
    }

    #[inline(always)]
    fn read_bits(&mut self, view: usize, count: usize) {
        for (effect, lookup) in self.effects[view][..count].iter_mut().zip(&self.lookups) {
            let farther = effect.state.distance + 1;
            let falls = ((lookup.word >> (effect.state.order % 64)) as u16 ^ farther >> 1) & 1;
            effect.state.distance = farther - 2 * falls;
            effect.slack += falls as i8 - 1;
        }
    }

    #[inline(always)]
    fn keep_within_bound(&mut self, view: usize, count: usize) -> usize {
        let mut kept = 0;
        for (number, effect) in self.effects[view][..count].iter().enumerate() {
            let place = kept % MAX_MOVES;
            self.moves[place] = self.moves[number];
            self.moves[place].effects[view] = number as u8;
            kept += usize::from(effect.slack >= 0);
        }
        kept
    }

    #[inline(always)]
    fn make_children(&self, batch: &[Node<PARTS>], children: &mut [Node<PARTS>]) -> bool {
        let mut any_goal = false;
        for (child, next) in children.iter_mut().zip(&self.moves) {
            let parent = &batch[usize::from(next.parent)];
            *child = *parent;
            for view in 0..self.views.len().min(MAX_VIEWS) {
                let effect = &self.effects[view][usize::from(next.effects[view]) % MAX_MOVES];
                child.parts[usize::from(effect.part)] = effect.state;
                child.slack[view] = effect.slack;
            }
            child.tiles[usize::from(parent.arrival.blank())] = parent.tiles[usize::from(next.transition.blank())];
            child.arrival = next.transition;
            child.trail = parent.trail.then(next.choice);
            child.moves_left = parent.moves_left - 1;
            any_goal |= parent.moves_left == 1;
            prefetch(self.pruner.moves.as_ptr().wrapping_add(next.transition.state() as usize));
        }
        any_goal
    }
}
