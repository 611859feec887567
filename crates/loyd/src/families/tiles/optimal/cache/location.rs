//! Where tables are saved.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use loyd_search::{Budget, Limit};

use super::file::{self, SaveError};
use super::storage::{self, TableStorage};
use super::words::Words;

#[derive(Clone)]
pub(crate) enum Location {
    Folder(PathBuf),
    Storage(Arc<dyn TableStorage>),
}

impl Location {
    /// Whether [`load`](Self::load) is likely to succeed.
    pub fn contains(&self, name: &str) -> bool {
        match self {
            Self::Folder(folder) => file::is_present(folder, name),
            Self::Storage(host) => host.contains(name),
        }
    }

    /// The table of `count` words, if it is saved and passes its checksum.
    pub fn load(&self, name: &str, count: usize, budget: &Budget) -> Result<Option<Words>, Limit> {
        match self {
            Self::Folder(folder) => file::load(folder, name, count, budget),
            Self::Storage(host) => storage::load(&**host, name, count, budget),
        }
    }

    /// Says whether the table was saved. Only the first failure is warned of.
    pub fn save_or_warn(
        &self,
        name: &str,
        words: &[u64],
        has_warned: &mut bool,
        budget: &Budget,
    ) -> Result<bool, Limit> {
        match self.save(name, words, budget) {
            Ok(()) => Ok(true),
            Err(SaveError::Stopped(limit)) => Err(limit),
            Err(SaveError::Failed(error)) => {
                if !std::mem::replace(has_warned, true) {
                    budget.warn(&format!(
                        "{}; they are kept in memory only",
                        super::failure("save tables in", self, &error)
                    ));
                }
                Ok(false)
            }
        }
    }

    pub fn save(&self, name: &str, words: &[u64], budget: &Budget) -> Result<(), SaveError> {
        match self {
            Self::Folder(folder) => file::save(folder, name, words, budget),
            Self::Storage(host) => storage::save(&**host, name, words, budget).map_err(SaveError::Stopped),
        }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Folder(folder) => folder.display().fmt(formatter),
            Self::Storage(_) => formatter.write_str("storage"),
        }
    }
}
