//! Room for any number of temporary runs in a few open files: a block allocator with a free list.
//!
//! The files have no names, so the system frees them however the process ends.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

const BLOCK_BYTES: usize = if cfg!(test) { 5000 } else { 128 << 10 };
/// Blocks are striped over this many files, so that threads seldom wait for each other.
const FILES: usize = 8;

pub(crate) struct BlockPool {
    pub folder: PathBuf,
    /// Each is made when it is first written.
    files: [Mutex<Option<File>>; FILES],
    blocks: Mutex<Blocks>,
}

#[derive(Default)]
struct Blocks {
    count: usize,
    free: Vec<usize>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl BlockPool {
    pub fn new(folder: PathBuf) -> Arc<Self> {
        Arc::new(Self { folder, files: Default::default(), blocks: Mutex::default() })
    }

    fn allocate(&self) -> usize {
        let mut blocks = lock(&self.blocks);
        blocks.free.pop().unwrap_or_else(|| {
            blocks.count += 1;
            blocks.count - 1
        })
    }

    /// Runs `access` on the file that holds `block`, placed `offset` bytes into that block.
    fn at(&self, block: usize, offset: usize, access: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
        let mut slot = lock(&self.files[block % FILES]);
        let file = match &mut *slot {
            Some(file) => file,
            vacant => vacant.insert(tempfile::tempfile_in(&self.folder)?),
        };
        file.seek(SeekFrom::Start((block / FILES) as u64 * BLOCK_BYTES as u64 + offset as u64))?;
        access(file)
    }
}

/// A temporary file made of a pool's blocks, which go back to the pool when it is dropped.
pub(crate) struct PooledFile {
    pool: Arc<BlockPool>,
    blocks: Vec<usize>,
}

impl PooledFile {
    pub fn new(pool: &Arc<BlockPool>) -> Self {
        Self { pool: Arc::clone(pool), blocks: Vec::new() }
    }

    /// `start` must be the number of bytes written so far.
    pub fn append(&mut self, start: u64, bytes: &[u8]) -> io::Result<()> {
        pieces(start, bytes.len()).try_for_each(|(index, offset, piece)| {
            if index == self.blocks.len() {
                self.blocks.push(self.pool.allocate());
            }
            self.pool.at(self.blocks[index], offset, |file| file.write_all(&bytes[piece]))
        })
    }

    pub fn read(&self, start: u64, buffer: &mut [u8]) -> io::Result<()> {
        pieces(start, buffer.len()).try_for_each(|(index, offset, piece)| {
            self.pool.at(self.blocks[index], offset, |file| file.read_exact(&mut buffer[piece]))
        })
    }
}

impl Drop for PooledFile {
    fn drop(&mut self) {
        // Reversed, so that the next run gets them in ascending order.
        lock(&self.pool.blocks).free.extend(self.blocks.iter().rev());
    }
}

/// Cuts `length` bytes from `start` at the ends of blocks. Each piece has its block's index, its offset in that
/// block, and its range in the bytes.
fn pieces(start: u64, length: usize) -> impl Iterator<Item = (usize, usize, Range<usize>)> {
    let mut done = 0;
    std::iter::from_fn(move || {
        let at = start + done as u64;
        let (index, offset) = ((at / BLOCK_BYTES as u64) as usize, (at % BLOCK_BYTES as u64) as usize);
        let piece = done..length.min(done + BLOCK_BYTES - offset);
        done = piece.end;
        (!piece.is_empty()).then_some((index, offset, piece))
    })
}

#[cfg(test)]
mod tests {
    use rand_chacha::ChaCha8Rng;
    use rand_chacha::rand_core::{RngCore, SeedableRng};

    use super::*;

    #[test]
    fn files_that_share_a_pool_keep_their_own_bytes_and_reuse_freed_blocks() {
        let (folder, mut random) = (tempfile::tempdir().unwrap(), ChaCha8Rng::seed_from_u64(1));
        let pool = BlockPool::new(folder.path().into());
        let mut files: Vec<_> = (0..20).map(|_| (PooledFile::new(&pool), Vec::new())).collect();
        let mut max_blocks = 0;
        for _ in 0..1000 {
            let (file, model) = &mut files[random.next_u32() as usize % 20];
            if random.next_u32() % 5 == 0 {
                (*file, *model) = (PooledFile::new(&pool), Vec::new());
            }
            let mut bytes = vec![0; random.next_u32() as usize % (3 * BLOCK_BYTES)];
            random.fill_bytes(&mut bytes);
            file.append(model.len() as u64, &bytes).unwrap();
            model.extend(bytes);
            let start = random.next_u32() as usize % (model.len() + 1);
            let mut read = vec![0; model.len() - start];
            file.read(start as u64, &mut read).unwrap();
            assert!(read == model[start..]);
            max_blocks = max_blocks.max(files.iter().map(|(file, _)| file.blocks.len()).sum());
        }
        assert_eq!(lock(&pool.blocks).count, max_blocks);
    }
}
