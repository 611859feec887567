//! From packed positions back to moves in the user's labels.

use super::Packed;
use super::bits::Bits;
use super::geometry::PlaceId;
use super::open::open_steps;
use super::width::{Places, Width};
use crate::families::blocks::model::Metric;
use crate::families::blocks::scene::move_text;
use crate::family::MoveSpace;
use crate::grid::Direction;
use crate::solve::Moves;

/// A place that a piece has slid to.
#[derive(Clone, Copy)]
struct Visit {
    place: PlaceId,
    /// The index of the visit before.
    previous: usize,
    direction: Direction,
}

impl<W: Width> MoveSpace for Packed<W> {
    /// The states may list the pieces of a class in any order.
    fn moves(&self, path: &[W::Places]) -> Moves {
        let mut labelled: W::Places = Places::of(self.geometry.start.iter().copied());
        let (mut visits, mut directions) = (Vec::new(), Vec::new());
        let texts = path.windows(2).map(|step| {
            let (from, to) = (self.only_in(&step[0], &step[1]), self.only_in(&step[1], &step[0]));
            let slot = labelled.first(self.slots).position(|place| place == from).expect("a piece is at `from`");
            let others = self.occupied(&labelled).xor(&self.infos[from as usize].cells);
            self.find_path(from, to, &others, &mut visits, &mut directions);
            labelled.set(slot, to);
            move_text(&self.geometry.blocks.pieces[self.geometry.pieces[slot]].label, &directions)
        });
        Moves::joined(texts, " ")
    }
}

impl<W: Width> Packed<W> {
    fn only_in(&self, one: &W::Places, other: &W::Places) -> PlaceId {
        let is_gone =
            |slot: usize, place| other.get(slot) != place && other.first(self.slots).all(|kept| kept != place);
        let gone = one.first(self.slots).enumerate().find(|&(slot, place)| is_gone(slot, place));
        gone.expect("a move changes one place").1
    }

    /// Puts the fewest steps from `from` to `to` in `directions`.
    fn find_path(
        &self,
        from: PlaceId,
        to: PlaceId,
        others: &W::Board,
        visits: &mut Vec<Visit>,
        directions: &mut Vec<Direction>,
    ) {
        let rank = |place: PlaceId| usize::from(self.infos[place as usize].rank);
        let may_turn = self.geometry.blocks.metric == Metric::Moves;
        let mut reached = W::Board::only(rank(from));
        visits.clear();
        visits.push(Visit { place: from, previous: 0, direction: Direction::Up });
        let mut current = 0;
        while visits[current].place != to {
            let Visit { place, direction: last, .. } = visits[current];
            let direction_mask = open_steps(&self.infos, place as usize, others);
            for direction in Direction::ALL.into_iter().filter(|&direction| direction_mask >> direction as u8 & 1 == 1)
            {
                let next = self.infos[place as usize].next[direction as usize];
                if (may_turn || current == 0 || direction == last) && reached.insert(rank(next)) {
                    visits.push(Visit { place: next, previous: current, direction });
                }
            }
            current += 1;
        }
        directions.clear();
        while current != 0 {
            directions.push(visits[current].direction);
            current = visits[current].previous;
        }
        directions.reverse();
    }
}
