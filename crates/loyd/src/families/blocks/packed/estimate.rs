//! An admissible heuristic, for A*.
//!
//! A move moves one piece, so bounds for different pieces add up. A named piece needs at least the moves
//! that it would on the empty board. Any other piece has to get off the goal's cells, and to move at least
//! once if it stands where a named piece must pass.

use std::collections::VecDeque;

use loyd_search::{Heuristic, Space};

use super::Packed;
use super::bits::Bits;
use super::geometry::{Class, FIRST_PLACE, Geometry, NOWHERE, PlaceId};
use super::width::{Places, Width};
use crate::families::blocks::model::Metric;

const UNREACHABLE: u16 = u16::MAX;

/// One place in the goal.
struct Destination<'a, B> {
    class: &'a Class,
    /// By rank: the moves to get here on the empty board.
    distances: Vec<u16>,
    /// By rank: the cells that every way here covers. Empty unless the class has just one piece.
    swept: Vec<B>,
}

pub(crate) struct WithHeuristic<'a, W: Width> {
    packed: &'a Packed<W>,
    destinations: Vec<Destination<'a, W::Board>>,
    /// By place: the moves to get clear of the goal's cells.
    escapes: Vec<u16>,
}

impl<'a, W: Width> WithHeuristic<'a, W> {
    pub fn new(packed: &'a Packed<W>) -> Self {
        let (geometry, metric) = (&packed.geometry, packed.geometry.blocks.metric);
        let cells = |place: usize| &packed.infos[place].cells;
        let destination = |&goal: &PlaceId| {
            let class = &geometry.classes[geometry.places[goal as usize].class];
            let distances = distances(geometry, class, metric, |place| place == goal as usize);
            // With many goals few pieces are left to be in the way, and the tables would be large.
            let is_worth_it = class.slots.len() == 1 && geometry.goals.len() <= 8;
            Destination { class, distances, swept: if is_worth_it { swept(packed, class, goal) } else { Vec::new() } }
        };
        let goal_cells = geometry.goals.iter().fold(W::Board::NONE, |all, &goal| all.xor(cells(goal as usize)));
        let mut escapes = vec![0; FIRST_PLACE];
        for class in &geometry.classes {
            escapes.extend(distances(geometry, class, metric, |place| !cells(place).overlaps(&goal_cells)));
        }
        Self { packed, destinations: geometry.goals.iter().map(destination).collect(), escapes }
    }
}

impl<W: Width> Space for WithHeuristic<'_, W> {
    type State = W::Places;

    fn start(&self) -> W::Places {
        self.packed.start()
    }

    fn is_goal(&self, state: W::Places) -> bool {
        self.packed.meets_goal(&state)
    }

    fn successors(&self, state: W::Places, emit: impl FnMut(W::Places)) {
        self.packed.successors(state, emit);
    }
}

impl<W: Width> Heuristic for WithHeuristic<'_, W> {
    fn estimate(&self, state: W::Places) -> Option<u32> {
        let (mut total, mut must_clear) = (0, W::Board::NONE);
        for Destination { class, distances, swept } in &self.destinations {
            let rank = |slot: usize| state.get(slot) as usize - class.places.start;
            total += u32::from(class.slots.clone().map(|slot| distances[rank(slot)]).min()?);
            if let Some(cells) = swept.get(rank(class.slots.start)) {
                must_clear = must_clear.combine(cells, |one, other| one | other);
            }
        }
        for place in state.first(self.packed.slots).skip(self.packed.named_slots) {
            let is_in_the_way = self.packed.infos[place as usize].cells.overlaps(&must_clear);
            let escape = Some(self.escapes[place as usize]).filter(|&moves| moves != UNREACHABLE)?;
            total += u32::from(escape.max(is_in_the_way.into()));
        }
        Some(total)
    }
}

/// By rank: the moves on the empty board from each place of `class` to one that `is_wanted`.
pub(crate) fn distances(
    geometry: &Geometry,
    class: &Class,
    metric: Metric,
    is_wanted: impl Fn(usize) -> bool,
) -> Vec<u16> {
    let mut queue: VecDeque<_> = class.places.clone().filter(|&place| is_wanted(place)).collect();
    // A class's places are connected, so with turns allowed one move reaches them all.
    let unknown = if metric == Metric::Moves && !queue.is_empty() { 1 } else { UNREACHABLE };
    let mut distances = vec![unknown; class.places.len()];
    queue.iter().for_each(|place| distances[place - class.places.start] = 0);
    let reach = if metric == Metric::Slides { usize::MAX } else { 1 };
    while let Some(from) = queue.pop_front() {
        let distance = distances[from - class.places.start] + 1;
        for direction in 0..4 {
            let step =
                |&at: &usize| Some(geometry.places[at].next[direction] as usize).filter(|&to| to != NOWHERE as usize);
            for to in std::iter::successors(step(&from), step).take(reach) {
                if distances[to - class.places.start] == UNREACHABLE {
                    distances[to - class.places.start] = distance;
                    queue.push_back(to);
                }
            }
        }
    }
    distances
}

/// By rank: a place's own cells, and those that are swept from every one of its neighbours.
fn swept<W: Width>(packed: &Packed<W>, class: &Class, goal: PlaceId) -> Vec<W::Board> {
    let everything = W::Board::NONE.combine(&W::Board::NONE, |_, _| u64::MAX);
    let mut swept = vec![everything; class.places.len()];
    swept[goal as usize - class.places.start] = packed.infos[goal as usize].cells;
    let mut changed = VecDeque::from([goal as usize]);
    while let Some(place) = changed.pop_front() {
        for next in packed.infos[place].next.into_iter().filter(|&next| next != NOWHERE).map(|next| next as usize) {
            let by_way_of =
                swept[place - class.places.start].combine(&packed.infos[next].cells, |one, other| one | other);
            let known = &mut swept[next - class.places.start];
            let narrowed = known.combine(&by_way_of, |one, other| one & other);
            if std::mem::replace(known, narrowed) != narrowed {
                changed.push_back(next);
            }
        }
    }
    swept
}
