//! The sliding brick puzzle of AI courses: 1 is a wall, 0 is empty, and brick 2 must cover the cells marked -1.
//!
//! ```text
//! 5,4,
//! 1,-1,-1,1,1,
//! 1,0,3,4,1,
//! 1,0,2,2,1,
//! 1,1,1,1,1,
//! ```

use crate::error::ErrorCode;
use crate::families::blocks::read::board::Conventions;
use crate::families::blocks::read::goal::UsualGoal;
use crate::families::blocks::read::pieces::{EMPTY, GATE, WALL};
use crate::grid::Cell;
use crate::text::layout::Table;
use crate::text::numbers::number;
use crate::text::parse_error::ParseResult;

const MASTER: &str = "2";

/// Whether `table` has a rim of walls and goal cells round numbered bricks.
pub fn is_form(table: &Table<'_>) -> bool {
    let fits = |(at, cell): (Cell, &&str)| match number(cell) {
        Ok(number) => number.abs() == 1 || number >= 0 && !table.size.is_on_rim(at),
        Err(_) => false,
    };
    ["-1", "0", MASTER].iter().all(|cell| table.cells.contains(cell)) && table.size.cells().zip(&table.cells).all(fits)
}

/// Gives `table` the usual marks, and finds the one place in which the master brick covers the goal.
pub fn convert<'a>(table: &mut Table<'a>, has_goal: bool) -> ParseResult<'a, Conventions<'a>> {
    let size = table.size;
    let cells_of = |mark: &str| size.cells().filter(|&at| table.cells[size.index(at)] == mark).collect::<Vec<_>>();
    let (master, goal) = (cells_of(MASTER), cells_of("-1"));
    let (top, left) = (master[0].row, master.iter().map(|at| at.column).min().unwrap_or_default());
    let covers_goal = |corner: &Cell| {
        let cells: Vec<_> =
            master.iter().map(|at| Cell::new(at.row - top + corner.row, at.column - left + corner.column)).collect();
        cells.iter().all(|&at| size.contains(at) && table.cells[size.index(at)] != "1")
            && goal.iter().all(|at| cells.contains(at))
    };
    let goal = match size.cells().filter(covers_goal).collect::<Vec<_>>()[..] {
        [corner] => UsualGoal::At(MASTER, corner),
        _ if has_goal => UsualGoal::At(MASTER, goal[0]),
        ref places => {
            let how = if places.is_empty() { "no place" } else { "several places" };
            let message = format!("this board marks its goal with -1, and brick 2 covers those cells in {how}");
            let fault = table.error_at(size.index(goal[0]), ErrorCode::GoalMismatch, message);
            return Err(fault.help("name the cell for the brick's top left corner, as in `goal: 2 r4c2`"));
        }
    };
    for cell in &mut table.cells {
        match *cell {
            "1" => *cell = WALL,
            "0" => *cell = EMPTY,
            "-1" => *cell = GATE,
            _ => {}
        }
    }
    Ok(Conventions { rails: false, goal })
}
