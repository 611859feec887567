use serde_json::json;

use crate::exit::{Exit, Failure};
use crate::input::KeyArgs;
use crate::output::Output;

/// Print a puzzle in canonical form
#[derive(clap::Args)]
#[command(after_help = "Example:\n  loyd show huarong-dao")]
pub struct Show {
    /// A file, - for standard input, a catalogue name, or the puzzle text
    puzzle: String,

    #[command(flatten)]
    keys: KeyArgs,
}

impl Show {
    pub fn run(self, output: &mut Output) -> Result<Exit, Failure> {
        let puzzle = self.keys.load(&self.puzzle)?;
        if output.is_json() {
            output.json_line(&json!({"kind": puzzle.kind(), "puzzle": puzzle.to_string()}))?;
        } else {
            write!(output, "{puzzle}")?;
        }
        Ok(Exit::Done)
    }
}
