//! Ruling out a subtree of IDA* with a whole catalogue of partitions, consulted lazily.
//!
//! The maximum of many partitions prunes several times more than that of two, but costs as many times more to follow.
//! Nine nodes in ten have no slack left, though: some partition's estimate must fall with every move. So only the nodes
//! with slack follow all partitions, and hand each child without any to the [`Kernel`] with its two tightest.
//!
//! That loses the depth-first order, so this says only whether a subtree has a solution.

use std::ops::ControlFlow;

use super::grid::{CELL_SLOTS, Tiles, members, slot};
use super::heuristic::{AdditivePdbs, FOLLOWED, Measured};
use super::kernel::{self, Batch, Kernel};
use super::lookup::{Lookup, PartTable, fetch};
use super::node::{Node, PartState, PathPrefix, Stack};
use super::partition::{MAX_GROUPS, MAX_PARTITIONS};
use super::pruning::{MovePruningFsm, Transition};
use crate::cpu::with_best_instructions;

/// The nodes with slack that are expanded together.
const BATCH: usize = 4;
/// The batches between two calls of `poll`.
const BATCHES_PER_POLL: u32 = 256;
/// In choosing a second partition, one more move of slack counts as much as this many parts shared with the first.
const SHARED_PER_SLACK: usize = 3;

type Slacks = [i8; MAX_PARTITIONS];

/// A position with the state of every part.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
struct WideNode {
    parts: [PartState; MAX_GROUPS],
    tiles: Tiles,
    slacks: Slacks,
    arrival: Transition,
    moves_left: u16,
}

/// What the screens of one pass share.
pub(super) struct Catalogue<'a> {
    heuristic: &'a AdditivePdbs,
    tables: &'a [PartTable<'a>],
    fsm: &'a MovePruningFsm,
    root: WideNode,
    /// By tile: the parts that hold it.
    holders: [Vec<u8>; CELL_SLOTS],
    /// By part: 1 for each partition that has it.
    memberships: [Slacks; MAX_GROUPS],
    /// By two partitions: the parts that they share.
    overlaps: [[u8; MAX_PARTITIONS]; MAX_PARTITIONS],
}

impl<'a> Catalogue<'a> {
    /// For a pass whose `bound` the heuristic does not rule out at the `start`.
    pub fn new(
        heuristic: &'a AdditivePdbs,
        tables: &'a [PartTable<'a>],
        fsm: &'a MovePruningFsm,
        start: &Measured,
        bound: u16,
    ) -> Self {
        let mut root = WideNode {
            parts: [PartState::default(); _],
            tiles: start.position.tiles,
            slacks: std::array::from_fn(|partition| start.slack(partition, bound)),
            arrival: fsm.start(start.position.blank),
            moves_left: bound,
        };
        let mut holders = [const { Vec::new() }; _];
        for (number, part) in heuristic.parts.iter().enumerate() {
            root.parts[number] = start.state(number);
            members(part.group.tiles).for_each(|tile| holders[slot(tile)].push(number as u8));
        }
        let (mut memberships, mut overlaps) = ([[0; _]; _], [[0; _]; _]);
        for (number, parts) in heuristic.partitions.iter().enumerate() {
            parts.iter().for_each(|&part| memberships[part][number] = 1);
            for (overlap, others) in overlaps[number].iter_mut().zip(&heuristic.partitions) {
                *overlap = parts.iter().filter(|part| others.contains(part)).count() as u8;
            }
            overlaps[number][number] = u8::MAX;
        }
        Self { heuristic, tables, fsm, root, holders, memberships, overlaps }
    }

    /// False if there is no solution below `prefix`, which is not full. `poll` hears of the nodes expanded since its
    /// last call, and may end the search.
    pub fn may_have_solution<const PARTS: usize>(
        &self,
        prefix: PathPrefix,
        poll: &mut impl FnMut(u64) -> ControlFlow<()>,
    ) -> bool {
        let mut screen = Screen::<PARTS>::new(self);
        let mut root = self.root;
        for arrival in prefix.moves(root.arrival.blank(), self.fsm) {
            screen.make_children(&[root], |_| [arrival]);
            root = screen.children[0];
        }
        if root.moves_left == 0 || tightest(&root.slacks, &[0; _]).0 < 0 {
            return root.moves_left == 0;
        }
        screen.file(&root);
        loop {
            let mut expanded = 0;
            let is_solved = with_best_instructions(
                #[inline(always)]
                || screen.run_batches(&mut expanded),
            );
            if poll(expanded).is_break() || is_solved || screen.wide.len() + screen.narrow.height == 0 {
                return is_solved;
            }
        }
    }

    /// `node` as the kernel follows it, with the `first` partition and the one that best complements that.
    #[inline(always)]
    fn narrowed<const PARTS: usize>(&self, node: &WideNode, first: usize, narrow: &mut Node<PARTS>) {
        let chosen = [first, tightest(&node.slacks, &self.overlaps[first]).1];
        for (states, partition) in narrow.parts.chunks_exact_mut(PARTS / FOLLOWED).zip(chosen) {
            for (state, &part) in states.iter_mut().zip(&self.heuristic.partitions[partition]) {
                *state = node.parts[part % MAX_GROUPS];
            }
        }
        (narrow.tiles, narrow.arrival, narrow.moves_left) = (node.tiles, node.arrival, node.moves_left);
        narrow.partitions = [FOLLOWED * chosen[0], FOLLOWED * chosen[1] + 1].map(|number| number as u8);
        narrow.slack = chosen.map(|partition| node.slacks[partition]);
    }
}

/// The slack and number of the partition with the least slack, given a penalty for each.
#[inline(always)]
fn tightest(slacks: &Slacks, penalties: &[u8; MAX_PARTITIONS]) -> (i8, usize) {
    let mut least = i16::MAX;
    for number in 0..MAX_PARTITIONS {
        let cost = i16::from(slacks[number]) * SHARED_PER_SLACK as i16 + i16::from(penalties[number]);
        least = least.min(cost * MAX_PARTITIONS as i16 + number as i16);
    }
    let number = least as usize % MAX_PARTITIONS;
    (slacks[number], number)
}

struct Screen<'a, const PARTS: usize> {
    catalogue: &'a Catalogue<'a>,
    /// The nodes to expand that have slack, and those that have none.
    wide: Vec<WideNode>,
    narrow: Stack<PARTS>,
    children: Vec<WideNode>,
    lookups: Vec<Lookup<'a>>,
    kernel: Kernel<'a, PARTS>,
    batch: Batch<PARTS>,
}

impl<'a, const PARTS: usize> Screen<'a, PARTS> {
    fn new(catalogue: &'a Catalogue<'a>) -> Self {
        let Catalogue { heuristic, tables, fsm, root, .. } = catalogue;
        let filler = Node {
            parts: [PartState::default(); _],
            tiles: root.tiles,
            prefix: PathPrefix::EMPTY,
            arrival: root.arrival,
            moves_left: 0,
            partitions: [0; _],
            slack: [0; _],
        };
        Self {
            catalogue,
            wide: Vec::new(),
            narrow: Stack { places: Vec::new(), height: 0 },
            children: Vec::new(),
            lookups: vec![
                Lookup::idle(&tables[0]);
                4 * BATCH * catalogue.holders.iter().map(Vec::len).fold(0, usize::max)
            ],
            kernel: Kernel::new(heuristic, tables, fsm),
            batch: [filler; _],
        }
    }

    /// True once the goal is met.
    #[inline(always)]
    fn run_batches(&mut self, expanded: &mut u64) -> bool {
        let rows = &self.catalogue.fsm.moves;
        for _ in 0..BATCHES_PER_POLL {
            if self.narrow.height >= kernel::BATCH || self.wide.is_empty() {
                if self.kernel.expand_top(&mut self.batch, &mut self.narrow, expanded) {
                    return true;
                }
                if self.narrow.height == 0 && self.wide.is_empty() {
                    break;
                }
                continue;
            }
            let mut wide = std::mem::take(&mut self.wide);
            let kept = wide.len().saturating_sub(BATCH);
            *expanded += (wide.len() - kept) as u64;
            self.make_children(&wide[kept..], |at| rows[at.state() as usize].into_iter().take(at.choices().into()));
            wide.truncate(kept);
            self.wide = wide;
            let children = std::mem::take(&mut self.children);
            for child in &children {
                self.file(child);
            }
            self.children = children;
        }
        false
    }

    /// Puts a node that is within the bound, and not the goal, on its stack.
    #[inline(always)]
    fn file(&mut self, node: &WideNode) {
        match tightest(&node.slacks, &[0; _]) {
            (0, first) => self.catalogue.narrowed(node, first, &mut self.narrow.grow(1, &self.batch[0])[0]),
            _ => self.wide.extend_from_slice(std::slice::from_ref(node)),
        }
    }

    #[inline(always)]
    fn make_children<Moves: IntoIterator<Item = Transition>>(
        &mut self,
        parents: &[WideNode],
        moves: impl Fn(Transition) -> Moves,
    ) {
        let Catalogue { tables, holders, memberships, .. } = self.catalogue;
        let mut count = 0;
        self.children.clear();
        for parent in parents {
            for arrival in moves(parent.arrival) {
                let (from, to) = (arrival.blank(), parent.arrival.blank());
                let tile = parent.tiles[slot(from)];
                for (lookup, &part) in self.lookups[count..].iter_mut().zip(&holders[slot(tile)]) {
                    lookup.begin(&tables[usize::from(part)], &parent.parts[usize::from(part) % MAX_GROUPS], arrival);
                }
                count += holders[slot(tile)].len();
                self.children.extend_from_slice(std::slice::from_ref(parent));
                let child = self.children.last_mut().expect("it was just added");
                (child.tiles[slot(to)], child.arrival, child.moves_left) = (tile, arrival, parent.moves_left - 1);
            }
        }
        fetch(&mut self.lookups[..count]);
        let mut lookups = self.lookups.iter_mut();
        for child in &mut self.children {
            let mut slacks = child.slacks;
            // The entry under the blank is stale, so it is the tile that moved.
            for (&part, lookup) in holders[slot(child.tiles[slot(child.arrival.blank())])].iter().zip(&mut lookups) {
                let (part, rose) = (usize::from(part) % MAX_GROUPS, lookup.read() - 1);
                child.parts[part] = lookup.state;
                for (slack, member) in slacks.iter_mut().zip(&memberships[part]) {
                    *slack -= member & rose;
                }
            }
            child.slacks = slacks;
        }
    }
}
