//! The progress bar on standard error. There is one for the process, as there is one terminal.

use std::io::{self, IsTerminal};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressStyle};
use loyd::{Observer, Progress};
use loyd_api::Spelling;

use crate::output::warn;
use crate::spelling::Flags;

/// Work that ends sooner shows no bar.
const DELAY: Duration = Duration::from_secs(1);
const REDRAW_INTERVAL: Duration = Duration::from_millis(100);

static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);

fn bar() -> MutexGuard<'static, Option<ProgressBar>> {
    BAR.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Takes the bar off the screen. The next report brings it back.
pub fn clear() {
    hidden(|| ());
}

/// Runs `write` while the bar is off the screen.
pub fn hidden<T>(write: impl FnOnce() -> T) -> T {
    let mut bar = bar();
    if let Some(shown) = bar.take() {
        shown.finish_and_clear();
    }
    write()
}

/// Shows warnings, and progress when standard error is a terminal.
pub struct Reporter {
    started: Instant,
    next_draw: Option<Mutex<Instant>>,
}

impl Reporter {
    pub fn new() -> Self {
        let started = Instant::now();
        Self { started, next_draw: io::stderr().is_terminal().then(|| Mutex::new(started + DELAY)) }
    }

    fn is_due(&self) -> bool {
        let Some(Ok(mut next_draw)) = self.next_draw.as_ref().map(Mutex::try_lock) else { return false };
        let now = Instant::now();
        let is_due = now >= *next_draw;
        if is_due {
            *next_draw = now + REDRAW_INTERVAL;
        }
        is_due
    }
}

impl Observer for Reporter {
    fn progress(&self, progress: Progress<'_>) {
        if !self.is_due() {
            return;
        }
        let mut words = progress.task.to_owned();
        if let Some(best) = progress.best {
            words += &format!(", best {best}");
        }
        match (progress.lower_bound, progress.depth) {
            (Some(bound), _) => words += &format!(", at least {bound}"),
            (None, Some(depth)) => words += &format!(", depth {depth}"),
            (None, None) => {}
        }
        if let Some(forecast) = progress.forecast {
            words += &format!(", proof in about {}", HumanDuration(forecast));
        }
        let template = if progress.total.is_some() {
            "{elapsed:>3} {bar:24.cyan/dim} {percent:>3}% {wide_msg}"
        } else {
            words += &format!(", {} states", HumanCount(progress.done));
            "{elapsed:>3} {spinner:.cyan} {wide_msg}"
        };
        let mut bar = bar();
        let bar = bar.get_or_insert_with(|| ProgressBar::no_length().with_elapsed(self.started.elapsed()));
        if let Ok(style) = ProgressStyle::with_template(template) {
            bar.set_style(style);
        }
        bar.update(|state| {
            state.set_len(progress.total.unwrap_or(u64::MAX));
            state.set_pos(progress.done);
        });
        bar.set_message(words);
    }

    fn warning(&self, text: &str) {
        warn(Flags.text(text));
    }
}
