//! A board as one dense number, for the search on disk.
//!
//! The cells are read in lines that run across the board's shorter side. A key's digits are, from high to low, the
//! Lehmer code of the tiles in that order (for each, how many later tiles are smaller) and the blank's cell. A move
//! along a line changes only the blank's digit. A move to the next line takes one tile past a line's worth of
//! others, and the new digits of those tiles follow from their old digits alone, so no key is ever fully decoded.

use loyd_search::Keyed;

use super::board::Board;
use super::moves::moves;
use crate::error::{Error, ErrorCode};
use crate::family::KeyedMoves;
use crate::grid::Direction;
use crate::solve::Moves;

const MAX_CELLS: usize = 256;
/// With two bits to spare, the rounding in [`KeyedBoard::digit`] never reaches a digit.
const WORD_VALUES: u128 = 1 << 62;

/// Where one digit lies in the key.
#[derive(Clone, Copy)]
struct Digit {
    word: usize,
    radix: u64,
    /// The product of the radices below it in its word.
    weight: u64,
    /// The product of the radices above it in its word.
    above: u64,
}

pub(super) struct KeyedBoard {
    /// The number of cells in a line.
    line: usize,
    is_transposed: bool,
    /// One for each tile, and last the blank's.
    digits: Vec<Digit>,
    /// For each word, 2^128 over the number of its values, rounded up.
    reciprocals: Vec<u128>,
    /// For each cell, whether its line has a cell before it and after it.
    neighbours: Vec<[bool; 2]>,
    key_bits: usize,
    start: Vec<u64>,
    goal: Vec<u64>,
    identity: String,
}

impl KeyedBoard {
    pub fn new(board: &Board) -> Result<Self, Error> {
        let (size, cells) = (board.size(), board.size().area());
        if cells > MAX_CELLS {
            let message = format!("a search on disk takes tile boards of at most {MAX_CELLS} cells");
            return Err(Error::new(ErrorCode::TooLarge, message));
        }
        let (line, is_transposed) = (size.rows.min(size.columns), size.rows < size.columns);
        let (digits, values) = lay_out(cells);
        let encode = |tiles: &[u32]| {
            let index = |cell: usize| if is_transposed { cell % line * size.columns + cell / line } else { cell };
            encode(&digits, values.len(), (0..cells).map(|cell| tiles[index(cell)]).collect())
        };
        let top_bits = (values[values.len() - 1] - 1).max(1).ilog2() as usize + 1;
        Ok(Self {
            line,
            is_transposed,
            reciprocals: values.iter().map(|&count| (u128::MAX / u128::from(count)).wrapping_add(1)).collect(),
            neighbours: (0..cells).map(|cell| [cell % line > 0, cell % line + 1 < line]).collect(),
            key_bits: 64 * (values.len() - 1) + top_bits,
            start: encode(board.tiles()),
            goal: encode(board.goal()),
            identity: format!("tiles, keys 1, {size}, from {:?} to {:?}", board.tiles(), board.goal()),
            digits,
        })
    }

    /// Reads a digit with no division, by taking its word as a fraction of the word's range.
    #[inline(always)]
    fn digit(&self, key: &[u64], digit: &Digit) -> u64 {
        let word = word_of(key, digit);
        let fraction = (u128::from(key[word]).wrapping_mul(self.reciprocals[word]) >> 64) as u64 + 1;
        ((u128::from(fraction.wrapping_mul(digit.above)) * u128::from(digit.radix)) >> 64) as u64
    }

    #[inline(always)]
    fn blank(&self, key: &[u64]) -> usize {
        self.digit(key, &self.digits[self.digits.len() - 1]) as usize
    }

    /// Takes the tile of the first of `digits` past the others, which come after it on the board if `IS_FORWARD`.
    #[inline(always)]
    fn carry<'a, const IS_FORWARD: bool>(
        &self,
        key: &[u64],
        mut digits: impl Iterator<Item = &'a Digit>,
        moved: &mut [u64],
    ) {
        let mut replace = |digit: &Digit, old: u64, new: u64| {
            let word = &mut moved[word_of(key, digit)];
            *word = word.wrapping_add(new.wrapping_sub(old).wrapping_mul(digit.weight));
        };
        let Some(mut here) = digits.next() else { return };
        let mut old = self.digit(key, here);
        let mut carried = old;
        for next in digits {
            // Swapping neighbours with digits (a, b) gives (b, a - 1) if a > b, and else (b + 1, a).
            let passed = self.digit(key, next);
            if IS_FORWARD {
                replace(here, old, passed + u64::from(carried <= passed));
                carried -= u64::from(carried > passed);
            } else {
                replace(here, old, passed - u64::from(passed > carried));
                carried += u64::from(passed <= carried);
            }
            (here, old) = (next, passed);
        }
        replace(here, old, carried);
    }

    #[inline(always)]
    fn expand_keys(&self, words: usize, keys: &[u64], successors: &mut Vec<u64>) {
        let (line, mut end) = (self.line, successors.len());
        successors.resize(end + 4 * keys.len(), 0);
        for key in keys.chunks_exact(words) {
            let blank = self.blank(key);
            let shifted = |moved: &mut [u64], cells: isize| {
                moved.copy_from_slice(key);
                moved[0] = key[0].wrapping_add_signed(cells as i64);
            };
            for (cells, exists) in [-1, 1].into_iter().zip(self.neighbours[blank]) {
                shifted(&mut successors[end..][..words], cells);
                end += words * usize::from(exists);
            }
            if blank >= line {
                let moved = &mut successors[end..][..words];
                shifted(moved, -(line as isize));
                self.carry::<true>(key, self.digits[blank - line..blank].iter(), moved);
                end += words;
            }
            if blank + line < self.digits.len() {
                let moved = &mut successors[end..][..words];
                shifted(moved, line as isize);
                self.carry::<false>(key, self.digits[blank..blank + line].iter().rev(), moved);
                end += words;
            }
        }
        successors.truncate(end);
    }
}

/// The test lets the compiler keep a one-word key in a register.
#[inline(always)]
fn word_of(key: &[u64], digit: &Digit) -> usize {
    if key.len() == 1 { 0 } else { digit.word }
}

/// The digits of a board of `cells`, and the number of values of each word.
fn lay_out(cells: usize) -> (Vec<Digit>, Vec<u64>) {
    let (mut digits, mut values) = (Vec::new(), vec![1u64]);
    for radix in std::iter::once(cells as u64).chain(1..cells as u64) {
        if u128::from(values[values.len() - 1]) * u128::from(radix) > WORD_VALUES {
            values.push(1);
        }
        let word = values.len() - 1;
        digits.push(Digit { word, radix, weight: values[word], above: 0 });
        values[word] *= radix;
    }
    digits.reverse();
    digits.iter_mut().for_each(|digit| digit.above = values[digit.word] / digit.weight / digit.radix);
    (digits, values)
}

fn encode(digits: &[Digit], words: usize, mut tiles: Vec<u32>) -> Vec<u64> {
    let mut key = vec![0; words];
    let blank = tiles.iter().take_while(|&&tile| tile != 0).count();
    tiles.remove(blank);
    let smaller_later = |index: usize| tiles[index..].iter().filter(|&&later| later < tiles[index]).count();
    for (digit, value) in digits.iter().zip((0..tiles.len()).map(smaller_later).chain([blank])) {
        key[digit.word] += value as u64 * digit.weight;
    }
    key
}

impl Keyed for KeyedBoard {
    fn identity(&self) -> String {
        self.identity.clone()
    }

    fn key_bits(&self) -> usize {
        self.key_bits
    }

    fn start(&self) -> Vec<u64> {
        self.start.clone()
    }

    fn expand(&self, keys: &[u64], successors: &mut Vec<u64>) {
        match self.start.len() {
            1 => self.expand_keys(1, keys, successors),
            words => self.expand_keys(words, keys, successors),
        }
    }

    fn find_goal(&self, keys: &[u64]) -> Option<usize> {
        keys.chunks_exact(self.goal.len()).position(|key| key[0] == self.goal[0] && key == self.goal)
    }

    fn is_bipartite(&self) -> bool {
        true
    }
}

impl KeyedMoves for KeyedBoard {
    fn moves(&self, path: &[Vec<u64>]) -> Moves {
        let direction = |step: &[Vec<u64>]| {
            let (from, to) = (self.blank(&step[0]), self.blank(&step[1]));
            let changes_line = from.abs_diff(to) == self.line;
            match (changes_line != self.is_transposed, to < from) {
                (true, true) => Direction::Up,
                (true, false) => Direction::Down,
                (false, true) => Direction::Left,
                (false, false) => Direction::Right,
            }
        };
        moves(&path.windows(2).map(direction).collect::<Vec<_>>())
    }
}
