//! Where pattern databases are kept: in memory, and in a cache folder or the host's storage if there is one.

mod file;
mod format;
mod location;
mod storage;
mod words;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, fs, io};

use serde::Serialize;

pub(crate) use self::file::{SaveError, prepare_folder};
pub(crate) use self::location::Location;
pub use self::storage::TableStorage;
pub(crate) use self::words::{Buffer, Words};
use super::pdb_tiers::PdbCache;
use crate::error::{Error, ErrorCode};

/// The pattern databases that sliding-tile proofs use. Clones share them, on any thread.
///
/// Tables build themselves when a search needs them. By default they last as long as this handle;
/// with [`cached_in`](Self::cached_in) they outlive the process.
///
/// ```
/// use loyd::{Budget, Size, Tables};
///
/// let folder = tempfile::tempdir()?;
/// let tables = Tables::cached_in(folder.path());
/// tables.build(Size::new(3, 3), &Budget::new())?;
/// assert!(!tables.list()?.is_empty());
/// tables.clear()?;
/// assert!(tables.list()?.is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
pub struct Tables {
    pub(super) location: Option<Location>,
    pub(super) pdb_cache: Arc<PdbCache>,
}

/// A file in the cache folder.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct TableFile {
    /// Its name within the folder.
    pub name: String,
    /// Its size.
    pub bytes: u64,
    /// Whether it is whole and in this version's format. Its checksum is checked when it is used.
    pub current: bool,
}

impl fmt::Debug for Tables {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Tables").field("folder", &self.folder()).finish_non_exhaustive()
    }
}

impl Tables {
    /// Tables that are also saved in `folder`, and loaded from it. It is created when first needed.
    pub fn cached_in(folder: impl Into<PathBuf>) -> Self {
        Self { location: Some(Location::Folder(folder.into())), ..Self::default() }
    }

    /// Tables that are also saved in `storage`, and loaded from it.
    #[doc(hidden)]
    pub fn stored_in(storage: Arc<dyn TableStorage>) -> Self {
        Self { location: Some(Location::Storage(storage)), ..Self::default() }
    }

    /// The cache folder, if there is one.
    pub fn folder(&self) -> Option<&Path> {
        match &self.location {
            Some(Location::Folder(folder)) => Some(folder),
            _ => None,
        }
    }

    /// The table files in the cache folder, by name.
    pub fn list(&self) -> Result<Vec<TableFile>, Error> {
        let Some(folder) = self.folder() else { return Ok(Vec::new()) };
        let entries = match fs::read_dir(folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.map_err(|error| failure("read", folder.display(), &error))?,
        };
        let mut files = Vec::new();
        for entry in entries {
            let entry = entry.map_err(|error| failure("read", folder.display(), &error))?;
            if let Ok(name) = entry.file_name().into_string()
                && file::is_ours(&name)
                && let Some(metadata) = fs::metadata(entry.path()).ok().filter(fs::Metadata::is_file)
            {
                files.push(TableFile { name, bytes: metadata.len(), current: file::is_current(&entry.path()) });
            }
        }
        files.sort_by(|first, second| first.name.cmp(&second.name));
        Ok(files)
    }

    /// Deletes the table files, and no others, and returns what it deleted.
    pub fn clear(&self) -> Result<Vec<TableFile>, Error> {
        let files = self.list()?;
        for path in files.iter().filter_map(|file| Some(self.folder()?.join(&file.name))) {
            match fs::remove_file(&path) {
                Err(error) if error.kind() != io::ErrorKind::NotFound => {
                    return Err(failure("delete", path.display(), &error));
                }
                _ => {}
            }
        }
        Ok(files)
    }
}

pub(crate) fn failure(verb: &str, place: impl fmt::Display, error: &io::Error) -> Error {
    Error::new(ErrorCode::Io, format!("cannot {verb} {place}: {error}"))
}
