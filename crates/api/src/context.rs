//! What a request may use while it runs.

use loyd::{Budget, Error, Limit, Outcome, Puzzle, SolveOptions, Tables};
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, de};

use crate::values::{ByteSize, ThreadCount, TimeSpan};

/// The limits that a request asks for. None can raise its [`Context`]'s.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(next_help_heading = "Limits"))]
#[non_exhaustive]
pub struct Limits {
    /// Threads to use (default: all cores)
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    #[serde(default, deserialize_with = "threads")]
    pub threads: Option<ThreadCount>,
    /// Stop after this long: seconds, or a time such as 500ms, 5m or 1h30m
    #[cfg_attr(feature = "clap", arg(long, value_name = "TIME"))]
    #[serde(default, deserialize_with = "time_limit")]
    pub time_limit: Option<TimeSpan>,
    /// Stop before using more than this, such as 512M or 4G (default: half of what is available)
    #[cfg_attr(feature = "clap", arg(long, value_name = "BYTES"))]
    #[serde(default, deserialize_with = "memory_limit")]
    pub memory_limit: Option<ByteSize>,
}

/// Readers that name their field in an error, because serde loses the path to a flattened one.
macro_rules! field_readers {
    ($($field:ident),*) => {$(
        fn $field<'de, D: Deserializer<'de>, T: Deserialize<'de>>(value: D) -> Result<T, D::Error> {
            T::deserialize(value).map_err(|why| de::Error::custom(format_args!("{}: {why}", stringify!($field))))
        }
    )*};
}
field_readers!(threads, time_limit, memory_limit);

/// The resources that a face gives to a request.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Context {
    /// Threads, memory, time, cancellation and progress.
    pub budget: Budget,
    /// The pattern databases to use and add to.
    pub tables: Tables,
    /// How many puzzles of a batch will follow this one.
    pub puzzles_ahead: usize,
    /// The limit to report when the budget is cancelled, for a face that enforces a deadline by cancelling.
    pub report_cancel_as: Limit,
}

impl Context {
    /// The context of a request on its own.
    pub fn new(budget: Budget, tables: Tables) -> Self {
        Self { budget, tables, puzzles_ahead: 0, report_cancel_as: Limit::Cancelled }
    }

    /// The same, with another budget.
    pub fn with_budget(&self, budget: Budget) -> Self {
        Self { budget, tables: self.tables.clone(), ..*self }
    }

    /// The same, with each limit lowered to what `limits` asks for.
    pub fn within(&self, limits: &Limits) -> Self {
        let (threads, bytes) = (self.budget.threads(), self.budget.memory_limit());
        let budget = (self.budget.clone())
            .with_threads(limits.threads.map_or(threads, |wanted| wanted.0.min(threads)))
            .with_memory_limit(limits.memory_limit.map_or(bytes, |wanted| wanted.0.min(bytes)));
        let time = limits.time_limit.map(|wanted| wanted.0).into_iter().chain(budget.time_limit()).min();
        self.with_budget(time.into_iter().fold(budget, Budget::with_time_limit))
    }

    pub(crate) fn options(&self) -> SolveOptions {
        SolveOptions::new().tables(self.tables.clone()).puzzles_ahead(self.puzzles_ahead)
    }

    pub(crate) fn solve(&self, puzzle: &Puzzle, options: &SolveOptions) -> Result<Outcome, Error> {
        let mut outcome = puzzle.solve(options, &self.budget)?;
        self.restate(&mut outcome.limit, &mut outcome.reason);
        Ok(outcome)
    }

    pub(crate) fn reported(&self, limit: Limit) -> Limit {
        if limit == Limit::Cancelled { self.report_cancel_as } else { limit }
    }

    /// Applies [`report_cancel_as`](Self::report_cancel_as) to a result's limit and reason.
    pub(crate) fn restate(&self, limit: &mut Option<Limit>, reason: &mut Option<String>) {
        if *limit == Some(Limit::Cancelled) {
            (*limit, *reason) = (Some(self.report_cancel_as), Some(self.report_cancel_as.to_string()));
        }
    }
}

/// `budget` with its time counted from now. One that may not read the clock stays so.
pub(crate) fn restarted(budget: &Budget) -> Budget {
    if budget.elapsed().is_some() { budget.clone().with_clock() } else { budget.clone() }
}
