//! Blocks as a JSON list of rectangles. Pairs are `[row, column]` from 0, and the first block must reach the point.

use serde::{Deserialize, Serialize};

use super::{coordinates, extent, rectangle};
use crate::error::{Error, ErrorCode};
use crate::families::blocks::{Blocks, KLOTSKI_SIZE, spare_labels};
use crate::grid::{Cell, Size};
use crate::text::json::{self, Fields};

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
struct BlockList {
    blocks: Vec<Rectangle>,
    board_size: Option<[usize; 2]>,
    escape_point: Option<[usize; 2]>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Rectangle {
    shape: [usize; 2],
    position: [usize; 2],
}

/// The puzzle text of the object `json`, if that lists pieces. `has_goal` says that a key gives a goal.
pub fn as_text(fields: &Fields<'_>, json: &str, has_goal: bool) -> Result<Option<String>, Error> {
    // With the limit on fields, this bounds the memory that an object can take.
    const MAX_BYTES: usize = 1 << 20;
    let Some(blocks) = fields.get("blocks").map(|blocks| blocks.get()) else {
        let is_list = |name| fields.get(name).is_some_and(|list| list.get().starts_with(['[', '{']));
        let lists_pieces =
            || ["cars", "vehicles", "pieces"].into_iter().any(is_list) || coordinates::names_coordinates(json);
        return if !fields.has_board() && lists_pieces() { Err(coordinates::refusal()) } else { Ok(None) };
    };
    if blocks.len() > MAX_BYTES {
        return Err(Error::new(ErrorCode::TooLarge, "the block list is longer than the limit of 1 MiB"));
    }
    let is_foreign = !blocks.contains("\"shape\"") && blocks.contains(['{', ',']);
    let list: BlockList = json::parse(json).map_err(|error| if is_foreign { coordinates::refusal() } else { error })?;
    list.to_text(has_goal).map(Some)
}

impl BlockList {
    fn to_text(&self, has_goal: bool) -> Result<String, Error> {
        let size = self.board_size.map_or(KLOTSKI_SIZE, |[rows, columns]| Size::new(rows, columns));
        let (side, most) = (Blocks::MAX_SIDE, Blocks::MAX_PIECES);
        if size.rows.max(size.columns) > side || self.blocks.len() > most {
            return Err(Error::new(
                ErrorCode::TooLarge,
                format!("the limit for blocks is {side}x{side} and {most} pieces"),
            ));
        }
        let first = self.blocks.first().ok_or_else(|| Error::new(ErrorCode::Empty, "the list holds no block"))?;
        let board = draw(size, &self.blocks, ErrorCode::BadCell)?;
        let Some(position) = self.escape_point else {
            if !has_goal && size != KLOTSKI_SIZE {
                let error = Error::new(ErrorCode::MissingGoal, format!("this {size} block list has no escapePoint"));
                return Err(error.with_help("add the [row, column] that the first block must reach, counted from 0"));
            }
            return Ok(format!("kind: blocks\n{board}"));
        };
        let goal = draw(size, &[Rectangle { shape: first.shape, position }], ErrorCode::GoalMismatch)?;
        Ok(format!("kind: blocks\n{board}goal:\n{goal}"))
    }
}

fn draw(size: Size, blocks: &[Rectangle], code: ErrorCode) -> Result<String, Error> {
    let mut cells = vec![String::from("."); size.area()];
    for ((block, label), number) in blocks.iter().zip(spare_labels(|_| false)).zip(1..) {
        let ([rows, columns], [row, column]) = (block.shape, block.position);
        let refuse = |why: &str| {
            let message = format!("block {number}, of shape [{rows}, {columns}] at [{row}, {column}], {why}");
            Error::new(code, message).with_help("pairs are [row, column], and positions count from 0")
        };
        let covered =
            rectangle(size, Cell::new(row, column), Size::new(rows, columns)).filter(|_| rows > 0 && columns > 0);
        for index in covered.ok_or_else(|| refuse(&format!("does not fit the {size} board")))? {
            if std::mem::replace(&mut cells[index], label.clone()) != "." {
                return Err(refuse("overlaps another").with_cell(size.cell(index)));
            }
        }
    }
    Ok(cells.chunks(size.columns).map(|row| row.concat() + "\n").collect())
}

/// The list for a board of rectangles, with the goal's first piece first.
pub fn write(blocks: &Blocks) -> Option<String> {
    let target = blocks.targets.first()?;
    let pair = |cell: Cell| [cell.row, cell.column];
    let others = (0..blocks.pieces.len()).filter(|&piece| piece != target.piece);
    let rectangles = std::iter::once(target.piece).chain(others).map(|piece| {
        let cells = &blocks.pieces[piece].cells;
        extent(cells).map(|shape| Rectangle { shape: [shape.rows, shape.columns], position: pair(cells[0]) })
    });
    let board_size = Some([blocks.size.rows, blocks.size.columns]);
    let list =
        BlockList { blocks: rectangles.collect::<Option<_>>()?, board_size, escape_point: Some(pair(target.cells[0])) };
    serde_json::to_string(&list).ok()
}
