use clap::builder::{PossibleValuesParser, TypedValueParser};
use loyd::{Assumed, Form, Kind};
use serde::Serialize;

use crate::exit::{Exit, Failure};
use crate::input::KeyArgs;
use crate::output::Output;

/// Print a puzzle in canonical form, or in another
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  loyd show huarong-dao
  loyd show huarong-dao --as code
  loyd show board.csv --as line")]
pub struct Show {
    /// A file, - for standard input, a catalogue name, or the puzzle text
    puzzle: String,

    /// The form to write, if the puzzle fits it
    #[arg(long = "as", value_name = "FORM", default_value = "canonical", ignore_case = true, value_parser = forms())]
    form: Form,

    #[command(flatten)]
    keys: KeyArgs,
}

#[derive(Serialize)]
struct Shown<'a> {
    kind: Kind,
    puzzle: &'a str,
    #[serde(skip_serializing_if = "Assumed::is_empty")]
    assumed: &'a Assumed,
}

fn forms() -> impl TypedValueParser<Value = Form> {
    PossibleValuesParser::new(Form::ALL.iter().map(|form| form.keyword())).try_map(|word| word.parse())
}

impl Show {
    pub fn run(self, output: &mut Output) -> Result<Exit, Failure> {
        let puzzle = self.keys.load(&self.puzzle)?;
        let text = puzzle.write_as(self.form)?;
        if output.is_json() {
            output.json_line(&Shown { kind: puzzle.kind(), puzzle: &text, assumed: puzzle.assumed() })?;
        } else {
            writeln!(output, "{}", text.trim_end())?;
        }
        Ok(Exit::Done)
    }
}
