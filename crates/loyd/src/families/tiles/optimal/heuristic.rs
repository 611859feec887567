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
use super::grid::{Cell, CellMap, Flood, MAX_CELLS, members};
use super::index::{PatternIndex, Placement};
use super::orders::order_of;
use super::partition::{Group, MAX_PARTITIONS, Pattern};
use super::position::Position;

/// The distances of one pattern.
pub(super) struct PatternDatabase {
    pub pattern: Pattern,
    pub index: Arc<PatternIndex>,
    pub bits: Words,
}

impl PatternDatabase {
    fn bit_at(&self, placement: Placement, blank: Cell) -> u8 {
        let word = self.index.word(self.index.layout(placement.occupied, blank), placement.order);
        (self.bits[word] >> (placement.order % 64)) as u8 & 1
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
}

impl Part {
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

/// The maximum over partitions of the tiles. Within a partition, the distances of the parts add up.
pub(super) struct AdditivePdbs {
    pub parts: Vec<Part>,
    /// For each partition, the number of the part that holds each tile.
    pub partitions: Vec<CellMap>,
}

impl AdditivePdbs {
    pub fn new(parts: Vec<Part>) -> Self {
        let partition_count = parts.iter().map(|part| part.group.partition + 1).max().unwrap_or(0);
        let mut partitions = vec![CellMap::default(); partition_count];
        for (number, part) in parts.iter().enumerate() {
            for tile in members(part.group.tiles) {
                partitions[part.group.partition][usize::from(tile)] = number as u8;
            }
        }
        Self { parts, partitions }
    }

    /// This is slow beside a search's step, so a board is measured once for all its passes.
    pub fn measure(&self, position: &Position) -> Measured {
        let parts: Vec<_> = self.parts.iter().map(|part| part.measure(position)).collect();
        let mut sums = [0; MAX_PARTITIONS];
        for (part, &(_, distance)) in self.parts.iter().zip(&parts) {
            sums[part.group.partition] += distance;
        }
        Measured { position: *position, parts, estimate: sums.into_iter().fold(0, u16::max) }
    }
}

/// A position with each part's placement and distance.
pub(super) struct Measured {
    pub position: Position,
    pub parts: Vec<(Placement, u16)>,
    /// The greatest of the partitions' sums.
    pub estimate: u16,
}
