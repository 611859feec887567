use loyd::{Assumed, Budget, Error, Form, Kind, Puzzle};
use loyd_api::{Geometry, GeometryOption, Limits, PuzzleInput, keywords};
use serde::Serialize;

use crate::batch::{self, Answer};
use crate::exit::{Exit, Failure};
use crate::output::Output;
use crate::{input, limits};

/// Print a puzzle in canonical form, or in another
#[derive(clap::Args)]
#[command(mut_arg("puzzle", batch::puzzle_unless_batch))]
#[command(after_help = "\
Examples:
  loyd show huarong-dao
  loyd show huarong-dao --as code
  loyd show board.csv --as line
  loyd show --batch levels.txt --geometry --json")]
pub struct Show {
    /// The form to write, if the puzzle fits it
    #[arg(long = "as", value_name = "FORM", default_value = "canonical", ignore_case = true)]
    #[arg(value_parser = keywords(Form::ALL))]
    form: String,

    /// Show one puzzle from each line of this file, or of standard input for -
    #[arg(long, value_name = "FILE", conflicts_with = "puzzle")]
    batch: Option<String>,

    #[command(flatten)]
    geometry: GeometryOption,

    #[command(flatten)]
    input: PuzzleInput,
}

#[derive(Serialize)]
struct Shown {
    kind: Kind,
    puzzle: String,
    #[serde(skip_serializing_if = "Assumed::is_empty")]
    assumed: Assumed,
    #[serde(flatten)]
    geometry: Option<Geometry>,
}

impl Show {
    pub fn run(self, output: &mut Output) -> Result<Exit, Failure> {
        output.check_geometry(&self.geometry)?;
        let limits = Limits::default();
        if let Some(path) = &self.batch {
            return batch::run(path, (&self.input.rules, &limits), output, |puzzle, _, context| {
                self.shown(puzzle, &context.budget)
            });
        }
        let shown = self.shown(&input::load(&self.input)?, &limits::budget(&limits, 1))?;
        if output.is_json() { output.json_line(&shown) } else { writeln!(output, "{}", shown.puzzle.trim_end()) }?;
        Ok(Exit::Done)
    }

    fn shown(&self, puzzle: &Puzzle, budget: &Budget) -> Result<Shown, Error> {
        let (text, geometry) = (puzzle.write_as(self.form.parse()?)?, self.geometry.of(puzzle, None, budget)?);
        Ok(Shown { kind: puzzle.kind(), puzzle: text, assumed: puzzle.assumed().clone(), geometry })
    }
}

impl Answer for Shown {
    fn exit(&self) -> Exit {
        Exit::Done
    }

    /// With no heading, so that the output is a batch again.
    fn write(&self, output: &mut Output, _: &str) -> Result<(), Failure> {
        let text = self.puzzle.trim_end();
        writeln!(output, "{text}{}", if text.contains('\n') { "\n" } else { "" })
    }
}
