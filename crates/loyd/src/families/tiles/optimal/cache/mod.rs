//! Where pattern databases are kept: in memory, and in a cache folder if there is one.

mod file;
mod words;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, fs, io};

use serde::Serialize;

pub(crate) use self::file::{SaveError, is_present, load, prepare_folder, save};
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
    folder: Option<PathBuf>,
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
        formatter.debug_struct("Tables").field("folder", &self.folder).finish_non_exhaustive()
    }
}

impl Tables {
    /// Tables that are also saved in `folder`, and loaded from it. It is created when first needed.
    pub fn cached_in(folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()), ..Self::default() }
    }

    /// The cache folder, if there is one.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// The table files in the cache folder, by name.
    pub fn list(&self) -> Result<Vec<TableFile>, Error> {
        let Some(folder) = self.folder() else { return Ok(Vec::new()) };
        let entries = match fs::read_dir(folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.map_err(|error| failure("read", folder, &error))?,
        };
        let mut files = Vec::new();
        for entry in entries {
            let entry = entry.map_err(|error| failure("read", folder, &error))?;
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
                Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(failure("delete", &path, &error)),
                _ => {}
            }
        }
        Ok(files)
    }
}

pub(crate) fn failure(verb: &str, path: &Path, error: &io::Error) -> Error {
    Error::new(ErrorCode::Io, format!("cannot {verb} {}: {error}", path.display()))
}
