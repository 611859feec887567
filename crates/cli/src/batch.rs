//! Running many jobs on all cores, with their results in order.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use crate::exit::Failure;

struct Delivery<R, F> {
    waiting: BTreeMap<usize, R>,
    next: usize,
    deliver: F,
    failure: Option<Failure>,
}

/// Runs `work(0)` to `work(count - 1)` on `workers` threads, and gives `deliver` each result as soon as all
/// before it have been given. No job starts after `deliver` fails, or once `work` returns `None`.
pub fn run_in_order<R: Send>(
    count: usize,
    workers: usize,
    work: impl Fn(usize) -> Option<R> + Sync,
    deliver: impl FnMut(usize, R) -> Result<(), Failure> + Send,
) -> Result<(), Failure> {
    let next_job = AtomicUsize::new(0);
    let delivery = Mutex::new(Delivery { waiting: BTreeMap::new(), next: 0, deliver, failure: None });
    let take = || Some(next_job.fetch_add(1, Ordering::Relaxed)).filter(|&job| job < count);
    let drain = || {
        while let Some((job, result)) = take().and_then(|job| Some((job, work(job)?))) {
            let delivery = &mut *delivery.lock().unwrap_or_else(PoisonError::into_inner);
            delivery.waiting.insert(job, result);
            while delivery.failure.is_none()
                && let Some(ready) = delivery.waiting.remove(&delivery.next)
            {
                delivery.failure = (delivery.deliver)(delivery.next, ready).err();
                delivery.next += 1;
            }
            if delivery.failure.is_some() {
                break;
            }
        }
    };
    std::thread::scope(|scope| {
        for _ in 1..workers {
            // If the system refuses a thread, the others do its share.
            std::thread::Builder::new().spawn_scoped(scope, drain).ok();
        }
        drain();
    });
    delivery.into_inner().unwrap_or_else(PoisonError::into_inner).failure.map_or(Ok(()), Err)
}
