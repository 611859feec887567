//! Any bytes are refused cleanly, or give a puzzle that reads back the same.

#![no_main]

use libfuzzer_sys::fuzz_target;
use loyd::{BatchEntry, Error, Form, Puzzle, ReadOptions};

fuzz_target!(|bytes: &[u8]| {
    check(Puzzle::read(bytes, &ReadOptions::new()));
    if let Some(batch) = bytes.strip_prefix(b"\n").and_then(|batch| loyd::decode_text(batch).ok()) {
        BatchEntry::split(&batch).iter().flatten().for_each(|entry| check(entry.read(&ReadOptions::new())));
    }
});

fn check(read: Result<Puzzle, Error>) {
    match read {
        Ok(puzzle) => check_puzzle(&puzzle),
        Err(error) => {
            let excerpt = error.place().map(|place| place.excerpt.concat()).unwrap_or_default();
            assert!(!format!("{error}{}{excerpt}", error.help().unwrap_or_default()).contains(char::is_control));
        }
    }
}

fn check_puzzle(puzzle: &Puzzle) {
    let canonical = puzzle.to_string();
    assert!(!canonical.contains(|letter: char| letter.is_control() && letter != '\n'));
    let again: Puzzle = canonical.parse().unwrap_or_else(|error| panic!("{error}\n{canonical}"));
    assert_eq!(again.to_string(), canonical);
    assert_eq!(again.is_solved(), puzzle.is_solved());
    // The short forms and the moves are slow to check, so the length of the text picks one.
    let pick = canonical.len();
    if let Ok(text) = puzzle.write_as(Form::ALL[pick % Form::ALL.len()]) {
        assert_eq!(text.parse::<Puzzle>().map(|read| read.scene().size), Ok(puzzle.scene().size));
    }
    let moves = puzzle.legal_moves();
    if let Some(one) = moves.get(pick % moves.len().max(1)) {
        puzzle.after(&one.text).expect("a legal move can be played");
    }
}
