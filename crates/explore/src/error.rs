//! Why a search could not go on.

use std::io;
use std::path::Path;

use loyd_search::Limit;

/// What kind of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The options or the space cannot be used.
    Usage,
    /// The folder holds another search, or files with the names that this one needs.
    WrongFolder,
    /// Another process is working in the folder.
    InUse,
    /// A saved file is not as it was written.
    Damaged,
    /// The disk or a quota is full.
    DiskFull,
    /// A file could not be read or written for another reason.
    Io,
    /// A peer did not start, differs from this process, failed, or fell silent.
    Peer,
}

/// A failure. Every level that was finished before it is still in the folder.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
    help: Option<&'static str>,
}

impl Error {
    /// What kind of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// What to do about it, if that is known.
    pub fn help(&self) -> Option<&str> {
        self.help
    }

    pub(crate) fn new(kind: ErrorKind, message: String) -> Self {
        Self { kind, message, help: None }
    }

    pub(crate) fn with_help(self, help: &'static str) -> Self {
        Self { help: Some(help), ..self }
    }

    /// The failure to `action` the file or folder at `path`.
    pub(crate) fn io(action: &str, path: &Path, cause: &io::Error) -> Self {
        use io::ErrorKind::{FileTooLarge, QuotaExceeded, StorageFull};
        let message = format!("cannot {action} {}: {cause}", path.display());
        match cause.kind() {
            StorageFull | QuotaExceeded | FileTooLarge => Self::new(ErrorKind::DiskFull, message)
                .with_help("finished levels are kept: make room or move the folder, then run the command again"),
            _ => Self::new(ErrorKind::Io, message),
        }
    }

    pub(crate) fn damaged(path: &Path, why: &str) -> Self {
        Self::new(ErrorKind::Damaged, format!("{} is damaged: {why}", path.display()))
    }
}

/// What ends a search before its last level.
#[derive(Clone, Debug)]
pub(crate) enum Halt {
    Limit(Limit),
    Failed(Error),
}

impl From<Limit> for Halt {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}
