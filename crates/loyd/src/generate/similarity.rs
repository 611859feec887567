//! Deciding whether a puzzle is like one that a set already has.
//!
//! Two puzzles are alike if one starts on the other's solution, or has over half of its own solution's positions in common
//! with it. Positions are compared up to symmetry and labels, by their hashes. A collision could only drop a puzzle.

use std::collections::BTreeSet;

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::families::with_family;
use crate::family::Family;
use crate::grid::{Cell, Size};
use crate::puzzle::Puzzle;
use crate::scene::{Piece, Square};
use crate::solve::Moves;

/// The hashes of the positions along a solution, from the start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Fingerprint(Vec<u64>);

/// One of the eight symmetries of the square: a bit each for flipping the rows, flipping the columns and transposing.
#[derive(Clone, Copy)]
struct Symmetry {
    bits: usize,
    size: Size,
}

fn hash(parts: impl IntoIterator<Item = u64>) -> u64 {
    parts.into_iter().fold(0, |hash, part| xxh3_64_with_seed(&part.to_le_bytes(), hash))
}

/// A hash of parts whose order does not count.
fn hash_of_set(parts: impl IntoIterator<Item = u64>) -> u64 {
    parts.into_iter().fold(0, |sum, part| sum.wrapping_add(hash([part])))
}

impl Symmetry {
    fn offset(self, (down, right): (isize, isize)) -> u64 {
        let (down, right) =
            (if self.bits & 1 == 0 { down } else { -down }, if self.bits & 2 == 0 { right } else { -right });
        let (down, right) = if self.bits & 4 == 0 { (down, right) } else { (right, down) };
        u64::from(down as u32) << 32 | u64::from(right as u32)
    }

    /// The image of a cell, in half cells from the board's centre.
    fn cell(self, cell: Cell) -> u64 {
        let centred = |at: usize, side: usize| 2 * at as isize + 1 - side as isize;
        self.offset((centred(cell.row, self.size.rows), centred(cell.column, self.size.columns)))
    }

    fn square(self, cell: Cell, square: &Square) -> u64 {
        let directions = square.arrows.into_iter().flat_map(|arrows| arrows.directions());
        let colour = square.arrows.and_then(|arrows| arrows.colour).map_or(0, |colour| 1 + colour as u64);
        let kind = colour << 8 | (square.ground as u64) << 1 | u64::from(square.goal);
        let number = u64::from(square.number.unwrap_or(i32::MIN) as u32);
        hash([self.cell(cell), kind << 32 | number, hash_of_set(directions.map(|way| self.offset(way.offset())))])
    }

    fn piece(self, piece: &Piece) -> u64 {
        let cells = |cells: &[Cell]| hash_of_set(cells.iter().map(|&cell| self.cell(cell)));
        hash([cells(&piece.cells), piece.goal.as_deref().map_or(0, cells)])
    }
}

impl Fingerprint {
    /// For a puzzle that is like only itself.
    pub fn of_text(puzzle: &Puzzle) -> Self {
        Self(vec![xxh3_64(Puzzle::unnamed(puzzle.model.clone()).to_string().as_bytes())])
    }

    /// Zobrist hashing under each symmetry, of which the least stands for the position.
    pub fn along(puzzle: &Puzzle, solution: Option<&Moves>) -> Self {
        let mut scene = puzzle.scene();
        // Goals that belong to no one piece are part of the board.
        let by_shape = with_family!(&puzzle.model, family => family.has_goals_by_shape());
        let goals = scene.pieces.iter_mut().filter(|_| by_shape);
        let goals: Vec<_> = goals
            .filter_map(|piece| Some(Piece { goal: Some(piece.goal.take()?), cells: Vec::new(), ..piece.clone() }))
            .collect();
        let symmetries: [_; 8] = std::array::from_fn(|bits| Symmetry { bits, size: scene.size });
        let mut hashes = symmetries.map(|symmetry| {
            let squares = scene.size.cells().zip(&scene.squares).map(|(cell, square)| symmetry.square(cell, square));
            squares
                .chain(scene.pieces.iter().chain(&goals).map(|piece| symmetry.piece(piece)))
                .fold(0, |hash, part| hash ^ part)
        });
        let least = |hashes: [u64; 8]| hashes.into_iter().fold(u64::MAX, u64::min);
        let mut positions = vec![least(hashes)];
        for played in solution.into_iter().flat_map(|moves| puzzle.clone().play(&moves.to_string())).flatten() {
            for &index in [played.piece].iter().chain(&played.pushed) {
                let before = scene.pieces[index].clone();
                played.carry(&mut scene.pieces[index]);
                for (hash, symmetry) in hashes.iter_mut().zip(symmetries) {
                    *hash ^= symmetry.piece(&before) ^ symmetry.piece(&scene.pieces[index]);
                }
            }
            positions.push(least(hashes));
        }
        Self(positions)
    }

    fn is_like(&self, other: &Self) -> bool {
        let shared = self.0.iter().filter(|position| other.0.contains(position)).count();
        other.0.contains(&self.0[0]) || self.0.contains(&other.0[0]) || 2 * shared > self.0.len().min(other.0.len())
    }

    /// Each position, with whether it is in the later half.
    fn halves(&self) -> impl Iterator<Item = (u64, bool)> {
        self.0.iter().enumerate().map(|(index, &position)| (position, index >= self.0.len().div_ceil(2)))
    }
}

/// The puzzles of a set.
///
/// Prefix filtering: of two alike puzzles, one has a common position in the earlier half of its solution. So the endings,
/// which nearly all tiles boards share, are never matched with each other.
#[derive(Default)]
pub(super) struct PuzzleSet {
    members: Vec<Fingerprint>,
    /// Each position, whether it is in the later half, and whose it is.
    postings: BTreeSet<(u64, bool, u32)>,
}

impl PuzzleSet {
    pub fn insert(&mut self, fingerprint: Fingerprint) {
        let member = self.members.len() as u32;
        self.postings.extend(fingerprint.halves().map(|(position, is_late)| (position, is_late, member)));
        self.members.push(fingerprint);
    }

    pub fn has_one_like(&self, fingerprint: &Fingerprint) -> bool {
        let postings = |(position, is_late): (u64, bool)| {
            self.postings.range((position, false, 0)..=(position, !is_late, u32::MAX)).map(|posting| posting.2)
        };
        let mut tried = BTreeSet::new();
        let mut suspects = fingerprint.halves().flat_map(postings).filter(|&member| tried.insert(member));
        suspects.any(|member| self.members[member as usize].is_like(fingerprint))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;
    use crate::{Budget, SolveOptions};

    fn fingerprint(text: &str) -> Fingerprint {
        let puzzle: Puzzle = text.parse().unwrap();
        Fingerprint::along(&puzzle, puzzle.solve(&SolveOptions::new(), &Budget::new()).unwrap().moves.as_ref())
    }

    #[test]
    fn symmetry_and_labels_do_not_count() {
        for [one, image, other] in [
            ["BAAC/BAAC/DEEF/DGHF/IJ..", "XAAY/XAAY/BCCD/BEFD/..GH", "BAAC/BAAC/DEEF/DGHF/I.J."],
            [
                "match: shape\ngoal: A r1c3\nAB./CC.",
                "match: shape\ngoal: A r1c3\nBA./CC.",
                "match: shape\ngoal: A r1c3\nA.B/CC.",
            ],
            ["1 2 3/4 5 6/0 7 8", "1 2 0/4 5 3/7 8 6", "1 2 3/0 5 6/4 7 8"],
            ["1 2 2/2 1 1/1 1 0", "1 2 1/2 1 1/2 1 0", "1 2 2/2 1 1/2 1 0"],
            [
                "kind: arrows\nrule: free\ne s/n G",
                "kind: arrows\nrule: free\ns w/e G",
                "kind: arrows\nrule: free\ne s/e G",
            ],
        ] {
            assert_eq!(fingerprint(one).0[0], fingerprint(image).0[0], "{one}");
            assert_ne!(fingerprint(one).0[0], fingerprint(other).0[0], "{one}");
        }
    }

    #[test]
    fn a_position_has_one_hash_however_it_was_reached() {
        for name in ["pennant", "klondike", "drink-me", "rate-your-mind-pal"] {
            let mut position = crate::catalogue::get(name).unwrap();
            let moves = position.solve(&SolveOptions::new(), &Budget::new()).unwrap().moves.unwrap();
            let along = Fingerprint::along(&position, Some(&moves));
            position.play(&moves.iter().next().unwrap()).unwrap();
            assert_eq!(Fingerprint::along(&position, None).0, along.0[1..2], "{name}");
        }
    }

    #[test]
    fn the_index_finds_what_comparing_every_pair_finds() {
        let (mut random, mut set, mut alike) = (Random::new(1), PuzzleSet::default(), 0);
        for _ in 0..600 {
            let length = 1 + random.below(9) as u64;
            let path = Fingerprint(
                (0..length).rev().map(|left| (left << 32) + random.below(1 + (left * left) as usize) as u64).collect(),
            );
            let is_alike = set.members.iter().any(|member| member.is_like(&path));
            assert_eq!(set.has_one_like(&path), is_alike);
            alike += usize::from(is_alike);
            if !is_alike && length > 4 {
                set.insert(path);
            }
        }
        assert!((100..590).contains(&alike), "{alike}");
    }
}
