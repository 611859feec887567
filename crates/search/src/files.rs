//! Writing a file whole or not at all, for the crates that save what a search found.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::Path;

/// What a written file must outlast.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Durability {
    /// The end of the process. The system writes it out when it likes.
    Buffered,
    /// A power cut. It is forced to the disk before it gets its name.
    Synced,
}

/// Lets `write` fill a new file beside `path`, then renames it. On failure it is removed, and `path` is as it was.
///
/// Until then its name is `temporary_name`, in which a `*` stands for random letters. No file of that name is replaced.
pub fn write_atomically<E: From<io::Error>>(
    path: &Path,
    temporary_name: &str,
    durability: Durability,
    write: impl FnOnce(&File) -> Result<(), E>,
) -> Result<(), E> {
    let mut builder = tempfile::Builder::new();
    match temporary_name.split_once('*') {
        Some((prefix, suffix)) => builder.prefix(prefix).suffix(suffix),
        None => builder.prefix(temporary_name).rand_bytes(0),
    };
    // `create_new` gives the usual permissions, where a plain temporary file would be private.
    let temporary = builder.make_in(path.parent().unwrap_or(path), |name| File::create_new(name))?;
    write(temporary.as_file())?;
    if durability == Durability::Synced {
        sync_to_disk(temporary.as_file())?;
    }
    temporary.persist(path).map_err(io::Error::from)?;
    Ok(())
}

/// `fdatasync`, where the file system has it. Many network and FUSE file systems do not, and have the data all the
/// same. Any other failure may mean that data was lost, and is returned.
pub fn sync_to_disk(file: &File) -> io::Result<()> {
    file.sync_data().or_else(|error| if is_unsupported(&error) { Ok(()) } else { Err(error) })
}

fn is_unsupported(error: &io::Error) -> bool {
    // On macOS ENOTSUP is not EOPNOTSUPP, and std gives it no kind. ENOTTY comes from `F_FULLFSYNC`.
    #[cfg(unix)]
    if matches!(error.raw_os_error(), Some(libc::ENOTSUP | libc::ENOTTY)) {
        return true;
    }
    matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput)
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_cannot_be_synced_is_no_failure() {
        let pipe = File::from(std::os::fd::OwnedFd::from(io::pipe().unwrap().1));
        assert!(cfg!(not(target_os = "linux")) || pipe.sync_data().is_err() && sync_to_disk(&pipe).is_ok());
        let is_forgiven = |code| is_unsupported(&io::Error::from_raw_os_error(code));
        assert_eq!([libc::EINVAL, libc::ENOSYS, libc::ENOTSUP, libc::EOPNOTSUPP].map(is_forgiven), [true; 4]);
        assert_eq!([libc::EIO, libc::ENOSPC, libc::EDQUOT].map(is_forgiven), [false; 3]);
    }
}
