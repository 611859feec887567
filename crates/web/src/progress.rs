//! Telling a client how its search is going, one line of JSON at a time.

use std::convert::Infallible;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use axum::body::Body;
use loyd::{Observer, Progress};
use loyd_api::Reply;
use schemars::JsonSchema;
use serde::Serialize;
use tokio::time::{Instant, timeout};

use crate::error::HttpError;

const INTERVAL: Duration = Duration::from_millis(200);

/// A line that comes before the answer, when the request accepts `application/x-ndjson`.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub(crate) struct Running {
    /// Always `running`.
    status: &'static str,
    /// What is being done, in words.
    task: String,
    /// Units of work done; for a search, states.
    done: u64,
    /// Units of work in all, if that is known.
    total: Option<u64>,
    /// The depth that a search has reached.
    depth: Option<u64>,
    /// The length of the shortest solution found so far.
    best: Option<u64>,
    /// No solution is shorter than this.
    lower_bound: Option<u64>,
    /// A rough guess at the seconds that the proof will still take.
    forecast: Option<f64>,
    /// The time since the request arrived.
    seconds: f64,
}

/// The latest report of a running job.
pub(crate) struct LatestProgress(Mutex<Running>);

impl LatestProgress {
    pub fn new() -> Arc<Self> {
        Arc::new(Self(Mutex::new(Running { status: "running", task: "working".into(), ..Running::default() })))
    }

    fn line(&self, since: Instant) -> Vec<u8> {
        let latest = self.0.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let running = Running { seconds: since.elapsed().as_secs_f64(), ..latest };
        serde_json::to_vec(&running).expect("strings and numbers can be written")
    }
}

impl Observer for LatestProgress {
    fn progress(&self, progress: Progress<'_>) {
        // A search must not wait for the lock; its next report comes soon.
        if let Ok(mut latest) = self.0.try_lock() {
            progress.task.clone_into(&mut latest.task);
            (latest.done, latest.total, latest.depth) = (progress.done, progress.total, progress.depth);
            (latest.best, latest.lower_bound) = (progress.best, progress.lower_bound);
            latest.forecast = progress.forecast.map(|time| time.as_secs_f64());
        }
    }
}

/// A body of progress lines that ends with the JSON of `answer`. It owns the future, so dropping it ends the work.
pub(crate) fn lines(
    latest: Arc<LatestProgress>,
    answer: impl Future<Output = Result<Reply, HttpError>> + Send + 'static,
) -> Body {
    let since = Instant::now();
    Body::from_stream(futures_util::stream::unfold(Some((Box::pin(answer), latest)), move |pending| async move {
        let (mut answer, latest) = pending?;
        let (mut line, pending) = match timeout(INTERVAL, &mut answer).await {
            Ok(finished) => (finished.map_or_else(|error| error.body.to_json(), |reply| reply.body), None),
            Err(_) => (latest.line(since), Some((answer, latest))),
        };
        line.push(b'\n');
        Some((Ok::<_, Infallible>(line), pending))
    }))
}
