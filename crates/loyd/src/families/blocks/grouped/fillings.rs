//! The ways to leave some of an arrangement's free cells empty, numbered so that a set of them is one `u128`.

/// A bit for each filling, in the order of their masks.
pub(super) type FillingSet = u128;

pub(super) const MAX_FREE_CELLS: usize = 10;
const MAX_EMPTY_CELLS: usize = 4;
/// The sets of free cells, which are counted in reading order.
const MASKS: usize = 1 << MAX_FREE_CELLS;

/// A value for each free cell. The spare entries let the compiler drop bounds checks.
pub(super) type ByFreeCell<T> = [T; 16];

#[derive(Clone, Copy, Default)]
pub(super) struct Filling {
    /// The set of it alone, as a shift of 128 bits is slow.
    alone: FillingSet,
    /// Those that differ from it by one piece.
    near: FillingSet,
    mask: u16,
    /// The empty cells. The last is repeated, so that loops over them have one length.
    empty: [u8; MAX_EMPTY_CELLS],
}

pub(super) struct Fillings {
    pub free_cells: usize,
    fillings: [Filling; 128],
    /// By mask: the number of the filling that leaves just those cells empty.
    numbers: [u8; MASKS],
    /// By mask: the fillings that leave any of its cells empty, and all of them.
    leaving_any: [FillingSet; MASKS],
    leaving_all: [FillingSet; MASKS],
}

impl Fillings {
    /// `None` if there are too many.
    pub fn new(free_cells: usize, empty_cells: usize) -> Option<Box<Self>> {
        (free_cells <= MAX_FREE_CELLS && (1..=MAX_EMPTY_CELLS).contains(&empty_cells)).then_some(())?;
        let masks: Vec<_> = (0..1u16 << free_cells).filter(|mask| mask.count_ones() as usize == empty_cells).collect();
        (masks.len() <= FillingSet::BITS as usize).then_some(())?;
        let set_of = |holds: &dyn Fn(u16) -> bool| {
            (0..masks.len()).filter(|&number| holds(masks[number])).map(|number| 1 << number).sum()
        };
        let (fillings, numbers, leaving_any) = ([Filling::default(); 128], [0; MASKS], [0; MASKS]);
        let mut all =
            Box::new(Self { free_cells, fillings, numbers, leaving_any, leaving_all: [FillingSet::MAX; MASKS] });
        for (number, &mask) in masks.iter().enumerate() {
            let cells: Vec<_> = (0..free_cells as u8).filter(|cell| mask >> cell & 1 == 1).collect();
            let (near, empty) = (
                set_of(&|other| (other ^ mask).count_ones() == 2),
                std::array::from_fn(|index| cells[index.min(empty_cells - 1)]),
            );
            (all.fillings[number], all.numbers[usize::from(mask)]) =
                (Filling { alone: 1 << number, near, mask, empty }, number as u8);
        }
        for mask in 1..1usize << free_cells {
            let rest = mask & (mask - 1);
            let first =
                if rest == 0 { set_of(&|other| usize::from(other) & mask != 0) } else { all.leaving_any[mask ^ rest] };
            (all.leaving_any[mask], all.leaving_all[mask]) =
                (all.leaving_any[rest] | first, all.leaving_all[rest] & first);
        }
        Some(all)
    }

    /// Takes the first filling out of a set that is not empty.
    #[inline(always)]
    pub fn pop(&self, set: &mut FillingSet) -> &Filling {
        let number = set.trailing_zeros() as usize % 128;
        *set &= *set - 1;
        &self.fillings[number]
    }

    /// The set of the one filling that leaves just the cells of `mask` empty.
    #[inline(always)]
    pub fn only(&self, mask: u64) -> FillingSet {
        self.fillings[usize::from(self.numbers[mask as usize % MASKS]) % 128].alone
    }

    /// The fillings that leave the cells of `mask` empty.
    #[inline(always)]
    pub fn leaving(&self, mask: u64) -> FillingSet {
        self.leaving_all[mask as usize % MASKS]
    }

    /// The fillings after one piece has gone to an empty cell. `sources` has a lane for each, with where it may come from.
    #[inline(always)]
    pub fn after_single_moves(&self, filling: &Filling, sources: u64) -> FillingSet {
        let mut after = 0;
        for lane in 0..MAX_EMPTY_CELLS {
            let pieces = usize::from((sources >> (16 * lane)) as u16 & !filling.mask);
            after |= self.leaving_any[pieces % MASKS] & !self.leaving_any[(1 << filling.empty[lane]) % MASKS];
        }
        after & filling.near
    }
}

impl Filling {
    /// The union of a value over the empty cells.
    #[inline(always)]
    pub fn union<T: Copy + std::ops::BitOr<Output = T>>(&self, values: &ByFreeCell<T>) -> T {
        let value = |lane: usize| values[usize::from(self.empty[lane]) % 16];
        value(0) | value(1) | value(2) | value(3)
    }

    /// The neighbours of each empty cell, in lanes of 16 bits.
    #[inline(always)]
    pub fn beside(&self, neighbours: &ByFreeCell<u16>) -> u64 {
        let lane = |lane: usize| u64::from(neighbours[usize::from(self.empty[lane]) % 16]) << (16 * lane);
        lane(0) | lane(1) | lane(2) | lane(3)
    }

    /// As [`beside`](Self::beside), by way of any other empty cells: Warshall's algorithm on all lanes at once.
    #[inline(always)]
    pub fn within_reach(&self, neighbours: &ByFreeCell<u16>) -> u64 {
        let mut lanes = self.beside(neighbours);
        for via in 0..MAX_EMPTY_CELLS {
            lanes |= (lanes >> self.empty[via] & 0x0001_0001_0001_0001) * (lanes >> (16 * via) & 0xffff);
        }
        lanes
    }
}
