//! Blocks as a JSON list of rectangles. Pairs are `[row, column]` from 0, and the first block must reach the point.

use serde::{Deserialize, Serialize};

use super::{extent, rectangle};
use crate::blocks::KLOTSKI_SIZE;
use crate::blocks::{Blocks, spare_labels};
use crate::error::{Error, ErrorCode};
use crate::grid::{Cell, Size};

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct BlockList {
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

impl BlockList {
    /// The same puzzle as puzzle text. `has_goal` says that a key gives one.
    pub fn to_text(&self, has_goal: bool) -> Result<String, Error> {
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
