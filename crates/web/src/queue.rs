//! Running puzzle work off the async thread, a few requests at a time.
//!
//! ```text
//! request -> admitted (or 429) -> waits -> a worker (or 503 at the time cap) -> runs on a thread of its own
//!                                                                               until done, the cap, or the client leaves
//! ```

use std::sync::Arc;

use axum::body::Bytes;
use axum::http::StatusCode;
use loyd::{Budget, Cancel, Limit, Observer};
use loyd_api::{Context, Reply, Route};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::{Instant, timeout_at};

use crate::error::HttpError;
use crate::settings::Settings;

/// Enough that one long search does not hold up a hint, and few enough that each has a useful share of the memory.
const MAX_SEARCHES: usize = 4;
const MAX_QUICK_JOBS: usize = 2;

/// Quick routes have their own queue, so that a game can be played while every search is busy.
pub(crate) struct Queues {
    quick: Queue,
    search: Queue,
    settings: Settings,
}

struct Queue {
    /// A permit is held from arrival to the end of the work.
    admissions: Arc<Semaphore>,
    /// A permit is held while the work runs.
    workers: Arc<Semaphore>,
    at_once: usize,
}

impl Queue {
    fn new(at_once: usize, waiting: usize) -> Self {
        let admissions = at_once.saturating_add(waiting).min(Semaphore::MAX_PERMITS);
        Self { admissions: Arc::new(Semaphore::new(admissions)), workers: Arc::new(Semaphore::new(at_once)), at_once }
    }
}

impl Queues {
    pub fn new(settings: Settings) -> Self {
        let (quick, search) = (Queue::new(MAX_QUICK_JOBS, settings.queue), Queue::new(MAX_SEARCHES, settings.queue));
        Self { quick, search, settings }
    }

    fn queue(&self, route: &Route) -> &Queue {
        if route.is_quick { &self.quick } else { &self.search }
    }

    /// Takes a place in the queue, if one is free.
    pub fn join(self: Arc<Self>, route: &'static Route) -> Result<Ticket, HttpError> {
        let full =
            |_| HttpError::new(StatusCode::TOO_MANY_REQUESTS, "busy", "too many requests are waiting; try again");
        let admission = self.queue(route).admissions.clone().try_acquire_owned().map_err(full)?;
        Ok(Ticket { queues: self, route, admission })
    }
}

/// A place in a queue.
pub(crate) struct Ticket {
    queues: Arc<Queues>,
    route: &'static Route,
    admission: OwnedSemaphorePermit,
}

impl Ticket {
    /// Waits for a worker, then runs the request. Dropping the future, as happens when the client leaves, cancels it.
    pub async fn run(self, observer: Arc<dyn Observer>, body: Bytes) -> Result<Reply, HttpError> {
        const FOR_EVER: std::time::Duration = std::time::Duration::from_secs(365 * 24 * 60 * 60);
        let Self { queues, route, admission } = self;
        let (queue, settings) = (queues.queue(route), &queues.settings);
        let deadline = Instant::now() + settings.time_limit.min(FOR_EVER);
        let Ok(Ok(worker)) = timeout_at(deadline, queue.workers.clone().acquire_owned()).await else {
            let message = "the time limit passed while other work was running; try again";
            return Err(HttpError::new(StatusCode::SERVICE_UNAVAILABLE, "busy", message));
        };
        let stop = CancelOnDrop(Cancel::after(deadline - Instant::now()));
        let running = queue.at_once - queue.workers.available_permits();
        let budget = Budget::new()
            .with_clock()
            .with_threads(settings.threads / running)
            .with_memory_limit(settings.memory_limit / MAX_SEARCHES)
            .with_cancel(stop.0.clone())
            .with_observer(observer);
        // The cap arrives as a cancellation, because an anytime search would use all of a time limit.
        let mut context = Context::new(budget, settings.tables.clone());
        context.report_cancel_as = Limit::Time;
        let thread = tokio::task::spawn_blocking(move || {
            // The thread keeps both permits until it has really stopped, however early the client left.
            let _held = (admission, worker);
            route.call(&body, &context)
        });
        let panicked =
            |_| HttpError::new(StatusCode::INTERNAL_SERVER_ERROR, "internal", "the work failed; this is a bug in loyd");
        Ok(thread.await.map_err(panicked)??)
    }
}

struct CancelOnDrop(Cancel);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}
