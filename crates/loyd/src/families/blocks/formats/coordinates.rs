//! Telling lists of pieces by their coordinates. Their conventions differ too much to be read, so they are refused.

use super::rectangle;
use crate::error::{Error, ErrorCode};
use crate::families::blocks::Blocks;
use crate::grid::{Cell, Size};

pub const HOW_TO_DRAW: &str = "draw the board with a label for each piece and . for empty, and name the goal, as in \
    BAAC/BAAC/DEEF/DGHF/I..J with `goal: A r4c2`; for cars, add `rails: yes`";

pub fn refusal() -> Error {
    let message = "this lists pieces by their coordinates, in a form that loyd does not read";
    Error::new(ErrorCode::Unsupported, message).with_help(HOW_TO_DRAW)
}

/// The runs of digits and the runs of letters in `text`.
fn tokens(text: &str) -> impl Iterator<Item = &str> {
    let same_class = |one: &u8, next: &u8| one.is_ascii_digit() == next.is_ascii_digit();
    let words = text.split(|letter: char| !letter.is_ascii_alphanumeric());
    words.flat_map(move |word| word.as_bytes().chunk_by(same_class).flat_map(str::from_utf8))
}

/// Whether `text` has fields such as `x` and `y`, or `row` and `col`, for several things.
pub fn names_coordinates(text: &str) -> bool {
    let count =
        |names: &[&str]| tokens(text).filter(|word| names.iter().any(|name| name.eq_ignore_ascii_case(word))).count();
    let pairs = (count(&["x"]).min(count(&["y"]))).max(count(&["row"]).min(count(&["col", "column"])));
    let has_numbers = tokens(text).filter(|word| word.parse::<u8>().is_ok()).nth(1).is_some();
    let describes_pieces =
        count(&["length", "len", "size", "width", "w", "orientation", "direction", "horizontal"]) > 0;
    has_numbers && describes_pieces && (pairs > 0 || count(&["pos", "position"]) > 0)
}

/// Whether most of `lines` are cars such as `X 2 0 H 2` or `A02V`.
pub fn lists_cars(lines: &[&str]) -> bool {
    const ORIENTATIONS: [&str; 8] = ["h", "v", "horizontal", "vertical", "horiz", "vert", "true", "false"];
    let is_car = |line: &&&str| {
        let digits = line.bytes().filter(u8::is_ascii_digit).count();
        let is_orientation = |word: &str| ORIENTATIONS.iter().any(|known| known.eq_ignore_ascii_case(word));
        // In `XH12`, the label and the orientation run together.
        let is_run_on = |word: &str| word.len() == 2 && is_orientation(&word[1..]);
        digits >= 2 && !line.contains(['.', '#']) && tokens(line).any(|word| is_orientation(word) || is_run_on(word))
    };
    let cars = lines.iter().filter(is_car).count();
    cars >= 2 && cars + 3 >= lines.iter().filter(|line| !line.trim_ascii().is_empty()).count().min(2 * cars + 3)
}

/// Whether `lines` end each in four numbers that are rectangles in a tray, none on another, by some convention. The
/// tray's size may stand above.
pub fn lists_rectangles(lines: &[&str]) -> bool {
    let numbers = |line: &&str| tokens(line).filter_map(|word| word.parse().ok()).collect::<Vec<usize>>();
    let rows: Vec<_> =
        lines.iter().filter(|line| !line.starts_with('#')).map(numbers).filter(|row| !row.is_empty()).collect();
    let (header, rows) = rows.split_at(rows.iter().take(3).take_while(|row| row.len() < 4).count());
    let width = rows.first().map_or(0, Vec::len);
    let tray = header.iter().find(|row| row.len() == 2).map(|row| Size::new(row[0], row[1]));
    let is_even = rows.iter().all(|row| row.len() == width);
    // A fifth number is the piece's own, so it counts up.
    let is_numbered = || rows.windows(2).all(|pair| pair[1][0] == pair[0][0] + 1);
    if rows.len() < if tray.is_some() { 2 } else { 3 } || !is_even || !(width == 4 || width == 5 && is_numbered()) {
        return false;
    }
    let conventions: [fn([usize; 4]) -> Option<[usize; 4]>; 4] = [
        Some,
        |[height, width, row, column]| Some([row, column, height, width]),
        |[width, height, row, column]| Some([row, column, height, width]),
        |[row, column, bottom, right]| {
            Some([row, column, bottom.checked_sub(row)? + 1, right.checked_sub(column)? + 1])
        },
    ];
    conventions.iter().any(|convention| {
        let pieces: Option<Vec<_>> = rows.iter().map(|row| convention(*row.last_chunk()?)).collect();
        pieces.is_some_and(|pieces| (0..=1).any(|origin| fill_a_tray(&pieces, origin, tray).is_some()))
    })
}

/// `Some` if `pieces`, each a row, a column, a height and a width, lie side by side in `tray`. With no tray, they must
/// fill most of the box from the origin.
fn fill_a_tray(pieces: &[[usize; 4]], origin: usize, tray: Option<Size>) -> Option<()> {
    let room = Size::new(Blocks::MAX_SIDE, Blocks::MAX_SIDE);
    let (mut taken, mut used, mut covered) = (vec![false; room.area()], Size::new(0, 0), 0);
    for &[row, column, height, width] in pieces {
        let (corner, shape) =
            (Cell::new(row.checked_sub(origin)?, column.checked_sub(origin)?), Size::new(height, width));
        let mut cells = rectangle(room, corner, shape).filter(|_| shape.area() > 0)?;
        cells.all(|index| !std::mem::replace(&mut taken[index], true)).then_some(())?;
        used = Size::new(used.rows.max(corner.row + height), used.columns.max(corner.column + width));
        covered += shape.area();
    }
    let sides = |size: Size| [size.rows.min(size.columns), size.rows.max(size.columns)];
    let fits = |tray| sides(used).iter().zip(sides(tray)).all(|(&used, side)| used <= side);
    tray.map_or(covered * 3 >= used.area() * 2, fits).then_some(())
}
