//! Partial-order reduction: of two moves that commute, the search makes only one order.
//!
//! On rails most pairs of pieces never meet. After a move, a piece of an earlier class is left alone if its
//! whole track is clear of the cells that the move may have swept. No position is lost by this, whichever
//! move is on record as reaching each: swapping the two moves gives a way as short whose last move is of a
//! later class, and that cannot go on for ever.

use std::iter::successors;

use super::PlaceInfo;
use super::bits::Bits;
use super::geometry::{Geometry, NOWHERE};
use crate::families::blocks::model::Metric;

/// The slots that a mask of steps holds.
const SLOTS: usize = 16;

/// For each place and each direction of arriving there, the steps that need not be tried next, four bits a
/// slot. It is empty where it would not pay. Folding would reorder the classes, so it needs a search without.
pub(super) fn pruned_steps<B: Bits>(geometry: &Geometry, infos: &[PlaceInfo<B>]) -> Vec<[u64; 4]> {
    if !geometry.blocks.rails || B::COUNT > 64 {
        return Vec::new();
    }
    let cells = |all: u64, place: usize| all | infos[place].cells.first_word();
    let tracks: Vec<_> = geometry.classes.iter().map(|class| class.places.clone().fold(0, cells)).collect();
    let steps_of =
        |class: usize| geometry.classes[class].slots.clone().filter(|&slot| slot < SLOTS).map(|slot| 0xf << (4 * slot));
    let steps: Vec<u64> = (0..tracks.len()).map(|class| steps_of(class).sum()).collect();
    let pruned = |place: usize, direction: usize| {
        let class = geometry.places[place].class;
        let back = |&at: &usize| Some(infos[at].next[direction ^ 1]).filter(|&to| to != NOWHERE).map(|to| to as usize);
        let swept = match geometry.blocks.metric {
            Metric::Moves => tracks[class],
            Metric::Slides => successors(Some(place), back).fold(0, cells),
            Metric::Steps => successors(Some(place), back).take(2).fold(0, cells),
        };
        tracks[..class].iter().zip(&steps).map(|(track, &steps)| if track & swept == 0 { steps } else { 0 }).sum()
    };
    (0..geometry.places.len()).map(|place| std::array::from_fn(|direction| pruned(place, direction))).collect()
}
