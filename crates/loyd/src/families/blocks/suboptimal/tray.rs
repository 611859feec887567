//! A puzzle in the form that the inexact searches share: any size in one type, with Zobrist hashes for keys.
//!
//! Two positions with one hash can only cost a search a position, as every solution is made of real moves.

use std::cmp::Reverse;
use std::ops::Range;

use crate::families::blocks::model::Metric;
use crate::families::blocks::packed::{
    FIRST_PLACE, Geometry, NOWHERE, PlaceId, contested_cells, distances, reflection,
};
use crate::random::Random;

/// One piece to one place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Move(u32);

impl Move {
    pub(super) fn new(slot: usize, to: PlaceId) -> Self {
        Self(to << 8 | slot as u32)
    }

    pub(super) fn slot(self) -> usize {
        self.0 as usize % 256
    }

    pub fn to(self) -> PlaceId {
        self.0 >> 8
    }
}

/// Some cells of one word of a bitboard.
#[derive(Clone, Copy)]
struct Mask {
    word: usize,
    bits: u64,
}

impl Mask {
    #[inline(always)]
    fn is_clear(self, board: &[u64]) -> bool {
        board[self.word] & self.bits == 0
    }
}

struct Spot {
    /// The first word of the cells that each step moves into. It rules out most steps by itself.
    fronts: [Mask; 4],
    next: [PlaceId; 4],
    /// The directions whose front has more words.
    long_fronts: u8,
    cells: Range<u32>,
    code: u64,
}

/// A part of the distance to the goal: the sum over some slots, or the least if some of their pieces are spare.
struct Term {
    slots: Range<usize>,
    first_place: usize,
    steps: Vec<u16>,
    is_sum: bool,
}

pub(super) struct Tray<'a> {
    pub geometry: &'a Geometry,
    /// The cells of the piece in each slot. Named pieces come first, and then the others from the largest down.
    pub sizes: Vec<usize>,
    pub named: usize,
    pub start: Position,
    /// By cell: whether more than one piece could come there.
    pub shared_cells: Vec<bool>,
    /// The geometry's slot for each of these.
    order: Vec<usize>,
    spots: Vec<Spot>,
    masks: Vec<Mask>,
    terms: Vec<Term>,
}

#[derive(Clone, Default)]
pub(super) struct Position {
    pub places: Vec<PlaceId>,
    /// A bit for each cell, and one after them that is always set and is the front of a step to nowhere.
    pub board: Vec<u64>,
    pub hash: u64,
}

impl<'a> Tray<'a> {
    /// A bound on the memory that it takes, and that each search on it takes before it has any states.
    pub fn bytes(geometry: &Geometry) -> usize {
        geometry.places.len() * (size_of::<Spot>() + 2 * size_of::<Mask>())
    }

    pub fn new(geometry: &'a Geometry) -> Self {
        let named = geometry.classes.iter().filter(|class| class.is_named).map(|class| class.slots.len()).sum();
        let size_of_slot = |slot: usize| geometry.cells(geometry.start[slot]).count();
        let mut order: Vec<_> = (0..geometry.start.len()).collect();
        order[named..].sort_by_key(|&slot| Reverse(size_of_slot(slot)));
        let sizes = order.iter().map(|&slot| size_of_slot(slot)).collect();
        let (start, terms) = (Position::default(), terms(geometry));
        let (shared_cells, spots, masks) = (contested_cells(geometry), Vec::new(), Vec::new());
        let mut tray = Self { geometry, sizes, named, start, shared_cells, order, spots, masks, terms };
        tray.add_spots();
        tray.start = tray.position(tray.order.iter().map(|&slot| geometry.start[slot]).collect());
        tray
    }

    fn add_spots(&mut self) {
        let (geometry, mut random, mirror) = (self.geometry, Random::new(0), reflection(self.geometry));
        let nowhere = Mask { word: geometry.size().area() / 64, bits: 1 << (geometry.size().area() % 64) };
        for (place, id) in geometry.places.iter().zip(0..) {
            let first = self.masks.len();
            for cell in geometry.cells(id).filter(|_| id as usize >= FIRST_PLACE) {
                let index = geometry.size().index(cell);
                match self.masks[first..].last_mut().filter(|mask| mask.word == index / 64) {
                    Some(mask) => mask.bits |= 1 << (index % 64),
                    None => self.masks.push(Mask { word: index / 64, bits: 1 << (index % 64) }),
                }
            }
            let code = match mirror.as_ref().map(|images| images[id as usize]) {
                Some(image) if image < id => self.code(image).rotate_left(32),
                Some(image) if image == id => (random.next_u64() >> 32) * (1 << 32 | 1),
                _ => random.next_u64(),
            };
            let cells = first as u32..self.masks.len() as u32;
            self.spots.push(Spot { fronts: [nowhere; 4], next: place.next, long_fronts: 0, cells, code });
        }
        for (place, direction) in (FIRST_PLACE..self.spots.len()).flat_map(|place| (0..4).map(move |way| (place, way)))
        {
            let own = |word| self.word_of(place as PlaceId, word);
            let ahead = self.cells(self.spots[place].next[direction]).iter();
            let mut front = ahead.map(|&Mask { word, bits }| Mask { word, bits: bits & !own(word) });
            if let Some(first) = front.find(|mask| mask.bits != 0) {
                let is_long = front.any(|mask| mask.bits != 0);
                self.spots[place].fronts[direction] = first;
                self.spots[place].long_fronts |= u8::from(is_long) << direction;
            }
        }
    }

    pub fn position(&self, places: Vec<PlaceId>) -> Position {
        let area = self.geometry.size().area();
        let mut board = vec![0; area / 64 + 1];
        board[area / 64] = 1 << (area % 64);
        places.iter().for_each(|&place| self.toggle(&mut board, place));
        Position { hash: self.hash(&places), places, board }
    }

    pub fn geometry_slot(&self, of: Move) -> usize {
        self.order[of.slot()]
    }

    pub fn place_count(&self) -> usize {
        self.spots.len()
    }

    #[inline(always)]
    fn cells(&self, place: PlaceId) -> &[Mask] {
        let Range { start, end } = self.spots[place as usize].cells;
        &self.masks[start as usize..end as usize]
    }

    /// The numbers of the cells that `place` covers.
    pub fn cell_numbers(&self, place: PlaceId) -> impl Iterator<Item = usize> {
        self.cells(place).iter().flat_map(|&Mask { word, bits }| {
            let rests = std::iter::successors(Some(bits), |&rest| Some(rest & (rest - 1)).filter(|&rest| rest != 0));
            rests.map(move |rest| 64 * word + rest.trailing_zeros() as usize)
        })
    }

    /// The cells of `to` that are not those of `from`.
    pub fn front_size(&self, from: PlaceId, to: PlaceId) -> usize {
        self.cells(to).iter().map(|mask| (mask.bits & !self.word_of(from, mask.word)).count_ones() as usize).sum()
    }

    fn word_of(&self, place: PlaceId, word: usize) -> u64 {
        self.cells(place).iter().find(|mask| mask.word == word).map_or(0, |mask| mask.bits)
    }

    pub fn overlap(&self, one: PlaceId, other: PlaceId) -> bool {
        self.cells(one).iter().any(|mask| mask.bits & self.word_of(other, mask.word) != 0)
    }

    #[inline(always)]
    pub fn next(&self, place: PlaceId) -> [PlaceId; 4] {
        self.spots[place as usize].next
    }

    #[inline(always)]
    pub fn code(&self, place: PlaceId) -> u64 {
        self.spots[place as usize].code
    }

    /// Pieces of a class share their places, so swapping them changes nothing.
    #[inline(always)]
    pub fn hash(&self, places: &[PlaceId]) -> u64 {
        places.iter().fold(0, |hash, &place| hash ^ self.code(place))
    }

    #[inline(always)]
    pub fn toggle(&self, board: &mut [u64], place: PlaceId) {
        self.cells(place).iter().for_each(|mask| board[mask.word] ^= mask.bits);
    }

    /// Makes a move, and returns the change to the hash.
    #[inline(always)]
    pub fn apply(&self, places: &mut [PlaceId], board: &mut [u64], made: Move) -> u64 {
        let from = std::mem::replace(&mut places[made.slot()], made.to());
        self.toggle(board, from);
        self.toggle(board, made.to());
        self.code(from) ^ self.code(made.to())
    }

    pub fn play(&self, position: &mut Position, moves: &[Move]) {
        moves.iter().for_each(|&made| position.hash ^= self.apply(&mut position.places, &mut position.board, made));
    }

    pub fn after(&self, moves: &[Move]) -> Position {
        let mut position = self.start.clone();
        self.play(&mut position, moves);
        position
    }

    /// The steps that the named pieces would need on the empty board. It is 0 just at the goal.
    #[inline]
    pub fn steps_left(&self, places: &[PlaceId]) -> u32 {
        let value = |term: &Term| {
            let steps =
                places[term.slots.clone()].iter().map(|&at| u32::from(term.steps[at as usize - term.first_place]));
            if term.is_sum { steps.sum() } else { steps.min().unwrap_or(0) }
        };
        self.terms.iter().map(value).sum()
    }

    /// How far a position has come: the place of the named piece, or the steps left if there are several.
    #[inline(always)]
    pub fn context(&self, places: &[PlaceId]) -> usize {
        (if self.named == 1 { places[0] } else { self.steps_left(places) }) as usize
    }

    /// About how many values [`context`](Self::context) takes.
    pub fn contexts(&self) -> usize {
        self.geometry.classes[0].places.end
    }

    /// The directions whose front is clear in its first word.
    #[inline(always)]
    fn likely_steps(&self, place: PlaceId, board: &[u64]) -> u8 {
        let [up, down, left, right] = &self.spots[place as usize].fronts;
        let bit = |front: &Mask| u8::from(front.is_clear(board));
        bit(up) | bit(down) << 1 | bit(left) << 2 | bit(right) << 3
    }

    /// The directions in which a piece at `place` can step, where `others` holds the other pieces.
    #[inline(always)]
    fn open_steps(&self, place: PlaceId, others: &[u64]) -> u8 {
        let (spot, mut open) = (&self.spots[place as usize], self.likely_steps(place, others));
        if open & spot.long_fronts != 0 {
            for direction in 0..4 {
                let is_clear = self.cells(spot.next[direction]).iter().all(|mask| mask.is_clear(others));
                open &= !(u8::from(!is_clear) << direction);
            }
        }
        open
    }
}

/// A hash with mirror images folded. The codes of mirrored places, and so the hashes, have their halves swapped.
#[inline(always)]
pub(super) fn folded(hash: u64) -> u64 {
    hash.min(hash.rotate_left(32)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

fn terms(geometry: &Geometry) -> Vec<Term> {
    let mut terms = Vec::new();
    for (index, class) in geometry.classes.iter().enumerate().filter(|(_, class)| class.is_named) {
        let term = |is_sum, goals: &[PlaceId]| Term {
            slots: class.slots.clone(),
            first_place: class.places.start,
            steps: distances(geometry, class, Metric::Steps, |place| goals.contains(&(place as PlaceId))),
            is_sum,
        };
        let goals: Vec<_> = geometry.goals_of(index).collect();
        match goals.len() == class.slots.len() {
            true => terms.push(term(true, &goals)),
            false => terms.extend(goals.iter().map(|&goal| term(false, &[goal]))),
        }
    }
    terms
}

/// Lists a piece's moves by a flood fill.
pub(super) struct MoveGenerator {
    /// For each place, the number of the last flood that reached it.
    floods: Vec<u64>,
    flood: u64,
    reached: Vec<PlaceId>,
}

impl MoveGenerator {
    pub fn new(tray: &Tray) -> Self {
        Self { floods: vec![0; tray.place_count()], flood: 0, reached: Vec::new() }
    }

    /// The places that the piece at `from` can reach in one move. `board` is left as it was.
    #[inline(always)]
    pub fn destinations(&mut self, tray: &Tray, from: PlaceId, board: &mut [u64]) -> &[PlaceId] {
        if tray.likely_steps(from, board) == 0 { &[] } else { self.flood(tray, from, board) }
    }

    fn flood(&mut self, tray: &Tray, from: PlaceId, board: &mut [u64]) -> &[PlaceId] {
        tray.toggle(board, from);
        self.reached.clear();
        self.flood += 1;
        self.floods[from as usize] = self.flood;
        let metric = tray.geometry.blocks.metric;
        let (mut at, mut done) = (from, 0);
        loop {
            let mut open = tray.open_steps(at, board);
            while open != 0 {
                let direction = open.trailing_zeros() as usize % 4;
                open &= open - 1;
                let mut to = tray.next(at)[direction];
                while to != NOWHERE && std::mem::replace(&mut self.floods[to as usize], self.flood) != self.flood {
                    self.reached.push(to);
                    let goes_on = metric == Metric::Slides && tray.open_steps(to, board) >> direction & 1 == 1;
                    to = if goes_on { tray.next(to)[direction] } else { NOWHERE };
                }
            }
            match self.reached.get(done) {
                Some(&next) if metric == Metric::Moves => (at, done) = (next, done + 1),
                _ => break,
            }
        }
        tray.toggle(board, from);
        &self.reached
    }
}
