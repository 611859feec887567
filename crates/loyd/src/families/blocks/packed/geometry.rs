//! Every place that each piece could ever be in, worked out once on the empty board.

use std::ops::Range;

use crate::families::blocks::model::{Blocks, Matching, shape};
use crate::grid::{Cell, Direction, Size};
use crate::scene::Ground;

/// The number of a place. A position is one of these for each slot.
pub(crate) type PlaceId = u32;

/// The place beyond a wall or the edge.
pub(crate) const NOWHERE: PlaceId = 0;
/// The place of a slot that holds no piece. It covers no cell and leads nowhere.
pub(crate) const UNUSED: PlaceId = 1;
/// The number of the first place that is on the board.
pub(crate) const FIRST_PLACE: usize = 2;

/// One class of piece at one spot on the board.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub anchor: Cell,
    pub class: usize,
    /// One step away, by direction.
    pub next: [PlaceId; 4],
    pub is_goal: bool,
}

/// Pieces that are interchangeable: they have one shape and one role, and can reach the same places.
pub(crate) struct Class {
    /// One of its pieces.
    piece: usize,
    pub is_named: bool,
    pub slots: Range<usize>,
    pub places: Range<usize>,
}

pub(crate) struct Geometry {
    pub blocks: Blocks,
    /// Those that the goal names come first.
    pub classes: Vec<Class>,
    pub places: Vec<Place>,
    /// The piece in each slot. A class's slots are side by side.
    pub pieces: Vec<usize>,
    /// Each slot's place at the start.
    pub start: Vec<PlaceId>,
    /// The targets that some piece could reach on the empty board.
    pub goals: Vec<PlaceId>,
    /// For each class, the place anchored at each cell.
    anchored: Vec<PlaceId>,
}

#[derive(Clone, Copy, PartialEq)]
enum Reach {
    BySliding,
    Anywhere,
}

impl Geometry {
    pub fn new(blocks: &Blocks) -> Self {
        Self::with_reach(blocks, Reach::BySliding)
    }

    /// With every place on which each piece could be put down, such as the other lanes of a car.
    pub fn of_any_start(blocks: &Blocks) -> Self {
        Self::with_reach(blocks, Reach::Anywhere)
    }

    fn with_reach(blocks: &Blocks, reach: Reach) -> Self {
        let nowhere = Place { anchor: Cell::new(0, 0), class: 0, next: [NOWHERE; 4], is_goal: false };
        let mut geometry = Self {
            blocks: blocks.clone(),
            classes: Vec::new(),
            places: vec![nowhere; FIRST_PLACE],
            pieces: Vec::new(),
            start: Vec::new(),
            goals: Vec::new(),
            anchored: Vec::new(),
        };
        geometry.assign_slots(reach);
        for target in &blocks.targets {
            let suitable = |&class: &usize| blocks.suits(geometry.classes[class].piece, target);
            let mut classes = (0..geometry.classes.len()).filter(suitable);
            if let Some(place) = classes.find_map(|class| geometry.place_at(class, target.cells[0])) {
                geometry.places[place as usize].is_goal = true;
                geometry.goals.push(place);
            }
        }
        geometry
    }

    pub fn size(&self) -> Size {
        self.blocks.size
    }

    /// At least the memory of this geometry once it is packed, without its codes.
    pub fn packed_bytes(&self) -> usize {
        self.places.len() * super::BYTES_PER_PLACE + size_of_val(&self.anchored[..])
    }

    pub fn place_at(&self, class: usize, anchor: Cell) -> Option<PlaceId> {
        Some(self.anchored[class * self.size().area() + self.size().index(anchor)]).filter(|&place| place != NOWHERE)
    }

    /// The cells that `place` covers, in reading order.
    pub fn cells(&self, place: PlaceId) -> impl Iterator<Item = Cell> {
        let Place { anchor, class, .. } = self.places[place as usize];
        shape(&self.blocks.pieces[self.classes[class].piece].cells).map(move |(down, right)| {
            Cell::new(anchor.row.wrapping_add_signed(down), anchor.column.wrapping_add_signed(right))
        })
    }

    /// The goal places of `class`.
    pub fn goals_of(&self, class: usize) -> impl Iterator<Item = PlaceId> {
        self.goals.iter().copied().filter(move |&goal| self.places[goal as usize].class == class)
    }

    /// False if the goal could not be met even with the other pieces gone.
    pub fn is_goal_in_reach(&self) -> bool {
        let has_enough = |(index, class): (usize, &Class)| self.goals_of(index).count() <= class.slots.len();
        self.goals.len() == self.blocks.targets.len() && self.classes.iter().enumerate().all(has_enough)
    }

    /// The puzzle with its slots at `places`.
    pub fn position(&self, places: impl IntoIterator<Item = PlaceId>) -> Blocks {
        let mut blocks = self.blocks.clone();
        for (&piece, place) in self.pieces.iter().zip(places) {
            blocks.pieces[piece].cells = self.cells(place).collect();
        }
        blocks
    }

    fn assign_slots(&mut self, reach: Reach) {
        let mut pieces: Vec<_> =
            (0..self.blocks.pieces.len()).map(|piece| (!self.blocks.is_named(piece), piece)).collect();
        pieces.sort_unstable();
        let mut placed: Vec<_> = (pieces.into_iter())
            .map(|(is_unnamed, piece)| {
                let place =
                    self.known_place(piece, !is_unnamed).unwrap_or_else(|| self.add_class(piece, !is_unnamed, reach));
                (place, piece)
            })
            .collect();
        placed.sort_unstable();
        for (slot, &(place, _)) in placed.iter().enumerate() {
            let slots = &mut self.classes[self.places[place as usize].class].slots;
            *slots = if slots.end == 0 { slot } else { slots.start }..slot + 1;
        }
        (self.start, self.pieces) = placed.into_iter().unzip();
    }

    /// The place of `piece`, if it belongs to a class that exists already.
    fn known_place(&self, piece: usize, is_named: bool) -> Option<PlaceId> {
        if is_named && self.blocks.matching == Matching::Label {
            return None;
        }
        let cells = &self.blocks.pieces[piece].cells;
        self.classes.iter().enumerate().find_map(|(index, class)| {
            let place = self.place_at(index, cells[0])?;
            (class.is_named == is_named && self.cells(place).eq(cells.iter().copied())).then_some(place)
        })
    }

    /// Floods the empty board from where `piece` stands, and returns that place.
    fn add_class(&mut self, piece: usize, is_named: bool, reach: Reach) -> PlaceId {
        let Self { blocks, classes, places, anchored, .. } = self;
        let (size, class, first) = (blocks.size, classes.len(), places.len());
        let cells = &blocks.pieces[piece].cells;
        let is_open =
            |cell| blocks.ground_at(cell) == Ground::Floor || is_named && blocks.ground_at(cell) == Ground::Gate;
        let fits = |&anchor: &Cell| shape(cells).all(|offset| size.offset(anchor, offset).is_some_and(is_open));
        let allowed = Direction::ALL.map(|direction| blocks.rails_allow(piece, direction));
        anchored.resize((class + 1) * size.area(), NOWHERE);
        let anchored = &mut anchored[class * size.area()..];
        let beside = |anchor, direction: Direction| {
            size.offset(anchor, direction.offset()).filter(|_| allowed[direction as usize])
        };
        let new_place = |anchor| Place { anchor, class, next: [NOWHERE; 4], is_goal: false };
        let seeds = if reach == Reach::Anywhere { size.cells().filter(fits).collect() } else { vec![cells[0]] };
        for seed in seeds {
            anchored[size.index(seed)] = first as PlaceId;
            places.push(new_place(seed));
        }
        let mut current = first;
        while let Some(&Place { anchor, .. }) = places.get(current) {
            for next in Direction::ALL.into_iter().filter_map(|direction| beside(anchor, direction)) {
                if anchored[size.index(next)] == NOWHERE && fits(&next) {
                    anchored[size.index(next)] = first as PlaceId;
                    places.push(new_place(next));
                }
            }
            current += 1;
        }
        // In reading order, the numbers are the same from every position of the puzzle.
        places[first..].sort_unstable_by_key(|place| place.anchor);
        places.iter().zip(0..).skip(first).for_each(|(place, id)| anchored[size.index(place.anchor)] = id);
        for place in &mut places[first..] {
            let next = |direction| beside(place.anchor, direction).map_or(NOWHERE, |next| anchored[size.index(next)]);
            place.next = Direction::ALL.map(next);
        }
        classes.push(Class { piece, is_named, slots: 0..0, places: first..places.len() });
        anchored[size.index(cells[0])]
    }
}
