//! The tree of a level-by-level search: the positions of its last level, and parent links for the rest.

use super::tray::{Move, MoveGenerator, Position, Tray, folded};
use crate::families::blocks::packed::PlaceId;

/// A move of a position in the last level.
#[derive(Clone, Copy)]
pub(super) struct Branch {
    pub parent: u32,
    pub made: Move,
}

#[derive(Default)]
struct Level {
    places: Vec<PlaceId>,
    boards: Vec<u64>,
    hashes: Vec<u64>,
}

pub(super) struct Tree<'a> {
    tray: &'a Tray<'a>,
    generator: MoveGenerator,
    level: Level,
    spare: Level,
    /// For each position below the roots, a level after another.
    branches: Vec<Branch>,
    level_starts: Vec<usize>,
    slots: usize,
    words: usize,
}

impl<'a> Tree<'a> {
    pub fn new(tray: &'a Tray) -> Self {
        let (slots, words) = (tray.start.places.len(), tray.start.board.len());
        let (level, spare, branches, level_starts) = Default::default();
        Self { tray, generator: MoveGenerator::new(tray), level, spare, branches, level_starts, slots, words }
    }

    /// The memory for each position of a level, which is held for two levels.
    pub fn bytes_per_width(tray: &Tray) -> usize {
        2 * (size_of_val(&tray.start.places[..]) + size_of_val(&tray.start.board[..]) + size_of::<u64>())
    }

    /// Begins again, from one position.
    pub fn reset(&mut self, root: &Position) {
        self.level.clear();
        self.branches.clear();
        self.level_starts.clear();
        self.add_root(root);
    }

    pub fn add_root(&mut self, root: &Position) {
        self.level.push(&root.places, &root.board, root.hash);
    }

    pub fn width(&self) -> usize {
        self.level.hashes.len()
    }

    pub fn depth(&self) -> usize {
        self.level_starts.len()
    }

    /// The positions below the roots.
    pub fn size(&self) -> usize {
        self.branches.len()
    }

    #[inline(always)]
    pub fn places(&self, index: usize) -> &[PlaceId] {
        &self.level.places[index * self.slots..][..self.slots]
    }

    /// Whether `made` is legal in a position of the last level.
    pub fn allows(&mut self, index: usize, made: Move) -> bool {
        let from = self.places(index)[made.slot()];
        let board = &mut self.level.boards[index * self.words..][..self.words];
        self.generator.destinations(self.tray, from, board).contains(&made.to())
    }

    /// Calls `visit` with the places of a position, each move of its `slots` and the folded hash after it.
    /// Returns their number.
    #[inline(always)]
    pub fn expand(
        &mut self,
        index: usize,
        slots: impl Iterator<Item = usize>,
        mut visit: impl FnMut(&[PlaceId], Branch, u64),
    ) -> usize {
        let places = &self.level.places[index * self.slots..][..self.slots];
        let (board, mut count) = (&mut self.level.boards[index * self.words..][..self.words], 0);
        for slot in slots {
            for &to in self.generator.destinations(self.tray, places[slot], board) {
                let hash = self.level.hashes[index] ^ self.tray.code(places[slot]) ^ self.tray.code(to);
                visit(places, Branch { parent: index as u32, made: Move::new(slot, to) }, folded(hash));
                count += 1;
            }
        }
        count
    }

    /// Makes a new last level.
    pub fn grow(&mut self, branches: impl Iterator<Item = Branch>) {
        let Self { tray, level, spare, slots, words, .. } = self;
        std::mem::swap(level, spare);
        level.clear();
        self.level_starts.push(self.branches.len());
        for (index, branch) in branches.enumerate() {
            let parent = branch.parent as usize;
            let (places, board) =
                (&spare.places[parent * *slots..][..*slots], &spare.boards[parent * *words..][..*words]);
            level.push(places, board, spare.hashes[parent]);
            let (places, board) = (&mut level.places[index * *slots..], &mut level.boards[index * *words..]);
            level.hashes[index] ^= tray.apply(places, board, branch.made);
            self.branches.push(branch);
        }
    }

    /// The moves from a root to a position of the last level.
    pub fn path_to(&self, index: usize) -> Vec<Move> {
        let back = self.level_starts.iter().rev().scan(index, |index, &start| {
            let Branch { parent, made } = self.branches[start + *index];
            *index = parent as usize;
            Some(made)
        });
        let mut path: Vec<_> = back.collect();
        path.reverse();
        path
    }

    /// The moves from a root that end with `last`.
    pub fn path(&self, last: Branch) -> Vec<Move> {
        [self.path_to(last.parent as usize), vec![last.made]].concat()
    }
}

impl Level {
    fn clear(&mut self) {
        self.places.clear();
        self.boards.clear();
        self.hashes.clear();
    }

    #[inline(always)]
    fn push(&mut self, places: &[PlaceId], board: &[u64], hash: u64) {
        self.places.extend_from_slice(places);
        self.boards.extend_from_slice(board);
        self.hashes.push(hash);
    }
}
