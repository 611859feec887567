//! Builds a pattern's table by breadth-first search over rows of bits.
//!
//! Every slide changes a layout's colour, so each level of the search lies in one colour, and the
//! levels `d` and `d - 1` fit side by side in one array:
//!
//! ```text
//!   level d + 1  =  neighbours of level d  -  level d - 1       (written over level d - 1)
//! ```
//!
//! A sideways slide keeps every order, so it is an OR of whole words. A slide up or down maps each
//! set bit through a row of `Carries`. Each layout pulls from its neighbours and writes to its
//! own row alone, so threads need no atomics. At the end, the rows are transposed into the table's columns.

use loyd_search::{Budget, Limit, map_in_parallel};

use super::cache::Buffer;
use super::grid::Flood;
use super::index::{PatternIndex, slide_cells};
use super::partition::Pattern;
use super::reached::{Reached, unite};
use super::transpose::transpose;
use crate::cpu::with_best_instructions;

/// The words of table that a thread takes at a time. Limits are checked between takes.
const CHUNK_WORDS: usize = 1 << 14;

/// A way into a layout: the layout that it comes from, counted within its colour, and the carry.
#[derive(Clone, Copy)]
struct Edge(u32);

impl Edge {
    fn new(source: usize, carry: usize) -> Self {
        Self((source << 8 | carry) as u32)
    }

    fn source(self) -> usize {
        self.0 as usize >> 8
    }

    fn carry(self) -> usize {
        self.0 as usize & 0xFF
    }
}

/// The ways into each layout of one colour.
struct Edges {
    starts: Vec<u32>,
    edges: Vec<Edge>,
}

impl Edges {
    fn new(index: &PatternIndex, colour: usize, budget: &Budget) -> Result<Self, Limit> {
        budget.check()?;
        let flood = Flood::new(index.grid);
        let first_source = (1 - colour) * index.layouts_by_colour[0];
        let (mut starts, mut edges) = (vec![0], Vec::new());
        for occupied in index.sets().filter(|&occupied| index.colour(occupied) == colour) {
            for region in flood.regions(occupied) {
                flood.slides(occupied, region).for_each(|(from, to)| {
                    let (source, _) = slide_cells(occupied, from, to);
                    let (_, carry_back) = slide_cells(source, to, from);
                    edges.push(Edge::new(index.layout(source, from) - first_source, carry_back));
                });
                starts.push(edges.len() as u32);
            }
        }
        Ok(Self { starts, edges })
    }

    fn entering(&self, layout: usize) -> &[Edge] {
        &self.edges[self.starts[layout] as usize..self.starts[layout + 1] as usize]
    }
}

/// How far the search has come in one layout.
#[derive(Clone, Copy, Default)]
struct Tally {
    /// The orders in the latest level of this colour.
    latest: u16,
    /// The orders reached so far.
    total: u16,
}

/// The rows of some layouts of one colour.
struct Rows<'a> {
    level: &'a mut [u64],
    table: &'a mut [u64],
    tallies: &'a mut [Tally],
}

/// The most memory that [`build_table`] takes, its result included.
pub(super) fn bytes_to_build(index: &PatternIndex) -> usize {
    let per_layout = size_of::<Tally>() + size_of::<u32>() + 4 * index.tiles * size_of::<Edge>();
    2 * 8 * index.table_words() + per_layout * index.layout_count()
}

/// Returns bit 1 of each position's distance from the goal. `advanced` hears the fraction done.
pub(super) fn build_table(
    index: &PatternIndex,
    pattern: Pattern,
    budget: &Budget,
    advanced: &dyn Fn(f64),
) -> Result<Buffer, Limit> {
    let mut table = Buffer::zeroed(index.table_words())?;
    let mut level = Buffer::zeroed(index.table_words())?;
    let mut tallies = vec![Tally::default(); index.layout_count()];
    let edges = [Edges::new(index, 0, budget)?, Edges::new(index, 1, budget)?];

    let (words, used) = (index.row_words(), index.row_words() * index.layout_count());
    let goal = index.layout(pattern.cells, pattern.blank);
    level[goal * words] = 1;
    tallies[goal] = Tally { latest: 1, total: 1 };

    let positions = index.layout_count() * index.carries.orders;
    let mut reached = 1;
    for distance in 1.. {
        let colour = (index.colour(pattern.cells) + distance) % 2;
        let split = index.layouts_by_colour[0];
        let (level, sources) = own_and_other(&mut level[..used], split * words, colour);
        let (table, _) = own_and_other(&mut table[..used], split * words, colour);
        let (tallies, source_tallies) = own_and_other(&mut tallies, split, colour);
        let step = Step { index, words, edges: &edges[colour], sources, source_tallies, marks: distance & 2 != 0 };
        step.run(Rows { level, table, tallies }, budget)?;
        match tallies.iter().map(|tally| usize::from(tally.latest)).sum::<usize>() {
            0 => break,
            new => reached += new,
        }
        advanced(reached as f64 / positions as f64);
    }
    transpose(&table, words, &mut level, budget)?;
    Ok(level)
}

fn own_and_other<T>(both: &mut [T], split: usize, colour: usize) -> (&mut [T], &[T]) {
    let (first, second) = both.split_at_mut(split);
    if colour == 0 { (first, second) } else { (second, first) }
}

/// The making of one level from the last.
struct Step<'a> {
    index: &'a PatternIndex,
    /// The length of a row.
    words: usize,
    edges: &'a Edges,
    sources: &'a [u64],
    source_tallies: &'a [Tally],
    /// Whether this level's positions get a 1 in the table.
    marks: bool,
}

impl Step<'_> {
    fn run(&self, rows: Rows<'_>, budget: &Budget) -> Result<(), Limit> {
        let layouts = CHUNK_WORDS.div_ceil(self.words);
        let words = layouts * self.words;
        let threads = budget.threads().min(rows.tallies.len().div_ceil(4 * layouts));
        let chunks =
            rows.level.chunks_mut(words).zip(rows.table.chunks_mut(words)).zip(rows.tallies.chunks_mut(layouts));
        let outcomes = map_in_parallel(threads, chunks.enumerate(), |(number, ((level, table), tallies))| {
            budget.check()?;
            with_best_instructions(
                #[inline(always)]
                || self.advance(number * layouts, Rows { level, table, tallies }),
            );
            Ok(())
        });
        outcomes.into_iter().collect()
    }

    #[inline(always)]
    fn advance(&self, first_layout: usize, rows: Rows<'_>) {
        let words = self.words;
        let mut reached = Reached::new();
        let pairs = rows.level.chunks_exact_mut(words).zip(rows.table.chunks_exact_mut(words));
        for (layout, ((level, table), tally)) in (first_layout..).zip(pairs.zip(rows.tallies)) {
            let finished = usize::from(tally.total) == self.index.carries.orders;
            if finished || !self.gather(layout, &mut reached) {
                // A row whose tally is 0 is read only as the level to leave out.
                if std::mem::take(&mut tally.latest) != 0 {
                    level.fill(0);
                }
                continue;
            }
            let mut new = 0;
            for (word, reached) in level.iter_mut().zip(reached.words(words)) {
                *word = std::mem::take(reached) & !*word;
                new += word.count_ones() as u16;
            }
            if self.marks {
                unite(table, level);
            }
            *tally = Tally { latest: new, total: tally.total + new };
        }
    }

    /// Sets the orders of `layout` that lie one slide from the last level. False if there are none.
    #[inline(always)]
    fn gather(&self, layout: usize, reached: &mut Reached) -> bool {
        let words = self.words;
        let mut any = false;
        for edge in self.edges.entering(layout) {
            let count = usize::from(self.source_tallies[edge.source()].latest);
            if count == 0 {
                continue;
            }
            any = true;
            let source = &self.sources[edge.source() * words..][..words];
            match self.index.carries.row(edge.carry()) {
                None => reached.add(source),
                Some(carried) => reached.add_carried(source, count, carried),
            }
        }
        any
    }
}
