//! Following a part's distance across a move, in stages. Each prefetches what the next reads, so a search runs many
//! look-ups through one stage before it begins the next.

use loyd_search::levels::prefetch;

use super::grid::{Cell, Cells, count_before};
use super::heuristic::Part;
use super::index::{PatternIndex, Record};
use super::node::PartState;
use super::orders::{Carries, Order};
use super::partition::Group;
use super::pruning::{EDGES, Transition};

/// A slide of one tile, as a group's table sees it.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
pub(super) struct Slide {
    cells: Cells,
    from: Cell,
    to: Cell,
    region_shift: u8,
}

impl Slide {
    /// By [`Transition::edge`].
    pub fn all(group: &Group, index: &PatternIndex) -> [Self; EDGES] {
        let mut slides = [Self::default(); _];
        for (from, to) in index.grid.cells().flat_map(|from| index.grid.neighbours(from).map(move |to| (from, to))) {
            let edge = Transition::edge_of(to, from);
            let [from, to] = [from, to].map(|cell| group.to_table[usize::from(cell)]);
            slides[usize::from(edge)] =
                Self { cells: 1 << from | 1 << to, from, to, region_shift: index.region_shift(from) };
        }
        slides
    }
}

/// All that a look-up reads of a part, with few pointers to follow.
#[repr(C, align(64))]
pub(super) struct PartTable<'a> {
    index: &'a PatternIndex,
    bits: &'a [u64],
    column_words: usize,
    slides: [Slide; EDGES],
}

impl<'a> PartTable<'a> {
    pub fn new(Part { slides, table, .. }: &'a Part) -> Self {
        Self { slides: *slides, index: &table.index, bits: &table.bits, column_words: table.index.column_words }
    }
}

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Lookup<'a> {
    /// After the last stage, the part's state after the move.
    pub state: PartState,
    table: &'a PartTable<'a>,
    slide: &'a Slide,
    order: &'a Order,
    record: &'a Record,
    word: &'a u64,
    bit: u8,
    /// What the search wants to remember beside it.
    pub place: u8,
    pub slack: i8,
}

impl<'a> Lookup<'a> {
    pub fn idle(table: &'a PartTable<'a>) -> Self {
        let ((state, bit, place, slack), slide) = (Default::default(), &table.slides[0]);
        Self { state, table, slide, order: &0, record: &Record::EMPTY, word: &0, bit, place, slack }
    }

    #[inline(always)]
    pub fn begin(&mut self, table: &'a PartTable<'a>, before: &PartState, arrival: Transition) {
        (self.table, self.state, self.slide) = (table, *before, &table.slides[arrival.edge()]);
    }

    #[inline(always)]
    fn slide(&mut self) {
        let (index, before) = (self.table.index, self.state.occupied);
        let after = before ^ self.slide.cells;
        let carry = Carries::number(count_before(before, self.slide.from), count_before(after, self.slide.to));
        let (order, record) = (index.carries.entry(carry, self.state.order), index.record(after));
        prefetch(order);
        prefetch(record);
        (self.state.occupied, self.order, self.record) = (after, order, record);
    }

    #[inline(always)]
    fn locate(&mut self) {
        let (order, layout) = (*self.order, self.record.layout(self.slide.region_shift));
        let word = &self.table.bits[usize::from(order) * self.table.column_words + layout / 64];
        prefetch(word);
        (self.state.order, self.word, self.bit) = (order, word, layout as u8);
    }

    /// 1 if the distance fell, and 0 if it rose.
    #[inline(always)]
    pub fn read(&mut self) -> i8 {
        let risen = self.state.phase.wrapping_add(1);
        let fell = (self.word >> (self.bit % 64) ^ u64::from(risen >> 1)) as u16 & 1;
        self.state.phase = risen ^ fell << 1;
        fell as i8
    }
}

/// Runs the stages between [`Lookup::begin`] and [`Lookup::read`].
#[inline(always)]
pub(super) fn fetch(lookups: &mut [Lookup]) {
    for lookup in &mut *lookups {
        lookup.slide();
    }
    for lookup in lookups {
        lookup.locate();
    }
}
