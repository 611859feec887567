//! Runs: files of ascending, distinct keys, in pages of one length so that they need no index.

mod page;
mod pool;
mod reader;
mod run;
mod writer;

pub(crate) use self::page::MAGIC;
pub(crate) use self::pool::BlockPool;
pub(crate) use self::reader::{Sorted, Span};
pub(crate) use self::run::Run;
pub(crate) use self::writer::write_run;
