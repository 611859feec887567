//! What the worker does for the module: it takes answers and progress, and keeps tables.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use loyd::{Observer, Progress, TableStorage};
use wasm_bindgen::prelude::wasm_bindgen;
use web_time::Instant;

const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

// Slices arrive as views of the module's memory, which hold only until the call returns.
#[wasm_bindgen(js_namespace = host)]
extern "C" {
    pub(crate) fn reply(media_type: &str, body: &[u8]);
    /// `figures` are those of [`Progress`] in order, with NaN for one that is unknown.
    fn progress(task: &str, figures: &[f64]);
    #[wasm_bindgen(js_name = hasTable)]
    fn has_table(name: &str) -> bool;
    #[wasm_bindgen(js_name = readTable)]
    fn read_table(name: &str, offset: usize, bytes: &mut [u8]) -> bool;
    #[wasm_bindgen(js_name = writeTable)]
    fn write_table(name: &str, header: &[u8], body: &[u8]);
}

/// Passes on a few of a search's reports. It holds the time at which the next is due.
pub(crate) struct Reporter(Mutex<Instant>);

impl Reporter {
    pub fn new() -> Self {
        Self(Mutex::new(Instant::now() + PROGRESS_INTERVAL))
    }
}

impl Observer for Reporter {
    fn progress(&self, Progress { task, done, total, depth, best, lower_bound, forecast, .. }: Progress<'_>) {
        let (mut due, now) = (self.0.lock().unwrap_or_else(PoisonError::into_inner), Instant::now());
        if now >= *due {
            *due = now + PROGRESS_INTERVAL;
            let figures = [Some(done), total, depth, best, lower_bound, forecast.map(|time| time.as_secs())];
            progress(task, &figures.map(|figure| figure.map_or(f64::NAN, |figure| figure as f64)));
        }
    }
}

pub(crate) struct Storage;

impl TableStorage for Storage {
    fn contains(&self, name: &str) -> bool {
        has_table(name)
    }

    fn read(&self, name: &str, offset: usize, bytes: &mut [u8]) -> bool {
        read_table(name, offset, bytes)
    }

    fn write(&self, name: &str, header: &[u8], body: &[u8]) {
        write_table(name, header, body);
    }
}
