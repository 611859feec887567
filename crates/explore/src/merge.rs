//! Ascending streams of distinct keys, and their unions and differences.

use std::hint::select_unpredictable;

use crate::error::Error;
use crate::key::Key;

pub(crate) trait Source<const W: usize>: Send {
    /// Writes the next keys at the front of `out`, and returns their number, which is zero only at the end.
    fn fill(&mut self, out: &mut [Key<W>]) -> Result<usize, Error>;
}

pub(crate) struct Stream<'a, const W: usize> {
    source: Box<dyn Source<W> + 'a>,
    buffer: Vec<Key<W>>,
    unread: std::ops::Range<usize>,
}

impl<'a, const W: usize> Stream<'a, W> {
    pub fn new(source: impl Source<W> + 'a) -> Self {
        Self { source: Box::new(source), buffer: vec![Key::ZERO; Key::<W>::BATCH], unread: 0..0 }
    }

    /// Every key of any of `streams`.
    pub fn union(mut streams: Vec<Self>) -> Self {
        if streams.len() <= 1 {
            return streams.pop().unwrap_or_else(|| Self::new(&[][..]));
        }
        let second_half = streams.split_off(streams.len() / 2);
        Self::new(Merge::<W, true>(Self::union(streams), Self::union(second_half)))
    }

    /// The keys that `other` lacks.
    pub fn without(self, other: Self) -> Self {
        Self::new(Merge::<W, false>(self, other))
    }

    /// Some of the next keys, and none only at the end.
    pub fn peek(&mut self) -> Result<&[Key<W>], Error> {
        if self.unread.is_empty() {
            self.unread = 0..self.source.fill(&mut self.buffer)?;
        }
        Ok(&self.buffer[self.unread.clone()])
    }

    pub fn skip(&mut self, count: usize) {
        self.unread.start += count;
    }

    /// Takes what [`peek`](Self::peek) shows, or gives `None` at the end.
    pub fn next_batch(&mut self) -> Result<Option<&[Key<W>]>, Error> {
        self.peek()?;
        Ok(Some(&self.buffer[std::mem::take(&mut self.unread)]).filter(|keys| !keys.is_empty()))
    }
}

impl<const W: usize> Source<W> for &[Key<W>] {
    fn fill(&mut self, out: &mut [Key<W>]) -> Result<usize, Error> {
        let count = copy(self, out);
        *self = &self[count..];
        Ok(count)
    }
}

fn copy<const W: usize>(keys: &[Key<W>], out: &mut [Key<W>]) -> usize {
    let count = keys.len().min(out.len());
    out[..count].copy_from_slice(&keys[..count]);
    count
}

/// The union of two streams if `UNITES`, and else the first without the second.
struct Merge<'a, const W: usize, const UNITES: bool>(Stream<'a, W>, Stream<'a, W>);

impl<const W: usize, const UNITES: bool> Source<W> for Merge<'_, W, UNITES> {
    fn fill(&mut self, out: &mut [Key<W>]) -> Result<usize, Error> {
        let mut filled = 0;
        while filled < out.len() {
            let (left, right, room) = (self.0.peek()?, self.1.peek()?, &mut out[filled..]);
            let (from_left, from_right, written) = match (left.is_empty(), right.is_empty()) {
                (false, false) => merge::<W, UNITES>(left, right, room),
                (false, true) => {
                    let count = copy(left, room);
                    (count, 0, count)
                }
                (true, false) if UNITES => {
                    let count = copy(right, room);
                    (0, count, count)
                }
                (true, _) => break,
            };
            self.0.skip(from_left);
            self.1.skip(from_right);
            filled += written;
        }
        Ok(filled)
    }
}

/// Merges until a list runs out, and returns how much of each was used.
fn merge<const W: usize, const UNITES: bool>(
    left: &[Key<W>],
    right: &[Key<W>],
    out: &mut [Key<W>],
) -> (usize, usize, usize) {
    let (mut in_left, mut in_right, mut written) = (0, 0, 0);
    while in_left < left.len() && in_right < right.len() && written < out.len() {
        let (one, other) = (left[in_left], right[in_right]);
        let (is_less, is_greater) = (one < other, other < one);
        out[written] = if UNITES { select_unpredictable(is_less, one, other) } else { one };
        written += usize::from(UNITES | is_less);
        in_left += usize::from(!is_greater);
        in_right += usize::from(!is_less);
    }
    (in_left, in_right, written)
}
