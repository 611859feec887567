//! One piece of work, and the events by which its caller follows it.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use loyd::{Budget, Cancel, Error, ErrorCode, HeuristicFn, Limit, Observer, Progress, Puzzle, Tables};
use loyd_api::{Context, Spelling};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::error::{Failure, Keywords};
use crate::puzzle::Position;

/// Something made on a worker, which becomes a Python object on the caller's thread.
type Deferred = Box<dyn Send + FnOnce(Python<'_>) -> PyResult<Py<PyAny>>>;
type Work = Box<dyn Send + FnOnce(&Context) -> Result<Deferred, Error>>;
/// The fields of [`Progress`], with the forecast in seconds.
type Report = (String, u64, Option<u64>, Option<u64>, Option<u64>, Option<u64>, Option<f64>);

enum Event {
    Warning(String),
    /// The search waits for the caller's estimate of this position.
    Question(Position),
    Done(Result<Deferred, Error>),
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Work that waits for [`Workers`](crate::workers::Workers) to start it. Dropping it stops it.
#[pyclass(frozen, module = "loyd._native")]
pub struct Job {
    work: Mutex<Option<(Work, Budget)>>,
    cancel: Cancel,
    monitor: Arc<Monitor>,
    events: Mutex<Receiver<Event>>,
    /// Dropping it releases a search that waits for an estimate.
    estimates: Mutex<Option<Sender<f64>>>,
}

impl Job {
    pub fn new<T>(budget: Budget, work: impl 'static + Send + FnOnce(&Context) -> Result<T, Error>) -> Self
    where
        T: 'static + Send + for<'py> IntoPyObject<'py>,
    {
        Self::asking(budget, |context, _| work(context))
    }

    /// A job whose `work` is given a heuristic that asks the caller.
    pub fn asking<T>(
        budget: Budget,
        work: impl 'static + Send + FnOnce(&Context, HeuristicFn) -> Result<T, Error>,
    ) -> Self
    where
        T: 'static + Send + for<'py> IntoPyObject<'py>,
    {
        let ((sender, events), (estimates, answers)) = (channel(), channel());
        let monitor = Arc::new(Monitor { events: sender, latest: Mutex::default() });
        let (asker, answers) = (Arc::clone(&monitor), Mutex::new(answers));
        let ask = Arc::new(move |position: &Puzzle| {
            asker.send(Event::Question(position.clone().into()));
            lock(&answers).recv().map_err(|_| Error::from(Limit::Cancelled))
        });
        let work: Work =
            Box::new(|context| work(context, ask).map(|made| -> Deferred { Box::new(|py| made.into_py_any(py)) }));
        Self {
            work: Mutex::new(Some((work, budget))),
            cancel: Cancel::default(),
            monitor,
            events: Mutex::new(events),
            estimates: Mutex::new(Some(estimates)),
        }
    }

    /// What a worker is to run, unless that has been taken already. Its time counts from when it is run.
    pub fn take(&self, tables: Tables, puzzles_ahead: usize) -> Option<impl Send + FnOnce() + use<>> {
        let (work, budget) = lock(&self.work).take()?;
        let monitor = Arc::clone(&self.monitor);
        let budget = budget.with_cancel(self.cancel.clone()).with_observer(monitor.clone());
        Some(move || {
            let mut context = Context::new(budget.with_clock(), tables);
            context.puzzles_ahead = puzzles_ahead;
            let result = catch_unwind(AssertUnwindSafe(|| work(&context))).unwrap_or_else(|_| {
                Err(Error::new(ErrorCode::Internal, "the work ended in a panic")
                    .with_help("this is a bug in loyd; please report it with the puzzle"))
            });
            monitor.send(Event::Done(result));
        })
    }
}

#[pymethods]
impl Job {
    /// The next event as its kind and value, or `None` if none comes in time. If the work failed, it raises the error.
    fn wait(&self, py: Python<'_>, milliseconds: u64) -> PyResult<Option<(&'static str, Py<PyAny>)>> {
        // Giving up the GIL for an event that is already there could cost a whole switch interval.
        let ready = lock(&self.events).try_recv();
        let wait = || lock(&self.events).recv_timeout(Duration::from_millis(milliseconds));
        Ok(match ready.or_else(|_| py.detach(wait)) {
            Ok(Event::Warning(text)) => Some(("warning", text.into_py_any(py)?)),
            Ok(Event::Question(position)) => Some(("question", position.into_py_any(py)?)),
            Ok(Event::Done(result)) => Some(("done", result.map_err(Failure::from)?(py)?)),
            Err(RecvTimeoutError::Timeout | RecvTimeoutError::Disconnected) => None,
        })
    }

    /// Answers the last question.
    fn answer(&self, estimate: f64) {
        lock(&self.estimates).as_ref().and_then(|estimates| estimates.send(estimate).ok());
    }

    /// The latest report, if there has been one.
    fn progress(&self) -> Option<Report> {
        self.monitor.latest.try_lock().ok()?.clone()
    }

    fn cancel(&self) {
        self.cancel.cancel();
        lock(&self.estimates).take();
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.cancel();
    }
}

struct Monitor {
    events: Sender<Event>,
    latest: Mutex<Option<Report>>,
}

impl Monitor {
    fn send(&self, event: Event) {
        // The caller may have left.
        self.events.send(event).ok();
    }
}

impl Observer for Monitor {
    fn progress(&self, progress: Progress<'_>) {
        let Ok(mut latest) = self.latest.try_lock() else { return };
        let (task, done, total, depth, best, lower_bound, forecast) = latest.get_or_insert_default();
        progress.task.clone_into(task);
        (*done, *total, *depth) = (progress.done, progress.total, progress.depth);
        (*best, *lower_bound) = (progress.best, progress.lower_bound);
        *forecast = progress.forecast.map(|time| time.as_secs_f64());
    }

    fn warning(&self, message: &str) {
        self.send(Event::Warning(Keywords.text(message)));
    }
}
