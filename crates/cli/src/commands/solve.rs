use loyd::Algorithm;
use loyd_api::{Solve, SolveAnswer};

use crate::batch::{self, Answer};
use crate::exit::{Exit, Failure};
use crate::moves_input::played_moves;
use crate::output::Output;
use crate::{advice, input, interrupt, limits, listing, report};

/// Find a shortest solution, or prove that there is none
#[derive(clap::Args)]
#[command(mut_arg("puzzle", batch::puzzle_unless_batch))]
#[command(after_help = "\
Examples:
  loyd solve klondike
  loyd solve schoenbrunn --routes
  loyd solve BAAC/BAAC/DEEF/DGHF/I..J --metric steps
  loyd solve '0 1 3/4 2 5/7 8 6' --steps
  loyd solve huarong-dao --after 'G:D J:L'
  loyd solve '8 6 7/2 5 4/3 0 1' --algorithm astar --heuristic linear-conflict
  loyd solve fifteen --weight 2
  loyd solve --batch boards.txt --json")]
pub struct SolveCommand {
    /// Solve one puzzle from each line of this file, or of standard input for -
    #[arg(long, value_name = "FILE", conflicts_with_all = ["puzzle", "steps", "after"])]
    batch: Option<String>,

    /// Show the board after each move
    #[arg(long)]
    steps: bool,

    #[command(flatten)]
    request: Solve,
}

impl SolveCommand {
    pub fn run(self, output: &mut Output) -> Result<Exit, Failure> {
        let (request, algorithm) = (&self.request, self.request.checked_algorithm()?);
        let wants_proof =
            request.optimal || !matches!(algorithm, Algorithm::Auto | Algorithm::Beam) && algorithm.can_prove();
        output.check_geometry(&request.geometry)?;
        if let Some(path) = &self.batch {
            let settings = (&request.input.rules, &request.limits);
            return batch::run(path, settings, output, |puzzle, _, context| request.answer(puzzle, context));
        }
        let played = played_moves(request.after.as_deref(), &request.input.puzzle)?;
        let mut position = input::load(&request.input)?;
        position.play(&position.read_moves(&played, request.notation.get()?)?)?;
        let context = limits::context(&request.limits);
        let outcome = request.search(&position, &context)?;
        let exit = output.earn(outcome.status);
        // A notation that does not suit the puzzle is refused here, before any output.
        let written = request.written(&position, outcome.clone(), &context)?;
        if !output.is_json() {
            report::outcome(output, &position, &outcome, self.steps)?;
        }
        if request.wants_list() {
            return Ok(listing::write(output, request, &position, outcome, &context)?.into());
        } else if output.is_json() {
            output.json_line(&written)?;
        } else {
            report::moves(output, &written.outcome, request.notation.get()?)?;
        }
        output.flush()?;
        if outcome.moves.is_some() && !outcome.optimal {
            interrupt::mark_answered();
        }
        if request.after.is_none() {
            advice::after_limit(&position, &outcome, wants_proof, &request.input);
        }
        Ok(exit)
    }
}

impl Answer for SolveAnswer {
    fn exit(&self) -> Exit {
        self.outcome.status.into()
    }

    /// The verdict with the solution on its line, or with the list below.
    fn write(&self, output: &mut Output, heading: &str) -> Result<(), Failure> {
        write!(output, "{heading}: {}", report::verdict(&self.outcome))?;
        let Some(solutions) = &self.solutions else {
            self.outcome.moves.iter().try_for_each(|moves| write!(output, " {moves}"))?;
            return writeln!(output);
        };
        let extent = if self.complete == Some(true) { "which is all" } else { "which is not all" };
        writeln!(output, " Listed {}, {extent}.", solutions.len())?;
        solutions.iter().try_for_each(|moves| writeln!(output, "  {moves}"))
    }
}
