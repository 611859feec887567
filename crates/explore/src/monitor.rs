//! What every long loop polls: the limits, the failures of other threads and peers, and whether progress is due.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use loyd_search::{Budget, map_in_parallel};

use crate::error::Halt;

const REPORT_INTERVAL: Duration = Duration::from_millis(100);

/// How far a search has come.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Status {
    /// The depth of the last finished level.
    pub depth: usize,
    /// The states up to that depth, in all processes.
    pub states: u64,
    /// The states found each second since this run began, in all processes.
    pub states_per_second: f64,
    /// What this process has on disk, temporary runs included.
    pub disk_bytes: u64,
}

pub(crate) type Listener<'a> = &'a (dyn Fn(&Status) + Sync);

/// The first reason that any thread had to end the search.
pub(crate) type FirstHalt = Arc<OnceLock<Halt>>;

pub(crate) struct Monitor<'a> {
    budget: &'a Budget,
    listener: Option<Listener<'a>>,
    pub first_halt: FirstHalt,
    pub disk_bytes: AtomicU64,
    /// With the time of the last report.
    status: Mutex<(Status, Instant)>,
}

impl<'a> Monitor<'a> {
    pub fn new(budget: &'a Budget, listener: Option<Listener<'a>>) -> Self {
        let status = Mutex::new((Status::default(), Instant::now()));
        Self { budget, listener, first_halt: FirstHalt::default(), disk_bytes: AtomicU64::new(0), status }
    }

    pub fn reached(&self, depth: usize, states: u64, states_per_second: f64) {
        if let Ok(mut status) = self.status.lock() {
            status.0 = Status { depth, states, states_per_second, disk_bytes: 0 };
        }
    }

    /// Reports progress if that is due, and fails if the search must end.
    pub fn poll(&self) -> Result<(), Halt> {
        if let Some(listener) = self.listener
            && let Ok(mut status) = self.status.try_lock()
            && status.1.elapsed() >= REPORT_INTERVAL
        {
            status.1 = Instant::now();
            listener(&Status { disk_bytes: self.disk_bytes.load(Relaxed), ..status.0 });
        }
        self.first_halt.get().cloned().map_or(Ok(()), Err)?;
        Ok(self.budget.check()?)
    }

    /// Does `work` on each item. The first failure stops the other threads at their next poll.
    pub fn in_parallel<I: IntoIterator<IntoIter: Send>, R: Send>(
        &self,
        threads: usize,
        items: I,
        work: impl Fn(I::Item) -> Result<R, Halt> + Sync,
    ) -> Result<Vec<R>, Halt> {
        let raise = |halt| self.first_halt.get_or_init(|| halt).clone();
        map_in_parallel(threads, items, |item| work(item).map_err(raise)).into_iter().collect()
    }
}
