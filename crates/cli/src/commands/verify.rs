use crate::exit::{Exit, Failure};
use crate::input::{KeyArgs, text_or_file};
use crate::output::Output;

/// Check that moves solve a puzzle
#[derive(clap::Args)]
#[command(after_help = "Example:\n  loyd verify '0 1 3/4 2 5/7 8 6' RDRD")]
pub struct Verify {
    /// A file, - for standard input, a catalogue name, or the puzzle text
    puzzle: String,

    /// The moves, a file that holds them, or - for standard input
    moves: String,

    #[command(flatten)]
    keys: KeyArgs,
}

impl Verify {
    pub fn run(self, output: &mut Output) -> Result<Exit, Failure> {
        let puzzle = self.keys.load(&self.puzzle)?;
        let moves = text_or_file(&self.moves)?;
        let fault = match puzzle.after(&String::from_utf8_lossy(&moves)) {
            Ok(position) => (!position.is_solved()).then(|| "the moves do not end on the goal".to_owned()),
            Err(error) => Some(error.to_string()),
        };
        writeln!(output, "{}", fault.as_deref().unwrap_or("the moves solve the puzzle"))?;
        Ok(if fault.is_some() { Exit::NotSolved } else { Exit::Done })
    }
}
