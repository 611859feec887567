//! The thread pool: independent jobs on scoped threads, with their results in order.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::sync::{Mutex, PoisonError};

use crate::budget::Budget;

/// Applies `work` to each item on up to `threads` threads, and returns the results in the items' order.
///
/// The calling thread takes part, so with one thread none is started.
///
/// ```
/// assert_eq!(loyd_search::map_in_parallel(2, 1..=4, |number| number * number), [1, 4, 9, 16]);
/// ```
pub fn map_in_parallel<I, R>(threads: usize, items: I, work: impl Fn(I::Item) -> R + Sync) -> Vec<R>
where
    I: IntoIterator<IntoIter: Send>,
    R: Send,
{
    let items = items.into_iter();
    if threads <= 1 {
        return items.map(work).collect();
    }
    let mut results = Vec::new();
    let Ok(()) = run_in_order(
        threads,
        items,
        |item| Some(work(item)),
        |_, result| {
            results.push(result);
            Ok::<_, Infallible>(())
        },
    );
    results
}

/// As [`map_in_parallel`], but gives `deliver` each result and its index as soon as all before it have been given.
///
/// Nothing more is delivered once `deliver` fails or `work` returns `None`, and each thread stops when it meets that.
pub fn run_in_order<I: IntoIterator<IntoIter: Send>, R: Send, E: Send>(
    threads: usize,
    items: I,
    work: impl Fn(I::Item) -> Option<R> + Sync,
    deliver: impl FnMut(usize, R) -> Result<(), E> + Send,
) -> Result<(), E> {
    let items = items.into_iter();
    let threads = threads.min(items.size_hint().1.unwrap_or(usize::MAX));
    let queue = Mutex::new(items.enumerate());
    let buffer = Mutex::new(ReorderBuffer { waiting: VecDeque::new(), delivered: 0, deliver, outcome: Ok(()) });
    let take = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    on_threads(threads, &|| {
        while let Some((index, item)) = take()
            && let Some(result) = work(item)
            && buffer.lock().unwrap_or_else(PoisonError::into_inner).insert(index, result)
        {}
    });
    buffer.into_inner().unwrap_or_else(PoisonError::into_inner).outcome
}

impl Budget {
    /// The budget of one job in a batch that `workers` of these threads run with `ahead` jobs to come.
    ///
    /// The last jobs take over the threads that the batch no longer needs.
    pub fn for_job(&self, workers: usize, ahead: usize) -> Self {
        self.clone().with_threads(self.threads() / workers.clamp(1, ahead.saturating_add(1)))
    }
}

struct ReorderBuffer<R, E, F> {
    /// The results from number `delivered` on.
    waiting: VecDeque<Option<R>>,
    delivered: usize,
    deliver: F,
    outcome: Result<(), E>,
}

impl<R, E, F: FnMut(usize, R) -> Result<(), E>> ReorderBuffer<R, E, F> {
    /// Delivers all that `result` makes ready. False once a delivery has failed.
    fn insert(&mut self, index: usize, result: R) -> bool {
        let place = index - self.delivered;
        self.waiting.resize_with(self.waiting.len().max(place + 1), || None);
        self.waiting[place] = Some(result);
        while self.outcome.is_ok()
            && let Some(ready) = self.waiting.pop_front_if(|first| first.is_some()).flatten()
        {
            self.outcome = (self.deliver)(self.delivered, ready);
            self.delivered += 1;
        }
        self.outcome.is_ok()
    }
}

/// Not generic, so that the code that starts threads is compiled once.
fn on_threads(threads: usize, work: &(dyn Fn() + Sync)) {
    if threads <= 1 {
        return work();
    }
    std::thread::scope(|scope| {
        for _ in 1..threads {
            // If the system refuses a thread, the others do its share.
            std::thread::Builder::new().spawn_scoped(scope, work).ok();
        }
        work();
    });
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    #[test]
    fn results_come_in_order_when_the_first_job_ends_last() {
        let (started, has_started) = mpsc::channel();
        let has_started = Mutex::new(has_started);
        let work = |job| {
            match job {
                0 => has_started.lock().unwrap().recv().unwrap(),
                4 => started.send(()).unwrap(),
                _ => {}
            }
            job
        };
        assert_eq!(map_in_parallel(2, 0..5, work), [0, 1, 2, 3, 4]);
    }

    #[test]
    fn delivery_ends_at_a_failure_or_a_missing_result() {
        for threads in [1, 3] {
            for (missing, failing, outcome) in [(3, 50, Ok(())), (50, 2, Err(2))] {
                let mut delivered = Vec::new();
                let deliver = |index, job| {
                    delivered.push(job);
                    if index == failing { Err(index) } else { Ok(()) }
                };
                assert_eq!(run_in_order(threads, 0..100, |job| (job != missing).then_some(job), deliver), outcome);
                assert_eq!(delivered, [0, 1, 2]);
            }
        }
    }
}
