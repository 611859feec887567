//! Move pruning by a finite-state machine that rejects duplicate move sequences (Taylor and Korf, 1993).
//!
//! Two walks of the blank are duplicates if they start on one cell and permute the tiles alike: three half-turns of a
//! 2x2 block clockwise or anticlockwise, say, or a move and its inverse beside no move at all. Only the shorter is
//! kept, or between equals the one that a search tries first. The first of the shortest solutions contains no rejected
//! walk, so pruning never changes the answer.

use hashbrown::{HashMap, HashSet};
use loyd_search::{Budget, Limit, map_in_parallel};

use super::grid::{Cell, Grid};

/// A machine this deep is worth making on several threads, but each holds a search in memory.
const MIN_PARALLEL_DEPTH: u32 = 10;
const MAX_THREADS: usize = 4;

/// A state of the machine. State `n` is a blank on cell `n` with no history that matters.
pub(super) type State = u32;

/// More than the number of any move of the blank.
pub(super) const EDGES: usize = 128;

/// An allowed move: the machine's new state, how many moves that allows, the side from which the blank
/// comes, and its new cell.
#[derive(Clone, Copy, Default)]
pub(super) struct Transition(pub u32);

impl Transition {
    fn new(state: State, choices: u8, edge: u8) -> Self {
        Self(state << 11 | u32::from(choices) << 8 | u32::from(edge))
    }

    /// Numbers a move of the blank.
    pub fn edge_of(from: Cell, to: Cell) -> u8 {
        (u8::from(from.abs_diff(to) == 1) << 1 | u8::from(from < to)) << 5 | to
    }

    #[inline(always)]
    pub fn edge(self) -> usize {
        self.0 as usize % EDGES
    }

    #[inline(always)]
    pub fn blank(self) -> Cell {
        self.0 as Cell % 32
    }

    #[inline(always)]
    pub fn choices(self) -> u8 {
        (self.0 >> 8) as u8 & 7
    }

    #[inline(always)]
    pub fn state(self) -> State {
        self.0 >> 11
    }
}

pub(super) struct MovePruningFsm {
    /// Each state's row starts with its allowed moves, the one to try first coming last.
    pub moves: Vec<[Transition; 4]>,
    choices: Vec<u8>,
}

/// A walk of the blank, as five bits for each cell on it, the latest lowest.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Walk(u128);

impl Walk {
    /// Cells are stored plus one, so that a walk's length shows.
    fn at(cell: Cell) -> Self {
        Self(0).then(cell)
    }

    fn then(self, cell: Cell) -> Self {
        Self(self.0 << 5 | u128::from(cell + 1))
    }

    fn end(self) -> Cell {
        (self.0 & 31) as Cell - 1
    }

    fn moves(self) -> u32 {
        self.0.ilog2() / 5
    }

    fn without_last_move(self) -> Self {
        Self(self.0 >> 5)
    }

    /// The walk itself, then each shorter suffix.
    fn suffixes(self) -> impl Iterator<Item = Self> {
        (1..=self.moves() + 1).rev().map(move |cells| Self(self.0 & ((1 << (5 * cells)) - 1)))
    }
}

impl MovePruningFsm {
    /// The machine that rejects every duplicate sequence of up to `depth` moves.
    pub fn new(grid: Grid, depth: u32, budget: &Budget) -> Result<Self, Limit> {
        let threads = if depth < MIN_PARALLEL_DEPTH { 1 } else { budget.threads().min(MAX_THREADS) };
        let from_cell = |start| budget.check().map(|()| duplicate_sequences(grid, start, depth));
        let mut rejected = HashSet::new();
        for walks in map_in_parallel(threads, grid.cells(), from_cell) {
            rejected.extend(walks?);
        }
        Ok(Self::rejecting(grid, &rejected))
    }

    /// How a search arrives at its root.
    pub fn start(&self, blank: Cell) -> Transition {
        Transition::new(blank.into(), self.choices[usize::from(blank)], blank)
    }

    /// An Aho-Corasick automaton: a state is the longest suffix of the walk so far that is a prefix of a rejected walk.
    fn rejecting(grid: Grid, rejected: &HashSet<Walk>) -> Self {
        let is_minimal = |walk: &&Walk| walk.suffixes().nth(1).is_none_or(|suffix| !rejected.contains(&suffix));
        let mut prefixes: HashMap<Walk, Option<State>> = HashMap::new();
        for walk in rejected.iter().filter(is_minimal) {
            let mut prefix = walk.without_last_move();
            while prefix.moves() > 0 && prefixes.insert(prefix, None).is_none() {
                prefix = prefix.without_last_move();
            }
        }
        let mut states: Vec<Walk> = grid.cells().map(Walk::at).collect();
        let (mut moves, mut choices) = (Vec::new(), Vec::new());
        while let Some(&walk) = states.get(moves.len()) {
            let mut row = [Transition::default(); 4];
            let mut count = 0;
            let longer = grid.neighbours(walk.end()).rev().map(|cell| walk.then(cell));
            let allowed = longer.filter(|walk| !walk.suffixes().any(|suffix| rejected.contains(&suffix)));
            for next in allowed {
                let state = next.suffixes().find_map(|suffix| {
                    Some(*prefixes.get_mut(&suffix)?.get_or_insert_with(|| {
                        states.push(suffix);
                        states.len() as State - 1
                    }))
                });
                row[count] =
                    Transition::new(state.unwrap_or(next.end().into()), 0, Transition::edge_of(walk.end(), next.end()));
                count += 1;
            }
            moves.push(row);
            choices.push(count as u8);
        }
        assert!(moves.len() <= Transition(u32::MAX).state() as usize, "the deepest machine has far fewer states");
        for next in moves.as_flattened_mut() {
            *next = Transition::new(next.state(), choices[next.state() as usize], next.edge() as u8);
        }
        Self { moves, choices }
    }
}

/// Searches breadth-first from `start` for the walks that lead to a board seen before.
fn duplicate_sequences(grid: Grid, start: Cell, depth: u32) -> Vec<Walk> {
    // Five bits a cell, with 0 for the blank.
    let tiles = grid.cells().filter(|&cell| cell != start);
    let board = tiles.fold(0, |board, cell| board | u128::from(cell + 1) << (5 * cell));
    let mut seen: HashSet<u128> = HashSet::from([board]);
    let mut duplicates = Vec::new();
    let mut level = vec![(Walk::at(start), board)];
    for _ in 0..depth {
        for (walk, board) in std::mem::take(&mut level) {
            for cell in grid.neighbours(walk.end()) {
                let undoes = walk.moves() > 1 && cell == walk.without_last_move().end();
                if undoes {
                    continue;
                }
                let tile = board >> (5 * cell) & 31;
                let next = board ^ tile << (5 * cell) ^ tile << (5 * walk.end());
                if seen.insert(next) {
                    level.push((walk.then(cell), next));
                } else {
                    duplicates.push(walk.then(cell));
                }
            }
        }
    }
    duplicates
}
