//! A learned, inadmissible heuristic, for windows of up to 15x15.
//!
//! The estimate is a weighted sum of [`features`], with weights for each of the [`phases`] of a solution.
//! [`LearnedHeuristic`] turns them into tables, from which the change that a move makes takes a few dozen look-ups.
//! A position holds the window twice:
//!
//! ```text
//!   by rows    # # # #     by columns   # # #      # a wall, so that every cell has eight neighbours
//!              # a b c                  # a d
//!              # d _ e                  # b _
//!              # # # # #                # c e  ...
//! ```

mod conflicts;
mod features;
mod pairs;
mod phases;
pub(super) mod plain;
#[cfg(test)]
mod tests;
pub mod training;
mod weights;

use self::conflicts::{AxisView, ConflictSum, Lanes, Portable};
pub(super) use self::features::Target;
use self::features::{FEATURES, HORIZON};
use self::pairs::{AROUND, BLANK_KIND, KINDS, PairCosts, WALL_KIND, kind_of_offset};
pub(super) use self::phases::PHASES;
use super::beam::{BLOCK, ILLEGAL, MAX_CELLS, Node, Positions, READABLE, Window, hash_change};
use super::frame::Frame;
use super::grid::{Coord, Grid, stepped};
use crate::grid::Direction;

/// The most rows, and the most columns, that homes can be spread over.
pub(super) const SPAN: isize = 15;
/// Boards up to this side have weights of their own.
const MAX_SMALL_SIDE: isize = 8;
/// Costs are whole numbers of this fraction of a weight.
const SCALE: f32 = 32.0;
/// These bytes have 15 for their home line, which no tile has.
const BLANK: u8 = 0xff;
const WALL: u8 = 0xf0;

/// A weight for each feature, in one phase.
#[derive(Clone)]
pub(super) struct Weights(Vec<f32>);

impl Weights {
    /// Those for solving `frame`.
    pub(super) fn learned(frame: Frame) -> [Self; PHASES] {
        if frame.rows.max(frame.columns) <= MAX_SMALL_SIDE { weights::SMALL } else { weights::LARGE }.map(Self::of)
    }

    /// From features and their weights in thousandths.
    fn of(list: &[(u16, i16)]) -> Self {
        let mut weights = vec![0.0; FEATURES];
        for &(feature, thousandths) in list {
            weights[usize::from(feature)] = f32::from(thousandths) / 1000.0;
        }
        Self(weights)
    }

    /// The weighted sum of the features that `list` emits.
    fn sum(&self, list: impl FnOnce(&mut dyn FnMut(usize, f32))) -> f32 {
        let mut total = 0.0;
        list(&mut |feature, value| total += self.0[feature] * value);
        total
    }
}

/// The outline of a window.
#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub(super) struct WindowShape {
    pub(super) rows: isize,
    pub(super) columns: isize,
    /// How far above and left of the window homes are told apart. Farther ones count as that far.
    pub(super) margin: Coord,
    /// For each axis, the first and the last line, if there is a wall beside it.
    pub(super) edges: [[Option<isize>; 2]; 2],
}

impl WindowShape {
    /// For the `window` at `corner` of `frame`, with as wide a margin as fits.
    pub(super) fn within(frame: Frame, (top, left): Coord, window: Frame) -> Self {
        let Frame { rows, columns, .. } = window;
        let edges = |first, lines, all| [(first == 0).then_some(0), (first + lines == all).then_some(lines - 1)];
        let edges = [edges(top, rows, frame.rows), edges(left, columns, frame.columns)];
        Self { rows, columns, margin: ((SPAN - rows) / 2, (SPAN - columns) / 2), edges }
    }
}

/// What a cell needs to evaluate a move.
#[derive(Clone)]
struct Square {
    /// The kind of each byte's offset from here, and what it costs for it to stand here.
    kinds: [u8; 256],
    costs: [i32; 256],
    coord: [u8; 2],
    /// This cell's place in the copy by columns.
    transposed_cell: u16,
    neighbours: [u16; 4],
}

/// A [`Window`] that evaluates positions by learned weights.
pub(super) struct LearnedHeuristic {
    weights: [Weights; PHASES],
    phase: usize,
    /// If the window is to be solved completely.
    target: Option<Target>,
    shape: WindowShape,
    start: Vec<u8>,
    blank: usize,
    squares: Box<[Square; MAX_CELLS]>,
    pairs: Box<PairCosts>,
    /// By axis, line and home line.
    conflicts: Box<[[[[Lanes; 3]; 16]; 16]; 2]>,
    /// By axis and place.
    sides: [[Lanes; 16]; 2],
}

fn boxed<T: Clone, const N: usize>(value: T) -> Box<[T; N]> {
    vec![value; N].into_boxed_slice().try_into().unwrap_or_else(|_| unreachable!("the length is N"))
}

impl LearnedHeuristic {
    pub(super) fn new(weights: [Weights; PHASES]) -> Self {
        let square = Square {
            kinds: [WALL_KIND as u8; 256],
            costs: [0; 256],
            coord: [0; 2],
            transposed_cell: 0,
            neighbours: [0; 4],
        };
        let (squares, conflicts) = (boxed(square), boxed([[[[0; 16]; 3]; 16]; 16]));
        let (shape, sides) = (WindowShape::default(), [[[0; 16]; 16]; 2]);
        let (pairs, start) = (PairCosts::new(&weights[0]), Vec::new());
        Self { weights, phase: 0, target: None, shape, start, blank: 0, squares, pairs, conflicts, sides }
    }

    pub(super) fn fits(frame: Frame) -> bool {
        frame.rows.max(frame.columns) <= SPAN
    }

    /// [`set_target`](Self::set_target) for a `frame` that holds all of the grid's misplaced tiles.
    pub(super) fn set_frame(&mut self, grid: &Grid, frame: Frame) -> u64 {
        let blank_home = frame.coord(grid, grid.blank_home());
        let target = Target { rows: frame.rows, columns: frame.columns, blank_home };
        self.set_target(target, |coord| Some(frame.home(grid, coord)).filter(|&home| home != blank_home))
    }

    /// Sets up a window that is to be solved completely. Returns the goal's hash, relative to the start's.
    pub(super) fn set_target(&mut self, target: Target, home: impl Fn(Coord) -> Option<Coord>) -> u64 {
        let Target { rows, columns, .. } = target;
        let edges = [rows, columns].map(|lines| [Some(0), Some(lines - 1)]);
        self.place_tiles(WindowShape { rows, columns, margin: (0, 0), edges }, |coord| Some(home(coord)));
        self.target = Some(target);
        self.aim(target, self.phase_of(&self.start));
        let moved = |coord| Some(hash_change(self.start[self.cell(coord)], self.cell(coord), self.cell(home(coord)?)));
        self.coords().filter_map(moved).fold(0, u64::wrapping_add)
    }

    /// Sets up any window. `holds` gives a cell's tile as its home, `Some(None)` for the blank, and `None` for a wall.
    /// `costs_of` a tile, or the blank, gives its cost in each cell. The costs of pairs in `phase` are added to that.
    pub(super) fn set<C: Fn(Coord) -> f32>(
        &mut self,
        shape: WindowShape,
        phase: usize,
        holds: impl Fn(Coord) -> Option<Option<Coord>>,
        costs_of: impl Fn(Option<Coord>) -> C,
    ) {
        self.target = None;
        self.place_tiles(shape, holds);
        self.enter(phase);
        self.fill_tile_costs(costs_of);
    }

    fn place_tiles(&mut self, shape: WindowShape, holds: impl Fn(Coord) -> Option<Option<Coord>>) {
        self.reshape(shape);
        let size = self.transposed_cell((shape.rows, shape.columns));
        self.start.clear();
        self.start.resize(size.next_multiple_of(BLOCK), WALL);
        let cells: Vec<_> = self.coords().map(|coord| (coord, self.cell(coord))).collect();
        for &(coord, cell) in &cells {
            let Some(home) = holds(coord) else { continue };
            let byte = home.map_or(BLANK, |home| self.byte(home));
            let transposed_cell = self.transposed_cell(coord);
            (self.start[cell], self.start[transposed_cell]) = (byte, byte.rotate_left(4));
            if home.is_none() {
                self.blank = cell;
            }
        }
        for &(coord, cell) in &cells {
            let beside = |step| self.cell(stepped(coord, step));
            let open = Direction::ALL.map(beside).map(|next| if self.start[next] == WALL { cell } else { next } as u16);
            self.squares[cell].neighbours = open;
        }
    }

    fn fill_tile_costs<C: Fn(Coord) -> f32>(&mut self, costs_of: impl Fn(Option<Coord>) -> C) {
        let mut has_costs = [false; 256];
        let cells: Vec<_> = self.coords().map(|coord| (coord, self.cell(coord))).collect();
        for byte in cells.iter().map(|&(_, cell)| self.start[cell]).filter(|&byte| byte != WALL) {
            if !std::mem::replace(&mut has_costs[usize::from(byte)], true) {
                let cost = costs_of((byte != BLANK).then(|| self.home(byte)));
                for &(coord, cell) in &cells {
                    self.squares[cell].costs[usize::from(byte)] = (cost(coord) * SCALE) as i32;
                }
            }
        }
    }

    /// Makes the tables that depend only on the outline.
    fn reshape(&mut self, shape: WindowShape) {
        let old = std::mem::replace(&mut self.shape, shape);
        if (old.rows, old.columns, old.margin) != (shape.rows, shape.columns, shape.margin) {
            for coord in self.coords() {
                let mut kinds: [u8; 256] = std::array::from_fn(|byte| {
                    let home = self.home(byte as u8);
                    kind_of_offset((home.0 - coord.0, home.1 - coord.1))
                });
                (kinds[usize::from(BLANK)], kinds[usize::from(WALL)]) = (BLANK_KIND as u8, WALL_KIND as u8);
                let (transposed_cell, cell) = (self.transposed_cell(coord) as u16, self.cell(coord));
                let square = &mut self.squares[cell];
                (square.kinds, square.coord, square.transposed_cell) =
                    (kinds, [coord.0 as u8, coord.1 as u8], transposed_cell);
            }
            self.sides = [shape.columns, shape.rows].map(|length| {
                square_table(
                    |own, place| if (place as isize) < length { (own as i8 - place as i8).signum() } else { 0 },
                )
            });
        }
        if old != shape {
            self.fill_conflict_costs();
        }
    }

    fn fill_conflict_costs(&mut self) {
        self.fill_axis(0, self.shape.rows, self.shape.margin.0);
        self.fill_axis(1, self.shape.columns, self.shape.margin.1);
    }

    fn fill_axis(&mut self, axis: usize, lines: isize, margin: isize) {
        self.conflicts[axis] = [[[[0; 16]; 3]; 16]; 16];
        let homes_near = |line: isize| (line - HORIZON).max(-margin)..(line + HORIZON + 1).min(SPAN - margin);
        for line in 0..lines {
            for home in homes_near(line) {
                let rows = &mut self.conflicts[axis][line as usize][(home + margin) as usize];
                for (other, penalties) in (line - 1..).zip(rows) {
                    for other_home in homes_near(other) {
                        let (edges, second) = (self.shape.edges[axis], (other, other_home));
                        let sum = self.weights[self.phase]
                            .sum(|mut emit| features::conflict((line, home), second, edges, &mut emit));
                        penalties[(other_home + margin) as usize] = (sum * SCALE).round() as i8;
                    }
                }
            }
        }
    }

    fn coords(&self) -> impl Iterator<Item = Coord> + use<> {
        let WindowShape { rows, columns, .. } = self.shape;
        (0..rows).flat_map(move |row| (0..columns).map(move |column| (row, column)))
    }

    fn cell(&self, (row, column): Coord) -> usize {
        ((row + 1) * (self.shape.columns + 1) + column + 1) as usize
    }

    fn transposed_cell(&self, (row, column): Coord) -> usize {
        self.cell((self.shape.rows + 1, 0)) + ((column + 1) * (self.shape.rows + 1) + row) as usize
    }

    fn byte(&self, (row, column): Coord) -> u8 {
        let (above, left) = self.shape.margin;
        ((row + above).clamp(0, SPAN - 1) * 16 + (column + left).clamp(0, SPAN - 1)) as u8
    }

    fn home(&self, byte: u8) -> Coord {
        (isize::from(byte >> 4) - self.shape.margin.0, isize::from(byte & 15) - self.shape.margin.1)
    }

    #[inline(always)]
    fn square(&self, cell: usize) -> &Square {
        &self.squares[cell % MAX_CELLS]
    }

    #[inline(always)]
    fn kinds_around(&self, position: &[u8; READABLE], cell: usize, strides: &[isize; 8]) -> [usize; 8] {
        let mut kinds = [0; 8];
        for way in 0..8 {
            let cell = cell.wrapping_add_signed(strides[way]) % MAX_CELLS;
            kinds[way] = usize::from(self.squares[cell].kinds[usize::from(position[cell])]) % KINDS;
        }
        kinds
    }

    #[inline(always)]
    fn axis_views(&self, cell: usize, tile: u8) -> [AxisView<'_>; 2] {
        let square = self.square(cell);
        let [row, column] = [usize::from(square.coord[0] % 16), usize::from(square.coord[1] % 16)];
        let (across, down) = (self.shape.columns as usize + 1, self.shape.rows as usize + 1);
        let by_rows = AxisView {
            start: cell - column - across,
            stride: across,
            home: tile & 15,
            sides: &self.sides[0][column],
            penalties: &self.conflicts[0][row][usize::from(tile >> 4)],
        };
        let by_columns = AxisView {
            start: usize::from(square.transposed_cell) - row - down,
            stride: down,
            home: tile >> 4,
            sides: &self.sides[1][row],
            penalties: &self.conflicts[1][column][usize::from(tile & 15)],
        };
        [by_rows, by_columns]
    }

    #[inline(always)]
    fn evaluate_with(
        &self,
        conflict_sum: impl ConflictSum,
        positions: Positions<'_>,
        nodes: &mut [Node],
        costs: &mut [[i32; 3]],
    ) {
        let strides = AROUND.map(|(down, right)| down * (self.shape.columns + 1) + right);
        let over_blank = &self.pairs.over_blank;
        for (index, (node, costs)) in nodes.iter_mut().zip(costs).enumerate() {
            let (position, blank) = (positions.get(index), usize::from(node.blank));
            let (to, around_to) = (self.square(blank), self.kinds_around(position, blank, &strides));
            for ((step, cost), mover) in node.onward().into_iter().zip(costs).zip(&mut node.movers) {
                let next = usize::from(to.neighbours[step as usize]);
                if next == blank {
                    *cost = ILLEGAL;
                    continue;
                }
                let (from, tile) = (self.square(next), position[next % MAX_CELLS]);
                *mover = tile;
                let alone = |square: &Square| square.costs[usize::from(tile)] - square.costs[usize::from(BLANK)];
                let after = usize::from(to.kinds[usize::from(tile)]) % KINDS;
                let before = usize::from(from.kinds[usize::from(tile)]) % KINDS;
                let around_from = self.kinds_around(position, next, &strides);
                let mut pairs = self.pairs.swaps[step as usize][after][before];
                for way in 0..8 {
                    pairs += over_blank[way][after][around_to[way]] - over_blank[way][before][around_from[way]];
                }
                let conflicts =
                    conflict_sum.change(position, self.axis_views(next, tile), self.axis_views(blank, tile));
                *cost = node.cost + alone(to) - alone(from) + i32::from(pairs) + conflicts;
            }
        }
    }
}

fn square_table<T, const N: usize>(entry: impl Fn(usize, usize) -> T) -> [[T; N]; N] {
    std::array::from_fn(|first| std::array::from_fn(|second| entry(first, second)))
}

impl Window for LearnedHeuristic {
    fn start(&self) -> (&[u8], usize) {
        (&self.start, self.blank)
    }

    #[inline(always)]
    fn neighbour(&self, cell: usize, step: Direction) -> usize {
        self.square(cell).neighbours[step as usize].into()
    }

    #[inline(always)]
    fn play(&self, parent: &[u8], position: &mut [u8], blank: usize, next: usize) {
        position.copy_from_slice(parent);
        let tile = parent[next];
        (position[blank], position[next]) = (tile, BLANK);
        position[usize::from(self.square(next).transposed_cell)] = BLANK;
        position[usize::from(self.square(blank).transposed_cell)] = tile.rotate_left(4);
    }

    fn evaluate(&self, positions: Positions<'_>, nodes: &mut [Node], costs: &mut [[i32; 3]]) {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = crate::cpu::Avx2::detect() {
            return avx2.enable(
                #[inline(always)]
                || self.evaluate_with(avx2, positions, nodes, costs),
            );
        }
        self.evaluate_with(Portable, positions, nodes, costs);
    }
}
