//! Putting a puzzle's pieces down in every way that fits, by backtracking over the cells in reading order.

use std::ops::ControlFlow;

use crate::families::blocks::packed::{FIRST_PLACE, Geometry, PlaceId};
use crate::random::Random;
use crate::scene::Ground;

/// The steps of backtracking between two calls that hand over no placement.
const STEPS_PER_CALL: u32 = 1 << 16;

/// Is given a place for each slot, or now and then `None`, so that it can end a search that finds nothing.
pub(super) type Visitor<'a> = &'a mut dyn FnMut(Option<&[PlaceId]>) -> ControlFlow<()>;

pub(super) struct Placements<'a> {
    geometry: &'a Geometry,
    /// The cells of each place.
    cells: Vec<Vec<usize>>,
    /// By cell: the places whose first cell it is.
    anchored: Vec<Vec<PlaceId>>,
    is_taken: Vec<bool>,
    /// By class: its slots that are still empty.
    left: Vec<usize>,
    places: Vec<PlaceId>,
    steps: u32,
}

impl<'a> Placements<'a> {
    /// The placements that include `fixed`, which must not overlap. With `random`, they come in a random order.
    pub fn new(geometry: &'a Geometry, fixed: &[PlaceId], random: Option<&mut Random>) -> Self {
        let size = geometry.size();
        let (mut cells, mut anchored) = (vec![Vec::new(); FIRST_PLACE], vec![Vec::new(); size.area()]);
        for place in FIRST_PLACE as PlaceId..geometry.places.len() as PlaceId {
            cells.push(geometry.cells(place).map(|cell| size.index(cell)).collect());
            anchored[cells[place as usize][0]].push(place);
        }
        anchored.iter_mut().for_each(|places| places.push(GAP));
        if let Some(random) = random {
            anchored.iter_mut().for_each(|places| random.shuffle(places));
        }
        let is_taken = geometry.blocks.ground.iter().map(|&ground| ground == Ground::Wall).collect();
        let left = geometry.classes.iter().map(|class| class.slots.len()).collect();
        let mut placements =
            Self { geometry, cells, anchored, is_taken, left, places: geometry.start.clone(), steps: 0 };
        fixed.iter().for_each(|&place| placements.put(place));
        placements
    }

    pub fn visit(mut self, visit: Visitor<'_>) -> ControlFlow<()> {
        let blocks = &self.geometry.blocks;
        let floor = blocks.ground.iter().filter(|&&ground| ground != Ground::Wall).count();
        self.fill(0, floor - blocks.pieces.iter().map(|piece| piece.cells.len()).sum::<usize>(), visit)
    }

    fn put(&mut self, place: PlaceId) {
        let class = self.geometry.places[place as usize].class;
        self.left[class] -= 1;
        self.places[self.geometry.classes[class].slots.start + self.left[class]] = place;
        self.cells[place as usize].iter().for_each(|&cell| self.is_taken[cell] = true);
    }

    /// Each free cell from `from` on anchors a piece, or is one of the `gaps`.
    fn fill(&mut self, from: usize, gaps: usize, visit: Visitor<'_>) -> ControlFlow<()> {
        let Some(cell) = (from..self.is_taken.len()).find(|&cell| !self.is_taken[cell]) else {
            return visit(Some(&self.places));
        };
        self.steps = (self.steps + 1) % STEPS_PER_CALL;
        if self.steps == 0 {
            visit(None)?;
        }
        for index in 0..self.anchored[cell].len() {
            let place = self.anchored[cell][index];
            let class = self.geometry.places[place as usize].class;
            if place == GAP && gaps > 0 {
                self.fill(cell + 1, gaps - 1, visit)?;
            } else if place != GAP
                && self.left[class] > 0
                && self.cells[place as usize].iter().all(|&cell| !self.is_taken[cell])
            {
                self.put(place);
                self.fill(cell + 1, gaps, visit)?;
                self.left[class] += 1;
                self.cells[place as usize].iter().for_each(|&cell| self.is_taken[cell] = false);
            }
        }
        ControlFlow::Continue(())
    }
}

/// The choice of leaving a cell empty.
const GAP: PlaceId = 0;
