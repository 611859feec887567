//! Making, replacing and removing the files of a work folder, and no others.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use loyd_search::{Durability, sync_to_disk, write_atomically};

use crate::error::{Error, ErrorKind};

const LOCK: &str = "explore.lock";
pub(crate) const CHECKPOINT: &str = "explore.checkpoint";
pub(crate) const NEXT_CHECKPOINT: &str = "explore.checkpoint.new";

/// The system releases the lock when the process ends, however it ends.
pub(crate) fn lock(folder: &Path) -> Result<File, Error> {
    let path = folder.join(LOCK);
    let file = File::options().write(true).create(true).truncate(false).open(&path);
    let file = file.map_err(|cause| Error::io("write to", &path, &cause))?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::Error(cause)) => Err(Error::io("lock", &path, &cause)),
        Err(TryLockError::WouldBlock) => {
            Err(Error::new(ErrorKind::InUse, format!("{} is in use by another search", folder.display()))
                .with_help("wait for it to end, or use another folder: each process needs its own"))
        }
    }
}

/// Makes a file, and never replaces one.
pub(crate) fn create(path: &Path) -> Result<File, Error> {
    File::create_new(path).map_err(|cause| cannot_create(path, &cause))
}

fn cannot_create(path: &Path, cause: &io::Error) -> Error {
    match cause.kind() {
        io::ErrorKind::AlreadyExists => {
            Error::new(ErrorKind::WrongFolder, format!("{} is in the way, and is not this search's", path.display()))
                .with_help("move that file, then run the command again")
        }
        _ => Error::io("write to", path, cause),
    }
}

/// Removes the file at `path` if it is one of ours, which begin with `mark` or were cut off within it.
pub(crate) fn remove_if_it_begins(path: &Path, mark: &[u8]) -> Result<(), Error> {
    let mut start = Vec::new();
    let is_ours = path.symlink_metadata().is_ok_and(|about| about.is_file())
        && File::open(path).and_then(|file| file.take(mark.len() as u64).read_to_end(&mut start)).is_ok()
        && mark.starts_with(&start);
    if is_ours { fs::remove_file(path).map_err(|cause| Error::io("remove", path, &cause)) } else { Ok(()) }
}

/// Replaces the checkpoint. If `runs` are given, they and then it are forced to the disk, to outlast a power cut.
pub(crate) fn save(folder: &Path, checkpoint: &str, runs: Option<&[PathBuf]>) -> Result<(), Error> {
    // Not every system can sync a folder.
    let sync_folder = || runs.and_then(|_| File::open(folder).and_then(|folder| folder.sync_all()).ok());
    for run in runs.unwrap_or_default() {
        let synced = File::options().write(true).open(run).and_then(|file| sync_to_disk(&file));
        synced.map_err(|cause| Error::io("write to", run, &cause))?;
    }
    sync_folder();
    let durability = if runs.is_some() { Durability::Synced } else { Durability::Buffered };
    let write = |mut file: &File| file.write_all(checkpoint.as_bytes());
    write_atomically(&folder.join(CHECKPOINT), NEXT_CHECKPOINT, durability, write)
        .map_err(|cause| cannot_create(&folder.join(NEXT_CHECKPOINT), &cause))?;
    sync_folder();
    Ok(())
}
