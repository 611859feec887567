//! A puzzle's geometry as the grouped search needs it: one word for the board, and one for an arrangement's key.

use super::fillings::{FillingSet, Fillings};
use super::shuffle::{Portable, Shuffle};
use crate::families::blocks::model::Metric;
use crate::families::blocks::packed::{FIRST_PLACE, Geometry, PlaceId, UNUSED, codes_without, reflection};

/// With fewer one-cell pieces, too few positions share an arrangement for grouping to pay.
const MIN_SINGLES: usize = 3;
/// The front of a step to nowhere. It is never free.
const NO_CELL: u64 = 1 << 63;

/// The places of the other pieces, named ones first.
pub(super) type Arrangement = [u8; 16];

/// Pairs hold a value as it is, and for the mirror image. A puzzle with no symmetry is its own image.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(super) struct PlaceInfo {
    /// The cells that each step moves into.
    pub fronts: [u64; 4],
    pub cells: [u64; 2],
    pub codes: [u64; 2],
}

pub(super) struct Tables {
    pub places: Box<[PlaceInfo; 256]>,
    pub next: [[u8; 4]; 256],
    pub images: [u8; 256],
    pub cell_images: [u64; 64],
    /// By cell and direction: its neighbour, or no cell.
    pub beside: [[u64; 4]; 64],
    pub board: u64,
    pub fillings: Box<Fillings>,
    pub slots: usize,
    pub metric: Metric,
    pub is_symmetric: bool,
    is_goal: [bool; 256],
    named_slots: usize,
    targets: usize,
    singles: std::ops::Range<usize>,
}

impl Tables {
    /// `None` unless the puzzle has several unnamed one-cell pieces that can go everywhere, and few empty cells.
    pub fn new(geometry: &Geometry) -> Option<Self> {
        let is_single = |slot: usize| geometry.cells(geometry.start[slot]).nth(1).is_none();
        let (class, singles) = (geometry.classes.iter().enumerate())
            .find(|(_, class)| !class.is_named && class.slots.len() >= MIN_SINGLES && is_single(class.slots.start))?;
        let (slots, area) = (geometry.start.len() - singles.slots.len(), singles.places.len());
        (slots <= size_of::<Arrangement>() && area < 64 && geometry.places.len() <= 256).then_some(())?;
        (!geometry.blocks.rails).then_some(())?;
        // The places of a one-cell piece number the cells, in reading order.
        let bit = |place: usize| if singles.places.contains(&place) { 1 << (place - singles.places.start) } else { 0 };
        let mut cells = vec![NO_CELL, 0];
        for place in FIRST_PLACE..geometry.places.len() {
            let bits = geometry.cells(place as PlaceId).map(|cell| Some(bit(geometry.place_at(class, cell)? as usize)));
            cells.push(bits.sum::<Option<u64>>()?);
        }
        let empty =
            area - geometry.start.iter().map(|&place| cells[place as usize].count_ones() as usize).sum::<usize>();
        let fillings = Fillings::new(empty + singles.slots.len(), empty)?;
        let codes = codes_without(geometry, class)?;

        let mirror = reflection(geometry);
        let known = |place: usize| if place < geometry.places.len() { place } else { UNUSED as usize };
        let image = |place: usize| mirror.as_ref().map_or(known(place), |images| images[known(place)] as usize);
        let next = |place: usize| geometry.places[known(place)].next.map(|to| to as usize);
        let info = |place: usize| PlaceInfo {
            fronts: next(place).map(|to| cells[to] & !cells[known(place)]),
            cells: [cells[known(place)], cells[image(place)]],
            codes: [codes[known(place)], codes[image(place)]],
        };
        let single_at = |cell: usize| if cell < area { singles.places.start + cell } else { UNUSED as usize };
        Some(Self {
            places: Box::new(std::array::from_fn(info)),
            next: std::array::from_fn(|place| next(place).map(|to| to as u8)),
            images: std::array::from_fn(|place| image(place) as u8),
            cell_images: std::array::from_fn(|cell| bit(image(single_at(cell)))),
            beside: std::array::from_fn(|cell| next(single_at(cell)).map(bit)),
            board: (1 << area) - 1,
            fillings,
            slots,
            metric: geometry.blocks.metric,
            is_symmetric: mirror.is_some(),
            is_goal: std::array::from_fn(|place| geometry.places[known(place)].is_goal),
            named_slots: geometry.classes.iter().filter(|class| class.is_named).map(|class| class.slots.len()).sum(),
            targets: geometry.goals.len(),
            singles: singles.places.clone(),
        })
    }

    /// An arrangement's keys and free cells, as it is and mirrored.
    #[inline(always)]
    pub fn sum(&self, arrangement: &Arrangement) -> ([u64; 2], [u64; 2]) {
        // The lowest bit is in no code, and keeps a key from being zero.
        let (mut keys, mut free) = ([1; 2], [self.board; 2]);
        for &place in &arrangement[..self.slots] {
            let PlaceInfo { cells, codes, .. } = &self.places[usize::from(place)];
            (keys, free) = ([keys[0] ^ codes[0], keys[1] ^ codes[1]], [free[0] ^ cells[0], free[1] ^ cells[1]]);
        }
        (keys, free)
    }

    pub fn is_goal(&self, arrangement: &Arrangement) -> bool {
        arrangement[..self.named_slots].iter().filter(|&&place| self.is_goal[usize::from(place)]).count()
            == self.targets
    }

    /// A whole position as its arrangement, its key, its filling and whether those are of the mirror image.
    ///
    /// An arrangement that is its own image stands for the position both ways, so it has two fillings.
    pub fn locate(&self, places: &[PlaceId]) -> (Arrangement, u64, FillingSet, bool) {
        let (singles, others): (Vec<_>, Vec<_>) =
            places.iter().partition(|&&place| self.singles.contains(&(place as usize)));
        let arrangement = std::array::from_fn(|slot| others.get(slot).map_or(UNUSED as u8, |&&place| place as u8));
        let (keys, free) = self.sum(&arrangement);
        let filling = |side: usize| {
            let empty = singles
                .iter()
                .fold(free[side], |empty, &&place: &&PlaceId| empty ^ self.places[place as usize].cells[side]);
            if keys[side] <= keys[1 - side] { self.fillings.only(Portable.extract(empty, free[side])) } else { 0 }
        };
        (arrangement, keys[0].min(keys[1]), filling(0) | filling(1), keys[1] < keys[0])
    }
}
