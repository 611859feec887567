//! A route through a maze, as numbered arrows.
//!
//! Each jump is an arc that bows to its left, so a route that doubles back along one line comes home on the other
//! side. Of several bows, each arc takes the one that runs into the least.
//!
//! ```text
//!       ╭──(1)──╮ ╭────(2)────╮
//!       ●       ▼ ●           ▼
//!           ▲                 │
//!           ╰───────(3)───────╯
//! ```

use loyd::Cell;
use loyd::scene::{Move, Scene};

use super::arrow::{HEAD_LENGTH, arrow, badge, pointer};
use super::cells::{self, CELL, centre};
use super::ground::DISC;
use crate::drawing::{Item, Path, Point, Rect, Segment};
use crate::survey::has_arrows;
use crate::theme;

/// The bows to try, best first, as multiples of the usual one. A negative one bows to the right.
const BOWS: [f32; 7] = [1.0, 1.45, 0.7, 1.9, -1.0, -0.7, -1.45];
const SAMPLES: usize = 32;

/// One jump's marks. All lines go under all numbers.
pub(super) struct Leg {
    pub line: Vec<Item>,
    pub number: Vec<Item>,
}

pub(super) fn ends(jump: &Move) -> Option<(Cell, Cell)> {
    Some((*jump.path.first()?, *jump.path.last()?))
}

pub(super) fn legs(scene: &Scene, moves: &[Move], first_number: usize) -> Vec<Leg> {
    let size = scene.size;
    let jumps: Vec<_> = moves.iter().filter_map(ends).map(|(from, to)| (centre(from), centre(to))).collect();
    // More arcs than this would be a tangle, and without colour an arc would pass for one of a maze's own arrows.
    if jumps.len() > (size.area() / 10).clamp(16, 60) || has_arrows(scene) {
        return signposts(&jumps, first_number);
    }
    // A large board is seen from further away, so its marks are bolder.
    let weight = (size.rows.max(size.columns) as f32 / 10.0).clamp(1.0, 2.0);
    let (width, radius) = (1.5 * weight, 5.75 * weight);
    let arcs = choose_arcs(&jumps, cells::area(size).grown(-2.0));
    let places = choose_badge_places(&arcs, &jumps, radius);
    let leg = |((arc, place), number): ((&Arc, Point), usize)| Leg {
        line: arc.draw(width).into(),
        number: badge(number, place, radius, theme::ROUTE).into(),
    };
    arcs.iter().zip(places).zip(first_number..).map(leg).collect()
}

/// For each jump, a pointer at the edge of the cell that it leaves, clear of those from earlier visits.
fn signposts(jumps: &[(Point, Point)], first_number: usize) -> Vec<Leg> {
    const RADIUS: f32 = 6.0;
    let mut places: Vec<Point> = Vec::new();
    let signpost = |(&(from, to), number): (&(Point, Point), usize)| {
        let (heading, straight) = (from.towards(to), from.x == to.x || from.y == to.y);
        let best = if straight { heading * 7.5 - heading.turned_right() * 13.0 } else { heading * 16.0 };
        let corners = std::iter::successors(Some(best), |offset| Some(offset.turned_right())).take(4);
        let rated = corners.map(|offset| (crowding(from + offset, places.iter().copied(), 1.9 * RADIUS), offset));
        let place = from + least(rated).unwrap_or(best);
        places.push(place);
        Leg { line: Vec::new(), number: pointer(number, place, heading, RADIUS).into() }
    };
    jumps.iter().zip(first_number..).map(signpost).collect()
}

/// Whether a jump is too short to carry its number.
fn is_hop(from: Point, to: Point) -> bool {
    from.distance(to) < 1.5 * CELL
}

struct Arc {
    /// A cubic curve between the centres of two cells.
    controls: [Point; 4],
    /// Even steps along the part that lies outside both discs.
    samples: Vec<Point>,
}

impl Arc {
    fn new((from, to): (Point, Point), bow: f32) -> Self {
        let usual = if is_hop(from, to) { 0.08 * CELL } else { 0.25 * CELL + 0.11 * from.distance(to) };
        let height = bow * usual.min(3.0 * CELL);
        let out = from.towards(to).turned_right() * (-4.0 / 3.0 * height);
        let controls = [from, from.mix(to, 0.2) + out, from.mix(to, 0.8) + out, to];
        let mut arc = Self { controls, samples: Vec::new() };
        let skipped = arc.share_at(DISC);
        let sample = |index| arc.at(skipped + (1.0 - 2.0 * skipped) * index as f32 / SAMPLES as f32);
        arc.samples = (0..=SAMPLES).map(sample).collect();
        arc
    }

    /// The curve's blossom: `[s, s, s]` is a point on it, and `[s, s, t]` a control point of its part from s to t.
    fn blossom(&self, [first, second, third]: [f32; 3]) -> Point {
        let [near, middle, far] = [0, 1, 2].map(|index| self.controls[index].mix(self.controls[index + 1], first));
        near.mix(middle, second).mix(middle.mix(far, second), third)
    }

    fn at(&self, share: f32) -> Point {
        self.blossom([share; 3])
    }

    /// How far along it first is `distance` from its start. It is symmetric, so the same holds from its end.
    fn share_at(&self, distance: f32) -> f32 {
        let halve = |(low, high): (f32, f32), _| {
            let middle = (low + high) / 2.0;
            if self.at(middle).distance(self.controls[0]) < distance { (middle, high) } else { (low, middle) }
        };
        (0..16).fold((0.0, 0.5), halve).0
    }

    /// Where its number might go, each with a cost: along it and best in the middle, or beside a hop.
    fn badge_places(&self, radius: f32) -> Vec<(f32, Point)> {
        let [from, .., to] = self.controls;
        if is_hop(from, to) {
            let (middle, beside) = (self.at(0.5), from.towards(to).turned_right() * (1.75 * radius));
            return vec![(0.0, middle - beside), (0.5, middle + beside)];
        }
        let off_middle = |index: usize| 2.0 * index.abs_diff(SAMPLES / 2) as f32 / SAMPLES as f32;
        self.samples.iter().enumerate().map(|(index, &at)| (off_middle(index), at)).collect()
    }

    fn draw(&self, width: f32) -> [Item; 4] {
        let (start, end) = (self.share_at(DISC + width), 1.0 - self.share_at(DISC + HEAD_LENGTH * width));
        let shaft = Path(vec![
            Segment::Move(self.at(start)),
            Segment::Curve(self.blossom([start, start, end]), self.blossom([start, end, end]), self.at(end)),
        ]);
        arrow(shaft, self.at(end), self.at(1.0 - self.share_at(DISC)), width, theme::ROUTE)
    }
}

/// From 1 when `at` is on one of `others`, down to 0 when it is `reach` from them all.
fn crowding(at: Point, others: impl IntoIterator<Item = Point>, reach: f32) -> f32 {
    1.0 - others.into_iter().map(|other| at.distance(other)).fold(reach, f32::min) / reach
}

fn stops(jumps: &[(Point, Point)]) -> impl Iterator<Item = Point> {
    jumps.iter().flat_map(|&(from, to)| [from, to])
}

fn least<T>(candidates: impl Iterator<Item = (f32, T)>) -> Option<T> {
    candidates.min_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, best)| best)
}

fn choose_arcs(jumps: &[(Point, Point)], board: Rect) -> Vec<Arc> {
    let mut arcs: Vec<Arc> = Vec::new();
    for &jump in jumps {
        let trouble = |&at: &Point| {
            let off_board = !board.overlaps(Rect::around(at, 0.0));
            let on_arc = crowding(at, arcs.iter().flat_map(|arc| &arc.samples).copied(), 0.3 * CELL);
            2.0 * f32::from(off_board) + on_arc + 3.0 * crowding(at, stops(jumps), DISC + 1.0)
        };
        let rated = BOWS.into_iter().enumerate().map(|(rank, bow)| {
            let arc = Arc::new(jump, bow);
            (arc.samples.iter().map(trouble).sum::<f32>() + 0.7 * rank as f32, arc)
        });
        arcs.extend(least(rated));
    }
    arcs
}

/// A place near the middle of each arc that is clear of badges, other arcs and numbers.
fn choose_badge_places(arcs: &[Arc], jumps: &[(Point, Point)], radius: f32) -> Vec<Point> {
    let mut places: Vec<Point> = Vec::new();
    for (own, arc) in arcs.iter().enumerate() {
        let others = || arcs.iter().enumerate().filter(|&(index, _)| index != own).flat_map(|(_, arc)| &arc.samples);
        let rated = arc.badge_places(radius).into_iter().map(|(cost, at)| {
            let nearest_number = centre(Cell::new((at.y / CELL) as usize, (at.x / CELL) as usize));
            let trouble = 20.0 * crowding(at, places.iter().copied(), 2.4 * radius)
                + 12.0 * crowding(at, stops(jumps), DISC + radius)
                + 8.0 * crowding(at, arcs.iter().map(|arc| arc.samples[SAMPLES - 1]), 2.2 * radius)
                + 4.0 * crowding(at, others().copied(), 1.8 * radius)
                + 1.5 * crowding(at, [nearest_number], 9.0 + radius);
            (trouble + cost, at)
        });
        places.extend(least(rated));
    }
    places
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_route_along_one_line_keeps_its_arcs_and_numbers_apart() {
        let mut klondike = loyd::catalogue::get("klondike").unwrap();
        let moves = klondike.play("sw sw ne ne ne sw sw sw").unwrap();
        let jumps: Vec<_> = moves.iter().filter_map(ends).map(|(from, to)| (centre(from), centre(to))).collect();
        let (arcs, radius) = (choose_arcs(&jumps, cells::area(klondike.scene().size)), 12.0);
        let places = choose_badge_places(&arcs, &jumps, radius);
        for (one, &place) in places.iter().enumerate() {
            assert!(stops(&jumps).all(|stop| stop.distance(place) > DISC + radius));
            for other in (0..places.len()).filter(|&other| other != one) {
                assert!(place.distance(places[other]) > 2.0 * radius, "numbers {one} and {other} touch");
                assert!(arcs[other].samples.iter().all(|at| at.distance(place) > radius), "{one} is on arc {other}");
            }
        }
    }
}
