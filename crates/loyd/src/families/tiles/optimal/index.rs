//! A perfect hash of the positions of a pattern, for any pattern of one size on one grid.
//!
//! A position is a *layout* (the cells that the pattern's tiles occupy, and the region of free
//! cells that holds the blank) and an order of those tiles. A table has a column of bits for each
//! order, with one bit for each layout. Most moves keep the order and many change the layout's number little, so a
//! search reads far fewer cache lines and pages than it would with a row for each layout.

use super::grid::{Cell, CellMap, Cells, Flood, Grid, MAX_CELLS, count_before, members, slot};
use super::orders::{Carries, Order, order_count};

/// A set of cells is ranked by two look-ups, one for each half of the board.
const LOW_HALVES: usize = 1 << MAX_CELLS.div_ceil(2);
const HIGH_HALVES: usize = 1 << (MAX_CELLS / 2);

const LAYOUT_BITS: u8 = 25;
const REGION_BITS: u8 = 3;

/// The first layout of a set of occupied cells, and above that a region number for each pair of
/// cells. Two free cells side by side are in one region, so one number serves both.
#[derive(Clone, Copy)]
pub(super) struct Record(u64);

impl Record {
    pub const EMPTY: Self = Self(0);

    #[inline(always)]
    pub fn layout(self, region_shift: u8) -> usize {
        let region = self.0 >> region_shift & ((1 << REGION_BITS) - 1);
        ((self.0 & ((1 << LAYOUT_BITS) - 1)) + region) as usize
    }
}

/// Where a pattern's tiles stand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Placement {
    pub occupied: Cells,
    pub order: Order,
}

pub(super) struct PatternIndex {
    pub grid: Grid,
    pub tiles: usize,
    pub carries: Carries,
    /// The 64-bit words in an order's column.
    pub column_words: usize,
    /// How many layouts have each colour. Those of colour 0 are numbered first.
    pub layouts_by_colour: [usize; 2],
    dark_cells: Cells,
    low_ranks: [u16; LOW_HALVES],
    high_ranks: [u32; HIGH_HALVES],
    records: Vec<Record>,
    region_shifts: CellMap,
}

impl PatternIndex {
    pub fn new(grid: Grid, tiles: usize) -> Self {
        let mut index = Self {
            grid,
            tiles,
            carries: Carries::new(tiles, usize::from(grid.columns) - 1),
            column_words: 0,
            layouts_by_colour: [0; 2],
            dark_cells: grid.select(|row, column| (row + column) % 2 == 1),
            low_ranks: [0; _],
            high_ranks: [0; _],
            records: Vec::new(),
            region_shifts: region_shifts(grid),
        };
        index.number_layouts();
        index.column_words = index.layout_count().div_ceil(64);
        index
    }

    fn number_layouts(&mut self) {
        let flood = Flood::new(self.grid);
        let mut last_high = None;
        for (rank, occupied) in self.sets().enumerate() {
            let (high, low) = self.halves(occupied);
            if last_high.replace(high) != Some(high) {
                self.high_ranks[high] = rank as u32;
            }
            self.low_ranks[low] = (rank as u32 - self.high_ranks[high]) as u16;
            let colour = self.colour(occupied);
            let mut record = self.layouts_by_colour[colour] as u64;
            for (number, region) in flood.regions(occupied).enumerate() {
                assert!(number < 1 << REGION_BITS, "a pattern this small cannot cut off more regions");
                for cell in members(if number == 0 { 0 } else { region }) {
                    record |= (number as u64) << self.region_shifts[usize::from(cell)];
                }
                self.layouts_by_colour[colour] += 1;
            }
            self.records.push(Record(record));
        }
        for (rank, occupied) in self.sets().enumerate() {
            self.records[rank].0 += (self.colour(occupied) * self.layouts_by_colour[0]) as u64;
        }
    }

    /// Every set of cells that the pattern can occupy, in increasing order, by Gosper's hack.
    pub fn sets(&self) -> impl Iterator<Item = Cells> + use<> {
        let all = self.grid.all();
        std::iter::successors(Some((1 << self.tiles) - 1), move |&set: &Cells| {
            let carried = set + (set & set.wrapping_neg());
            let next = carried | (set ^ carried) >> (2 + set.trailing_zeros());
            (next <= all).then_some(next)
        })
    }

    /// The parity of the tiles on dark cells of a chequerboard. Every slide changes it.
    pub fn colour(&self, occupied: Cells) -> usize {
        (occupied & self.dark_cells).count_ones() as usize % 2
    }

    pub fn layout_count(&self) -> usize {
        self.layouts_by_colour[0] + self.layouts_by_colour[1]
    }

    /// The memory that the index itself takes.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.records) + self.carries.bytes()
    }

    /// The words that hold a bit for each order.
    pub fn row_words(&self) -> usize {
        order_count(self.tiles).div_ceil(64)
    }

    /// The size of a table, in 64-bit words. It has room for the rows from which it is transposed.
    pub fn table_words(&self) -> usize {
        64 * self.row_words() * self.column_words
    }

    #[inline(always)]
    fn halves(&self, occupied: Cells) -> (usize, usize) {
        (occupied as usize / LOW_HALVES % HIGH_HALVES, occupied as usize % LOW_HALVES)
    }

    #[inline(always)]
    pub fn record(&self, occupied: Cells) -> &Record {
        let (high, low) = self.halves(occupied);
        &self.records[self.high_ranks[high] as usize + usize::from(self.low_ranks[low])]
    }

    /// Where a record keeps the region of `blank`.
    #[inline(always)]
    pub fn region_shift(&self, blank: Cell) -> u8 {
        self.region_shifts[slot(blank)]
    }

    pub fn layout(&self, occupied: Cells, blank: Cell) -> usize {
        self.record(occupied).layout(self.region_shift(blank))
    }

    /// The word of a table that holds a position. The bit within it is `layout % 64`.
    #[inline(always)]
    pub fn word(&self, layout: usize, order: Order) -> usize {
        usize::from(order) * self.column_words + layout / 64
    }

    /// The placement after the tile on `from` slides to `to`.
    pub fn slide(&self, placement: Placement, from: Cell, to: Cell) -> Placement {
        let (occupied, carry) = slide_cells(placement.occupied, from, to);
        Placement { occupied, order: *self.carries.entry(carry, placement.order) }
    }
}

/// The cells occupied after a slide, and the number of the carry that it makes.
#[inline(always)]
pub(super) fn slide_cells(occupied: Cells, from: Cell, to: Cell) -> (Cells, usize) {
    let after = occupied ^ (1 << from | 1 << to);
    (after, Carries::number(count_before(occupied, from), count_before(after, to)))
}

/// Pairs the cells along a path that snakes through the rows.
fn region_shifts(grid: Grid) -> CellMap {
    let mut shifts = CellMap::default();
    for cell in grid.cells() {
        let (row, column) = grid.row_and_column(cell);
        let along = row * grid.columns + if row % 2 == 0 { column } else { grid.columns - 1 - column };
        shifts[usize::from(cell)] = LAYOUT_BITS + along / 2 * REGION_BITS;
    }
    shifts
}
