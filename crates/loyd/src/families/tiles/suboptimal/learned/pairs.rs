//! The costs of neighbouring cells, by the ways that their tiles must go.

use super::features::{self, Content, HORIZON};
use super::{SCALE, Weights, square_table};
use crate::families::tiles::suboptimal::grid::Coord;

/// Contents are numbered: 25 kinds of offset, then these two.
pub(super) const BLANK_KIND: usize = 25;
pub(super) const WALL_KIND: usize = 26;
pub(super) const KINDS: usize = 32;
/// The first four are in the order of [`Direction::ALL`](crate::grid::Direction::ALL).
pub(super) const AROUND: [Coord; 8] = [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1)];

pub(super) fn kind_of_offset((down, right): Coord) -> u8 {
    ((down.clamp(-HORIZON, HORIZON) + HORIZON) * 5 + right.clamp(-HORIZON, HORIZON) + HORIZON) as u8
}

fn content(kind: usize) -> Content {
    match kind {
        BLANK_KIND => Content::Blank,
        WALL_KIND.. => Content::Wall,
        _ => Content::Tile((kind as isize / 5 - HORIZON, kind as isize % 5 - HORIZON)),
    }
}

pub(super) struct PairCosts {
    /// By offset, own kind and the neighbour's kind.
    pub(super) plain: [[[i16; KINDS]; KINDS]; 8],
    /// Likewise: how much more this tile costs than the blank would.
    pub(super) over_blank: [[[i16; KINDS]; KINDS]; 8],
    /// By direction and the moving tile's kinds after and before: corrects `over_blank` for the two cells that swap.
    pub(super) swaps: [[[i16; KINDS]; KINDS]; 4],
}

impl PairCosts {
    pub(super) fn new(weights: &Weights) -> Box<Self> {
        let pair = |own, offset, other| {
            let sum = weights.sum(|mut emit| features::neighbours(content(own), offset, content(other), &mut emit));
            (sum * SCALE).round() as i16
        };
        let plain = AROUND.map(|offset| square_table(|own, other| pair(own, offset, other)));
        let over_blank = plain.map(|plain| square_table(|own, other| plain[own][other] - plain[BLANK_KIND][other]));
        let swaps = std::array::from_fn(|way| {
            let plain = &plain[way];
            square_table(|after, before| plain[after][BLANK_KIND] - plain[after][before] + plain[BLANK_KIND][before])
        });
        Box::new(Self { plain, over_blank, swaps })
    }
}
