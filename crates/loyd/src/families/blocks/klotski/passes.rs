//! Expanding a batch of positions, in short passes that have almost no branch on the data.
//!
//! Duplicates are caught by a direct-mapped cache, not a set. It holds whole keys, so it never drops a new position.
//! One that was evicted is searched again at a greater depth, which only costs time.
#![expect(clippy::needless_range_loop, reason = "iterator adapters are not reliably inlined into AVX2 code")]

use super::move_table::{MoveTable, SHIFT_BITS};
use super::places::mirrored;
use super::reusable_vec::ReusableVec;

/// With fewer slots, evicted positions regenerate their evicted parents, and the search blows up.
const CACHE_BITS: u32 = 15;
/// Positions expanded together: few enough for their moves to stay in the first-level cache.
pub const BATCH: usize = 128;
/// Two empty cells have at most eight neighbours, and a piece has at most two moves.
pub const MAX_MOVES: usize = 16 * BATCH;
/// Moves are listed this many at a time, whether or not there are so many.
const LISTED_TOGETHER: usize = 4;
/// Keys are made this many at a time, so that the vector loop has no tail.
const KEYED_TOGETHER: usize = 16;

/// The number of a position in order of discovery, then the number of a shift made in it.
pub type ParentLink = u32;

#[derive(Clone, Copy, Default)]
pub struct Node {
    pub places: u64,
    choices: u64,
    /// The link of each of its moves, less the choice.
    link: u64,
}

impl Node {
    /// Position `number`, in which only the pieces at `movable` are to be tried.
    #[inline(always)]
    pub fn new(number: usize, places: u64, movable: u64, gaps: u8, table: &MoveTable) -> Self {
        let choices = table.by_gaps[usize::from(gaps)].choices(movable);
        Self { places, choices, link: (number as u64) << SHIFT_BITS | u64::from(gaps) << 6 }
    }
}

/// An entry for each move of a batch.
struct MoveList {
    links: [ParentLink; MAX_MOVES + LISTED_TOGETHER],
    /// The parent's places, and then the child's.
    places: [u64; MAX_MOVES + LISTED_TOGETHER],
    keys: [u64; MAX_MOVES],
    hashes: [u32; MAX_MOVES],
    is_new: [bool; MAX_MOVES],
    /// The indices of the new ones.
    fresh: [u16; MAX_MOVES],
}

/// The memory of the passes, which can serve one search after another.
pub struct Buffers {
    cache: Box<[u64; 1 << CACHE_BITS]>,
    moves: Box<MoveList>,
}

impl Default for Buffers {
    fn default() -> Self {
        let moves =
            MoveList { links: [0; _], places: [0; _], keys: [0; _], hashes: [0; _], is_new: [false; _], fresh: [0; _] };
        Self { cache: vec![0; 1 << CACHE_BITS].try_into().expect("the lengths agree"), moves: Box::new(moves) }
    }
}

pub struct Passes<'a> {
    table: &'static MoveTable,
    /// The places that symmetry reduction mirrors; none if the goal is not symmetric.
    folded: u64,
    /// All ones if the piece that has just moved need not be tried again.
    skip_last: u64,
    cache: &'a mut [u64; 1 << CACHE_BITS],
    moves: &'a mut MoveList,
}

impl<'a> Passes<'a> {
    pub fn new(table: &'static MoveTable, folded: u64, moves_merge: bool, buffers: &'a mut Buffers) -> Self {
        let Buffers { cache, moves } = buffers;
        cache.fill(0);
        // An earlier search's positions could be goals of this one.
        moves.places.fill(0);
        Self { table, folded, skip_last: if moves_merge { u64::MAX } else { 0 }, cache, moves }
    }

    /// Adds the new children of `batch` to `level` and their links to `links`. True if one of them meets `goal`.
    #[inline(always)]
    pub fn expand(
        &mut self,
        batch: &[Node],
        goal: u64,
        level: &mut ReusableVec<Node>,
        links: &mut ReusableVec<ParentLink>,
    ) -> bool {
        let count = self.moves.list(batch).min(MAX_MOVES);
        self.moves.make(count, self.table);
        let has_goal = self.moves.compute_keys(count, self.folded, goal);
        let count = self.moves.drop_duplicates(count, self.cache);
        self.moves.build(links.len(), level.grow(count), links.grow(count), self.table, self.skip_last);
        has_goal
    }
}

#[inline(always)]
fn bit(place: u8) -> u64 {
    1 << (place % 64)
}

impl MoveList {
    #[inline(always)]
    fn list(&mut self, batch: &[Node]) -> usize {
        let mut end = 0;
        for index in 0..batch.len() {
            let (Node { places, mut choices, link }, mut written) = (batch[index], end);
            end += choices.count_ones() as usize;
            loop {
                written %= MAX_MOVES;
                for entry in written..written + LISTED_TOGETHER {
                    self.places[entry] = places;
                    self.links[entry] = link as ParentLink | choices.trailing_zeros();
                    choices &= choices.wrapping_sub(1);
                }
                written += LISTED_TOGETHER;
                if choices == 0 {
                    break;
                }
            }
        }
        end
    }

    #[inline(always)]
    fn make(&mut self, count: usize, table: &MoveTable) {
        let shifts = &*table.shifts;
        for index in 0..count {
            let shift = &shifts[self.links[index] as usize % shifts.len()];
            self.places[index] ^= bit(shift.from) ^ bit(shift.to);
        }
    }

    /// Gives each child its key, and tells whether any meets `goal`. Spare entries hold older positions,
    /// which are no goals.
    #[inline(always)]
    fn compute_keys(&mut self, count: usize, folded: u64, goal: u64) -> bool {
        let mut goals = 0;
        for index in 0..count.next_multiple_of(KEYED_TOGETHER).min(MAX_MOVES) {
            let places = self.places[index];
            // AVX2 compares only signed numbers, and multiplies only 32 bits by 32.
            let key = (places as i64).min(mirrored(places, folded) as i64) as u64;
            self.keys[index] = key;
            self.hashes[index] = ((((key & 0xffff_ffff) * 0x9e37_79b9) ^ ((key >> 32) * 0x7f4a_7c15)) >> 23) as u32;
            goals += u64::from(places & goal == goal);
        }
        goals > 0
    }

    /// Returns the number of new children.
    #[inline(always)]
    fn drop_duplicates(&mut self, count: usize, cache: &mut [u64; 1 << CACHE_BITS]) -> usize {
        for index in 0..count {
            let (key, slot) = (self.keys[index], self.hashes[index] as usize % cache.len());
            self.is_new[index] = std::mem::replace(&mut cache[slot], key) != key;
        }
        let mut end = 0;
        for index in 0..count {
            self.fresh[end % MAX_MOVES] = index as u16;
            end += usize::from(self.is_new[index]);
        }
        end
    }

    #[inline(always)]
    fn build(
        &self,
        first_number: usize,
        nodes: &mut [Node],
        links: &mut [ParentLink],
        table: &MoveTable,
        skip_last: u64,
    ) {
        let (shifts, fresh, links) = (&*table.shifts, &self.fresh[..nodes.len()], &mut links[..nodes.len()]);
        for child in 0..nodes.len() {
            let index = usize::from(fresh[child]) % MAX_MOVES;
            let (link, places) = (self.links[index], self.places[index]);
            let shift = &shifts[link as usize % shifts.len()];
            let movable = places ^ (skip_last & bit(shift.to));
            nodes[child] = Node::new(first_number + child, places, movable, shift.next_gaps, table);
            links[child] = link;
        }
    }
}
