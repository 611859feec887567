//! Spreading independent jobs over threads.

use std::sync::{Mutex, PoisonError};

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
    let threads = threads.min(items.size_hint().1.unwrap_or(usize::MAX));
    if threads <= 1 {
        return items.map(work).collect();
    }
    let (queue, results) = (Mutex::new(items.enumerate()), Mutex::new(Vec::new()));
    let take = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    on_threads(threads, &|| {
        while let Some((index, item)) = take() {
            let result = work(item);
            let mut results = results.lock().unwrap_or_else(PoisonError::into_inner);
            let length = results.len().max(index + 1);
            results.resize_with(length, || None);
            results[index] = Some(result);
        }
    });
    results.into_inner().unwrap_or_else(PoisonError::into_inner).into_iter().flatten().collect()
}

/// Not generic, so that the code that starts threads is compiled once.
fn on_threads(threads: usize, work: &(dyn Fn() + Sync)) {
    std::thread::scope(|scope| {
        for _ in 1..threads {
            // If the system refuses a thread, the others do its share.
            std::thread::Builder::new().spawn_scoped(scope, work).ok();
        }
        work();
    });
}
