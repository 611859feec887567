//! Checking a list of moves, and writing one in another notation.

use std::io::{self, BufRead, Read};

use crate::error::{Error, ErrorCode};
use crate::family::Family;
use crate::moves::Moves;
use crate::puzzle::{Model, Puzzle, with_family};
use crate::tiles::{self, Notation};
use crate::verdict::Verdict;

/// The most text that is read as moves of a family other than tiles, whose moves are streamed.
const MOST_BYTES: u64 = 64 << 20;

impl Puzzle {
    /// Replays `moves`, which may also be the JSON form of an [`Outcome`](crate::Outcome).
    ///
    /// Sliding-tile moves are read as they come, so there may be any number of them. Only they
    /// have more than the default `notation`.
    ///
    /// ```
    /// use loyd::{Notation, Puzzle};
    ///
    /// let board: Puzzle = "0 1 3/4 2 5/7 8 6".parse()?;
    /// assert!(board.verify("right down R D".as_bytes(), Notation::Blank)?.valid);
    /// assert_eq!(board.verify("1 2 6".as_bytes(), Notation::Numbers)?.illegal_move, Some(3));
    /// # Ok::<(), loyd::Error>(())
    /// ```
    pub fn verify(&self, mut moves: impl BufRead, notation: Notation) -> Result<Verdict, Error> {
        self.check_notation(notation)?;
        let in_json = skip_to_moves(&mut moves)?;
        if let Model::Tiles(board) = &self.model {
            let mut failure = None;
            let bytes = moves.bytes().map_while(|byte| byte.map_err(|error| failure = Some(error)).ok());
            let verdict = tiles::replay(board, notation, bytes.take_while(|&byte| !(in_json && byte == b'"')));
            return failure.map_or(Ok(verdict), |error| Err(unreadable(error)));
        }
        let text = read_text(moves, in_json)?;
        Ok(with_family!(&self.model, family => replay(family.clone(), &text)))
    }

    /// `moves`, which [`solve`](Self::solve) gave for this puzzle, in `notation`.
    ///
    /// They are rewritten as they are printed, so printing fails if they are another puzzle's moves.
    ///
    /// ```
    /// let board: loyd::Puzzle = "0 1 3/4 2 5/7 8 6".parse()?;
    /// let moves = board.solve(&loyd::SolveOptions::new(), &loyd::Budget::new())?.moves.unwrap();
    /// assert_eq!(board.rewrite(&moves, loyd::Notation::Numbers)?.to_string(), "1 2 5 6");
    /// # Ok::<(), loyd::Error>(())
    /// ```
    pub fn rewrite(&self, moves: &Moves, notation: Notation) -> Result<Moves, Error> {
        self.check_notation(notation)?;
        Ok(match &self.model {
            Model::Tiles(board) => tiles::rewrite(board, moves, notation),
            _ => moves.clone(),
        })
    }

    fn check_notation(&self, notation: Notation) -> Result<(), Error> {
        if notation == Notation::default() || matches!(self.model, Model::Tiles(_)) {
            return Ok(());
        }
        let message = format!("the notation {notation} is for tiles, and this is a {} puzzle", self.kind());
        Err(Error::new(ErrorCode::Unsupported, message).with_help("drop --notation"))
    }
}

fn replay(mut family: impl Family, moves: &str) -> Verdict {
    let mut played = 0;
    for text in family.split_moves(moves) {
        if let Err(why) = family.play(text) {
            return Verdict::of_illegal_move(played, text, &why);
        }
        played += 1;
    }
    Verdict::of_legal_moves(played, family.is_solved())
}

fn unreadable(error: io::Error) -> Error {
    Error::new(ErrorCode::Io, format!("cannot read the moves: {error}"))
}

/// Skips a byte order mark, and in a JSON object everything before the text of `"moves"`. True for JSON.
fn skip_to_moves(source: &mut impl BufRead) -> Result<bool, Error> {
    const KEY: &[u8] = b"\"moves\":\"";
    if source.fill_buf().map_err(unreadable)?.starts_with("\u{feff}".as_bytes()) {
        source.consume(3);
    }
    if !source.fill_buf().map_err(unreadable)?.trim_ascii_start().starts_with(b"{") {
        return Ok(false);
    }
    let mut matched = 0;
    for byte in source.bytes() {
        matched = match byte.map_err(unreadable)? {
            byte if byte.is_ascii_whitespace() => matched,
            byte if byte == KEY[matched] => matched + 1,
            byte => usize::from(byte == KEY[0]),
        };
        if matched == KEY.len() {
            return Ok(true);
        }
    }
    Err(Error::new(ErrorCode::BadValue, "the JSON holds no string named \"moves\""))
}

/// All of `source`, or the JSON string that it is in the middle of.
fn read_text(source: impl Read, in_json: bool) -> Result<String, Error> {
    let mut bytes = Vec::new();
    source.take(MOST_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > MOST_BYTES {
        return Err(Error::new(ErrorCode::TooLarge, format!("the moves are longer than {} MiB", MOST_BYTES >> 20)));
    }
    let text = String::from_utf8(bytes).map_err(|_| Error::new(ErrorCode::NotText, "the moves are not UTF-8 text"))?;
    if !in_json {
        return Ok(text);
    }
    let string = serde_json::Deserializer::from_str(&format!("\"{text}")).into_iter().next().and_then(Result::ok);
    string.ok_or_else(|| Error::new(ErrorCode::BadValue, "the JSON string \"moves\" is malformed"))
}
