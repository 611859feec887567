//! How a command ends.

use std::io;

use loyd::{Error, ErrorCode, Status};

/// An exit status. The order is their priority in a batch, lowest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Done,
    NotSolved,
    Limit,
    BadInput,
}

impl Exit {
    pub fn code(self) -> u8 {
        match self {
            Self::Done => 0,
            Self::NotSolved => 1,
            Self::BadInput => 2,
            Self::Limit => 3,
        }
    }
}

impl From<Status> for Exit {
    fn from(status: Status) -> Self {
        match status {
            Status::Solved => Self::Done,
            Status::Unsolvable => Self::NotSolved,
            _ => Self::Limit,
        }
    }
}

/// Why a command could not go on.
#[derive(Debug)]
pub enum Failure {
    Error(Error),
    /// The reader of standard output has left, which is no fault.
    ClosedPipe,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

/// For failures of standard output. Other I/O errors must name their file.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Error(Error::new(ErrorCode::Io, format!("cannot write the output: {error}"))),
        }
    }
}
