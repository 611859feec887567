//! Answering each puzzle of a `--batch` file, side by side, and printing the results in order.

use loyd::{BatchEntry, Error, Limit, Progress, Puzzle};
use loyd_api::{ApiError, Context, Limits, Rules, Spelling};
use serde::Serialize;
use serde_json::value::RawValue;

use crate::exit::{Exit, Failure};
use crate::output::{BAD, Output, explain, message};
use crate::spelling::Flags;
use crate::{input, limits};

/// A command's result for one puzzle.
pub trait Answer: Serialize + Send {
    fn exit(&self) -> Exit;

    /// Writes it for people. `heading` says which puzzle of the batch it is.
    fn write(&self, output: &mut Output, heading: &str) -> Result<(), Failure>;
}

/// For `mut_arg`: a command's puzzle may be left out if there is a batch.
pub fn puzzle_unless_batch(puzzle: clap::Arg) -> clap::Arg {
    puzzle.required(false).required_unless_present("batch").default_value("-").hide_default_value(true)
}

/// A result, after the `id` and `name` of its line.
#[derive(Serialize)]
struct Tagged<'a, T> {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a RawValue>,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a RawValue>,
    #[serde(flatten)]
    result: T,
}

pub fn run<A: Answer>(
    path: &str,
    (rules, limits): (&Rules, &Limits),
    output: &mut Output,
    answer: impl Fn(&Puzzle, &BatchEntry, &Context) -> Result<A, Error> + Sync,
) -> Result<Exit, Failure> {
    let options = rules.options();
    let entries = input::batch(path, &options)?;
    let workers = limits::threads(limits).min(entries.len()).max(1);
    let shared = limits::context_among(limits, workers);
    let answer_entry = |index: usize| {
        let ahead = entries.len() - index - 1;
        let mut context = shared.with_budget(shared.budget.for_job(workers, ahead).with_clock());
        context.puzzles_ahead = ahead;
        (context.budget.check() != Err(Limit::Cancelled))
            .then(|| answer(&entries[index].read(&options)?, &entries[index], &context))
    };
    let mut answered = 0;
    loyd_search::run_in_order(workers, 0..entries.len(), answer_entry, |index, result| -> Result<(), Failure> {
        output.earn(result.as_ref().map_or(Exit::BadInput, A::exit));
        answered += 1;
        write_result(output, &entries[index], &result)?;
        shared.budget.report(Progress::new("working through the batch", answered as u64).of(entries.len() as u64));
        Ok(())
    })?;
    Ok(output.earn(if answered < entries.len() { Exit::Limit } else { Exit::Done }))
}

fn write_result(output: &mut Output, entry: &BatchEntry, result: &Result<impl Answer, Error>) -> Result<(), Failure> {
    let spelled = |error: &Error| Flags.text(&error.to_string());
    let (line, id, name) = (entry.line(), entry.field("id"), entry.field("name"));
    let heading = || {
        let tags = [id, name].into_iter().flatten().map(|tag| format!(", {}", tag.get().replace(char::is_control, "")));
        format!("line {line}{}", tags.collect::<String>())
    };
    match (result, output.is_json()) {
        (Ok(result), true) => output.json_line(&Tagged { id, name, result })?,
        (Err(error), true) => {
            output.json_line(&Tagged { id, name, result: ApiError::from(Flags.error(error.clone())) })?
        }
        (Ok(answer), false) => answer.write(output, &heading())?,
        (Err(error), false) => writeln!(output, "{}: {BAD}Not read:{BAD:#} {}", heading(), spelled(error))?,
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
