//! The order in which subgoal search tries steps: near the goal first, and least like those tried before.
//!
//! Terms are in bits: a count that doubles costs 1.

use hashbrown::HashMap;

use super::tray::{Move, Tray};
use crate::families::blocks::packed::{NOWHERE, PlaceId};
use crate::grid::Cell;

/// Pieces of this many cells are large. If there are none, the largest are.
const LARGE_PIECE: usize = 5;
const MIDDLING_PIECE: usize = 3;
/// For a step of a named piece.
const GREED: f32 = 3.0;
/// For a middling piece right in front of the named one.
const CROWDING: f32 = 4.0;

#[derive(Clone, Copy)]
pub(super) enum Queue {
    /// Steps of the named and the large pieces.
    Large,
    /// Steps of the named and the middling pieces.
    Jam,
}

#[derive(Clone)]
pub(super) struct Priorities {
    /// Tries, by the hash of a feature of the step.
    counts: HashMap<u64, u32>,
    /// Where the slots of the large pieces end, and those of the middling ones.
    ends: [usize; 2],
}

impl Priorities {
    pub fn new(tray: &Tray) -> Self {
        let unnamed = &tray.sizes[tray.named..];
        let end = |least: usize| tray.named + unnamed.partition_point(|&size| size >= least.min(unnamed[0]).max(2));
        Self { counts: HashMap::new(), ends: [end(LARGE_PIECE), end(MIDDLING_PIECE)] }
    }

    pub fn is_large(&self, step: Move) -> bool {
        step.slot() < self.ends[0]
    }

    pub fn slots(&self, tray: &Tray, queue: Queue) -> impl Iterator<Item = usize> + use<> {
        let [large, middling] = self.ends;
        match queue {
            Queue::Large => (0..large).chain(0..0),
            Queue::Jam => (0..if large < middling { tray.named } else { 0 }).chain(large..middling),
        }
    }

    /// The tries at this step from any position whose named pieces stand as these do.
    pub fn tries(&self, tray: &Tray, places: &[PlaceId], step: Move) -> u32 {
        self.counts.get(&features(tray, &after(places, step), step)[0]).copied().unwrap_or(0)
    }

    pub fn count_try(&mut self, tray: &Tray, places: &[PlaceId], step: Move) {
        features(tray, &after(places, step), step)
            .into_iter()
            .for_each(|feature| *self.counts.entry(feature).or_default() += 1);
    }

    /// Lower is better. `tries` counts those at any step from this position.
    pub fn of(&self, tray: &Tray, queue: Queue, places: &[PlaceId], step: Move, tries: u32) -> f32 {
        let (slot, next, bits) = (step.slot(), after(places, step), |count: u32| (1.0 + count as f32).log2());
        let repeats = features(tray, &next, step).map(|feature| bits(self.counts.get(&feature).copied().unwrap_or(0)));
        let size =
            tray.sizes[..self.ends[0]].iter().copied().max().filter(|_| slot < tray.named).unwrap_or(tray.sizes[slot]);
        let blockers = (0..places.len()).filter(|&other| other != slot && tray.overlap(places[other], step.to()));
        let mut priority = GREED * tray.steps_left(&next) as f32 + repeats[0] + repeats[1] + bits(tries)
            - (size as f32).log2()
            + blockers.map(|other| 0.3 * (tray.sizes[other] as f32 - 1.0).sqrt()).sum::<f32>();
        if let Queue::Jam = queue {
            let front = front(tray, places);
            let nearness = |place: PlaceId| {
                let steps = |cell: Cell| {
                    front.iter().map(|to| to.row.abs_diff(cell.row) + to.column.abs_diff(cell.column)).min()
                };
                let (sum, cells) = (tray.geometry.cells(place).filter_map(steps))
                    .fold((0.0, 0.0), |(sum, cells), steps| (sum + (steps as f32 / -2.0).exp(), cells + 1f32));
                sum / cells.max(1.0)
            };
            priority += CROWDING * next[self.ends[0]..self.ends[1]].iter().map(|&place| nearness(place)).sum::<f32>();
            priority -= if self.is_large(step) { 0.0 } else { 0.7 * (nearness(places[slot]) + 0.001).log2() };
        }
        priority
    }
}

fn after(places: &[PlaceId], step: Move) -> Vec<PlaceId> {
    let mut places = places.to_vec();
    places[step.slot()] = step.to();
    places
}

/// The step's place with those of the named pieces; and the arrangement of the pieces that are at least as large.
fn features(tray: &Tray, places: &[PlaceId], step: Move) -> [u64; 2] {
    let least = tray.sizes.get(step.slot().max(tray.named));
    let as_large = tray.named + tray.sizes[tray.named..].partition_point(|size| Some(size) >= least);
    [tray.hash(&places[..tray.named]).rotate_left(1) ^ tray.code(step.to()), tray.hash(&places[..as_large])]
}

/// The cells of the first step that brings a named piece nearer.
fn front(tray: &Tray, places: &[PlaceId]) -> Vec<Cell> {
    let steps_of = |slot: usize| {
        tray.next(places[slot]).into_iter().filter(|&to| to != NOWHERE).map(move |to| Move::new(slot, to))
    };
    let left = tray.steps_left(places);
    let best = (0..tray.named).flat_map(steps_of).find(|&step| tray.steps_left(&after(places, step)) < left);
    let cells = |step: Move| {
        tray.geometry
            .cells(step.to())
            .filter(move |&cell| tray.geometry.cells(places[step.slot()]).all(|own| own != cell))
    };
    best.into_iter().flat_map(cells).collect()
}
