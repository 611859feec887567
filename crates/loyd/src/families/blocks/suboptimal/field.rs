//! Potential fields that draw empty cells and small pieces to where a large piece needs them.
//!
//! A position's energy is the sum of its places' potentials. Each field is a little different, as the best is unknown.

use super::tray::{Move, Position, Tray};
use crate::families::blocks::packed::{NOWHERE, PlaceId};
use crate::grid::Direction;
use crate::random::Random;

/// Pieces of up to this many cells may always move. Larger ones are often held still, so that empty cells go round them.
const SMALL_PIECE: usize = 4;
/// A large piece that needs more empty cells than this for each of its steps will not move by chance.
const MAX_CHANCE_FRONT: usize = 3;
/// The pull on small pieces while the way is being cleared, on average, and while they are being gathered.
const CLEARING_PULL: f32 = 2.0;
const GATHERING_PULL: f32 = 10.0;
const NOISE: f32 = 1.5;
const FAR: u16 = u16::MAX;

pub(super) struct Field<'a> {
    tray: &'a Tray<'a>,
    /// The slots of the pieces that may move.
    pub movable: Vec<usize>,
    /// By cell: what it costs to cover it.
    costs: Vec<f32>,
    /// By cell: how much a small piece is wanted there.
    pulls: Vec<f32>,
    /// The place that is to be cleared, and the cost of a piece on it, times the root of its size.
    blocking: (PlaceId, f32),
    /// By place; NaN until it is wanted.
    potentials: Vec<f32>,
    random: &'a mut Random,
}

impl<'a> Field<'a> {
    /// Draws empty cells to the front of `step`. `None` if there is no hope of clearing that.
    pub fn clearing(tray: &'a Tray, start: &Position, step: Move, random: &'a mut Random) -> Option<Self> {
        let pieces = || start.places.iter().zip(&tray.sizes).enumerate().filter(|&(slot, _)| slot != step.slot());
        let blockers = || pieces().filter(|(_, (place, _))| tray.overlap(**place, step.to()));
        let doublings = std::iter::repeat_with(|| random.fraction()).take(8).take_while(|&chance| chance < 0.4).count();
        let max_size = blockers().fold(SMALL_PIECE << doublings, |most, (_, (_, &size))| most.max(size));
        let is_movable = |slot: usize| {
            let (place, size) = (start.places[slot], tray.sizes[slot]);
            let is_easy = |&to: &PlaceId| to != NOWHERE && tray.front_size(place, to) <= MAX_CHANCE_FRONT;
            slot != step.slot() && (size <= SMALL_PIECE || size <= max_size && tray.next(place).iter().any(is_easy))
        };
        blockers().all(|(slot, _)| is_movable(slot)).then_some(())?;
        let is_open = open_cells(tray, start, is_movable);
        let to_front = distances(tray, &is_open, tray.cell_numbers(step.to()).filter(|&cell| is_open[cell]));
        let is_empty = |cell: usize| start.board[cell / 64] >> (cell % 64) & 1 == 0;
        let empty_cells = (0..to_front.len()).filter(|&cell| to_front[cell] != FAR && is_empty(cell)).count();
        (empty_cells >= to_front.iter().filter(|&&steps| steps == 0).count()).then_some(())?;

        // A concave slope brings the nearest empty cells first.
        let (exponent, front_cost) = (0.7 * (0.5 + random.fraction()), 0.5 + random.fraction());
        let cost = |&steps: &u16| if steps == 0 { front_cost } else { -f32::from(steps).powf(exponent) / exponent };
        let to_back = distances(tray, &is_open, back(tray, start, step));
        let pulls = pulls(&to_back, 2.0 * CLEARING_PULL * random.fraction(), 3.0);
        let blocking = (step.to(), 6.0 * random.fraction());
        Some(Self { blocking, ..Self::new(tray, start, &to_front, to_front.iter().map(cost).collect(), pulls, random) })
    }

    /// Draws small pieces to the back of `step`, or to some or all of the piece's sides. The empty cells come out at
    /// the back and have to go round, and among large pieces alone they would be stuck.
    pub fn gathering(tray: &'a Tray, start: &Position, step: Move, random: &'a mut Random) -> Self {
        let is_open = open_cells(tray, start, |slot| slot != step.slot() && tray.sizes[slot] <= SMALL_PIECE);
        let own: Vec<_> = tray.cell_numbers(start.places[step.slot()]).collect();
        let steps = match random.below(4) {
            0 => distances(tray, &is_open, own.into_iter()),
            1 => distances(tray, &is_open, std::iter::once(random.pick(&own))),
            _ => distances(tray, &is_open, back(tray, start, step)),
        };
        let (slope, range) = (0.6 * random.fraction(), 2.0 + 4.0 * random.fraction());
        let costs = steps.iter().map(|&steps| -slope * f32::from(steps)).collect();
        let mut field = Self::new(tray, start, &steps, costs, pulls(&steps, GATHERING_PULL, range), random);
        field.movable.retain(|&slot| slot != step.slot());
        field
    }

    fn new(
        tray: &'a Tray,
        start: &Position,
        steps: &[u16],
        costs: Vec<f32>,
        pulls: Vec<f32>,
        random: &'a mut Random,
    ) -> Self {
        let is_reached = |&slot: &usize| tray.cell_numbers(start.places[slot]).any(|cell| steps[cell] != FAR);
        let (movable, potentials) =
            ((0..start.places.len()).filter(is_reached).collect(), vec![f32::NAN; tray.place_count()]);
        // A cell that only one piece can cover has no distance. It counts as the farthest.
        let least =
            costs.iter().zip(steps).filter(|(_, steps)| **steps != FAR).fold(0.0, |least, (&cost, _)| cost.min(least));
        let costs = costs.into_iter().map(|cost| cost.max(least)).collect();
        Self { tray, movable, costs, pulls, blocking: (NOWHERE, 0.0), potentials, random }
    }

    #[inline(always)]
    pub fn at(&mut self, place: PlaceId) -> f32 {
        if self.potentials[place as usize].is_nan() {
            self.work_out(place);
        }
        self.potentials[place as usize]
    }

    /// Makes a place whose potential is known less attractive.
    pub fn raise(&mut self, place: PlaceId, by: f32) {
        self.potentials[place as usize] += by;
    }

    /// The part of a potential that draws small pieces, and drives off others.
    pub fn bulk_at(&self, place: PlaceId) -> f32 {
        let (size, pull) =
            self.tray.cell_numbers(place).fold((0, 0.0), |(size, pull), cell| (size + 1, pull + self.pulls[cell]));
        pull * [-1.0, -0.2, 0.3][size.min(3) - 1]
    }

    #[cold]
    fn work_out(&mut self, place: PlaceId) {
        let (size, cost) =
            self.tray.cell_numbers(place).fold((0.0, 0.0), |(size, cost), cell| (size + 1f32, cost + self.costs[cell]));
        let blocking = if self.tray.overlap(place, self.blocking.0) { self.blocking.1 * size.sqrt() } else { 0.0 };
        self.potentials[place as usize] = cost + blocking + self.bulk_at(place) + NOISE * self.random.fraction();
    }
}

/// The cells that `step` leaves.
fn back(tray: &Tray, start: &Position, step: Move) -> impl Iterator<Item = usize> {
    tray.cell_numbers(start.places[step.slot()])
        .filter(move |&cell| tray.cell_numbers(step.to()).all(|kept| kept != cell))
}

fn pulls(distances: &[u16], strength: f32, range: f32) -> Vec<f32> {
    distances
        .iter()
        .map(|&steps| if steps == FAR { 0.0 } else { strength * (-f32::from(steps) / range).exp() })
        .collect()
}

fn open_cells(tray: &Tray, start: &Position, is_movable: impl Fn(usize) -> bool) -> Vec<bool> {
    let mut is_open = tray.shared_cells.clone();
    let held = (0..start.places.len()).filter(|&slot| !is_movable(slot));
    held.flat_map(|slot| tray.cell_numbers(start.places[slot])).for_each(|cell| is_open[cell] = false);
    is_open
}

/// By cell: the steps from `sources`, through open cells.
fn distances(tray: &Tray, is_open: &[bool], sources: impl Iterator<Item = usize>) -> Vec<u16> {
    let (size, mut queue) = (tray.geometry.size(), sources.collect::<Vec<_>>());
    let (mut distances, mut done) = (vec![FAR; size.area()], 0);
    queue.iter().for_each(|&cell| distances[cell] = 0);
    while let Some(&cell) = queue.get(done) {
        let beside =
            Direction::ALL.into_iter().filter_map(|direction| size.offset(size.cell(cell), direction.offset()));
        for next in beside.map(|next| size.index(next)) {
            if is_open[next] && distances[next] == FAR {
                distances[next] = distances[cell] + 1;
                queue.push(next);
            }
        }
        done += 1;
    }
    distances
}
