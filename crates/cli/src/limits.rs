//! Turning the limit flags into what a command may use on this machine.

use std::num::NonZeroUsize;
use std::sync::Arc;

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
    let wanted = limits.memory_limit.map_or_else(|| memory::available() / 2 / sharers, |bytes| bytes.0);
    let limit = wanted.min(memory::address_space().max_memory_limit / sharers);
    memory::release_freed_blocks(limit.saturating_mul(sharers));
    let budget = Budget::new()
        .with_clock()
        .with_threads(threads(limits))
        .with_memory_limit(limit)
        .with_cancel(interrupt::cancel())
        .with_observer(Arc::new(Reporter::new()));
    Context::new(budget, table_cache::tables()).within(limits)
}

pub fn threads(limits: &Limits) -> usize {
    let cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
    limits.threads.map_or_else(cores, |threads| threads.0).min(memory::address_space().max_threads)
}
