//! An abstraction of a board in which the tiles fall into four classes, and a perfect hash of its positions.
//!
//! A position is the classes of the tiles in reading order, two bits each, and the blank's row. The blank's column is
//! left out, since a slide along the row keeps the order: the positions that one such slide joins are one entry.

/// The classes of the tiles in reading order, from the low bits up. The blank is left out.
pub(super) type Sequence = u32;

const CLASSES: usize = 4;

/// A board's size, and the cell on which the blank must end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Shape {
    pub rows: usize,
    pub columns: usize,
    pub home: usize,
}

impl Shape {
    pub fn area(self) -> usize {
        self.rows * self.columns
    }

    /// Where `cell` is once rows and columns have changed places.
    pub fn across(self, cell: usize) -> usize {
        cell % self.columns * self.rows + cell / self.columns
    }

    pub fn transposed(self) -> Self {
        Self { rows: self.columns, columns: self.rows, home: self.across(self.home) }
    }

    /// The blank's cell after each step of the slides between `ends`.
    pub fn steps(self, ends: &[usize]) -> impl Iterator<Item = usize> {
        ends.windows(2).flat_map(move |slide| {
            let (from, to) = (slide[0], slide[1]);
            let stride = if from / self.columns == to / self.columns { 1 } else { self.columns };
            (1..=from.abs_diff(to) / stride)
                .map(move |count| if from < to { from + count * stride } else { from - count * stride })
        })
    }

    /// The class of the tile that belongs on `cell`. Rows make a far stronger table than quadrants do.
    fn class_of(self, cell: usize) -> Sequence {
        (cell * CLASSES / self.area()) as Sequence
    }

    /// The sequence of a board, given the home of the tile on each cell.
    pub fn sequence(self, homes: impl DoubleEndedIterator<Item = usize>) -> Sequence {
        homes.rev().filter(|&home| home != self.home).fold(0, |sequence, home| sequence << 2 | self.class_of(home))
    }

    /// Gives `visit` the sequence and the blank's row after each slide along the blank's column. A tile that changes
    /// rows passes a row's worth of others in reading order, so each step rotates a window of the sequence.
    #[inline(always)]
    pub fn vertical_slides(self, start: Sequence, row: usize, column: usize, mut visit: impl FnMut(Sequence, usize)) {
        let (width, last) = (2 * self.columns, 2 * self.columns - 2);
        let (window, blank) = ((1 << width) - 1, row * width + 2 * column);
        let (mut sequence, mut shift) = (start, blank);
        for above in (0..row).rev() {
            shift -= width;
            let tiles = sequence >> shift & window;
            sequence ^= (tiles ^ (tiles >> 2 | (tiles & 3) << last)) << shift;
            visit(sequence, above);
        }
        (sequence, shift) = (start, blank);
        for below in row + 1..self.rows {
            let tiles = sequence >> shift & window;
            sequence ^= (tiles ^ (tiles << 2 & window | tiles >> last)) << shift;
            shift += width;
            visit(sequence, below);
        }
    }
}

/// Ranks multiset permutations by two look-ups: the high half of a sequence gives the start of its block, and the low
/// half its place among the halves that hold the same tiles.
pub(super) struct Ranking {
    rows: usize,
    low_bits: usize,
    block_starts: Vec<u32>,
    places: Vec<u16>,
    /// Each high half that can occur, with the number of its list in `lows`.
    highs: Vec<(Sequence, usize)>,
    lows: Vec<Vec<u16>>,
    entries: usize,
}

impl Ranking {
    pub fn new(shape: Shape) -> Self {
        let tiles = shape.area() - 1;
        let (low_tiles, high_tiles) = (tiles.div_ceil(2), tiles / 2);
        let counts = |sequence: Sequence, length: usize| {
            (0..length).map(|place| 1 << (8 * (sequence >> (2 * place) & 3))).sum::<u32>()
        };
        let (mut lists, mut lows) = (hashbrown::HashMap::new(), Vec::<Vec<u16>>::new());
        let places = (0..1 << (2 * low_tiles)).map(|low| {
            let list = *lists.entry(counts(low, low_tiles)).or_insert(lows.len());
            lows.resize(lows.len().max(list + 1), Vec::new());
            lows[list].push(low as u16);
            lows[list].len() as u16 - 1
        });
        let places = places.collect();
        let all = counts(shape.sequence(0..shape.area()), tiles);
        let (mut highs, mut block_starts, mut sequences) = (Vec::new(), Vec::new(), 0);
        for high in 0..1 << (2 * high_tiles) {
            block_starts.push(sequences as u32);
            // Too many of one class borrows from the next byte, which gives counts that no low half has.
            if let Some(&list) = lists.get(&all.wrapping_sub(counts(high, high_tiles))) {
                highs.push((high, list));
                sequences += lows[list].len();
            }
        }
        let (rows, low_bits) = (shape.rows, 2 * low_tiles);
        Self { rows, low_bits, block_starts, places, highs, lows, entries: sequences * rows }
    }

    pub fn entries(&self) -> usize {
        self.entries
    }

    #[inline(always)]
    pub fn index(&self, sequence: Sequence, row: usize) -> usize {
        let (high, low) = (sequence >> self.low_bits, sequence & ((1 << self.low_bits) - 1));
        (self.block_starts[high as usize] as usize + usize::from(self.places[low as usize])) * self.rows + row
    }

    pub fn blocks(&self) -> usize {
        self.highs.len()
    }

    /// Gives `visit` the sequence and row of each entry of a block whose bit is set in `marked`.
    #[inline(always)]
    pub fn each_marked(&self, block: usize, marked: &[u64], mut visit: impl FnMut(Sequence, usize)) {
        let (high, list) = self.highs[block];
        let lows = &self.lows[list];
        let first = self.block_starts[high as usize] as usize * self.rows;
        let end = first + lows.len() * self.rows;
        for (word, &bits) in marked.iter().enumerate().take(end.div_ceil(64)).skip(first / 64) {
            for index in ones(bits).map(|bit| word * 64 + bit).filter(|index| (first..end).contains(index)) {
                let (offset, rows) = ((index - first) as u32, self.rows as u32);
                visit(high << self.low_bits | Sequence::from(lows[(offset / rows) as usize]), (offset % rows) as usize);
            }
        }
    }
}

/// The places of the bits that are set.
#[inline(always)]
pub(super) fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(bit)
    })
}
