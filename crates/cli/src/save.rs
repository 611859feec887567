//! Writing a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use loyd::{Error, ErrorCode};
use loyd_search::{Durability, write_atomically};

use crate::input_files;

/// Makes a write past `ulimit -f` fail as one to a full disk does, where SIGXFSZ would end the process.
pub fn survive_file_size_limit() {
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default()).ok();
}

/// Lets `write` fill a temporary file beside `path`, then renames it. On failure, `path` is as it was.
pub fn save(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
    check_destination(path)?;
    replace(path, write).map_err(|error| cannot_write(path, error))
}

/// Refuses a path that [`save`] is sure to fail on. Call it between reading the inputs and any long search.
pub fn check_destination(path: &Path) -> Result<(), Error> {
    if let Some(input) = input_files::find(path) {
        let input = if input == "-" { "standard input".into() } else { format!("the input {input}") };
        let message = format!("{} is the same file as {input}, which writing it would destroy", path.display());
        return Err(Error::new(ErrorCode::BadValue, message).with_help("give the output another name"));
    }
    if path.is_dir() {
        return Err(cannot_write(path, "it is a folder"));
    }
    match folder_of(path) {
        folder if folder.is_dir() => Ok(()),
        folder => Err(cannot_write(path, format_args!("there is no folder {}", folder.display()))),
    }
}

fn cannot_write(path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorCode::Io, format!("cannot write {}: {cause}", path.display()))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    // A link keeps pointing at the file that it named.
    let path = &fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|found| !found.is_file()) {
        // Renaming would replace the pipe or device itself.
        return fill(&File::options().write(true).open(path)?, write);
    }
    write_atomically(path, ".loyd-*", Durability::Synced, |file| {
        if let Some(existing) = existing {
            // The file is our own, so this fails only where the file system keeps no permissions.
            file.set_permissions(existing.permissions()).ok();
        }
        fill(file, write)
    })
}

fn fill(file: &File, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut buffered = BufWriter::new(file);
    write(&mut buffered)?;
    buffered.flush()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("kept.txt");
        save(&path, |file| file.write_all(b"old")).unwrap();
        let error = save(&path, |file| file.write_all(b"new").and(Err(io::Error::other("disk full")))).unwrap_err();
        assert!(error.to_string().ends_with("kept.txt: disk full"), "{error}");
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn hopeless_destinations_are_refused_early() {
        let folder = tempfile::tempdir().unwrap();
        assert!(check_destination(&folder.path().join("new.svg")).is_ok());
        assert!(check_destination(folder.path()).is_err());
        assert!(check_destination(&folder.path().join("missing/new.svg")).is_err());
    }
}
