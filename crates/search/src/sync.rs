//! Forcing a file to the disk, for the crates that save what a search found.

use std::fs::File;
use std::io::{self, ErrorKind};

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
