//! The ways to write moves of a tiles board.

use std::fmt::{self, Write};
use std::iter::Peekable;

use super::model::Board;
use super::player::Player;
use crate::grid::Direction;
use crate::keyword::keyword_enum;
use crate::solve::Moves;

keyword_enum! {
    /// What the moves of a sliding-tile solution name.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Notation as "notation" {
        /// The direction in which the blank moves: `RDRD`.
        #[default]
        Blank,
        /// The direction in which the tile moves: `LULU`.
        Tile,
        /// The tiles that move: `1 2 5 6`.
        Numbers,
    }
}

impl Notation {
    /// What every family reads and writes.
    pub(crate) const DEFAULT: Self = Self::Blank;
}

pub(super) const HOW_TO_WRITE: &str = "a move is U, D, L or R, or a word such as up, with an optional count as in R2";

/// Rewritten moves are handed on in pieces of about this many bytes.
const PIECE: usize = 1 << 16;

/// The blank's moves as letters run together.
pub(super) fn letters(path: &[Direction]) -> String {
    String::from_utf8(path.iter().map(|step| step.letter() as u8).collect()).expect("the letters are ASCII")
}

pub(super) fn moves(path: &[Direction]) -> Moves {
    Moves::held(path.len() as u64, letters(path))
}

/// The direction that a letter or a word names, in either case.
pub(super) fn direction(text: &str) -> Option<Direction> {
    let first = Direction::from_letter(text.chars().next()?)?;
    (text.len() == 1 || text.eq_ignore_ascii_case(first.word())).then_some(first)
}

/// One letter for each move in `moves`, and last the first character that is no move, if there is one.
pub(super) fn split(moves: &str) -> impl Iterator<Item = &str> {
    let moves = moves.trim_start_matches('\u{feff}');
    Directions::new(moves.bytes()).map(move |read| match read {
        Ok(direction) => ["U", "D", "L", "R"][direction as usize],
        Err(text) => moves.find(&text).map_or(moves, |at| &moves[at..at + text.len()]),
    })
}

/// Whitespace, and the punctuation of a list such as `["up", "left"]`.
fn is_separator(byte: u8) -> bool {
    byte.is_ascii_whitespace() || b",;[]\"'".contains(&byte)
}

/// `start` and what follows it up to a separator, but no more than fits a message.
fn unreadable(start: &[u8], rest: impl Iterator<Item = u8>) -> String {
    let word: Vec<u8> = start.iter().copied().chain(rest.take_while(|&byte| !is_separator(byte)).take(12)).collect();
    String::from_utf8_lossy(&word).into_owned()
}

/// Reads a number that begins with `first`; the error is its text, if it is too large.
fn number(first: u8, bytes: &mut Peekable<impl Iterator<Item = u8>>) -> Result<u32, String> {
    let mut value = u32::from(first - b'0');
    while let Some(digit) = bytes.next_if(u8::is_ascii_digit) {
        let longer = value.checked_mul(10).and_then(|tens| tens.checked_add(u32::from(digit - b'0')));
        value = longer.ok_or_else(|| unreadable(format!("{value}{}", char::from(digit)).as_bytes(), &mut *bytes))?;
    }
    Ok(value)
}

/// Reads directions from text such as `RDRD`, `r d`, `right, down` or `R2D3`. An error is the text that is no move.
pub(super) struct Directions<I: Iterator> {
    bytes: Peekable<I>,
    last: Direction,
    repeats: u32,
}

impl<I: Iterator<Item = u8>> Directions<I> {
    pub(super) fn new(bytes: I) -> Self {
        Self { bytes: bytes.peekable(), last: Direction::Up, repeats: 0 }
    }

    /// Reads the rest of a word and a count, where they follow the letter `first`.
    /// No word's second letter is a move, so `dl` and `do` are told apart at once.
    #[cold]
    fn suffix(&mut self, first: u8) -> Result<(), String> {
        let mut read = vec![first];
        for wanted in self.last.word().bytes().skip(1) {
            match self.bytes.next_if(|byte| byte.eq_ignore_ascii_case(&wanted)) {
                Some(byte) => read.push(byte),
                None if read.len() == 1 => break,
                None => return Err(unreadable(&read, &mut self.bytes)),
            }
        }
        if let Some(digit) = self.bytes.next_if(u8::is_ascii_digit) {
            self.repeats = number(digit, &mut self.bytes)?.checked_sub(1).ok_or("0")?;
        }
        Ok(())
    }
}

/// The direction of each byte that is a move's letter. A table, since a branch on it would be a guess.
const LETTERS: [Option<Direction>; 256] = {
    let mut table = [None; 256];
    let mut index = 0;
    while index < 8 {
        table[b"UDLRudlr"[index] as usize] = Some(Direction::ALL[index % 4]);
        index += 1;
    }
    table
};

impl<I: Iterator<Item = u8>> Iterator for Directions<I> {
    type Item = Result<Direction, String>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        if self.repeats > 0 {
            self.repeats -= 1;
            return Some(Ok(self.last));
        }
        loop {
            let byte = self.bytes.next()?;
            match LETTERS[usize::from(byte)] {
                Some(direction) => self.last = direction,
                None if is_separator(byte) => continue,
                None => return Some(Err(unreadable(&[byte], &mut self.bytes))),
            }
            let plain = self.bytes.peek().is_none_or(|&next| LETTERS[usize::from(next)].is_some());
            return Some(if plain { Ok(self.last) } else { self.suffix(byte).map(|()| self.last) });
        }
    }
}

/// Reads tile numbers. An error is the text that is no number.
pub(super) fn numbers(bytes: impl Iterator<Item = u8>) -> impl Iterator<Item = Result<u32, String>> {
    let mut bytes = bytes.peekable();
    std::iter::from_fn(move || {
        let first = bytes.find(|&byte| !is_separator(byte))?;
        Some(if first.is_ascii_digit() { number(first, &mut bytes) } else { Err(unreadable(&[first], &mut bytes)) })
    })
}

/// Legal `moves` of `board`'s blank, in `notation`. They are rewritten as they are printed.
pub(crate) fn rewrite(board: &Board, moves: &Moves, notation: Notation) -> Moves {
    if notation == Notation::Blank {
        return moves.clone();
    }
    let (board, moves) = (board.clone(), moves.clone());
    Moves::streamed(moves.length(), move |out| {
        let mut rewriter = Rewriter { player: Player::new(&board), notation, separator: "", out };
        write!(rewriter, "{moves}")
    })
}

struct Rewriter<'a> {
    player: Player,
    notation: Notation,
    separator: &'static str,
    out: &'a mut dyn Write,
}

impl Write for Rewriter<'_> {
    fn write_str(&mut self, letters: &str) -> fmt::Result {
        let mut text = String::new();
        for piece in letters.as_bytes().chunks(PIECE) {
            text.clear();
            for step in piece.iter().filter_map(|&letter| LETTERS[usize::from(letter)]) {
                if self.notation == Notation::Tile {
                    text.push(step.opposite().letter());
                } else {
                    let tile = self.player.slide(step).ok_or(fmt::Error)?;
                    write!(text, "{}{tile}", std::mem::replace(&mut self.separator, " "))?;
                }
            }
            self.out.write_str(&text)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(moves: &str) -> Vec<&str> {
        split(moves).take(20).collect()
    }

    #[test]
    fn every_spelling_reads_the_same() {
        for moves in
            ["RRDLU", "r r d l u", "R2D1LU", "Right2, DOWN; left\nup", "rightrightdownleftup", r#"["r2","d","l","u"]"#]
        {
            assert_eq!(read(moves).concat(), "RRDLU", "{moves}");
        }
    }

    #[test]
    fn text_that_is_no_move_is_handed_back() {
        for (moves, fault) in [
            ("R x", "x"),
            ("R dow", "dow"),
            ("R 2", "2"),
            ("R D0", "0"),
            ("R→", "→"),
            ("R D99999999999", "99999999999"),
        ] {
            assert_eq!(read(moves)[..2], ["R", fault]);
            assert_eq!(direction(fault), None);
        }
    }
}
