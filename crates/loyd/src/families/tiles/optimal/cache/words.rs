//! The memory that holds a table.

use std::ops::{Deref, DerefMut};

use loyd_search::Limit;
use memmap2::{Mmap, MmapMut};

/// Tables are read at random, so from this size huge pages save many misses of the TLB.
const HUGE_PAGE_BYTES: usize = 2 << 20;

/// The words of a finished table.
pub(crate) enum Words {
    Built(Buffer),
    /// A file's mapping, and the number of its bytes that come before the words.
    Mapped(Mmap, usize),
}

/// The words of a table in the making.
pub(crate) enum Buffer {
    Heap(Vec<u64>),
    /// A mapping of whole huge pages, and the number of its words that are used.
    Pages(MmapMut, usize),
}

impl Buffer {
    pub fn zeroed(count: usize) -> Result<Self, Limit> {
        if count * 8 >= HUGE_PAGE_BYTES / 2
            && let Ok(pages) = MmapMut::map_anon((count * 8).next_multiple_of(HUGE_PAGE_BYTES))
        {
            #[cfg(target_os = "linux")]
            pages.advise(memmap2::Advice::HugePage).ok();
            return Ok(Self::Pages(pages, count));
        }
        let mut words = Vec::new();
        words.try_reserve_exact(count).map_err(|_| Limit::Memory)?;
        words.resize(count, 0);
        Ok(Self::Heap(words))
    }
}

impl Deref for Buffer {
    type Target = [u64];

    fn deref(&self) -> &[u64] {
        match self {
            Self::Heap(words) => words,
            Self::Pages(pages, count) => &bytemuck::cast_slice(pages)[..*count],
        }
    }
}

impl DerefMut for Buffer {
    fn deref_mut(&mut self) -> &mut [u64] {
        match self {
            Self::Heap(words) => words,
            Self::Pages(pages, count) => &mut bytemuck::cast_slice_mut(pages)[..*count],
        }
    }
}

impl Deref for Words {
    type Target = [u64];

    fn deref(&self) -> &[u64] {
        match self {
            Self::Built(buffer) => buffer,
            Self::Mapped(file, header_bytes) => bytemuck::cast_slice(&file[*header_bytes..]),
        }
    }
}
