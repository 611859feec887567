//! Any move list is refused cleanly, or replays the same in every way that it can be played.

#![no_main]

use std::sync::LazyLock;

use libfuzzer_sys::fuzz_target;
use loyd::{Notation, Puzzle};

const TEXTS: [&str; 8] = [
    "0 1 3/4 2 5/7 8 6",
    "1 2 3 4/5 6 7 8/9 10 0 11",
    "BAAC/BAAC/DEEF/DGHF/I..J",
    "IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM",
    "metric: steps\nAa./.-#/曹..\ngoal: .../.../..A",
    "turns: toggle\n1 -1 1/-1 1 2/1 1 0",
    "sum: 4\n1 1 1/1 -1 1/1 1 0",
    "xxxxx/x111x/x121x/x111x/xxxxx",
];

static PUZZLES: LazyLock<[Puzzle; 8]> = LazyLock::new(|| TEXTS.map(|text| text.parse().expect("a sound puzzle")));

fuzz_target!(|bytes: &[u8]| {
    let Some((&pick, moves)) = bytes.split_first() else { return };
    let puzzle = &PUZZLES[usize::from(pick) % PUZZLES.len()];
    let notation = Notation::ALL[usize::from(pick) / PUZZLES.len() % Notation::ALL.len()];
    let complaint =
        puzzle.verify(moves, notation).map_or_else(|error| Some(error.to_string()), |verdict| verdict.reason);
    assert!(!complaint.unwrap_or_default().contains(char::is_control));

    let mut position = puzzle.clone();
    let Ok(played) = position.play(&String::from_utf8_lossy(moves)) else { return };
    let tidy: Vec<_> = played.iter().map(|one| one.text.as_str()).collect();
    let verdict = puzzle.verify(tidy.join(" ").as_bytes(), Notation::default()).expect("played moves can be read");
    assert_eq!(
        (verdict.valid, verdict.length, verdict.illegal_move),
        (position.is_solved(), played.len() as u64, None)
    );
});
