mod batches;
mod forms;
mod guesses;
mod random;
mod refusals;
mod round_trip;

use crate::{Error, Puzzle, ReadOptions};

const EIGHT: &str = "0 1 3/4 2 5/7 8 6";
const CLASSIC: &str = "BAAC/BAAC/DEEF/DGHF/I..J";

/// Reads `text` with flags written as `key=value&key=value`.
fn read(text: impl AsRef<[u8]>, flags: &str) -> Result<Puzzle, Error> {
    let keys = flags.split('&').filter_map(|flag| flag.split_once('='));
    Puzzle::read(text.as_ref(), &keys.fold(ReadOptions::new(), |options, (key, value)| options.key(key, value)))
}

/// The canonical text without the name, or the error.
fn unnamed(read: Result<Puzzle, Error>) -> String {
    read.map_or_else(|error| format!("{error:?}"), |puzzle| Puzzle { name: None, ..puzzle }.to_string())
}

/// Each of `texts` must be the same puzzle as `clean`.
#[track_caller]
fn all_read_as(clean: &str, flags: &str, texts: &[&str]) {
    let wanted = unnamed(Ok(clean.parse().unwrap()));
    let results = texts.iter().map(|text| (text, unnamed(read(text, flags))));
    assert_none(
        &results.filter(|(_, got)| *got != wanted).map(|(text, got)| format!("{text:?}: {got:?}")).collect::<Vec<_>>(),
    );
}

#[track_caller]
fn assert_none(faults: &[String]) {
    assert!(faults.is_empty(), "{} wrong:\n{}", faults.len(), faults[..faults.len().min(20)].join("\n"));
}
