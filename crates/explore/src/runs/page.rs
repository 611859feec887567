//! A page: delta-coded ascending keys that can be checked and decoded alone.
//!
//! ```text
//! "loyd" | checksum: 8 | keys: 2 | first key | 4 bits for each later key | the bits of the gaps | zeros
//! ```
//!
//! Numbers are little-endian. Each later key is given by its gap from the one before: the four bits name a class of
//! gap, which says how many bits to read. Keeping the classes apart lets the decoder run ahead of those reads.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::key::Key;

/// Every page of a run but the last has this length.
pub(crate) const PAGE_BYTES: usize = 8192;
pub(crate) const MAGIC: &[u8; 4] = b"loyd";
/// What must follow a page in memory, because bits are read and written a word at a time.
pub(super) const SLACK: usize = 8;
const COUNT_AT: usize = 12;
const FIRST_KEY_AT: usize = 14;

/// The bits that are stored for each class.
const WIDTHS: [u8; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 10, 13, 16, 21, 28, 38, 52, 0];
/// The first classes hold gaps of one length each, so their highest bit is implied.
const EXACT_CLASSES: usize = 8;
/// A gap of this class is stored as its length and then that many bits.
const LONG: usize = 15;
const LENGTH_BITS: usize = 13;

/// The class of a gap of each length.
const CLASSES: [u8; 64] = {
    let (mut classes, mut length, mut class) = ([0; 64], 1, 0);
    while length < 64 {
        if class < LONG && length > WIDTHS[class] as usize + (class < EXACT_CLASSES) as usize {
            class += 1;
        }
        classes[length] = class as u8;
        length += 1;
    }
    classes
};

/// For each class, the mask of its stored bits and its implied bit.
const PARTS: [[u64; 2]; 16] = {
    let (mut parts, mut class) = ([[0; 2]; 16], 0);
    while class < 16 {
        parts[class] = [(1 << WIDTHS[class]) - 1, ((class < EXACT_CLASSES) as u64) << WIDTHS[class]];
        class += 1;
    }
    parts
};

/// Whether `page` is as it was written with `seed`.
pub(super) fn is_intact(page: &[u8], seed: u64) -> bool {
    page.len() > FIRST_KEY_AT
        && page.starts_with(MAGIC)
        && page[MAGIC.len()..COUNT_AT] == xxh3_64_with_seed(&page[COUNT_AT..], seed).to_le_bytes()
}

#[inline(always)]
fn word_at(bytes: &[u8], at: usize) -> u64 {
    bytes.get(at..).and_then(<[u8]>::first_chunk).map_or(0, |&word| u64::from_le_bytes(word))
}

/// Appends bits to a list of bytes.
#[derive(Clone, Copy, Default)]
struct Bits {
    length: usize,
    /// Those of the last, unfinished byte.
    pending: u64,
}

impl Bits {
    #[inline(always)]
    fn push(&mut self, bytes: &mut [u8], value: u64, width: usize) {
        let (at, used) = (self.length / 8, self.length % 8);
        let word = self.pending | value << used;
        bytes[at..at + 8].copy_from_slice(&word.to_le_bytes());
        self.pending = word >> ((used + width) & !7);
        self.length += width;
    }
}

pub(super) struct Encoder<const W: usize> {
    words: usize,
    first: Option<Key<W>>,
    last: Key<W>,
    /// One a byte, until the page is finished.
    classes: Vec<u8>,
    count: usize,
    gaps: Vec<u8>,
    bits: Bits,
}

impl<const W: usize> Encoder<W> {
    pub fn new(words: usize) -> Self {
        let (classes, gaps) = (vec![0; 2 * PAGE_BYTES], vec![0; PAGE_BYTES + SLACK]);
        Self { words, first: None, last: Key::ZERO, classes, count: 0, gaps, bits: Bits::default() }
    }

    /// Takes as many of `keys` as the page has room for, and returns the rest.
    pub fn push<'k>(&mut self, mut keys: &'k [Key<W>]) -> &'k [Key<W>] {
        if self.first.is_none()
            && let Some(&first) = keys.split_off_first()
        {
            (self.first, self.last) = (Some(first), first);
        }
        let room = 8 * (PAGE_BYTES - FIRST_KEY_AT - 8 * self.words - 2);
        loop {
            let sure_to_fit = (room - 4 * self.count - self.bits.length) / (4 + LENGTH_BITS + 64 * self.words);
            let (now, later) = keys.split_at(sure_to_fit.min(keys.len()));
            if now.is_empty() {
                return later;
            }
            self.push_gaps(now);
            keys = later;
        }
    }

    fn push_gaps(&mut self, keys: &[Key<W>]) {
        let (mut last, mut bits, gaps) = (self.last, self.bits, &mut self.gaps[..]);
        for (&key, stored_class) in keys.iter().zip(&mut self.classes[self.count..]) {
            let gap = key.minus(last);
            let length = gap.length();
            let class = usize::from(CLASSES[length.min(63)]) % 16;
            if class == LONG {
                bits.push(gaps, length as u64, LENGTH_BITS);
                for shift in (0..length).step_by(32) {
                    bits.push(gaps, gap.bits_from(shift) & u64::from(u32::MAX), (length - shift).min(32));
                }
            } else {
                bits.push(gaps, gap.0[0] & PARTS[class][0], WIDTHS[class].into());
            }
            (*stored_class, last) = (class as u8, key);
        }
        (self.last, self.bits, self.count) = (last, bits, self.count + keys.len());
    }

    /// Appends the page to `out`, unless it holds no key, and begins another.
    pub fn finish(&mut self, seed: u64, is_last: bool, out: &mut Vec<u8>) {
        let (Some(first), start) = (self.first.take(), out.len()) else { return };
        out.extend(MAGIC.iter().chain(&[0; 8]).chain(&(self.count as u16 + 1).to_le_bytes()));
        out.extend(first.0[..self.words].iter().flat_map(|word| word.to_le_bytes()));
        self.classes[self.count] = 0;
        out.extend(self.classes.as_chunks().0[..self.count.div_ceil(2)].iter().map(|[low, high]| low | high << 4));
        out.extend_from_slice(&self.gaps[..self.bits.length.div_ceil(8)]);
        if !is_last {
            out.resize(start + PAGE_BYTES, 0);
        }
        let checksum = xxh3_64_with_seed(&out[start + COUNT_AT..], seed);
        out[start + MAGIC.len()..start + COUNT_AT].copy_from_slice(&checksum.to_le_bytes());
        (self.count, self.bits) = (0, Bits::default());
    }
}

/// A place in a page.
#[derive(Clone, Copy)]
pub(super) struct Decoder<const W: usize> {
    /// The first key, until it is taken; then the last that was.
    pub key: Key<W>,
    taken: usize,
    count: usize,
    /// Where the classes begin, in bytes, and the next gap, in bits.
    classes_at: usize,
    gap_at: usize,
}

impl<const W: usize> Decoder<W> {
    pub const FINISHED: Self = Self { key: Key::ZERO, taken: 0, count: 0, classes_at: 0, gap_at: 0 };

    pub fn new(page: &[u8], words: usize) -> Self {
        let (count, classes_at) = (word_at(page, COUNT_AT) as u16 as usize, FIRST_KEY_AT + 8 * words);
        let key =
            Key(std::array::from_fn(|word| if word < words { word_at(page, FIRST_KEY_AT + 8 * word) } else { 0 }));
        Self { key, taken: 0, count, classes_at, gap_at: 8 * (classes_at + count / 2) }
    }

    pub fn is_finished(&self) -> bool {
        self.taken == self.count
    }

    /// Writes the next keys at the front of `out`, and returns their number.
    pub fn take(&mut self, page: &[u8], out: &mut [Key<W>]) -> usize {
        let count = out.len().min(self.count - self.taken);
        let mut out = &mut out[..count];
        if self.taken == 0
            && let Some(first) = out.split_off_first_mut()
        {
            (*first, self.taken) = (self.key, 1);
        }
        let (mut key, mut at) = (self.key, self.gap_at);
        let mut read = |width: usize| {
            at += width;
            word_at(page, (at - width) / 8) >> ((at - width) % 8)
        };
        for (slot, nibble) in out.iter_mut().zip(2 * self.classes_at + self.taken - 1..) {
            let class = usize::from(page.get(nibble / 2).map_or(0, |pair| pair >> (nibble % 2 * 4) & 15));
            let mut gap = Key::ZERO;
            if class == LONG {
                let length = (read(LENGTH_BITS) as usize % (1 << LENGTH_BITS)).min(64 * W);
                for shift in (0..length).step_by(32) {
                    let width = (length - shift).min(32);
                    gap.0[shift / 64] |= (read(width) & ((1 << width) - 1)) << (shift % 64);
                }
            } else {
                gap.0[0] = read(WIDTHS[class].into()) & PARTS[class][0] | PARTS[class][1];
            }
            key = key.plus(gap);
            *slot = key;
        }
        (self.key, self.gap_at, self.taken) = (key, at, self.taken + out.len());
        count
    }
}
