//! The ways to write moves of a tiles board, and reading them.

use std::iter::Peekable;

use super::model::{Metric, Slide, Tiles};
use crate::grid::{Cell, Direction, Size};
use crate::keyword::keyword_enum;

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
        /// As `Blank`, with a count for equal letters in a row: `R2D3`.
        Counts,
        /// As `Tile`, with counts: `L2U3`.
        TileCounts,
    }
}

impl Notation {
    /// What every family reads and writes.
    pub(crate) const DEFAULT: Self = Self::Blank;

    /// The letter for a move of the blank in `direction`, or the other way about.
    pub(super) fn turn(self, direction: Direction) -> Direction {
        if matches!(self, Self::Tile | Self::TileCounts) { direction.opposite() } else { direction }
    }
}

pub(super) const HOW_TO_WRITE: &str = "a move is U, D, L or R, or a word such as up, with an optional count as in R2";

const HOW_TO_NAME_A_BLANK: &str = "with several blanks, a move is a blank's cell and its direction, as in r2c3:L";

/// Why `notation` cannot name the moves of this board, if it cannot.
pub(super) fn misfit(tiles: &Tiles, notation: Notation) -> Option<&'static str> {
    match notation {
        Notation::Blank => None,
        _ if tiles.has_several_blanks() => Some("a board with several blanks"),
        Notation::Numbers if tiles.names().is_some() => Some("a board whose tiles are not numbered from 1 up"),
        _ => None,
    }
}

/// The move that `text` names. In slides it may be written as several equal steps.
pub(super) fn read(tiles: &Tiles, text: &str) -> Result<Slide, &'static str> {
    let (size, how) = (tiles.size(), if tiles.has_several_blanks() { HOW_TO_NAME_A_BLANK } else { HOW_TO_WRITE });
    let slide = if tiles.has_several_blanks() {
        let mut parts = words(text).map(|word| named_slide(word, size));
        let first = parts.next().flatten();
        parts.fold(first, |whole, part| Some(Slide { count: whole?.count.saturating_add(part?.count), ..whole? }))
    } else {
        one_run(text).map(|(direction, count)| Slide { blank: tiles.blanks()[0], direction, count })
    };
    match slide.ok_or(how)? {
        Slide { count: 2.., .. } if tiles.metric == Metric::Steps => {
            Err("under `metric: steps` a move slides one tile")
        }
        slide => Ok(slide),
    }
}

/// The direction and the steps of `text`, if they all go one way.
fn one_run(text: &str) -> Option<(Direction, usize)> {
    let mut directions = Directions::new(text.bytes());
    let (direction, mut count) = directions.next_run()?.ok()?;
    while let Some(run) = directions.next_run() {
        count = count.saturating_add(run.ok().filter(|run| run.0 == direction)?.1);
    }
    Some((direction, count))
}

fn named_slide(word: &str, size: Size) -> Option<Slide> {
    let (name, run) = word.split_once(':')?;
    let (cell, (direction, count)) = (name.parse::<Cell>().ok().filter(|&cell| size.contains(cell))?, one_run(run)?);
    Some(Slide { blank: size.index(cell), direction, count })
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| u8::try_from(letter).is_ok_and(is_separator)).filter(|word| !word.is_empty())
}

/// The text of each move in `moves`, and last the first that is no move, if there is one.
pub(super) fn split<'a>(tiles: &Tiles, moves: &'a str) -> Box<dyn Iterator<Item = &'a str> + 'a> {
    let (moves, size) = (moves.trim_start_matches('\u{feff}'), tiles.size());
    let span = move |word: &str| (word.as_ptr().addr() - moves.as_ptr().addr(), word.len());
    match (tiles.has_several_blanks(), tiles.metric) {
        (false, Metric::Steps) => Box::new(split_steps(moves)),
        (false, Metric::Slides) => {
            let mut directions = Directions::new(moves.bytes());
            let runs = std::iter::from_fn(move || {
                while directions.bytes.next_if(|&byte| is_separator(byte)).is_some() {}
                let (left, run) = (directions.bytes.len(), directions.next_run()?);
                Some(((moves.len() - left, left - directions.bytes.len()), run.ok()))
            });
            Box::new(merged(moves, runs, |one, next| one.0 == next.0))
        }
        (true, Metric::Steps) => Box::new(words(moves)),
        (true, Metric::Slides) => {
            let slides = words(moves).map(move |word| (span(word), named_slide(word, size)));
            Box::new(merged(moves, slides, move |one, next| one.is_continued_by(next, size)))
        }
    }
}

fn split_steps(moves: &str) -> impl Iterator<Item = &str> {
    Directions::new(moves.bytes()).map(move |read| match read {
        Ok(direction) => ["U", "D", "L", "R"][direction as usize],
        Err(text) => moves.find(&text).map_or(moves, |at| &moves[at..at + text.len()]),
    })
}

/// The stretches of `text` whose parts continue each other. A part has a start, a length, and a meaning if it is sound.
fn merged<T: Copy>(
    text: &str,
    parts: impl Iterator<Item = ((usize, usize), Option<T>)>,
    continues: impl Fn(T, T) -> bool,
) -> impl Iterator<Item = &str> {
    let mut parts = parts.peekable();
    std::iter::from_fn(move || {
        let mut last = parts.next()?;
        let start = last.0.0;
        while let Some(next) = parts.next_if(|next| last.1.zip(next.1).is_some_and(|(one, next)| continues(one, next)))
        {
            last = next;
        }
        text.get(text.floor_char_boundary(start)..text.ceil_char_boundary(last.0.0 + last.0.1))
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

    /// The next direction with its count.
    fn next_run(&mut self) -> Option<Result<(Direction, usize), String>> {
        Some(self.next()?.map(|direction| (direction, std::mem::take(&mut self.repeats) as usize + 1)))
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
pub(super) const LETTERS: [Option<Direction>; 256] = {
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

#[cfg(test)]
mod tests {
    use super::*;

    fn read(moves: &str) -> Vec<&str> {
        split_steps(moves).take(20).collect()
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
            assert_eq!(one_run(fault), None);
        }
    }
}
