//! Turning arguments into puzzles.

use std::io::{self, Read};
use std::path::Path;

use loyd::{Error, ErrorCode, Puzzle, ReadOptions, catalogue};

/// The keys of puzzle text, as flags.
#[derive(clap::Args, Debug)]
#[command(next_help_heading = "Rules (each wins over the same key in the puzzle text)")]
pub struct KeyArgs {
    /// The goal: cells, a grid, or standard, blank-first or snail
    #[arg(long)]
    goal: Option<String>,

    /// What counts as a move of a block: moves, slides or steps
    #[arg(long)]
    metric: Option<String>,
}

impl KeyArgs {
    fn options(&self) -> ReadOptions {
        let keys = [("goal", &self.goal), ("metric", &self.metric)];
        let given = keys.into_iter().filter_map(|(key, value)| Some((key, value.as_ref()?)));
        given.fold(ReadOptions::new(), |options, (key, value)| options.key(key, value))
    }

    /// The puzzle that `argument` names or holds.
    pub fn load(&self, argument: &str) -> Result<Puzzle, Error> {
        let bytes = match catalogue::entry(argument) {
            Some(entry) => entry.text().into(),
            None => text_or_file(argument)?,
        };
        Puzzle::read(&bytes, &self.options())
    }

    /// The puzzle on one line of a batch.
    pub fn load_line(&self, line: &BatchLine) -> Result<Puzzle, Error> {
        let object = serde_json::from_str::<serde_json::Value>(&line.text).unwrap_or_default();
        Puzzle::read(object["puzzle"].as_str().unwrap_or(&line.text).as_bytes(), &self.options())
    }
}

/// A line of a batch file that is not blank.
pub struct BatchLine {
    /// Counted from 1.
    pub number: usize,
    text: String,
}

/// The lines of the file at `path`, or of standard input for `-`.
pub fn batch_lines(path: &str) -> Result<Vec<BatchLine>, Error> {
    let bytes = read(path)?;
    let text = String::from_utf8_lossy(&bytes);
    let lines = text.lines().zip(1..).filter(|(text, _)| !text.trim().is_empty());
    Ok(lines.map(|(text, number)| BatchLine { number, text: text.into() }).collect())
}

/// Standard input for `-`, a file's bytes for its path, and else the argument itself.
pub fn text_or_file(argument: &str) -> Result<Vec<u8>, Error> {
    if argument == "-" || Path::new(argument).exists() { read(argument) } else { Ok(argument.into()) }
}

fn read(path: &str) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    let read = if path == "-" { io::stdin().read_to_end(&mut bytes).map(|_| bytes) } else { std::fs::read(path) };
    read.map_err(|error| Error::new(ErrorCode::Io, format!("cannot read {path}: {error}")))
}
