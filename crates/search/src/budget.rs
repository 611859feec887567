//! Limits, cancellation and progress, in one value.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use web_time::Instant;

/// What ended a piece of work early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// The time limit passed.
    Time,
    /// Going on would pass the memory limit.
    Memory,
    /// The [`Cancel`] handle was used.
    Cancelled,
    /// The method spent its fixed amount of work.
    Effort,
}

impl fmt::Display for Limit {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Time => "the time limit was reached",
            Self::Memory => "the memory limit was reached",
            Self::Cancelled => "the search was cancelled",
            Self::Effort => "the search used up its effort",
        })
    }
}

impl std::error::Error for Limit {}

/// A handle that stops work from another thread. Its clones share one flag.
#[derive(Clone, Debug, Default)]
pub struct Cancel {
    flag: Arc<AtomicBool>,
    deadline: Option<Instant>,
}

impl Cancel {
    /// A handle that cancels itself after `delay`. Unlike a time limit, an anytime search does not plan to use it all.
    ///
    /// ```
    /// use std::time::Duration;
    /// use loyd_search::Cancel;
    ///
    /// assert!(Cancel::after(Duration::ZERO).is_cancelled() && !Cancel::after(Duration::MAX).is_cancelled());
    /// ```
    pub fn after(delay: Duration) -> Self {
        Self { deadline: Instant::now().checked_add(delay), ..Self::default() }
    }

    /// Asks all work that holds this handle to stop.
    pub fn cancel(&self) {
        self.flag.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called, or the delay of [`after`](Self::after) has passed.
    pub fn is_cancelled(&self) -> bool {
        self.flag.load(Ordering::Relaxed) || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}

/// How far a piece of work has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// What is being done, in words.
    pub task: &'a str,
    /// Units of work done; for a search, states.
    pub done: u64,
    /// Units of work in all, if that is known.
    pub total: Option<u64>,
    /// The depth that a search has reached.
    pub depth: Option<u64>,
    /// The length of the shortest solution found so far.
    pub best: Option<u64>,
    /// No solution is shorter than this.
    pub lower_bound: Option<u64>,
    /// A rough guess at how much longer the proof will take.
    pub forecast: Option<Duration>,
}

impl<'a> Progress<'a> {
    /// Work of an unknown amount.
    pub fn new(task: &'a str, done: u64) -> Self {
        Self { task, done, total: None, depth: None, best: None, lower_bound: None, forecast: None }
    }

    /// States the whole amount.
    pub fn of(self, total: u64) -> Self {
        Self { total: Some(total), ..self }
    }

    /// States the depth reached.
    pub fn at_depth(self, depth: u64) -> Self {
        Self { depth: Some(depth), ..self }
    }
}

/// Hears from running work. Calls come often and from any thread, so they must be cheap.
pub trait Observer: Send + Sync {
    /// The work has come this far.
    fn progress(&self, _progress: Progress<'_>) {}

    /// Something went wrong that the work can get past.
    fn warning(&self, _message: &str) {}
}

/// What a piece of work may use.
///
/// [`Budget::new`] is one thread with no limits, and never reads the clock.
///
/// ```
/// use std::time::Duration;
/// use loyd_search::{Budget, Limit};
///
/// let budget = Budget::new().with_threads(4).with_time_limit(Duration::ZERO);
/// assert_eq!(budget.check(), Err(Limit::Time));
/// ```
#[derive(Clone)]
pub struct Budget {
    threads: usize,
    memory_limit: usize,
    started: Option<Instant>,
    time_limit: Option<Duration>,
    cancel: Option<Cancel>,
    observer: Option<Arc<dyn Observer>>,
    /// The lower bound, the best length and the forecast for its reports.
    bounds: Option<(u64, Option<u64>, Option<Duration>)>,
}

impl Default for Budget {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Budget")
            .field("threads", &self.threads)
            .field("memory_limit", &self.memory_limit)
            .field("time_limit", &self.time_limit)
            .finish_non_exhaustive()
    }
}

impl Budget {
    /// One thread, no limits and no clock.
    pub fn new() -> Self {
        let (started, time_limit, cancel, observer, bounds) = Default::default();
        Self { threads: 1, memory_limit: usize::MAX, started, time_limit, cancel, observer, bounds }
    }

    /// Allows this many threads, and at least one.
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: threads.max(1), ..self }
    }

    /// Allows this many bytes.
    pub fn with_memory_limit(self, bytes: usize) -> Self {
        Self { memory_limit: bytes, ..self }
    }

    /// Allows reading the clock, and counts time from now.
    pub fn with_clock(self) -> Self {
        Self { started: Some(Instant::now()), ..self }
    }

    /// Allows this much time, counted from [`with_clock`](Self::with_clock) or else from now.
    pub fn with_time_limit(self, limit: Duration) -> Self {
        Self { started: self.started.or_else(|| Some(Instant::now())), time_limit: Some(limit), ..self }
    }

    /// Stops the work when `cancel` is used.
    pub fn with_cancel(self, cancel: Cancel) -> Self {
        Self { cancel: Some(cancel), ..self }
    }

    /// Sends progress and warnings to `observer`.
    pub fn with_observer(self, observer: Arc<dyn Observer>) -> Self {
        Self { observer: Some(observer), ..self }
    }

    /// Adds what an anytime search knows to the reports of the work that it runs.
    #[doc(hidden)]
    pub fn with_bounds(self, lower_bound: u64, best: Option<u64>, forecast: Option<Duration>) -> Self {
        Self { bounds: Some((lower_bound, best, forecast)), ..self }
    }

    /// The number of threads allowed.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// The number of bytes allowed; `usize::MAX` if there is no limit.
    pub fn memory_limit(&self) -> usize {
        self.memory_limit
    }

    /// The time allowed in all, if it is limited.
    pub fn time_limit(&self) -> Option<Duration> {
        self.time_limit
    }

    /// The time used, if this budget has a clock.
    pub fn elapsed(&self) -> Option<Duration> {
        self.started.map(|started| started.elapsed())
    }

    /// The time left, if it is limited.
    pub fn time_left(&self) -> Option<Duration> {
        Some(self.time_limit?.saturating_sub(self.elapsed()?))
    }

    /// Fails once the work is cancelled or out of time. It reads the clock, so call it about once a millisecond.
    pub fn check(&self) -> Result<(), Limit> {
        if self.cancel.as_ref().is_some_and(Cancel::is_cancelled) {
            Err(Limit::Cancelled)
        } else if self.time_left() == Some(Duration::ZERO) {
            Err(Limit::Time)
        } else {
            Ok(())
        }
    }

    /// Fails if holding `bytes` in all would pass the memory limit.
    pub fn check_memory(&self, bytes: usize) -> Result<(), Limit> {
        if bytes > self.memory_limit { Err(Limit::Memory) } else { Ok(()) }
    }

    /// What is left for other work once `bytes` are held. Fails if they pass the memory limit.
    pub fn reserve(&self, bytes: usize) -> Result<Self, Limit> {
        self.check_memory(bytes)?;
        let memory_limit = if self.memory_limit == usize::MAX { usize::MAX } else { self.memory_limit - bytes };
        Ok(Self { memory_limit, ..self.clone() })
    }

    /// Tells the observer how far the work has come.
    pub fn report(&self, mut progress: Progress<'_>) {
        if let Some(observer) = &self.observer {
            if let Some((lower_bound, best, forecast)) = self.bounds {
                let lower_bound = Some(lower_bound).filter(|&bound| bound > 0);
                (progress.lower_bound, progress.best, progress.forecast) = (lower_bound, best, forecast);
            }
            observer.progress(progress);
        }
    }

    /// Tells the observer of a problem that does not end the work.
    pub fn warn(&self, message: &str) {
        if let Some(observer) = &self.observer {
            observer.warning(message);
        }
    }

    /// Reports progress and checks every limit, for a search that holds `bytes`.
    pub(crate) fn poll(&self, expanded: u64, depth: u64, bytes: usize) -> Result<(), Limit> {
        self.report(Progress::new("searching", expanded).at_depth(depth));
        self.check()?;
        self.check_memory(bytes)
    }
}

/// Steps between two polls of the budget, where every step costs about the same.
pub(crate) const POLL_INTERVAL: u64 = 256;
