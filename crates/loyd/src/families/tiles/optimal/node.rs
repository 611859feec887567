//! What the search keeps of a position.

use super::grid::{Cell, Tiles};
use super::heuristic::{AdditivePdbs, FOLLOWED, Measured};
use super::position::Position;
use super::pruning::{MovePruningFsm, State, Transition};

/// The first moves from the root, as two bits each under a leading 1: each is a place in the
/// pruning machine's row. Later moves are not kept, because finding them again is nearly free.
#[derive(Clone, Copy)]
pub(super) struct PathPrefix(u64);

impl PathPrefix {
    pub const EMPTY: Self = Self(1);

    #[inline(always)]
    pub fn then(self, choice: u8) -> Self {
        Self(if self.is_full() { self.0 } else { self.0 << 2 | u64::from(choice) })
    }

    #[inline(always)]
    pub fn is_full(self) -> bool {
        self.0 >> 62 != 0
    }

    /// The moves of a blank that begins on `start`.
    pub fn moves(self, start: Cell, fsm: &MovePruningFsm) -> impl Iterator<Item = Transition> {
        (0..self.0.ilog2() / 2).rev().scan(State::from(start), move |state, place| {
            let transition = fsm.moves[*state as usize][(self.0 >> (2 * place)) as usize & 3];
            *state = transition.state();
            Some(transition)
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
    pub phase: u16,
}

/// A position within the bound. `PARTS` is at least the number of parts in the partitions that it follows.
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
    /// The partitions that it follows, as indexes of [`AdditivePdbs::holders`]. The tighter comes first, because it is
    /// likelier to rule a move out. At the root that is a guess.
    pub partitions: [u8; FOLLOWED],
    /// For each, how many more moves may raise its estimate.
    pub slack: [i8; FOLLOWED],
}

impl<const PARTS: usize> Node<PARTS> {
    /// The root of a pass that allows `bound` moves, unless the heuristic rules that out.
    pub fn root(heuristic: &AdditivePdbs, fsm: &MovePruningFsm, start: &Measured, bound: u16) -> Option<Self> {
        let Position { tiles, blank, .. } = start.position;
        let mut parts = [PartState::default(); PARTS];
        parts.iter_mut().zip(heuristic.followed_parts()).for_each(|(state, part)| *state = start.state(part));
        (start.estimate() <= bound).then(|| Self {
            parts,
            tiles,
            prefix: PathPrefix::EMPTY,
            arrival: fsm.start(blank),
            moves_left: bound,
            partitions: [0, FOLLOWED as u8 + 1],
            slack: [0, 1].map(|partition| start.slack(partition, bound)),
        })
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
