//! Klotski boards as nine hex digits.
//!
//! ```text
//! 1  A     9     B     F     0     C     0 0
//! |  10 10 10 01 10 11 11 11 00 00 11 00          BAAC
//! |  B  C  D  E  F  G  H  I  .  .  J              BAAC
//! |                                               DEEF
//! the 2x2's top-left cell; then two bits for      DGHF
//! each cell that is not yet covered               I..J
//! ```

use super::{extent, letter, rectangle};
use crate::error::ErrorCode;
use crate::families::Kind;
use crate::families::blocks::{Blocks, KLOTSKI_SIZE};
use crate::grid::Size;
use crate::text::layout::Table;
use crate::text::numbers::TileSet;
use crate::text::parse_error::{ParseError, ParseResult};

const DIGITS: usize = 9;
/// Zeros at the end may be left off.
const SHORTEST: usize = 5;
/// A shorter run of decimal digits is a code only if it fills the tray.
const SHORTEST_DECIMAL: usize = 7;
const SQUARE: Size = Size::new(2, 2);
/// What each pair of bits stands for.
const SHAPES: [Option<Size>; 4] = [None, Some(Size::new(1, 2)), Some(Size::new(2, 1)), Some(Size::new(1, 1))];

/// The board that `line` encodes, if it is a code.
pub fn read(line: &str, kind: Option<Kind>) -> ParseResult<'_, Option<Table<'_>>> {
    if !(SHORTEST..=DIGITS).contains(&line.len()) || !line.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        return Ok(None);
    }
    let cells = u64::from_str_radix(line, 16).ok().and_then(|code| decode(code << (4 * (DIGITS - line.len()))));
    let tile_set = TileSet::of(&(0..line.len()).map(|at| &line[at..=at]).collect::<Vec<_>>());
    let is_decimal = line.bytes().all(|byte| byte.is_ascii_digit());
    match cells {
        _ if kind.is_none() && tile_set.is_complete() => Ok(None),
        Some(_) if kind.is_none() && is_decimal && tile_set.is_nearly_complete() => {
            let fault = ParseError::new(ErrorCode::Ambiguous, "this could be a Klotski code or a mistyped tiles board");
            Err(fault.at(line).help("add `kind: blocks` or `kind: tiles`"))
        }
        Some(cells) if kind.is_none() && is_decimal && line.len() < SHORTEST_DECIMAL && !is_packed(&cells) => {
            let fault = ParseError::new(ErrorCode::Ambiguous, "this could be a Klotski code or a row of a maze");
            Err(fault.at(line).help("add `kind: blocks` for a code, or join a maze's rows with /"))
        }
        Some(cells) => Ok(Some(Table::of_labels(KLOTSKI_SIZE, cells))),
        None if is_decimal || kind.is_some() => Ok(None),
        None => Err(ParseError::new(ErrorCode::BadValue, "this Klotski code gives pieces that do not fit a 5x4 board")
            .at(line)
            .help("check its digits; the classic layout is 1A9BF0C00")),
    }
}

/// Whether `line` is the code of a tray with the usual two empty cells.
pub fn is_usual(line: &str) -> bool {
    read(line, Some(Kind::Blocks)).is_ok_and(|table| table.is_some_and(|table| is_packed(&table.cells)))
}

fn is_packed(cells: &[&str]) -> bool {
    cells.iter().filter(|&&cell| cell == ".").count() == 2
}

fn decode(code: u64) -> Option<Vec<&'static str>> {
    let mut cells = vec![""; KLOTSKI_SIZE.area()];
    let mut labels = (0..).map_while(letter);
    let mut place = |cells: &mut [&'static str], index: usize, shape: Size| {
        let (label, covered) = (labels.next()?, rectangle(KLOTSKI_SIZE, KLOTSKI_SIZE.cell(index), shape)?);
        covered.into_iter().try_for_each(|index| std::mem::replace(&mut cells[index], label).is_empty().then_some(()))
    };
    place(&mut cells, (code >> 32) as usize, SQUARE)?;
    let mut bits = code as u32;
    for index in 0..cells.len() {
        if cells[index].is_empty() {
            match SHAPES[(bits >> 30) as usize] {
                Some(shape) => place(&mut cells, index, shape)?,
                None => cells[index] = ".",
            }
            bits <<= 2;
        }
    }
    (bits == 0).then_some(cells)
}

/// The code of a 5x4 board with one 2x2 piece and no shape that a code lacks.
pub fn write(blocks: &Blocks) -> Option<String> {
    let square =
        blocks.pieces.iter().find(|piece| extent(&piece.cells) == Some(SQUARE) && blocks.size == KLOTSKI_SIZE)?;
    let (mut bits, mut shift) = (0, 32usize);
    for cell in KLOTSKI_SIZE.cells().filter(|cell| !square.cells.contains(cell)) {
        let pair = match blocks.pieces.iter().find(|piece| piece.cells.contains(&cell)) {
            None => 0,
            Some(piece) if piece.cells[0] != cell => continue,
            Some(piece) => SHAPES.iter().position(|&shape| shape.is_some() && shape == extent(&piece.cells))?,
        };
        shift -= 2;
        bits |= (pair as u32) << shift;
    }
    Some(format!("{:X}{bits:08X}", KLOTSKI_SIZE.index(square.cells[0])))
}
