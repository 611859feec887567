//! The 63 places of the four Klotski shapes on a 5x4 board, one bit each.
//!
//! A place and its mirror image are 32 bits apart, so a rotation mirrors a whole position:
//!
//! ```text
//! bit  0 ........ 26 27 .. 31 32 ........ 58 59 .. 62
//!      left places   centred  right places   centred
//! ```

use crate::families::blocks::model::KLOTSKI_SIZE;

pub const ROWS: usize = KLOTSKI_SIZE.rows;
pub const COLUMNS: usize = KLOTSKI_SIZE.columns;
pub const EVERY_CELL: u32 = (1 << (ROWS * COLUMNS)) - 1;

/// Heights and widths.
const SHAPES: [(usize, usize); 4] = [(1, 1), (2, 1), (1, 2), (2, 2)];
const PAIRS: usize = 27;
/// The places whose mirror image is another place.
pub const PAIRED: u64 = ((1 << PAIRS) - 1) * (1 << 32 | 1);

/// The cells of each place, one bit a cell in reading order. The last entry is no place.
pub const CELLS: [u32; 64] = cells_of_places();

const fn cells_of_places() -> [u32; 64] {
    let (mut cells, mut paired, mut centred) = ([0; 64], 0, PAIRS);
    let mut index = 0;
    while index < SHAPES.len() * ROWS * COLUMNS {
        let (height, width) = SHAPES[index / (ROWS * COLUMNS)];
        let (row, column) = (index / COLUMNS % ROWS, index % COLUMNS);
        let first = ((1 << width) - 1) * if height == 2 { 1 << COLUMNS | 1 } else { 1 };
        if row + height <= ROWS && 2 * column + width < COLUMNS {
            cells[paired] = first << (row * COLUMNS + column);
            cells[paired + 32] = first << (row * COLUMNS + COLUMNS - width - column);
            paired += 1;
        } else if row + height <= ROWS && 2 * column + width == COLUMNS {
            cells[centred] = first << (row * COLUMNS + column);
            centred = if centred == 31 { 32 + PAIRS } else { centred + 1 };
        }
        index += 1;
    }
    cells
}

/// The place that covers exactly `cells`, which are not none.
pub fn place_of(cells: u32) -> Option<usize> {
    CELLS.iter().position(|&place| place == cells)
}

/// `position` with the places in `paired` mirrored.
#[inline(always)]
pub fn mirrored(position: u64, paired: u64) -> u64 {
    position ^ (position ^ position.rotate_left(32)) & paired
}
