//! Beam search with count-based novelty: it keeps the positions that are least like those kept before.
//!
//! Distance says little, as most moves leave the named piece where it is. The hard part is to move the large pieces, so
//! the beam counts how often it has kept each of them in each place, for each place of the named piece, and how often it
//! has kept each whole arrangement of them.

use loyd_search::Limit;
use loyd_search::levels::prefetch;

use super::guide::Guide;
use super::meter::Meter;
use super::selection::{Selection, reduce};
use super::tray::{Move, Position, Tray, folded};
use super::tree::{Branch, Tree};
use crate::families::blocks::packed::PlaceId;

/// Arrangements are counted without the pieces of the smallest size, of the two smallest, and so on.
const SCALES: usize = 3;
/// Of an arrangement's count, beside one piece's.
const ARRANGEMENT_WEIGHT: f32 = 2.0;
/// Counts of arrangements for each position kept. With fewer, those that share an entry drown the rare ones.
const ARRANGEMENT_COUNTS: usize = 2;
/// Counts of places beyond this many share entries.
const MAX_PLACE_COUNTS: usize = 1 << 18;
/// Moves that wait to be scored, so that their table entries can be prefetched.
const PENDING_MOVES: usize = 64;
/// One position of an open tray has up to 200,000 moves, which would take megabytes if they all waited.
const SLOTS_AT_ONCE: usize = 16;
/// The score of a position of the guiding solution, less its lead. It is always kept.
const ON_GUIDE: f32 = -1e6;

#[derive(Clone, Copy)]
pub(super) struct Beam<'a> {
    pub width: usize,
    pub max_depth: usize,
    pub guide: &'a Guide,
    /// A step of a named piece weighs as much as halving this many counts.
    pub greed: f32,
    /// Whether the places of one-cell pieces count too, which helps on some trays and harms on others.
    pub counts_singles: bool,
    pub seed: u64,
}

impl Beam<'_> {
    /// The `wanted` width, or the most that fits in half of the memory.
    pub fn width(tray: &Tray, wanted: u64, depth: usize, meter: &Meter) -> usize {
        let tables = Selection::BYTES_PER_WIDTH + depth * ARRANGEMENT_COUNTS * size_of::<u16>();
        let spare =
            (meter.memory_limit() / 2).saturating_sub(place_counts(tray) * size_of::<u32>() + Guide::bytes(tray));
        let affordable = spare / (Tree::bytes_per_width(tray) + tables + depth * size_of::<Branch>());
        wanted.min(affordable as u64).max(1) as usize
    }

    /// The moves from `start`, which is no goal, to one that is. It lowers `nearest` to the fewest steps left.
    pub fn search(
        self,
        tray: &Tray,
        start: &Position,
        nearest: &mut u32,
        meter: &mut Meter,
    ) -> Result<Vec<Move>, Limit> {
        let (mut tree, mut selection, mut novelty) =
            (Tree::new(tray), Selection::new(self.width), Novelty::new(tray, self));
        let (slots, mut pending) = (start.places.len(), Vec::new());
        tree.reset(start);
        selection.is_new(folded(start.hash));
        while tree.width() > 0 && tree.depth() < self.max_depth {
            if tree.depth() == self.guide.span {
                selection.narrow();
            }
            for index in 0..tree.width() {
                let mut moves = 0;
                for first in (0..slots).step_by(SLOTS_AT_ONCE) {
                    let end = slots.min(first + SLOTS_AT_ONCE);
                    moves += tree.expand(index, first..end, |_, branch, hash| {
                        selection.prefetch(hash);
                        pending.push((branch, hash));
                    });
                    if (pending.len() >= PENDING_MOVES || (index + 1, end) == (tree.width(), slots))
                        && let Some(last) = novelty.offer_all(&mut pending, &tree, &mut selection)
                    {
                        *nearest = 0;
                        return Ok(tree.path(last));
                    }
                }
                meter.count(slots, moves)?;
            }
            tree.grow(selection.chosen());
            for places in (0..tree.width()).map(|index| tree.places(index)) {
                novelty.keep(places);
                *nearest = tray.steps_left(places).min(*nearest);
            }
        }
        Err(Limit::Effort)
    }
}

struct Novelty<'a> {
    tray: &'a Tray<'a>,
    beam: Beam<'a>,
    /// The slots whose places are counted.
    counted: usize,
    /// The slots in the arrangement at each scale, fewest first.
    scales: Vec<usize>,
    place_counts: Vec<u32>,
    arrangement_counts: Vec<u16>,
    parent: Parent,
    scored: Vec<(Score, Branch)>,
}

/// A score but for the counts of its arrangements, which are on their way to the cache.
struct Score {
    of_places: f32,
    arrangements: [usize; SCALES],
}

/// The position whose moves are being scored.
#[derive(Default)]
struct Parent {
    places: Vec<PlaceId>,
    context: usize,
    score_of_places: f32,
    arrangements: [u64; SCALES],
}

fn place_counts(tray: &Tray) -> usize {
    (tray.contexts() * tray.place_count()).next_power_of_two().min(MAX_PLACE_COUNTS)
}

impl<'a> Novelty<'a> {
    fn new(tray: &'a Tray, beam: Beam<'a>) -> Self {
        let (sizes, named) = (&tray.sizes, tray.named);
        let mut scales: Vec<_> =
            (named..sizes.len()).filter(|&slot| slot == named || sizes[slot] < sizes[slot - 1]).collect();
        scales.drain(..scales.len().saturating_sub(SCALES));
        let kept = beam.width * beam.max_depth.min(beam.guide.span);
        Self {
            tray,
            beam,
            counted: named + sizes[named..].partition_point(|&size| size > 1 || beam.counts_singles),
            scales,
            place_counts: vec![0; place_counts(tray)],
            arrangement_counts: vec![0; (kept * ARRANGEMENT_COUNTS).max(1 << 12)],
            parent: Parent::default(),
            scored: Vec::new(),
        }
    }

    /// Scores the new moves of `pending`, and empties it into `selection`. Stops at a move that reaches the goal.
    #[inline(always)]
    fn offer_all(
        &mut self,
        pending: &mut Vec<(Branch, u64)>,
        tree: &Tree,
        selection: &mut Selection,
    ) -> Option<Branch> {
        pending.retain(|&(_, hash)| selection.is_new(hash));
        for siblings in pending.chunk_by(|one, other| one.0.parent == other.0.parent) {
            self.look_from(tree.places(siblings[0].0.parent as usize));
            for &(branch, hash) in siblings {
                let Some(score) = self.score(branch.made, hash) else { return Some(branch) };
                match self.beam.guide.lead(hash, tree.depth() + 1) {
                    Some(lead) => selection.offer(ON_GUIDE - lead as f32, branch),
                    None => self.scored.push((score, branch)),
                }
            }
        }
        self.scored.iter().for_each(|(score, branch)| selection.offer(self.total(score), *branch));
        self.scored.clear();
        pending.clear();
        None
    }

    #[inline(always)]
    fn place_index(&self, context: usize, place: PlaceId) -> usize {
        (context * self.tray.place_count() + place as usize) & (self.place_counts.len() - 1)
    }

    #[inline(always)]
    fn score_of_place(&self, context: usize, place: PlaceId) -> f32 {
        log2(self.place_counts[self.place_index(context, place)]) + self.beam.guide.potentials(context)[place as usize]
    }

    #[inline(always)]
    fn score_of_places(&self, places: &[PlaceId]) -> f32 {
        let (context, distance) = (self.tray.context(places), self.beam.greed * self.tray.steps_left(places) as f32);
        places[..self.counted].iter().fold(distance, |sum, &place| sum + self.score_of_place(context, place))
    }

    #[inline(always)]
    fn arrangements(&self, places: &[PlaceId]) -> [u64; SCALES] {
        let (mut hashes, mut hash, mut done) = ([0; SCALES], 0, 0);
        for (scale, &slots) in self.scales.iter().enumerate() {
            hash ^= self.tray.hash(&places[done..slots]);
            (hashes[scale], done) = (hash, slots);
        }
        hashes
    }

    #[inline(always)]
    fn look_from(&mut self, places: &[PlaceId]) {
        self.parent.places.clear();
        self.parent.places.extend_from_slice(places);
        (self.parent.context, self.parent.score_of_places) = (self.tray.context(places), self.score_of_places(places));
        self.parent.arrangements = self.arrangements(places);
    }

    /// `None` is the goal. `hash` breaks ties.
    #[inline(always)]
    fn score(&mut self, made: Move, hash: u64) -> Option<Score> {
        let (slot, from) = (made.slot(), self.parent.places[made.slot()]);
        let mut score = self.parent.score_of_places;
        if slot < self.tray.named {
            self.parent.places[slot] = made.to();
            (self.tray.steps_left(&self.parent.places) > 0).then_some(())?;
            score = self.score_of_places(&self.parent.places);
            self.parent.places[slot] = from;
        } else if slot < self.counted {
            score +=
                self.score_of_place(self.parent.context, made.to()) - self.score_of_place(self.parent.context, from);
        }
        let change = self.tray.code(from) ^ self.tray.code(made.to());
        let mut arrangements = [0; SCALES];
        for ((index, &slots), before) in arrangements.iter_mut().zip(&self.scales).zip(self.parent.arrangements) {
            *index = self.arrangement_index(before ^ if slot < slots { change } else { 0 });
            prefetch(self.arrangement_counts.as_ptr().wrapping_add(*index));
        }
        Some(Score {
            of_places: score + f32::from((hash.wrapping_mul(self.beam.seed | 1) >> 56) as u8) / 2048.0,
            arrangements,
        })
    }

    /// Lower is better.
    #[inline(always)]
    fn total(&self, Score { of_places, arrangements }: &Score) -> f32 {
        let logs = arrangements[..self.scales.len()].iter().map(|&index| log2(self.arrangement_counts[index].into()));
        of_places + ARRANGEMENT_WEIGHT * logs.sum::<f32>()
    }

    #[inline(always)]
    fn arrangement_index(&self, hash: u64) -> usize {
        reduce(folded(hash), self.arrangement_counts.len())
    }

    #[inline(always)]
    fn keep(&mut self, places: &[PlaceId]) {
        let context = self.tray.context(places);
        for &place in &places[..self.counted] {
            let index = self.place_index(context, place);
            self.place_counts[index] = self.place_counts[index].saturating_add(1);
        }
        for arrangement in self.arrangements(places).into_iter().take(self.scales.len()) {
            let index = self.arrangement_index(arrangement);
            self.arrangement_counts[index] = self.arrangement_counts[index].saturating_add(1);
        }
    }
}

/// About the logarithm of `count + 1`, read off the bits of a float.
#[inline(always)]
fn log2(count: u32) -> f32 {
    ((count as f32 + 1.0).to_bits() - 1f32.to_bits()) as f32 / (1 << 23) as f32
}
