//! Reading any span of keys from runs that follow one another.

use super::page::{Decoder, PAGE_BYTES};
use super::run::Run;
use crate::error::Error;
use crate::key::Key;
use crate::merge::{Source, Stream};

const PAGES_PER_READ: usize = 4;

/// The keys from `from` up to but not including `until`.
#[derive(Clone, Copy)]
pub(crate) struct Span<const W: usize> {
    pub from: Key<W>,
    pub until: Option<Key<W>>,
}

impl<const W: usize> Span<W> {
    pub const ALL: Self = Self { from: Key::ZERO, until: None };

    /// Which of the ascending `keys` are in the span.
    pub fn within(&self, keys: &[Key<W>]) -> std::ops::Range<usize> {
        let below = |bound: Key<W>| keys.partition_point(|key| *key < bound);
        below(self.from)..self.until.map_or(keys.len(), below)
    }
}

/// Runs whose keys ascend from each to the next. Their pages are numbered straight through.
#[derive(Clone, Copy)]
pub(crate) struct Sorted<'a, const W: usize> {
    pub runs: &'a [Run],
    pub words: usize,
}

impl<'a, const W: usize> Sorted<'a, W> {
    pub fn pages(&self) -> u64 {
        self.runs.iter().map(Run::pages).sum()
    }

    pub fn keys(&self) -> u64 {
        self.runs.iter().map(|run| run.keys).sum()
    }

    /// As [`Run::read`]. Past the last page it reads none.
    fn read(&self, mut first: u64, max_pages: usize, buffer: &mut Vec<u8>) -> Result<usize, Error> {
        for run in self.runs {
            if first < run.pages() {
                return run.read(first, max_pages, buffer);
            }
            first -= run.pages();
        }
        Ok(0)
    }

    /// The first key of `page`, if there is such a page.
    pub fn first_key(&self, page: u64) -> Result<Option<Key<W>>, Error> {
        let mut buffer = Vec::new();
        Ok((self.read(page, 1, &mut buffer)? > 0).then(|| Decoder::new(&buffer, self.words).key))
    }

    pub fn stream(self, span: Span<W>) -> Result<Stream<'a, W>, Error> {
        let (mut page, mut past) = (0, if span.from == Key::ZERO { 0 } else { self.pages() });
        while page + 1 < past {
            let middle = page.midpoint(past);
            if self.first_key(middle)? <= Some(span.from) { page = middle } else { past = middle }
        }
        let (buffer, decoder) = (Vec::new(), Decoder::FINISHED);
        Ok(Stream::new(Reader { sorted: self, span, next_page: Some(page), buffer, held: 0..0, decoder }))
    }

    pub fn contains(self, key: Key<W>) -> Result<bool, Error> {
        Ok(self.stream(Span { from: key, until: None })?.peek()?.first() == Some(&key))
    }
}

struct Reader<'a, const W: usize> {
    sorted: Sorted<'a, W>,
    span: Span<W>,
    /// The first page that is not yet in the buffer, or `None` once the span is over.
    next_page: Option<u64>,
    buffer: Vec<u8>,
    /// The pages of the buffer from the one that is being decoded.
    held: std::ops::Range<usize>,
    decoder: Decoder<W>,
}

impl<const W: usize> Source<W> for Reader<'_, W> {
    fn fill(&mut self, out: &mut [Key<W>]) -> Result<usize, Error> {
        while let Some(next_page) = self.next_page {
            if self.decoder.is_finished() {
                self.held.start += 1;
                if self.held.is_empty() {
                    self.held = 0..self.sorted.read(next_page, PAGES_PER_READ, &mut self.buffer)?;
                    if self.held.is_empty() {
                        break;
                    }
                    self.next_page = Some(next_page + self.held.end as u64);
                }
                self.decoder = Decoder::new(&self.buffer[self.held.start * PAGE_BYTES..], self.sorted.words);
            }
            let count = self.decoder.take(&self.buffer[self.held.start * PAGE_BYTES..], out);
            let wanted = self.span.within(&out[..count]);
            if wanted.end < count {
                self.next_page = None;
            }
            if !wanted.is_empty() {
                if wanted.start > 0 {
                    out.copy_within(wanted.clone(), 0);
                }
                return Ok(wanted.len());
            }
        }
        Ok(0)
    }
}
