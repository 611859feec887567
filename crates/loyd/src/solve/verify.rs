//! Checking a list of moves, and writing one in another notation.

use std::io::{BufRead, Read};

use super::moves::Moves;
use super::moves_text::{self, unreadable};
use super::verdict::Verdict;
use crate::error::{Error, ErrorCode};
use crate::families::{Notation, with_family};
use crate::family::Family;
use crate::puzzle::Puzzle;

/// The most text that is read as moves that are not streamed.
const MAX_BYTES: u64 = 64 << 20;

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
    pub fn verify(&self, moves: impl BufRead, notation: Notation) -> Result<Verdict, Error> {
        self.check_notation(notation)?;
        moves_text::read(moves, |moves| with_family!(&self.model, family => family.verify(moves, notation)))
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
        Ok(with_family!(&self.model, family => family.rewrite(moves, notation)))
    }

    /// `moves`, which are in `notation`, as [`play`](Self::play) reads them.
    ///
    /// ```
    /// let board: loyd::Puzzle = "0 1 3/4 2 5/7 8 6".parse()?;
    /// assert_eq!(board.read_moves("1 2", loyd::Notation::Numbers)?, "RD");
    /// # Ok::<(), loyd::Error>(())
    /// ```
    pub fn read_moves(&self, moves: &str, notation: Notation) -> Result<String, Error> {
        self.check_notation(notation)?;
        if notation == Notation::DEFAULT {
            return Ok(moves.into());
        }
        with_family!(&self.model, family => family.translate(moves, notation))
            .map_err(|why| Error::new(ErrorCode::IllegalMove, why))
    }

    /// Reads up to a million `moves` as [`verify`](Self::verify) does, and gives them in the default notation, with
    /// whether they end on the goal. The error names the first illegal one.
    pub fn checked_moves(&self, moves: &str, notation: Notation) -> Result<(Moves, bool), Error> {
        let (plain, is_solution) = self.read_game(moves, notation)?;
        Ok((Moves::joined(self.split_moves(&plain), " "), is_solution))
    }

    /// Puts a few legal `moves` of this position into `notation`.
    pub(super) fn rewrite_text(&self, moves: &mut String, notation: Notation) -> Result<(), Error> {
        if notation != Notation::DEFAULT {
            let plain = self.read_moves(moves, Notation::Counts)?;
            *moves = self.rewrite(&Moves::held(0, plain), notation)?.to_string();
        }
        Ok(())
    }

    pub(super) fn check_notation(&self, notation: Notation) -> Result<(), Error> {
        let lack = match with_family!(&self.model, family => family.misfit_for(notation)) {
            _ if !self.kind().notations().contains(&notation) => self.kind().lacks(&format!("notation {notation}")),
            Some(puzzle) => Error::new(ErrorCode::Unsupported, format!("{puzzle} has no notation {notation}")),
            None => return Ok(()),
        };
        Err(lack.with_help("drop `notation`"))
    }
}

pub(crate) fn replay(mut family: impl Family, moves: &str) -> Verdict {
    let mut played = 0;
    for text in family.split_moves(moves) {
        if let Err(why) = family.play(text) {
            return Verdict::of_illegal_move(played, text, &why);
        }
        played += 1;
    }
    Verdict::of_legal_moves(played, family.is_solved())
}

pub(crate) fn read_moves(source: impl Read) -> Result<String, Error> {
    let mut bytes = Vec::new();
    source.take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(Error::new(ErrorCode::TooLarge, format!("the moves are longer than {} MiB", MAX_BYTES >> 20)));
    }
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

#[cfg(test)]
mod tests {
    use crate::{ErrorCode, Notation, Puzzle};

    fn verdict(puzzle: &str, moves: impl AsRef<[u8]>) -> Result<bool, ErrorCode> {
        let verdict = puzzle.parse::<Puzzle>().unwrap().verify(moves.as_ref(), Notation::Blank);
        verdict.map(|verdict| verdict.valid).map_err(|error| error.code())
    }

    #[test]
    fn only_the_moves_of_one_whole_object_count() {
        for (puzzle, right) in [("0 1 3/4 2 5/7 8 6", "RDRD"), ("1 1/1 0", "e s")] {
            for (json, wanted) in [
                (r#" {"old": {"moves": "LLLL"}, "note": "\"moves\":\"L", "moves": "@", "n": [1e9]}"#, Ok(true)),
                (r#"{"old": {"moves": "@"}, "moves": "LLLL"}"#, Ok(false)),
                (r#"{"mov\u0065s": "\t@\n"}"#, Ok(true)),
                (r#"{"moves": "@", "leng"#, Err(ErrorCode::Syntax)),
                (r#"{"moves": "LLLL", "leng"#, Err(ErrorCode::Syntax)),
                (r#"{"moves": "@"#, Err(ErrorCode::Io)),
                (r#"{"moves": "@"} {"moves": "L"}"#, Err(ErrorCode::Syntax)),
                (r#"{"moves": "@", "moves": "L"}"#, Err(ErrorCode::Ambiguous)),
                (r#"{"moves": null, "old": {"moves": "@"}}"#, Err(ErrorCode::BadValue)),
            ] {
                assert_eq!(verdict(puzzle, json.replace('@', right)), wanted, "{json}");
            }
        }
    }

    #[test]
    fn moves_may_be_in_any_encoding() {
        let tray = "kind: blocks\n曹操../....\ngoal: ..曹操/....";
        let long = "RL".repeat(300_000) + "RDRD";
        for (puzzle, moves) in [("0 1 3/4 2 5/7 8 6", &*long), ("1 1/1 0", "RD"), (tray, "操:RR 曹:RR")] {
            for text in [moves.to_owned(), format!(r#"{{"moves": "{moves}"}}"#)] {
                let marked = || "\u{feff}".encode_utf16().chain(text.encode_utf16());
                let saved: [Vec<u8>; 3] = [
                    format!("\u{feff}{text}").into(),
                    marked().flat_map(u16::to_le_bytes).collect(),
                    marked().flat_map(u16::to_be_bytes).collect(),
                ];
                assert_eq!(saved.map(|bytes| verdict(puzzle, bytes)), [Ok(true); 3], "{puzzle}");
            }
        }
        let generals = "kind: blocks\n曹操,./关羽,./张飞,.\ngoal: .,曹操/.,./.,.";
        assert_eq!(verdict(generals, encoding_rs::GBK.encode("关羽:R 张飞:R 曹操:R").0), Ok(true));
        assert_ne!(verdict(tray, encoding_rs::GBK.encode("操:R 操:R 曹:R 曹:R").0), Ok(false));
        assert_eq!(verdict("1 1/1 0", b"R\0D\0"), Err(ErrorCode::NotText));
    }
}
