//! The geometry of a board of at most 25 cells, with sets of cells as bit masks.

/// The most cells that a board may have.
pub(crate) const MAX_CELLS: usize = 25;

/// A cell, counted in reading order from 0.
pub(super) type Cell = u8;

/// A set of cells: bit `n` stands for cell `n`.
pub(super) type Cells = u32;

/// Arrays with an entry for each cell are this long, so that a masked index needs no bounds check.
pub(super) const CELL_SLOTS: usize = MAX_CELLS.next_power_of_two();

/// Where a rotation or reflection takes each cell.
pub(super) type CellMap = [Cell; CELL_SLOTS];

/// The tile on each cell, named by its home cell. The blank is named by its home too.
pub(super) type Tiles = [Cell; CELL_SLOTS];

/// The index of `cell` in a [`CellMap`] or in [`Tiles`], for hot loops.
#[inline(always)]
pub(super) fn slot(cell: Cell) -> usize {
    usize::from(cell) % CELL_SLOTS
}

/// A board's shape, stood upright so that it is never wider than tall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Grid {
    pub rows: u8,
    pub columns: u8,
}

impl Grid {
    pub fn cell_count(self) -> usize {
        usize::from(self.rows * self.columns)
    }

    pub fn cells(self) -> std::ops::Range<Cell> {
        0..self.rows * self.columns
    }

    pub fn all(self) -> Cells {
        (1 << self.cell_count()) - 1
    }

    pub fn row_and_column(self, cell: Cell) -> (u8, u8) {
        (cell / self.columns, cell % self.columns)
    }

    pub fn distance(self, from: Cell, to: Cell) -> u8 {
        let (from, to) = (self.row_and_column(from), self.row_and_column(to));
        from.0.abs_diff(to.0) + from.1.abs_diff(to.1)
    }

    /// The cells beside `cell`, lowest first. Every search tries moves in this order, so all of
    /// them find the same solution.
    pub fn neighbours(self, cell: Cell) -> impl DoubleEndedIterator<Item = Cell> {
        let (row, column) = self.row_and_column(cell);
        [
            (row > 0).then(|| cell - self.columns),
            (column > 0).then(|| cell - 1),
            (column + 1 < self.columns).then(|| cell + 1),
            (row + 1 < self.rows).then(|| cell + self.columns),
        ]
        .into_iter()
        .flatten()
    }

    /// The cells for which `wanted(row, column)` holds.
    pub fn select(self, wanted: impl Fn(u8, u8) -> bool) -> Cells {
        let chosen = self.cells().filter(|&cell| wanted(cell / self.columns, cell % self.columns));
        chosen.fold(0, |cells, cell| cells | 1 << cell)
    }

    /// The rotations and reflections that keep the shape. The identity comes first.
    pub fn symmetries(self) -> Vec<CellMap> {
        let count = if self.rows == self.columns { 8 } else { 4 };
        (0..count).map(|flips| self.symmetry(flips)).collect()
    }

    fn symmetry(self, flips: u8) -> CellMap {
        let mut map = CellMap::default();
        for cell in self.cells() {
            let (mut row, mut column) = self.row_and_column(cell);
            if flips & 1 != 0 {
                column = self.columns - 1 - column;
            }
            if flips & 2 != 0 {
                row = self.rows - 1 - row;
            }
            if flips & 4 != 0 {
                (row, column) = (column, row);
            }
            map[usize::from(cell)] = row * self.columns + column;
        }
        map
    }
}

/// Splits the cells that a pattern leaves free into the regions that the blank can roam.
#[derive(Clone, Copy)]
pub(super) struct Flood {
    columns: u8,
    all: Cells,
    has_left: Cells,
}

impl Flood {
    pub fn new(grid: Grid) -> Self {
        Self { columns: grid.columns, all: grid.all(), has_left: grid.select(|_, column| column > 0) }
    }

    /// The cells beside any of `cells`.
    pub fn beside(self, cells: Cells) -> Cells {
        let sideways = (cells & self.has_left) >> 1 | (cells << 1) & self.has_left;
        (sideways | cells >> self.columns | cells << self.columns) & self.all
    }

    /// The cells that a blank on `blank` reaches without moving a tile on `occupied`.
    pub fn region(self, occupied: Cells, blank: Cell) -> Cells {
        let mut region = 1 << blank;
        loop {
            let grown = region | self.beside(region) & !occupied;
            if grown == region {
                return region;
            }
            region = grown;
        }
    }

    /// Every region, ordered by its lowest cell.
    pub fn regions(self, occupied: Cells) -> impl Iterator<Item = Cells> {
        let mut free = self.all & !occupied;
        std::iter::from_fn(move || {
            let region = self.region(occupied, members(free).next()?);
            free &= !region;
            Some(region)
        })
    }

    /// Every way for a tile to slide into `region`, as the cells that it leaves and enters.
    pub fn slides(self, occupied: Cells, region: Cells) -> impl Iterator<Item = (Cell, Cell)> {
        members(self.beside(region) & occupied)
            .flat_map(move |from| members(self.beside(1 << from) & region).map(move |to| (from, to)))
    }
}

/// The cells of a set, lowest first.
pub(super) fn members(mut cells: Cells) -> impl Iterator<Item = Cell> {
    std::iter::from_fn(move || {
        let cell = (cells != 0).then(|| cells.trailing_zeros() as Cell)?;
        cells &= cells - 1;
        Some(cell)
    })
}

/// Where `map` takes a set of cells.
pub(super) fn mapped(cells: Cells, map: &CellMap) -> Cells {
    members(cells).fold(0, |image, cell| image | 1 << map[usize::from(cell)])
}

/// How many of `cells` come before `cell`.
#[inline(always)]
pub(super) fn count_before(cells: Cells, cell: Cell) -> usize {
    (cells & ((1 << cell) - 1)).count_ones() as usize
}
