//! Finding tiles boards that a batch draws as grids, whose rows would each pass for a puzzle.

use super::keys::items;
use super::numbers::{Census, tile};

const LONGEST_SIDE: usize = 32;
/// Two rows of two are too few to tell from two small mazes.
const FEWEST_CELLS: usize = 6;
const MOST_SLIPS: usize = 2;

/// How many of `lines`, from the first, draw one tiles board and perhaps its size. It is 1 if they draw none.
pub(super) fn lines_of_board<'a>(mut lines: impl Iterator<Item = &'a str> + Clone) -> usize {
    let rows = rows_of_board(lines.clone()).map(|(rows, _)| rows);
    let Some(header) = lines.next().and_then(cells).filter(|header| header.len() <= 2) else {
        return rows.unwrap_or(1);
    };
    let measures = |&(rows, columns): &(usize, usize)| {
        let (first, last) = (tile(header[0]), tile(header[header.len() - 1]));
        let (rows, columns) = (Some(rows as u32), Some(columns as u32));
        (first, last) == (rows, columns) || (first, last) == (columns, rows)
    };
    rows.or_else(|| rows_of_board(lines).filter(measures).map(|(rows, _)| rows + 1)).unwrap_or(1)
}

/// The rows and columns of the tallest board, mistyped or not, that `lines` begin with.
fn rows_of_board<'a>(lines: impl Iterator<Item = &'a str>) -> Option<(usize, usize)> {
    let mut rows = lines.take(LONGEST_SIDE).map_while(cells);
    let mut all = rows.next()?;
    let (columns, mut complete, mut mistyped) = (all.len(), None, None);
    for row in rows.take_while(|row| row.len() == columns) {
        all.extend(row);
        let mut tiles: Vec<_> = all.iter().map(|cell| tile(cell)).collect();
        tiles.sort_unstable();
        // More rows cannot mend repeats, so a long list of flat boards is passed over quickly.
        if tiles.windows(2).filter(|pair| pair[0] == pair[1]).count() > MOST_SLIPS {
            break;
        }
        match Census::of(&all) {
            census if census.is_complete() && all.len() >= FEWEST_CELLS => complete = Some(all.len() / columns),
            census if census.is_nearly_complete() && all.len() == columns * columns => mistyped = Some(columns),
            _ => {}
        }
    }
    Some((complete.max(mistyped)?, columns))
}

fn cells(line: &str) -> Option<Vec<&str>> {
    let cells: Vec<_> =
        items(line).take(LONGEST_SIDE + 1).map(|cell| tile(cell).map(|_| cell)).collect::<Option<_>>()?;
    (1..=LONGEST_SIDE).contains(&cells.len()).then_some(cells)
}

#[cfg(test)]
mod tests {
    use super::lines_of_board;

    #[test]
    fn only_rows_that_make_a_board_are_joined() {
        let cases = [
            ("1 2 3 4|5 6 7 8|9 10 11 12|13 14 0 15|1 2 3 4", 4),
            ("3|0 1 3|4 2 5|7 8 6|3", 4),
            ("2 3|1,2,3|4,_,5", 3),
            ("1 2 3|4 5 5|7 8 0", 3),
            ("5|0 1 3|4 2 5|7 8 6", 1),
            ("1 2 3 0|1 2 0 3|1 0 3 2|0 1 3 2", 1),
            ("1 2 3 4 5 6 7 8 0|1 2 3 4 5 6 7 0 8", 1),
            ("2 1 0|1 1 0|1 2 0", 1),
            ("1 2/0 3|1 2/3 0", 1),
        ];
        for (lines, wanted) in cases {
            assert_eq!(lines_of_board(lines.split('|')), wanted, "{lines}");
        }
    }
}
