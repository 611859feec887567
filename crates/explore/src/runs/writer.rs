//! Writing a stream of keys to a run.

use std::sync::atomic::Ordering::Relaxed;

use super::page::{Encoder, PAGE_BYTES};
use super::run::Run;
use crate::error::Halt;
use crate::key::Key;
use crate::merge::Stream;
use crate::monitor::Monitor;

const PAGES_PER_WRITE: usize = 8;

/// Fills the empty `run` with `keys`, which have `words` words, and shows each batch of them to `inspect`.
pub(crate) fn write_run<const W: usize>(
    mut run: Run,
    mut keys: Stream<'_, W>,
    words: usize,
    monitor: &Monitor<'_>,
    inspect: &mut dyn FnMut(&[Key<W>]),
) -> Result<Run, Halt> {
    let (mut encoder, mut pages, mut seed) = (Encoder::new(words), Vec::new(), run.seed);
    while let Some(batch) = keys.next_batch()? {
        inspect(batch);
        run.keys += batch.len() as u64;
        let mut rest = encoder.push(batch);
        while !rest.is_empty() {
            encoder.finish(seed, false, &mut pages);
            seed = seed.wrapping_add(1);
            rest = encoder.push(rest);
        }
        if pages.len() >= PAGES_PER_WRITE * PAGE_BYTES {
            append(&mut run, &mut pages, monitor)?;
        }
    }
    encoder.finish(seed, true, &mut pages);
    append(&mut run, &mut pages, monitor).map(|()| run)
}

fn append(run: &mut Run, pages: &mut Vec<u8>, monitor: &Monitor<'_>) -> Result<(), Halt> {
    run.append(pages)?;
    monitor.disk_bytes.fetch_add(pages.len() as u64, Relaxed);
    pages.clear();
    monitor.poll()
}
