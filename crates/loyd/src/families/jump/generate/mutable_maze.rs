//! A maze whose numbers keep changing, with its table of moves kept up to date.
//!
//! A state is a cell in one of the layers that the `turns` rule needs. Each has a row of the same
//! width, padded with [`NOWHERE`], so a search has no rule left to test:
//!
//! ```text
//! state    0         1      2 + cell * layers + layer
//!          NOWHERE   SINK   a number: its jumps;  a goal or an exit: SINK
//! ```
//!
//! A layer is a turn state. A toggle is applied on leaving a cell rather than on landing, so that a cell's rows depend
//! on its own number alone.

use super::template::Template;
use crate::families::jump::rule::directions_in;

pub(super) type Node = u32;

/// Where an illegal jump leads.
pub(super) const NOWHERE: Node = 0;
/// One move past every goal.
pub(super) const SINK: Node = 1;
const FIRST_CELL: usize = 2;

/// The direction and the next layer of each jump from one layer: from a positive number, and from a negative one.
type Layer = [Vec<(usize, usize)>; 2];

/// A layer for each turn state that jumps can lead to, the start's first.
fn layers(Template { rule, directions, .. }: &Template) -> Vec<Layer> {
    let mut turn_states = vec![0];
    turn_states.extend(directions.iter().map(|compass| rule.next_turn_state(0, compass as usize, true)));
    turn_states.dedup();
    let jumps = |turn_state: u32| {
        let layer_after = |direction| {
            turn_states.partition_point(|&lower| lower < rule.next_turn_state(turn_state, direction, false))
        };
        directions_in(rule.allowed(turn_state)).map(|direction| (direction, layer_after(direction))).collect()
    };
    let layer = |&turn_state: &u32| [false, true].map(|is_negative| jumps(rule.toggled(turn_state, is_negative)));
    turn_states.iter().map(layer).collect()
}

pub(super) struct MutableMaze<'a> {
    pub template: &'a Template,
    /// In reading order, with 0 on goals and exits.
    numbers: Vec<i32>,
    layers: Vec<Layer>,
    width: usize,
    rows: Vec<Node>,
    /// For each cell, the number of jumps that land on it.
    entrances: Vec<u16>,
}

impl<'a> MutableMaze<'a> {
    pub fn new(template: &'a Template, numbers: &[i32]) -> Self {
        let layers = layers(template);
        let width = if layers.iter().flatten().all(|jumps| jumps.len() <= 4) { 4 } else { 8 };
        let cells = numbers.len();
        let rows = vec![NOWHERE; (FIRST_CELL + cells * layers.len()) * width];
        let mut maze = Self { template, numbers: vec![0; cells], layers, width, rows, entrances: vec![0; cells] };
        for &cell in template.floor.iter().chain(&template.exits) {
            maze.set(cell, numbers[cell]);
        }
        maze
    }

    pub fn numbers(&self) -> &[i32] {
        &self.numbers
    }

    pub fn states(&self) -> usize {
        self.rows.len() / self.width
    }

    /// The length of a row: 4 or 8.
    pub fn width(&self) -> usize {
        self.width
    }

    /// Every row, end to end.
    pub fn rows(&self) -> &[Node] {
        &self.rows
    }

    #[inline]
    pub fn row(&self, state: Node) -> &[Node] {
        &self.rows[state as usize * self.width..][..self.width]
    }

    pub fn start(&self) -> Node {
        self.state(self.template.start, 0)
    }

    /// The cell of a state that is not [`NOWHERE`] or [`SINK`].
    #[inline]
    pub fn cell(&self, state: Node) -> usize {
        let place = state as usize - FIRST_CELL;
        if self.layers.len() == 1 { place } else { place / self.layers.len() }
    }

    /// The states of `cell`.
    pub fn states_of(&self, cell: usize) -> std::ops::Range<usize> {
        self.state(cell, 0) as usize..self.state(cell + 1, 0) as usize
    }

    pub fn entrances(&self, cell: usize) -> u16 {
        self.entrances[cell]
    }

    fn state(&self, cell: usize, layer: usize) -> Node {
        (FIRST_CELL + cell * self.layers.len() + layer) as Node
    }

    pub fn set(&mut self, cell: usize, number: i32) {
        let old = std::mem::replace(&mut self.numbers[cell], number);
        self.template.landings(cell, old).for_each(|landing| self.entrances[landing] -= 1);
        self.template.landings(cell, number).for_each(|landing| self.entrances[landing] += 1);
        for (layer, jumps) in self.layers.iter().enumerate() {
            let first = self.state(cell, layer) as usize * self.width;
            for (slot, &(direction, next_layer)) in (first..).zip(&jumps[usize::from(number < 0)]) {
                let landing = self.template.landing(cell, direction, number);
                self.rows[slot] = landing.map_or(NOWHERE, |landing| self.state(landing, next_layer));
            }
            if number == 0 {
                self.rows[first] = SINK;
            }
        }
    }
}
