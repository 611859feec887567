//! Ctrl-C.

use std::sync::LazyLock;
use std::time::Duration;

use loyd::Cancel;

use crate::exit::Exit;
use crate::progress;

/// How long cancelled work has to report what it learnt.
const GRACE: Duration = Duration::from_secs(2);

static CANCEL: LazyLock<Cancel> = LazyLock::new(|| {
    let cancel = Cancel::default();
    let on_signal = cancel.clone();
    // Without the handler Ctrl-C still ends the process, only with no report.
    ctrlc::set_handler(move || {
        on_signal.cancel();
        std::thread::sleep(GRACE);
        progress::clear();
        std::process::exit(Exit::Limit.code().into());
    })
    .ok();
    cancel
});

/// The handle that Ctrl-C cancels from now on.
pub fn cancel() -> Cancel {
    CANCEL.clone()
}
