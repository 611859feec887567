//! One open run, and checked reads of its pages.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use super::page::{self, PAGE_BYTES, SLACK};
use super::pool::{BlockPool, PooledFile};
use crate::error::Error;

enum Storage {
    Named(Mutex<File>),
    Temporary(PooledFile),
}

impl Storage {
    fn read(&self, start: u64, buffer: &mut [u8]) -> io::Result<()> {
        match self {
            Self::Named(file) => {
                let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
                file.seek(SeekFrom::Start(start)).and_then(|_| file.read_exact(buffer))
            }
            Self::Temporary(file) => file.read(start, buffer),
        }
    }
}

pub(crate) struct Run {
    storage: Storage,
    /// For messages. A temporary run has no name, and gives its folder.
    pub path: PathBuf,
    /// Goes into every checksum, so that a page from any other place fails its check.
    pub seed: u64,
    pub keys: u64,
    pub bytes: u64,
}

impl Run {
    pub fn empty(file: File, path: PathBuf, seed: u64) -> Self {
        Self { storage: Storage::Named(Mutex::new(file)), path, seed, keys: 0, bytes: 0 }
    }

    pub fn temporary(pool: &Arc<BlockPool>, seed: u64) -> Self {
        Self { storage: Storage::Temporary(PooledFile::new(pool)), path: pool.folder.clone(), seed, keys: 0, bytes: 0 }
    }

    /// Adds whole pages, or the last one.
    pub fn append(&mut self, pages: &[u8]) -> Result<(), Error> {
        let written = match &mut self.storage {
            Storage::Named(file) => file.get_mut().unwrap_or_else(PoisonError::into_inner).write_all(pages),
            Storage::Temporary(file) => file.append(self.bytes, pages),
        };
        written.map_err(|cause| Error::io("write to", &self.path, &cause))?;
        self.bytes += pages.len() as u64;
        Ok(())
    }

    pub fn pages(&self) -> u64 {
        self.bytes.div_ceil(PAGE_BYTES as u64)
    }

    /// Replaces `buffer` with up to `max_pages` pages from number `first`, and returns how many.
    pub fn read(&self, first: u64, max_pages: usize, buffer: &mut Vec<u8>) -> Result<usize, Error> {
        let start = first * PAGE_BYTES as u64;
        let length = (self.bytes - start).min((max_pages * PAGE_BYTES) as u64) as usize;
        buffer.resize(length + SLACK, 0);
        self.storage.read(start, &mut buffer[..length]).map_err(|cause| Error::io("read", &self.path, &cause))?;
        for (page, number) in buffer[..length].chunks(PAGE_BYTES).zip(first..) {
            if !page::is_intact(page, self.seed.wrapping_add(number)) {
                return Err(self.damage(&format!("the page at byte {} fails its checksum", number * PAGE_BYTES as u64)));
            }
        }
        Ok(length.div_ceil(PAGE_BYTES))
    }

    pub fn damage(&self, why: &str) -> Error {
        if let Storage::Temporary(_) = self.storage {
            return Error::damaged(&self.path, &format!("in a temporary run, {why}"));
        }
        Error::damaged(&self.path, why)
            .with_help("restore that file, or delete it and run the command again, which rebuilds its level alone")
    }
}
