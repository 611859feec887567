//! Ctrl-C: cancel the work, let it report, then die by the signal, unless that gave an answer.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use loyd::Cancel;
use signal_hook::consts::SIGINT;
use signal_hook::low_level::emulate_default_handler;

/// How long cancelled work has to report what it learnt.
const GRACE: Duration = Duration::from_secs(2);

static CANCEL: OnceLock<Cancel> = OnceLock::new();
static IS_ANSWERED: AtomicBool = AtomicBool::new(false);

/// The handle that Ctrl-C cancels from now on.
pub fn cancel() -> Cancel {
    CANCEL.get_or_init(install_handler).clone()
}

fn install_handler() -> Cancel {
    let cancel = Cancel::default();
    let on_signal = cancel.clone();
    // This fails, and changes nothing, if the signal was ignored on entry, as it is in a background job.
    ctrlc::try_set_handler(move || {
        on_signal.cancel();
        std::thread::sleep(GRACE);
        // No lock is taken and nothing is written here, because the output may be what is blocked.
        emulate_default_handler(SIGINT).ok();
    })
    .ok();
    cancel
}

/// Says that the command has given an unproved solution. Ctrl-C is the way to ask for that now, and so no failure.
pub fn mark_answered() {
    IS_ANSWERED.store(true, Ordering::Relaxed);
}

/// Ends the process if Ctrl-C was pressed. A shell leaves a loop only if its child died by the signal.
pub fn reraise() {
    if CANCEL.get().is_some_and(Cancel::is_cancelled) && !IS_ANSWERED.load(Ordering::Relaxed) {
        emulate_default_handler(SIGINT).ok();
    }
}
