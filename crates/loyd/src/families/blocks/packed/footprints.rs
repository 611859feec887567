//! Which bit of a bitboard each cell has.

use super::bits::Bits;
use super::geometry::{Geometry, NOWHERE, PlaceId, UNUSED};
use crate::grid::{Cell, Size};

/// The only bit of the place nowhere. Every position has it set, which is what stops a piece at a wall.
const NOWHERE_BIT: usize = 0;

#[derive(Clone, Copy, PartialEq)]
enum Use {
    Never,
    /// Only the one piece of this class ever comes here, so nothing can collide here and no bit is needed.
    OnlyBy(u16),
    Contested(u16),
}

/// By cell: whether more than one piece could come there.
pub(crate) fn contested_cells(geometry: &Geometry) -> Vec<bool> {
    Footprints::new(geometry).cells.iter().map(|usage| matches!(usage, Use::Contested(_))).collect()
}

pub(super) struct Footprints {
    cells: Vec<Use>,
    bits: usize,
}

impl Footprints {
    pub fn new(geometry: &Geometry) -> Self {
        let (mut cells, mut bits) = (vec![Use::Never; geometry.size().area()], NOWHERE_BIT + 1);
        for (index, class) in geometry.classes.iter().enumerate() {
            let alone = Use::OnlyBy(index as u16);
            for place in class.places.clone() {
                for cell in geometry.cells(place as PlaceId) {
                    let usage = &mut cells[geometry.size().index(cell)];
                    if class.slots.len() == 1 && (*usage == Use::Never || *usage == alone) {
                        *usage = alone;
                    } else if !matches!(usage, Use::Contested(_)) {
                        *usage = Use::Contested(bits as u16);
                        bits += 1;
                    }
                }
            }
        }
        Self { cells, bits }
    }

    /// The bits that a board needs.
    pub fn bits(&self) -> usize {
        self.bits
    }

    /// The cells that some piece could cover.
    pub fn used_cells(&self, size: Size) -> impl Iterator<Item = Cell> {
        size.cells().zip(&self.cells).filter(|(_, usage)| **usage != Use::Never).map(|(cell, _)| cell)
    }

    pub fn of<B: Bits>(&self, geometry: &Geometry, place: PlaceId) -> B {
        match place {
            NOWHERE => return B::only(NOWHERE_BIT),
            UNUSED => return B::NONE,
            _ => {}
        }
        let mut board = B::NONE;
        for cell in geometry.cells(place) {
            if let Use::Contested(bit) = self.cells[geometry.size().index(cell)] {
                board.insert(bit.into());
            }
        }
        board
    }
}
