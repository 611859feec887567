use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use loyd::{Error, ErrorCode};

use crate::exit::{Exit, Failure};
use crate::input::KeyArgs;
use crate::notation::NotationArg;
use crate::output::{BAD, GOOD, Output};
use crate::report::counted;

const BUFFER_BYTES: usize = 1 << 16;

/// Check that moves solve a puzzle
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  loyd verify '0 1 3/4 2 5/7 8 6' RDRD
  loyd verify '0 1 3/4 2 5/7 8 6' '1 2 5 6' --notation numbers
  loyd solve board.txt --json | loyd verify board.txt -")]
pub struct Verify {
    /// A file, - for standard input, a catalogue name, or the puzzle text
    puzzle: String,

    /// The moves or the output of solve --json: the text itself, a file, or - for standard input
    moves: String,

    #[command(flatten)]
    notation: NotationArg,

    #[command(flatten)]
    keys: KeyArgs,
}

impl Verify {
    pub fn run(self, output: &mut Output) -> Result<Exit, Failure> {
        if self.puzzle == "-" && self.moves == "-" {
            let error =
                Error::new(ErrorCode::BadValue, "the puzzle and the moves cannot both come from standard input");
            return Err(error.into());
        }
        let puzzle = self.keys.load(&self.puzzle)?;
        let moves = BufReader::with_capacity(BUFFER_BYTES, open(&self.moves)?);
        let verdict = puzzle.verify(moves, self.notation.notation)?;
        if output.is_json() {
            output.json_line(&verdict)?;
        } else if let Some(reason) = &verdict.reason {
            writeln!(output, "{BAD}Not solved:{BAD:#} {reason}.")?;
        } else {
            writeln!(output, "{GOOD}Valid:{GOOD:#} solved in {}.", counted(verdict.length, "move"))?;
        }
        Ok(if verdict.valid { Exit::Done } else { Exit::NotSolved })
    }
}

/// Standard input for `-`, the file that `argument` names, or else the argument itself.
fn open(argument: &str) -> Result<Box<dyn Read + '_>, Error> {
    // No move holds a dot or a slash, so with one and no colon this is a mistyped file name.
    let names_file =
        Path::new(argument).exists() || (argument.contains(['.', '/', '\\']) && !argument.contains([':', ' ']));
    if argument == "-" {
        Ok(Box::new(io::stdin()))
    } else if names_file {
        let cannot_read =
            |error| Error::new(ErrorCode::Io, format!("cannot read {}: {error}", argument.escape_debug()));
        Ok(Box::new(File::open(argument).map_err(cannot_read)?))
    } else {
        Ok(Box::new(argument.as_bytes()))
    }
}
