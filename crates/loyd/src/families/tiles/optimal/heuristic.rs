//! Additive pattern databases that keep one bit a position (Clausecker and Reinefeld, 2019).
//!
//! The tables are zero-aware: they know the blank's region, so a slide changes a pattern's distance by exactly one. So
//! the distance's bit 1 is all that a search needs in order to follow it:
//!
//! ```text
//!   distance   0 1 2 3 4 5 6 7      From 5, a neighbour with bit 1 is at 6,
//!   bit        0 0 1 1 0 0 1 1      and one with bit 0 is at 4.
//! ```

use std::sync::Arc;

use super::cache::Words;
use super::grid::{CELL_SLOTS, Cell, Flood, MAX_CELLS, members};
use super::index::{PatternIndex, Placement};
use super::lookup::Slide;
use super::node::PartState;
use super::orders::order_of;
use super::partition::{Group, Pattern};
use super::position::Position;
use super::pruning::EDGES;

/// The distances of one pattern.
pub(super) struct PatternDatabase {
    pub pattern: Pattern,
    pub index: Arc<PatternIndex>,
    pub bits: Words,
}

impl PatternDatabase {
    fn bit_at(&self, placement: Placement, blank: Cell) -> u8 {
        let layout = self.index.layout(placement.occupied, blank);
        (self.bits[self.index.word(layout, placement.order)] >> (layout % 64)) as u8 & 1
    }

    /// The whole distance, found by walking downhill to the goal.
    pub fn distance(&self, mut placement: Placement, mut blank: Cell) -> u16 {
        let flood = Flood::new(self.index.grid);
        let odd = self.index.colour(placement.occupied) != self.index.colour(self.pattern.cells);
        let mut low_bits = self.bit_at(placement, blank) << 1 | u8::from(odd);
        for distance in 0..u16::MAX {
            low_bits = (low_bits + 3) % 4;
            let slides = flood.slides(placement.occupied, flood.region(placement.occupied, blank));
            let mut neighbours = slides.map(|(from, to)| (self.index.slide(placement, from, to), from));
            match neighbours.find(|&(next, blank)| self.bit_at(next, blank) == low_bits >> 1) {
                Some(nearer) => (placement, blank) = nearer,
                None => return distance,
            }
        }
        unreachable!("a table that was built or checked has no downhill cycle")
    }
}

/// A group of tiles with the table that measures it.
pub(super) struct Part {
    pub group: Group,
    pub table: Arc<PatternDatabase>,
    pub slides: [Slide; EDGES],
}

impl Part {
    pub fn new(group: Group, table: Arc<PatternDatabase>) -> Self {
        Self { slides: Slide::all(&group, &table.index), group, table }
    }

    /// Where the group's tiles stand as its table sees them, and their distance from home.
    fn measure(&self, Position { tiles, blank, .. }: &Position) -> (Placement, u16) {
        let map = &self.group.to_table;
        let mut homes = [0; MAX_CELLS];
        let mut occupied = 0;
        for cell in self.table.index.grid.cells().map(usize::from) {
            if self.group.tiles >> tiles[cell] & 1 != 0 {
                occupied |= 1 << map[cell];
                homes[usize::from(map[cell])] = map[usize::from(tiles[cell])];
            }
        }
        let in_order: Vec<_> = members(occupied).map(|cell| homes[usize::from(cell)]).collect();
        let placement = Placement { occupied, order: order_of(&in_order) };
        (placement, self.table.distance(placement, map[usize::from(*blank)]))
    }
}

/// The partitions that a [node](super::node::Node) follows.
pub(super) const FOLLOWED: usize = 2;

/// Which part holds a tile, and where a node keeps that part's state.
#[derive(Clone, Copy, Default)]
pub(super) struct Holder {
    pub part: u8,
    pub place: u8,
}

/// The maximum over partitions of the tiles. Within a partition, the distances of the parts add up.
pub(super) struct AdditivePdbs {
    pub parts: Vec<Part>,
    /// The numbers of each partition's parts.
    pub partitions: Vec<Vec<usize>>,
    /// By partition, then by which of a node's two it is, then by tile.
    pub holders: Vec<[Holder; CELL_SLOTS]>,
}

impl AdditivePdbs {
    pub fn new(parts: Vec<Part>, partitions: Vec<Vec<usize>>) -> Self {
        let mut holders = vec![[Holder::default(); CELL_SLOTS]; FOLLOWED * partitions.len()];
        for (number, holders) in holders.iter_mut().enumerate() {
            let first_place = number % FOLLOWED * partitions[0].len();
            for (place, &part) in (first_place..).zip(&partitions[number / FOLLOWED]) {
                for tile in members(parts[part].group.tiles) {
                    holders[usize::from(tile)] = Holder { part: part as u8, place: place as u8 };
                }
            }
        }
        Self { parts, partitions, holders }
    }

    /// The parts of the first partitions, in the order in which a node keeps them.
    pub fn followed_parts(&self) -> impl Iterator<Item = usize> {
        self.partitions.iter().take(FOLLOWED).flatten().copied()
    }

    /// This is slow beside a search's step, so a board is measured once for all its passes.
    pub fn measure(&self, position: &Position) -> Measured {
        let parts: Vec<_> = self.parts.iter().map(|part| part.measure(position)).collect();
        let sums = self.partitions.iter().map(|numbers| numbers.iter().map(|&part| parts[part].1).sum()).collect();
        Measured { position: *position, parts, sums }
    }
}

/// A position with each part's placement and distance, and each partition's sum of those.
pub(super) struct Measured {
    pub position: Position,
    pub parts: Vec<(Placement, u16)>,
    pub sums: Vec<u16>,
}

impl Measured {
    pub fn estimate(&self) -> u16 {
        self.sums.iter().copied().fold(0, u16::max)
    }

    pub fn state(&self, part: usize) -> PartState {
        let (Placement { occupied, order }, distance) = self.parts[part];
        PartState { occupied, order, phase: distance }
    }

    /// How many moves may raise a partition's sum within `bound`. There is no end to it for one that does not exist.
    pub fn slack(&self, partition: usize, bound: u16) -> i8 {
        self.sums.get(partition).and_then(|sum| i8::try_from((bound - sum) / 2).ok()).unwrap_or(i8::MAX)
    }
}
