//! What the search keeps of a position.

use super::grid::{Cell, Tiles};
use super::heuristic::{AdditivePdbs, Measured};
use super::index::Placement;
use super::partition::MAX_PARTITIONS;
use super::position::Position;
use super::pruning::{MovePruningFsm, State, Transition};

/// The first moves from the root, as two bits each under a leading 1: each is a place in the
/// pruning machine's row. Later moves are not kept, because finding them again is nearly free.
#[derive(Clone, Copy)]
pub(super) struct PathPrefix(u64);

impl PathPrefix {
    const EMPTY: Self = Self(1);

    #[inline(always)]
    pub fn then(self, choice: u8) -> Self {
        Self(if self.0 >> 62 == 0 { self.0 << 2 | u64::from(choice) } else { self.0 })
    }

    /// The cells that the blank visits after `start`.
    pub fn cells(self, start: Cell, fsm: &MovePruningFsm) -> impl Iterator<Item = Cell> {
        (0..self.0.ilog2() / 2).rev().scan(State::from(start), move |state, place| {
            let transition = fsm.moves[*state as usize][(self.0 >> (2 * place)) as usize & 3];
            *state = transition.state();
            Some(transition.blank())
        })
    }
}

/// A part's placement, with the two low bits of its distance from home.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
pub(super) struct PartState {
    pub occupied: u32,
    pub order: u16,
    /// Its higher bits mean nothing.
    pub phase: u8,
}

/// A position within the bound. `PARTS` is at least the number of parts in all partitions.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(super) struct Node<const PARTS: usize> {
    pub parts: [PartState; PARTS],
    /// The entry under the blank is stale.
    pub tiles: Tiles,
    pub prefix: PathPrefix,
    pub arrival: Transition,
    /// The moves that the bound still allows.
    pub moves_left: u16,
    /// For each partition, how many more moves may raise its estimate. The tighter partition's comes first.
    pub slack: [i8; MAX_PARTITIONS],
    /// The partition to consult first, because it is likelier to rule a move out. At the root it is a guess.
    pub tighter_partition: u8,
}

impl<const PARTS: usize> Node<PARTS> {
    /// The root of a pass that allows `bound` moves, unless the heuristic rules that out.
    pub fn root(heuristic: &AdditivePdbs, fsm: &MovePruningFsm, start: &Measured, bound: u16) -> Option<Self> {
        let Position { tiles, blank, .. } = start.position;
        let mut parts = [PartState::default(); PARTS];
        let mut estimates = [0; MAX_PARTITIONS];
        for (number, part) in heuristic.parts.iter().enumerate() {
            let (Placement { occupied, order }, distance) = start.parts[number];
            parts[number] = PartState { occupied, order, phase: distance as u8 };
            estimates[part.group.partition] += distance;
        }
        let slack = estimates.map(|estimate| i8::try_from(bound.saturating_sub(estimate) / 2).unwrap_or(i8::MAX));
        let arrival = fsm.start(blank);
        let root =
            Self { parts, prefix: PathPrefix::EMPTY, arrival, moves_left: bound, slack, tighter_partition: 0, tiles };
        estimates.iter().all(|&estimate| estimate <= bound).then_some(root)
    }
}

/// Nodes in depth-first order, the one to try first on top. Places above the top are kept, so
/// that a child can be made in place.
pub(super) struct Stack<const PARTS: usize> {
    pub places: Vec<Node<PARTS>>,
    pub height: usize,
}

impl<const PARTS: usize> Stack<PARTS> {
    #[inline(always)]
    pub fn grow(&mut self, count: usize, filler: &Node<PARTS>) -> &mut [Node<PARTS>] {
        self.height += count;
        if self.places.len() < self.height {
            self.places.resize(self.height, *filler);
        }
        &mut self.places[self.height - count..self.height]
    }

    /// Removes the first goal and all that comes after it. What is left may hold an earlier solution.
    pub fn take_goal(&mut self) -> Option<PathPrefix> {
        let goal = self.places[..self.height].iter().rposition(|node| node.moves_left == 0)?;
        self.height -= goal + 1;
        self.places.drain(..=goal).next_back().map(|node| node.prefix)
    }
}
