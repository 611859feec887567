//! The tiers of tables for a goal: which tiles share a pattern, from the cheapest to the strongest.

use super::grid::{Cell, CellMap, Cells, Flood, Grid, mapped};
use super::position::Goal;

/// The most partitions in a tier, and the most different groups among them.
pub(super) const MAX_PARTITIONS: usize = 32;
pub(super) const MAX_GROUPS: usize = 64;

/// Partitions that expanded the fewest nodes on random boards. The blank's
/// home is left out of its group. It pays to wrap the blank's home in a large group, and to have a
/// partition unlike its own reflection.
const DRAWN_4X4: [&str; 5] =
    ["aaab/aabb/ccdb/ccdd", "aaaa/aabb/ccbb/cccb", "aaaa/aaac/bbbc/bbbc", "aaaa/aaaa/bbbb/bbbc", "aaaa/aaaa/bbbb/bbbb"];

/// The second is Korf and Felner's partition. Its three rectangles share one table.
const DRAWN_5X5: [&str; 2] = ["aaabb/aabbb/cccdd/cceed/eeedd", "aaabb/aaabb/ddabb/ddccc/ddccc"];

/// A catalogue for the 24-puzzle (Clausecker and Reinefeld, 2019), whose partitions are each used with their transpose.
/// Local search chose them from the tilings by compact hexominoes, to prune the most nodes of trees on random boards.
const CATALOGUE_5X5: [&str; 16] = [
    "aabbb/aabbb/aaacc/dddcc/dddcc",
    "aaabb/aaabb/acccb/dcccb/ddddd",
    "aabbb/aabbb/accdd/accdd/accdd",
    "aabbb/aabbb/aaccc/adccc/ddddd",
    "aaabb/aaabb/accbb/ccddd/ccddd",
    "aabcc/aabcc/abbcc/abbdd/adddd",
    "aabbb/aabbc/aadbc/addcc/dddcc",
    "aabbb/aabbb/acccc/acddd/acddd",
    "aaabb/aaabb/accbb/dcccc/ddddd",
    "aabbb/aabbb/aaccc/daccc/ddddd",
    "aaabb/aaabb/accdb/ccddb/ccddd",
    "aabbb/aabbb/acccd/acccd/adddd",
    "aabbb/aabbb/aacdd/accdd/cccdd",
    "aabbb/aabbc/addbc/addcc/addcc",
    "aabbb/aabbb/aaacc/ddccc/ddddc",
    "aabbb/aabbc/aaabc/dddcc/dddcc",
];

/// What a table measures: the way home for the tiles that belong on `cells`, with the blank ending
/// in the region whose lowest cell is `blank`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Pattern {
    pub cells: Cells,
    pub blank: Cell,
}

impl Pattern {
    pub fn tiles(self) -> usize {
        self.cells.count_ones() as usize
    }

    /// The name of its table in the cache.
    pub fn name(self, grid: Grid) -> String {
        format!("{}x{}-{}-{:07x}-{}", grid.rows, grid.columns, self.tiles(), self.cells, self.blank)
    }
}

/// Some tiles, and the turn of the board that makes them a pattern. Groups that are rotations or
/// reflections of each other get one pattern, and so share a table.
#[derive(Clone, Copy, Debug)]
pub(super) struct Group {
    pub tiles: Cells,
    pub pattern: Pattern,
    pub to_table: CellMap,
}

impl Group {
    fn new(goal: Goal, tiles: Cells) -> Self {
        let region = Flood::new(goal.grid).region(tiles, goal.blank);
        let images = goal.grid.symmetries().into_iter().map(|to_table| {
            let blank = mapped(region, &to_table).trailing_zeros() as Cell;
            Self { tiles, pattern: Pattern { cells: mapped(tiles, &to_table), blank }, to_table }
        });
        images.min_by_key(|group| group.pattern).expect("the identity is a symmetry")
    }
}

/// One heuristic. The groups of each partition hold every tile once.
#[derive(Clone, Debug)]
pub(super) struct Tier {
    /// Each once, however many partitions have it.
    pub groups: Vec<Group>,
    /// The numbers of each partition's groups.
    pub partitions: Vec<Vec<usize>>,
    /// The groups' patterns, each once, the largest first.
    pub patterns: Vec<Pattern>,
}

impl Tier {
    /// The partition that `split` makes for the blank's home, and beside it a reflected one.
    fn reflected(goal: Goal, split: impl Fn(Cell) -> Vec<Cells>) -> Self {
        let first = split(goal.blank);
        let reflected = |reflection: CellMap| -> Vec<Cells> {
            split(reflection[usize::from(goal.blank)]).iter().map(|&tiles| mapped(tiles, &reflection)).collect()
        };
        let second = reflections(goal).map(reflected).find(|other| other.iter().any(|tiles| !first.contains(tiles)));
        Self::new(goal, [first].into_iter().chain(second))
    }

    /// The drawn partitions and their transposes, for a goal on the diagonal. Each must have four groups.
    pub fn catalogue(goal: Goal, drawings: &[&str]) -> Self {
        let symmetries = goal.grid.symmetries();
        let with_transpose = |drawing: &&str| {
            let sets = read_drawing(drawing, goal.blank);
            [0, 4].map(|turn| sets.iter().map(|&tiles| mapped(tiles, &symmetries[turn])).collect())
        };
        Self::new(goal, drawings.iter().flat_map(with_transpose))
    }

    fn new(goal: Goal, partitions: impl IntoIterator<Item = Vec<Cells>>) -> Self {
        let mut groups: Vec<Group> = Vec::new();
        let mut number = |tiles| {
            groups.iter().position(|group| group.tiles == tiles).unwrap_or_else(|| {
                groups.push(Group::new(goal, tiles));
                groups.len() - 1
            })
        };
        let partitions = partitions.into_iter().map(|sets| sets.into_iter().map(&mut number).collect()).collect();
        let mut patterns: Vec<_> = groups.iter().map(|group| group.pattern).collect();
        patterns.sort_by_key(|&pattern| (std::cmp::Reverse(pattern.tiles()), pattern));
        patterns.dedup();
        Self { groups, partitions, patterns }
    }
}

/// The reflections worth a second partition. Those that keep the blank's home need no more tables. A
/// square with none is transposed all the same.
fn reflections(goal: Goal) -> impl Iterator<Item = CellMap> {
    let symmetries = goal.grid.symmetries();
    let transposition = symmetries.get(4).copied();
    let keeps_blank = move |map: &CellMap| map[usize::from(goal.blank)] == goal.blank;
    let candidates = transposition.into_iter().chain([symmetries[1], symmetries[2]]);
    candidates.filter(keeps_blank).chain(transposition)
}

/// Every tier for `goal`, weakest first.
pub(super) fn tiers(goal: Goal) -> Vec<Tier> {
    let grid = goal.grid;
    let drawn = |drawing: &&str| Tier::reflected(goal, |blank| read_drawing(drawing, blank));
    let cut = |groups: usize| Tier::reflected(goal, |blank| cut_evenly(&tour(grid), blank, groups));
    match (grid.rows, grid.columns) {
        (4, 4) => DRAWN_4X4.iter().map(drawn).collect(),
        (5, 5) => {
            let catalogue = (goal.blank == 0).then(|| Tier::catalogue(goal, &CATALOGUE_5X5));
            [cut(6)].into_iter().chain(DRAWN_5X5.iter().map(drawn)).chain(catalogue).collect()
        }
        _ => {
            let mut counts: Vec<_> =
                (4..=largest_group(grid)).map(|size| (grid.cell_count() - 1).div_ceil(size)).collect();
            counts.dedup();
            // Four columns have a second tour, row by row, that is unlike the first. It costs more
            // tables, and saves about four nodes in five.
            let crossed = counts.last().filter(|_| grid.columns == 4).map(|&groups| {
                let [lanes, rows] =
                    [tour(grid), grid.cells().collect()].map(|tour| cut_evenly(&tour, goal.blank, groups));
                Tier::new(goal, [lanes, rows])
            });
            counts.into_iter().map(cut).chain(crossed).collect()
        }
    }
}

/// One tile more would take minutes and gigabytes.
fn largest_group(grid: Grid) -> usize {
    match grid.cell_count() {
        ..=16 => 8,
        17..=22 => 7,
        _ => 6,
    }
}

fn read_drawing(drawing: &str, blank: Cell) -> Vec<Cells> {
    let mut groups = Vec::new();
    for (cell, letter) in drawing.bytes().filter(u8::is_ascii_lowercase).enumerate() {
        let group = usize::from(letter - b'a');
        groups.resize(groups.len().max(group + 1), 0);
        groups[group] |= (1 << cell) & !(1 << blank);
    }
    groups
}

/// Cuts a tour of the board into equal runs. The first run counts the blank as one of its own.
fn cut_evenly(tour: &[Cell], blank: Cell, groups: usize) -> Vec<Cells> {
    let mut tiles = tour.iter().filter(|&&cell| cell != blank);
    let size = |group: usize| (tour.len() + groups - 1 - group) / groups - usize::from(group == 0);
    (0..groups).map(|group| tiles.by_ref().take(size(group)).fold(0, |cells, cell| cells | 1 << cell)).collect()
}

/// The cells in an order whose runs are compact: down and up lanes two or three columns wide.
fn tour(grid: Grid) -> Vec<Cell> {
    let mut cells: Vec<_> = grid.cells().collect();
    if grid.columns > 3 {
        cells.sort_by_key(|&cell| match grid.row_and_column(cell) {
            (row, 0..2) => row,
            (row, _) => 2 * grid.rows - row,
        });
    }
    cells
}
