//! A Klotski as 20 labels on one line: `BAACBAACDEEFDGHFI@@J`.

use crate::families::blocks::KLOTSKI_SIZE;
use crate::families::blocks::read::pieces;
use crate::text::layout::Table;

/// Folds a single row into the 5x4 tray, if that gives it a 2x2 piece. In a row, that piece would be split.
pub fn fold(table: &mut Table<'_>) {
    if table.size.rows == 1 && table.size.area() == KLOTSKI_SIZE.area() {
        let folded = Table { size: KLOTSKI_SIZE, ..table.clone() };
        if pieces::patches(&folded, |_| false, |_| false).iter().any(|patch| super::is_square(&patch.cells)) {
            *table = folded;
        }
    }
}
