//! Where pattern databases are kept.

use std::path::PathBuf;

/// The pattern databases that sliding-tile proofs use. Clones share them.
#[derive(Clone, Debug, Default)]
pub struct Tables {
    folder: Option<PathBuf>,
}

impl Tables {
    /// Tables that are also saved in `folder`, and loaded from it.
    pub fn cached_in(folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()) }
    }

    /// The cache folder, if there is one.
    pub fn folder(&self) -> Option<&std::path::Path> {
        self.folder.as_deref()
    }
}
