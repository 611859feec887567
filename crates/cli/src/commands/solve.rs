use loyd::{Algorithm, Error, Limit, Progress};
use loyd_api::{Solve, SolveAnswer, Spelling};

use crate::exit::{Exit, Failure};
use crate::moves_input::played_moves;
use crate::output::{BAD, Output, explain, message};
use crate::spelling::Flags;
use crate::{advice, input, interrupt, limits, listing, report};

/// Find a shortest solution, or prove that there is none
#[derive(clap::Args)]
#[command(mut_arg("puzzle", |puzzle| {
    puzzle.required(false).required_unless_present("batch").default_value("-").hide_default_value(true)
}))]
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
        if let Some(path) = &self.batch {
            return solve_batch(request, path, output);
        }
        let played = played_moves(request.after.as_deref(), &request.input.puzzle)?;
        let mut position = input::load(&request.input)?;
        position.play(&position.read_moves(&played, request.notation.get()?)?)?;
        let context = limits::context(&request.limits);
        let outcome = request.search(&position, &context)?;
        let exit = output.earn(outcome.status);
        // A notation that does not suit the puzzle is refused here, before any output.
        let written = request.in_notation(&position, outcome.clone())?;
        if !output.is_json() {
            report::outcome(output, &position, &outcome, self.steps)?;
        }
        if request.wants_list() {
            return Ok(listing::write(output, request, &position, outcome, &context)?.into());
        } else if output.is_json() {
            output.json_line(&written)?;
        } else {
            report::moves(output, &written, request.notation.get()?)?;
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

fn solve_batch(request: &Solve, path: &str, output: &mut Output) -> Result<Exit, Failure> {
    let options = request.input.rules.options();
    let (entries, threads) = (input::batch(path, &options)?, limits::threads(&request.limits));
    let workers = threads.min(entries.len()).max(1);
    let shared = limits::context_among(&request.limits, workers);
    let solve_entry = |index: usize| {
        let ahead = entries.len() - index - 1;
        let mut context = shared.with_budget(shared.budget.for_job(workers, ahead).with_clock());
        context.puzzles_ahead = ahead;
        (context.budget.check() != Err(Limit::Cancelled))
            .then(|| request.answer(&entries[index].read(&options)?, &context))
    };
    let mut answered = 0;
    loyd_search::run_in_order(workers, 0..entries.len(), solve_entry, |index, result| -> Result<(), Failure> {
        output.earn(result.as_ref().map_or(Exit::BadInput, |answer| answer.outcome.status.into()));
        answered += 1;
        write_batch_result(output, entries[index].line(), &result)?;
        shared.budget.report(Progress::new("solving the batch", answered as u64).of(entries.len() as u64));
        Ok(())
    })?;
    Ok(output.earn(if answered < entries.len() { Exit::Limit } else { Exit::Done }))
}

fn write_batch_result(output: &mut Output, line: usize, result: &Result<SolveAnswer, Error>) -> Result<(), Failure> {
    let spelled = |error: &Error| Flags.text(&error.to_string());
    match (result, output.is_json()) {
        (Ok(answer), true) => output.json_line(answer)?,
        (Err(error), true) => output.json_error(error)?,
        (Ok(answer), false) => {
            write!(output, "line {line}: {}", report::verdict(&answer.outcome))?;
            write_moves(output, answer)?;
        }
        (Err(error), false) => writeln!(output, "line {line}: {BAD}Not read:{BAD:#} {}", spelled(error))?,
    }
    output.flush()?;
    if let Err(error) = result {
        match error.place() {
            Some(_) => explain(error),
            None => message(format_args!("{BAD}error:{BAD:#} line {line}: {}", spelled(error))),
        }
    }
    Ok(())
}

/// Ends a batch's line with the solution, or follows it with the list.
fn write_moves(output: &mut Output, answer: &SolveAnswer) -> Result<(), Failure> {
    let Some(solutions) = &answer.solutions else {
        answer.outcome.moves.iter().try_for_each(|moves| write!(output, " {moves}"))?;
        return writeln!(output);
    };
    let extent = if answer.complete == Some(true) { "which is all" } else { "which is not all" };
    writeln!(output, " Listed {}, {extent}.", solutions.len())?;
    solutions.iter().try_for_each(|moves| writeln!(output, "  {moves}"))
}
