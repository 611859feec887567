use std::path::PathBuf;

use loyd::Outcome;
use loyd_api::{Draw, Drawn};

use crate::exit::{Exit, Failure};
use crate::moves_input::played_moves;
use crate::output::{Output, message};
use crate::picture_file::{format_of, write_file};
use crate::save::check_destination;
use crate::{input, limits, report};

/// Draw a puzzle, or its solution, as SVG, PNG, GIF or PDF
#[derive(clap::Args)]
#[command(after_help = "\
The limits hold for the search that --solution needs, and then again for drawing.

Examples:
  loyd render klondike --solution -o klondike.svg
  loyd render huarong-dao --solution -o huarong-dao.gif
  loyd render fifteen --solution --range 1-20 -o opening.png
  loyd render huarong-dao --moves 'G:D J:L' -o so-far.gif")]
pub struct Render {
    /// The file to write; its ending picks the format: .svg, .png, .gif or .pdf
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    #[command(flatten)]
    request: Draw,
}

impl Render {
    pub fn run(mut self, output: &mut Output) -> Result<Exit, Failure> {
        let format = format_of(&self.output)?;
        if self.request.moves.is_some() {
            self.request.moves = Some(played_moves(self.request.moves.as_deref(), &self.request.input.puzzle)?);
        }
        let puzzle = input::load(&self.request.input)?;
        check_destination(&self.output)?;
        match self.request.answer(puzzle, format, &limits::context(&self.request.limits))? {
            Drawn::File(file) => write_file(output, &self.output, &file).map(|()| Exit::Done),
            Drawn::NoSolution(outcome) => no_solution(output, &outcome),
        }
    }
}

fn no_solution(output: &mut Output, outcome: &Outcome) -> Result<Exit, Failure> {
    if output.is_json() {
        output.json_line(outcome)?;
    }
    message(format_args!("{} Nothing was written; without --solution the board is drawn.", report::verdict(outcome)));
    Ok(outcome.status.into())
}
