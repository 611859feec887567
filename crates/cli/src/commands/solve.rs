use clap::builder::{PossibleValuesParser, TypedValueParser};
use loyd::{Algorithm, Budget, Error, Limit, Progress, Puzzle, SolveOptions};

use crate::batch::run_in_order;
use crate::exit::{Exit, Failure};
use crate::input::{BatchLine, KeyArgs};
use crate::limits::LimitArgs;
use crate::listing::{ListArgs, Listed, Lister};
use crate::moves_input::played_moves;
use crate::notation::NotationArg;
use crate::output::{BAD, Output, explain, message};
use crate::{advice, report, table_cache};

/// Find a shortest solution, or prove that there is none
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  loyd solve klondike
  loyd solve schoenbrunn --routes
  loyd solve BAAC/BAAC/DEEF/DGHF/I..J --metric steps
  loyd solve '0 1 3/4 2 5/7 8 6' --steps
  loyd solve huarong-dao --after 'G:D J:L'
  loyd solve --batch boards.txt --json")]
pub struct Solve {
    /// A file, - for standard input, a catalogue name, or the puzzle text
    #[arg(required_unless_present = "batch")]
    puzzle: Option<String>,

    /// Solve one puzzle from each line of this file, or of standard input for -
    #[arg(long, value_name = "FILE", conflicts_with_all = ["puzzle", "steps", "after"])]
    batch: Option<String>,

    /// Go on from these moves: the text itself, a file, or - for standard input
    #[arg(long, value_name = "MOVES", conflicts_with = "notation")]
    after: Option<String>,

    /// The way to search
    #[arg(long, default_value = "auto", ignore_case = true, value_parser = algorithms())]
    algorithm: Algorithm,

    /// Accept only a solution that is proved shortest
    #[arg(long)]
    optimal: bool,

    /// Show the board after each move
    #[arg(long)]
    steps: bool,

    #[command(flatten)]
    list: ListArgs,

    #[command(flatten)]
    notation: NotationArg,

    #[command(flatten)]
    keys: KeyArgs,

    #[command(flatten)]
    limits: LimitArgs,
}

fn algorithms() -> impl TypedValueParser<Value = Algorithm> {
    PossibleValuesParser::new(Algorithm::ALL.iter().map(|algorithm| algorithm.keyword())).try_map(|word| word.parse())
}

impl Solve {
    pub fn run(self, output: &mut Output) -> Result<Exit, Failure> {
        let optimal = self.optimal || self.list.needs_proof(self.algorithm)?;
        let options = SolveOptions::new().algorithm(self.algorithm).optimal(optimal).tables(table_cache::tables());
        match (&self.batch, &self.puzzle) {
            (Some(path), _) => self.solve_batch(&self.keys.batch_lines(path)?, &options, output),
            (None, argument) => {
                let argument = argument.as_deref().unwrap_or("-");
                let played = played_moves(self.after.as_deref(), argument)?;
                let mut position = self.keys.load(argument)?;
                position.play(&played)?;
                self.solve_one(&position, &options, output)
            }
        }
    }

    fn solve_one(&self, puzzle: &Puzzle, options: &SolveOptions, output: &mut Output) -> Result<Exit, Failure> {
        let budget = self.limits.budget();
        if self.list.is_wanted() {
            return Ok(self.lister(puzzle, options, &budget).stream(output, self.steps)?.into());
        }
        let outcome = puzzle.solve(options, &budget)?;
        let exit = output.earn(outcome.status);
        let written = self.notation.apply(puzzle, outcome.clone())?;
        if output.is_json() {
            output.json_line(&written)?;
        } else {
            report::outcome(output, puzzle, &outcome, self.steps)?;
            self.notation.explain(output, &written)?;
            report::moves(output, &written)?;
        }
        output.flush()?;
        if self.after.is_none() {
            advice::after_limit(puzzle, &outcome, self.algorithm, self.puzzle.as_deref().unwrap_or("-"), &self.keys);
        }
        Ok(exit)
    }

    fn lister<'a>(&'a self, puzzle: &'a Puzzle, options: &'a SolveOptions, budget: &'a Budget) -> Lister<'a> {
        Lister { args: &self.list, notation: &self.notation, puzzle, options, budget }
    }

    fn solve_batch(&self, lines: &[BatchLine], options: &SolveOptions, output: &mut Output) -> Result<Exit, Failure> {
        let threads = self.limits.threads();
        let workers = threads.min(lines.len()).max(1);
        let budget = self.limits.budget_among(workers);
        let solve_line = |index: usize| {
            let ahead = lines.len() - index - 1;
            // The last puzzles take over the threads that the batch no longer needs.
            let budget = budget.clone().with_clock().with_threads(threads / workers.min(ahead + 1));
            let options = options.clone().puzzles_ahead(ahead);
            (budget.check() != Err(Limit::Cancelled))
                .then(|| self.lister(&self.keys.load_line(&lines[index])?, &options, &budget).collect())
        };
        let mut answered = 0;
        run_in_order(lines.len(), workers, solve_line, |index, result| {
            output.earn(result.as_ref().map_or(Exit::BadInput, |listed| listed.outcome.status.into()));
            answered += 1;
            write_batch_result(output, lines[index].number, &result)?;
            budget.report(Progress::new("solving the batch", answered as u64).of(lines.len() as u64));
            Ok(())
        })?;
        Ok(output.earn(if answered < lines.len() { Exit::Limit } else { Exit::Done }))
    }
}

fn write_batch_result(output: &mut Output, line: usize, result: &Result<Listed, Error>) -> Result<(), Failure> {
    match (result, output.is_json()) {
        (Ok(listed), true) => output.json_line(listed)?,
        (Err(error), true) => output.json_error(error)?,
        (Ok(listed), false) => {
            write!(output, "line {line}: {}", report::verdict(&listed.outcome))?;
            listed.write_moves(output)?;
        }
        (Err(error), false) => writeln!(output, "line {line}: {BAD}Not read:{BAD:#} {error}")?,
    }
    output.flush()?;
    if let Err(error) = result {
        match error.place() {
            Some(_) => explain(error),
            None => message(format_args!("{BAD}error:{BAD:#} line {line}: {error}")),
        }
    }
    Ok(())
}
