//! Printing the lists of `solve --all` and `solve --routes` as they are found.

use std::time::{Duration, Instant};

use loyd::{Outcome, Puzzle, Status};
use loyd_api::{Context, Solve, counted};

use crate::exit::Failure;
use crate::output::{CAUTION, FAINT, Output, STRONG};

const FLUSH_INTERVAL: Duration = Duration::from_millis(50);

/// Lists the solutions that follow from `outcome`, and returns the status that they end with.
pub fn write(
    output: &mut Output,
    request: &Solve,
    puzzle: &Puzzle,
    outcome: Outcome,
    context: &Context,
) -> Result<Status, Failure> {
    if output.is_json() {
        write!(output, r#"{{"solutions":["#)?;
        let answer = request.list(puzzle, outcome, context, |moves, number| {
            let separator = if number == 1 { "" } else { "," };
            write!(output, "{separator}{}", serde_json::Value::from(moves.to_string())).map(|()| 0)
        })?;
        let rest = serde_json::to_string(&answer).map_err(std::io::Error::from)?;
        return writeln!(output, "],{}", &rest[1..]).map(|()| answer.outcome.status);
    }
    if outcome.status != Status::Solved {
        return Ok(outcome.status);
    }
    let (title, noun) = if request.all { ("Shortest solutions", "shortest solution") } else { ("Routes", "route") };
    writeln!(output, "\n{STRONG}{title}:{STRONG:#}")?;
    output.flush()?;
    let (mut count, mut flushed) = (0, Instant::now());
    let answer = request.list(puzzle, outcome, context, |moves, number| {
        count = number;
        let length = counted(moves.length(), "move");
        writeln!(output, "{FAINT}{number:>5}.{FAINT:#} {moves} {FAINT}({length}){FAINT:#}")?;
        if flushed.elapsed() > FLUSH_INTERVAL {
            flushed = Instant::now();
            output.flush()?;
        }
        Ok::<_, Failure>(0)
    })?;
    let count = counted(count, noun);
    match answer.outcome.limit {
        Some(limit) => writeln!(output, "\n{CAUTION}Stopped after {count}:{CAUTION:#} {limit}.")?,
        None if answer.complete == Some(true) => writeln!(output, "\nThat is all: {STRONG}{count}{STRONG:#}.")?,
        None => writeln!(output, "\n{CAUTION}There are more than {count}.{CAUTION:#} Raise --max to list them.")?,
    }
    Ok(answer.outcome.status)
}
