//! Turning the limit flags into what a command may use on this machine.

use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use loyd::Budget;
use loyd_api::{Context, Limits};

use crate::progress::Reporter;
use crate::{interrupt, memory, table_cache};

/// The context for one piece of work that begins now, with progress, Ctrl-C and the table cache.
pub fn context(limits: &Limits) -> Context {
    context_among(limits, 1)
}

/// The context for each of `sharers` pieces of work that run at once and share the default memory.
pub fn context_among(limits: &Limits, sharers: usize) -> Context {
    let budget = budget(limits, sharers).with_cancel(interrupt::cancel()).with_observer(Arc::new(Reporter::new()));
    memory::release_freed_blocks(budget.memory_limit().saturating_mul(sharers));
    Context::new(budget, table_cache::tables())
}

/// The threads, memory and time for each of `sharers` pieces of work that begin now.
pub fn budget(limits: &Limits, sharers: usize) -> Budget {
    static AVAILABLE: Reading = Reading::of(memory::available);
    let wanted = limits.memory_limit.map_or_else(|| AVAILABLE.get() / 2 / sharers, |bytes| bytes.0);
    let limit = wanted.min(memory::address_space().max_memory_limit / sharers);
    let budget = Budget::new().with_clock().with_threads(threads(limits)).with_memory_limit(limit);
    limits.time_limit.iter().fold(budget, |budget, time| budget.with_time_limit(time.0))
}

/// The threads that all the work together may use.
pub fn threads(limits: &Limits) -> usize {
    static CORES: Reading = Reading::of(|| std::thread::available_parallelism().map_or(1, NonZeroUsize::get));
    limits.threads.map_or_else(|| CORES.get(), |threads| threads.0).min(memory::address_space().max_threads)
}

/// A measure of the machine that is kept for a moment, because taking it costs more than solving a small puzzle.
struct Reading {
    measure: fn() -> usize,
    last: Mutex<Option<(Instant, usize)>>,
}

impl Reading {
    const LIFETIME: Duration = Duration::from_millis(250);

    const fn of(measure: fn() -> usize) -> Self {
        Self { measure, last: Mutex::new(None) }
    }

    fn get(&self) -> usize {
        let mut last = self.last.lock().unwrap_or_else(PoisonError::into_inner);
        last.take_if(|(taken, _)| taken.elapsed() > Self::LIFETIME);
        last.get_or_insert_with(|| (Instant::now(), (self.measure)())).1
    }
}
