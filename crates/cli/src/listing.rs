//! `solve --all` and `solve --routes`.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use loyd::{Algorithm, Budget, Error, ErrorCode, Kind, ListEnd, Moves, Outcome, Puzzle, SolveOptions, Status};
use serde::Serialize;

use crate::exit::Failure;
use crate::notation::NotationArg;
use crate::output::{CAUTION, FAINT, Output, STRONG};
use crate::report::{self, counted};

const FLUSH_INTERVAL: Duration = Duration::from_millis(50);
/// What holding a solution costs beside its text.
const BYTES_PER_SOLUTION: usize = 96;

#[derive(clap::Args, Debug)]
#[command(group = clap::ArgGroup::new("list").args(["all", "routes"]))]
pub struct ListArgs {
    /// List every shortest solution
    #[arg(long)]
    all: bool,

    /// List every route through a jump maze: each solution that repeats no state
    #[arg(long)]
    routes: bool,

    /// List at most this many
    #[arg(long, value_name = "N", default_value_t = 1000, requires = "list", value_parser = parse_max)]
    max: u64,
}

fn parse_max(text: &str) -> Result<u64, &'static str> {
    text.parse().ok().filter(|&most| most > 0).ok_or("give a whole number above 0")
}

impl ListArgs {
    pub fn is_wanted(&self) -> bool {
        self.all || self.routes
    }

    /// Whether the list rests on a proof of the shortest length. It is an error if `algorithm` gives none.
    pub fn needs_proof(&self, algorithm: Algorithm) -> Result<bool, Error> {
        if self.all && !algorithm.can_prove() {
            let message = format!("--all lists shortest solutions, and the {algorithm} algorithm cannot prove one");
            return Err(Error::new(ErrorCode::Unsupported, message).with_help("drop --algorithm"));
        }
        Ok(self.all)
    }
}

/// One puzzle, with all that is needed to solve it and list its solutions.
pub struct Lister<'a> {
    pub args: &'a ListArgs,
    pub notation: &'a NotationArg,
    pub puzzle: &'a Puzzle,
    pub options: &'a SolveOptions,
    pub budget: &'a Budget,
}

/// An outcome, with the list if one was asked for.
#[derive(Serialize)]
pub struct Listed {
    #[serde(skip_serializing_if = "Option::is_none")]
    solutions: Option<Vec<Moves>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    complete: Option<bool>,
    #[serde(flatten)]
    pub outcome: Outcome,
}

impl Listed {
    /// Ends a batch's line with the solution, or follows it with the list.
    pub fn write_moves(&self, output: &mut Output) -> Result<(), Failure> {
        let Some(solutions) = &self.solutions else {
            self.outcome.moves.iter().try_for_each(|moves| write!(output, " {moves}"))?;
            return writeln!(output);
        };
        let extent = if self.complete == Some(true) { "which is all" } else { "which is not all" };
        writeln!(output, " Listed {}, {extent}.", solutions.len())?;
        solutions.iter().try_for_each(|moves| writeln!(output, "  {moves}"))
    }
}

impl Lister<'_> {
    /// The whole result at once, for a batch.
    pub fn collect(&self) -> Result<Listed, Error> {
        let outcome = self.solve()?;
        if !self.args.is_wanted() {
            return Ok(Listed { solutions: None, complete: None, outcome: self.notation.apply(self.puzzle, outcome)? });
        }
        let (mut solutions, mut bytes) = (Vec::new(), 0);
        let mut listed = self.list(outcome, |moves, _| {
            bytes += BYTES_PER_SOLUTION + moves.to_string().len();
            solutions.push(moves);
            Ok::<_, Error>(bytes)
        })?;
        listed.solutions = Some(solutions);
        Ok(listed)
    }

    /// Prints each solution as it is found.
    pub fn stream(&self, output: &mut Output, steps: bool) -> Result<Status, Failure> {
        let outcome = self.solve()?;
        output.earn(outcome.status);
        // A notation that does not suit the puzzle is refused before any output.
        self.notation.apply(self.puzzle, outcome.clone())?;
        if output.is_json() { self.stream_json(outcome, output) } else { self.stream_text(outcome, output, steps) }
    }

    fn stream_json(&self, outcome: Outcome, output: &mut Output) -> Result<Status, Failure> {
        write!(output, r#"{{"solutions":["#)?;
        let listed = self.list(outcome, |moves, number| {
            write!(output, "{}{}", if number == 1 { "" } else { "," }, serde_json::Value::from(moves.to_string()))
                .map(|()| 0)
        })?;
        let rest = serde_json::to_string(&listed).map_err(std::io::Error::from)?;
        writeln!(output, "],{}", &rest[1..])?;
        Ok(listed.outcome.status)
    }

    fn stream_text(&self, outcome: Outcome, output: &mut Output, steps: bool) -> Result<Status, Failure> {
        report::outcome(output, self.puzzle, &outcome, steps)?;
        if outcome.status != Status::Solved {
            return Ok(outcome.status);
        }
        let (title, noun) =
            if self.args.all { ("Shortest solutions", "shortest solution") } else { ("Routes", "route") };
        writeln!(output, "\n{STRONG}{title}:{STRONG:#}")?;
        output.flush()?;
        let (mut count, mut flushed) = (0, Instant::now());
        let listed = self.list(outcome, |moves, number| {
            count = number;
            writeln!(
                output,
                "{FAINT}{number:>5}.{FAINT:#} {moves} {FAINT}({}){FAINT:#}",
                counted(moves.length(), "move")
            )?;
            if flushed.elapsed() > FLUSH_INTERVAL {
                flushed = Instant::now();
                output.flush()?;
            }
            Ok::<_, Failure>(0)
        })?;
        let count = counted(count, noun);
        match listed.outcome.limit {
            Some(limit) => writeln!(output, "\n{CAUTION}Stopped after {count}:{CAUTION:#} {limit}.")?,
            None if listed.complete == Some(true) => writeln!(output, "\nThat is all: {STRONG}{count}{STRONG:#}.")?,
            None => writeln!(output, "\n{CAUTION}There are more than {count}.{CAUTION:#} Raise --max to list them.")?,
        }
        Ok(listed.outcome.status)
    }

    fn solve(&self) -> Result<Outcome, Error> {
        if self.args.routes && self.puzzle.kind() != Kind::Jump {
            // The library's refusal, before a search and before any output.
            self.puzzle.routes(self.budget, |_| ControlFlow::Break(()))?;
        }
        self.puzzle.solve(self.options, self.budget)
    }

    /// Gives `deliver` each solution with its number, and learns from it how many bytes are now held.
    /// A limit that cuts the list short becomes the outcome's status.
    fn list<E: From<Error>>(
        &self,
        mut outcome: Outcome,
        mut deliver: impl FnMut(Moves, u64) -> Result<usize, E>,
    ) -> Result<Listed, E> {
        let (mut count, mut delivered) = (0, Ok(0));
        let visit = |moves: Moves| {
            count += 1;
            // One past the cap shows that the list is not complete.
            if count > self.args.max {
                return ControlFlow::Break(());
            }
            let written = self.puzzle.rewrite(&moves, self.notation.notation);
            delivered = written.map_err(E::from).and_then(|moves| deliver(moves, count));
            let goes_on = delivered.as_ref().is_ok_and(|&bytes| self.budget.check_memory(bytes).is_ok());
            if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let end = match outcome.status {
            Status::Solved if self.args.all => self.puzzle.shortest_solutions(self.options, self.budget, visit)?,
            Status::Solved => self.puzzle.routes(self.budget, visit)?,
            Status::Unsolvable => ListEnd::Complete,
            _ => ListEnd::Stopped,
        };
        let end = self.budget.check_memory(delivered?).map_or_else(ListEnd::Limit, |()| end);
        if let ListEnd::Limit(limit) = end {
            (outcome.status, outcome.limit, outcome.reason) = (Status::Limit, Some(limit), Some(limit.to_string()));
        }
        outcome.stats.seconds = self.budget.elapsed().unwrap_or_default().as_secs_f64();
        let outcome = self.notation.apply(self.puzzle, outcome)?;
        Ok(Listed { solutions: None, complete: Some(end == ListEnd::Complete), outcome })
    }
}
