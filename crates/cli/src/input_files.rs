//! The files that this process has read, so that no output replaces one.

use std::path::Path;
use std::sync::{Mutex, PoisonError};

use same_file::Handle;

static NAMES: Mutex<Vec<String>> = Mutex::new(Vec::new());

/// Notes that the file `name`, or standard input for `-`, is an input.
pub fn record(name: &str) {
    NAMES.lock().unwrap_or_else(PoisonError::into_inner).push(name.into());
}

/// The name of the input that is the same file as `path`, by whatever links either is reached.
pub fn find(path: &Path) -> Option<String> {
    let wanted = regular_file(path)?;
    let open = |name: &str| if name == "-" { Handle::stdin().ok() } else { regular_file(Path::new(name)) };
    let names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
    names.iter().find(|name| open(name).as_ref() == Some(&wanted)).cloned()
}

/// A pipe or a device holds nothing to lose, and opening one could block.
fn regular_file(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}
