//! What is too large to draw, and what to do about it.

use loyd::{Error, ErrorCode, Size};

use crate::drawing::Drawing;

/// An animation of so many lasts about three minutes.
pub(super) const MOST_MOVES: usize = 500;
const MAX_CELLS: usize = 200 * 200;
/// Over all the boards of a sheet of steps.
const MAX_CELLS_IN_STEPS: usize = 60_000;
const MAX_PIXELS: f32 = 40e6;
/// Browsers and viewers begin to refuse longer ones.
const LONGEST_SIDE: f32 = 16_384.0;

fn too_large(message: String, help: String) -> Error {
    Error::new(ErrorCode::TooLarge, message).with_help(help)
}

/// Refuses a number of moves that no picture can hold, so that a caller need not play them first.
pub fn check_move_count(count: u64) -> Result<(), Error> {
    if count <= MOST_MOVES as u64 {
        return Ok(());
    }
    let message = format!("{count} moves are too many for one picture; the limit is {MOST_MOVES}");
    Err(too_large(message, format!("draw some of them, such as `range: 1-{MOST_MOVES}`")))
}

/// Refuses a board that no picture can hold, so that a caller need not solve it first.
pub fn check_board_size(size: Size) -> Result<(), Error> {
    if size.area() <= MAX_CELLS {
        return Ok(());
    }
    let message = format!("a {size} board is too large to draw; the limit is {MAX_CELLS} cells");
    Err(too_large(
        message,
        format!("draw part of it, such as `crop: r1c1-r{}c{}`", size.rows.min(50), size.columns.min(50)),
    ))
}

pub(super) fn check_steps(size: Size, moves: usize) -> Result<(), Error> {
    let most = (MAX_CELLS_IN_STEPS / size.area()).max(1);
    if moves <= most {
        return Ok(());
    }
    let message = format!("{moves} steps are too many for a sheet of {size} boards; the limit is {most}");
    Err(too_large(message, format!("draw some of them, such as `range: 1-{most}`, or animate them as SVG or GIF")))
}

pub(super) fn check_pixels(drawing: &Drawing, has_steps: bool) -> Result<(), Error> {
    let (width, height) = (drawing.width.ceil(), drawing.height.ceil());
    if width * height <= MAX_PIXELS && width.max(height) <= LONGEST_SIDE {
        return Ok(());
    }
    let message = format!(
        "the picture would be {width} pixels wide and {height} high; the limit is {LONGEST_SIDE} a side and {} million in all",
        MAX_PIXELS / 1e6
    );
    let part = if has_steps { "`range`" } else { "`crop`" };
    Err(too_large(message, format!("give a smaller `cell_size`, draw part of it with {part}, or use SVG")))
}
