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
//! With `no-u-turn` the layer is one more than the way just taken. With `alternate` and `toggle`,
//! layer 1 is diagonal. A toggle is applied on leaving a cell rather than on landing, so that a
//! cell's rows depend on its own number alone.

use super::template::Template;
use crate::families::jump::model::Turns;

pub(super) type Node = u32;

/// Where an illegal jump leads.
pub(super) const NOWHERE: Node = 0;
/// One move past every goal.
pub(super) const SINK: Node = 1;
const FIRST_CELL: usize = 2;

pub(super) struct MutableMaze<'a> {
    pub template: &'a Template,
    /// In reading order, with 0 on goals and exits.
    numbers: Vec<i32>,
    layers: usize,
    width: usize,
    rows: Vec<Node>,
    /// For each cell, the number of jumps that land on it.
    entrances: Vec<u16>,
}

impl<'a> MutableMaze<'a> {
    pub fn new(template: &'a Template, numbers: &[i32]) -> Self {
        let layers = match template.turns() {
            Turns::Any => 1,
            Turns::NoUTurn => template.ways.len() + 1,
            Turns::Alternate | Turns::Toggle => 2,
        };
        let width = if template.ways.len() <= 4 || Template::switches(template.turns()) { 4 } else { 8 };
        let cells = numbers.len();
        let rows = vec![NOWHERE; (FIRST_CELL + cells * layers) * width];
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
        if self.layers == 1 { place } else { place / self.layers }
    }

    /// The states of `cell`.
    pub fn states_of(&self, cell: usize) -> std::ops::Range<usize> {
        self.state(cell, 0) as usize..self.state(cell + 1, 0) as usize
    }

    pub fn entrances(&self, cell: usize) -> u16 {
        self.entrances[cell]
    }

    fn state(&self, cell: usize, layer: usize) -> Node {
        (FIRST_CELL + cell * self.layers + layer) as Node
    }

    pub fn set(&mut self, cell: usize, number: i32) {
        let old = std::mem::replace(&mut self.numbers[cell], number);
        self.template.landings(cell, old).for_each(|landing| self.entrances[landing] -= 1);
        self.template.landings(cell, number).for_each(|landing| self.entrances[landing] += 1);
        for layer in 0..self.layers {
            let first = self.state(cell, layer) as usize * self.width;
            for slot in 0..self.width {
                self.rows[first + slot] = match number {
                    0 if slot == 0 => SINK,
                    _ => self.jump(cell, layer, slot).unwrap_or(NOWHERE),
                };
            }
        }
    }

    #[inline]
    fn jump(&self, cell: usize, layer: usize, slot: usize) -> Option<Node> {
        let (number, ways) = (self.numbers[cell], &self.template.ways);
        let (way, next_layer) = match self.template.turns() {
            Turns::Any => (slot, 0),
            Turns::NoUTurn if layer > 0 && ways.get(slot) == Some(&ways[layer - 1].opposite()) => return None,
            Turns::NoUTurn => (slot, slot + 1),
            Turns::Alternate => (4 * layer + slot, 1 - layer),
            Turns::Toggle => {
                let diagonal = layer ^ usize::from(number < 0);
                (4 * diagonal + slot, diagonal)
            }
        };
        Some(self.state(self.template.landing(cell, way, number)?, next_layer))
    }
}
