use loyd::{Assumed, Form, Kind};
use loyd_api::{PuzzleInput, keywords};
use serde::Serialize;

use crate::exit::{Exit, Failure};
use crate::input;
use crate::output::Output;

/// Print a puzzle in canonical form, or in another
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  loyd show huarong-dao
  loyd show huarong-dao --as code
  loyd show board.csv --as line")]
pub struct Show {
    /// The form to write, if the puzzle fits it
    #[arg(long = "as", value_name = "FORM", default_value = "canonical", ignore_case = true)]
    #[arg(value_parser = keywords(Form::ALL))]
    form: String,

    #[command(flatten)]
    input: PuzzleInput,
}

#[derive(Serialize)]
struct Shown<'a> {
    kind: Kind,
    puzzle: &'a str,
    #[serde(skip_serializing_if = "Assumed::is_empty")]
    assumed: &'a Assumed,
}

impl Show {
    pub fn run(self, output: &mut Output) -> Result<Exit, Failure> {
        let puzzle = input::load(&self.input)?;
        let text = puzzle.write_as(self.form.parse()?)?;
        if output.is_json() {
            output.json_line(&Shown { kind: puzzle.kind(), puzzle: &text, assumed: puzzle.assumed() })?;
        } else {
            writeln!(output, "{}", text.trim_end())?;
        }
        Ok(Exit::Done)
    }
}
