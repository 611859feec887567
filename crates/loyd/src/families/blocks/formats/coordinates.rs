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

/// Whether most of `lines` are cars such as `X 2 0 H 2`, `A02V` or `A (0,0) (0,1)`.
pub fn lists_cars(lines: &[&str]) -> bool {
    const ORIENTATIONS: [&str; 8] = ["h", "v", "horizontal", "vertical", "horiz", "vert", "true", "false"];
    let is_car = |line: &&&str| {
        let digits = line.bytes().filter(u8::is_ascii_digit).count();
        let is_orientation = |word: &str| ORIENTATIONS.iter().any(|known| known.eq_ignore_ascii_case(word));
        // In `XH12`, the label and the orientation run together.
        let is_run_on = |word: &str| word.len() == 2 && is_orientation(&word[1..]);
        let lists_cells =
            line.starts_with(char::is_alphabetic) && line.matches('(').count() * 2 == digits && digits >= 4;
        digits >= 2
            && !line.contains(['.', '#'])
            && (lists_cells || tokens(line).any(|word| is_orientation(word) || is_run_on(word)))
    };
    let cars = lines.iter().filter(is_car).count();
    cars >= 2 && cars + 3 >= lines.iter().filter(|line| !line.trim_ascii().is_empty()).count().min(2 * cars + 3)
}

/// A row, a column, a height and a width.
type Piece = [usize; 4];

/// Whether each of `lines` ends in four numbers that are pieces in a tray, none on another, by some convention. The
/// tray's size may stand above.
pub fn lists_rectangles(lines: &[&str]) -> bool {
    let lines = lines.iter().filter(|line| !line.starts_with('#')).flat_map(|line| line.split(['/', ']', '}']));
    let numbers = |line| {
        tokens(line).filter_map(|word| word.parse::<u32>().ok()).map(|number| number as usize).collect::<Vec<_>>()
    };
    let rows: Vec<_> = lines.clone().map(numbers).filter(|row| !row.is_empty()).collect();
    let (header, rows) = rows.split_at(rows.iter().take(3).take_while(|row| row.len() < 4).count());
    let width = rows.first().map_or(0, Vec::len);
    let tray = header.iter().find(|row| row.len() == 2).map(|row| Size::new(row[0], row[1]));
    let is_even = rows.iter().all(|row| row.len() == width);
    // A fifth number is the piece's own, so it counts up.
    let is_numbered = || rows.windows(2).all(|pair| pair[1][0] == pair[0][0] + 1);
    if rows.len() < if tray.is_some() { 2 } else { 3 } || !is_even || !(width == 4 || width == 5 && is_numbered()) {
        return false;
    }
    // A small maze may pass for a few scattered pieces by chance. It has one zero, and no labels.
    let zeros = rows.iter().flatten().filter(|&&number| number == 0).count();
    let is_labelled = lines.filter(|line| line.trim_ascii().starts_with(char::is_alphabetic)).count() >= rows.len();
    let may_be_sparse = tray.is_some() || rows.len() >= 6 || zeros >= 2 || is_labelled;
    let is_tray = |read: &dyn Fn([usize; 4]) -> Option<Piece>| {
        let pieces: Option<Vec<_>> = rows.iter().map(|row| read(*row.last_chunk()?)).collect();
        let fills = |(used, covered): (Size, usize)| {
            let sides = |size: Size| [size.rows.min(size.columns), size.rows.max(size.columns)];
            let fits = tray.is_none_or(|tray| sides(used).iter().zip(sides(tray)).all(|(&used, side)| used <= side));
            fits && (may_be_sparse || covered * 3 >= used.area() * 2)
        };
        pieces.is_some_and(|pieces| (0..=1).any(|origin| lay_out(&pieces, origin).is_some_and(fills)))
    };
    let by_corners = |[row, column, bottom, right]: [usize; 4]| {
        Some([row, column, bottom.checked_sub(row)? + 1, right.checked_sub(column)? + 1])
    };
    // A car is a corner, a length and a number for its orientation, in one of a few orders.
    let is_traffic = |order: [usize; 4], upright| {
        is_tray(&|numbers| {
            let [row, column, length, orientation] = order.map(|place| numbers[place]);
            let [height, width] = if orientation == upright { [length, 1] } else { [1, length] };
            ((2..=3).contains(&length) && orientation <= 2).then_some([row, column, height, width])
        })
    };
    const CAR_ORDERS: [[usize; 4]; 4] = [[0, 1, 2, 3], [0, 1, 3, 2], [2, 3, 0, 1], [2, 3, 1, 0]];
    is_tray(&Some)
        || is_tray(&|[height, width, row, column]| Some([row, column, height, width]))
        || is_tray(&|[width, height, row, column]| Some([row, column, height, width]))
        || is_tray(&by_corners)
        || may_be_sparse && CAR_ORDERS.iter().any(|&order| (0..=2).any(|upright| is_traffic(order, upright)))
}

/// The box from the origin that holds `pieces`, and the cells that they cover, if none lies on another.
fn lay_out(pieces: &[Piece], origin: usize) -> Option<(Size, usize)> {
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
    Some((used, covered))
}
