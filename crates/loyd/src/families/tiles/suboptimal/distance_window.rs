//! A window in which a tile's cost depends only on its distance from home, however far that is.

use super::beam::{BLOCK, ILLEGAL, Node, Positions, Window};
use super::frame::Frame;
use super::grid::{Coord, Grid, stepped};
use crate::grid::Direction;

/// The most cells in a window.
pub(super) const CELLS: usize = 64;
/// Costs are whole numbers of this fraction of a typical move's gain.
const SCALE: f32 = 64.0;

/// What it costs for a tile to be some rows and columns from home.
pub(super) struct DistanceCosts {
    reach: isize,
    /// By rows apart, then by columns from `-reach` to `reach`.
    costs: Vec<i32>,
}

impl DistanceCosts {
    /// For offsets within `frame`.
    pub(super) fn new(frame: Frame, cost: impl Fn(usize, usize) -> f32) -> Self {
        let reach = frame.columns;
        let offsets = (0..frame.rows as usize).flat_map(|down| (-reach..=reach).map(move |across| (down, across)));
        Self {
            reach,
            costs: offsets.map(|(down, across)| (SCALE * cost(down, across.unsigned_abs())) as i32).collect(),
        }
    }

    /// The costs of an offset and of those to its right.
    fn row_from(&self, (down, across): Coord) -> &[i32] {
        &self.costs[(down.abs() * (2 * self.reach + 1) + self.reach + across) as usize..]
    }
}

/// A [`Window`] in which a tile is named by the cell that it starts in.
pub(super) struct DistanceWindow {
    start: [u8; CELLS.next_multiple_of(BLOCK)],
    blank: usize,
    shape: Coord,
    neighbours: [[u8; 4]; CELLS],
    /// By tile, the blank included, and cell.
    costs: Box<[[i32; CELLS]; CELLS]>,
}

impl DistanceWindow {
    pub(super) fn new() -> Self {
        let (start, costs) = (std::array::from_fn(|cell| cell as u8), Box::new([[0; CELLS]; CELLS]));
        Self { start, blank: 0, shape: (0, 0), neighbours: [[0; 4]; CELLS], costs }
    }

    /// Becomes the part of `grid` in `frame`, which must hold the blank.
    pub(super) fn set(
        &mut self,
        grid: &Grid,
        frame: Frame,
        distance_costs: &DistanceCosts,
        blank_cost: impl Fn(Coord) -> f32,
    ) {
        self.reshape(frame);
        let (blank, columns) = (frame.blank(grid), frame.columns as usize);
        for (tile, coord) in frame.coords().enumerate() {
            let costs = &mut self.costs[tile][..frame.area()];
            if coord == blank {
                self.blank = tile;
                costs
                    .iter_mut()
                    .zip(frame.coords())
                    .for_each(|(cost, coord)| *cost = (SCALE * blank_cost(coord)) as i32);
                continue;
            }
            let home = frame.home(grid, coord);
            for (row, down) in costs.chunks_exact_mut(columns).zip(-home.0..) {
                row.copy_from_slice(&distance_costs.row_from((down, -home.1))[..columns]);
            }
        }
    }

    fn reshape(&mut self, frame: Frame) {
        if std::mem::replace(&mut self.shape, (frame.rows, frame.columns)) == (frame.rows, frame.columns) {
            return;
        }
        for (coord, neighbours) in frame.coords().zip(&mut self.neighbours) {
            *neighbours = Direction::ALL.map(|step| {
                let next = stepped(coord, step);
                let (row, column) = if frame.contains(next) { next } else { coord };
                (row * frame.columns + column) as u8
            });
        }
    }
}

impl Window for DistanceWindow {
    fn start(&self) -> (&[u8], usize) {
        (&self.start, self.blank)
    }

    #[inline(always)]
    fn neighbour(&self, cell: usize, step: Direction) -> usize {
        self.neighbours[cell % CELLS][step as usize].into()
    }

    #[inline(always)]
    fn play(&self, parent: &[u8], child: &mut [u8], blank: usize, next: usize) {
        child[..CELLS].copy_from_slice(&parent[..CELLS]);
        child[blank % CELLS] = parent[next % CELLS];
    }

    fn evaluate(&self, positions: Positions<'_>, nodes: &mut [Node], costs: &mut [[i32; 3]]) {
        let pull = &self.costs[self.blank % CELLS];
        for (index, (node, costs)) in nodes.iter_mut().zip(costs).enumerate() {
            let (position, blank) = (positions.get(index), usize::from(node.blank) % CELLS);
            for (way, step) in node.onward().into_iter().enumerate() {
                let next = self.neighbour(blank, step) % CELLS;
                node.movers[way] = position[next];
                let tile = &self.costs[usize::from(position[next]) % CELLS];
                let after = node.cost - pull[blank] + pull[next] + tile[blank] - tile[next];
                costs[way] = std::hint::select_unpredictable(next == blank, ILLEGAL, after);
            }
        }
    }
}
