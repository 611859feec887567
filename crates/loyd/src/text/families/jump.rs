//! A table of cells as a jump maze.

use super::{cell_named, goal_items};
use crate::assumed::Assumed;
use crate::error::{Error, ErrorCode, quoted};
use crate::family::Kind;
use crate::grid::{Cell, Size};
use crate::jump::{Directions, Maze, Memory, Square, Turns};
use crate::text::fault::{Fault, Reading};
use crate::text::keys::{Key, Keys, parse};
use crate::text::layout::{MAX_SIDE, Table};
use crate::text::numbers::{MOST_DIGITS, NotANumber, is_null, number};
use crate::text::outline::Outline;

struct Squares {
    size: Size,
    squares: Vec<Square>,
    /// The cells marked `G` or `*`, which count as 0.
    marked: Vec<Cell>,
    has_exits: bool,
}

pub fn read<'a>(table: Table<'a>, outline: &Outline<'a>, assumed: &mut Assumed) -> Reading<'a, Maze> {
    table.check_side(Kind::Jump, MAX_SIDE)?;
    let (keys, board) = (&outline.keys, Squares::of(table)?);
    let (start, goals) = (board.start(keys.get(Key::Start))?, board.goals(outline)?);
    let usual_directions = if board.has_exits { Directions::QUEEN } else { Directions::ROOK };
    if board.has_exits && keys.get(Key::Start).is_none() {
        assumed.add("start", start);
    }
    if board.has_exits && keys.get(Key::Directions).is_none() {
        assumed.add("directions", usual_directions);
    }
    if outline.goal.is_none() && board.marked.is_empty() {
        goals.iter().for_each(|goal| assumed.add("goal", goal));
    }
    let mut maze = Maze::new(board.size, board.squares, start, goals);
    maze.directions = keys.parse(Key::Directions)?.unwrap_or(usual_directions);
    maze.turns = keys.parse(Key::Turns)?.unwrap_or(Turns::Any);
    maze.start_memory = start_memory(keys, maze.turns)?;
    maze.sum = keys.get(Key::Sum).filter(|sum| !sum.eq_ignore_ascii_case("none")).map(sum).transpose()?;
    Ok(maze)
}

/// `next` and `last` say what the `turns` rule remembers from before the start.
fn start_memory<'a>(keys: &Keys<'a>, turns: Turns) -> Reading<'a, Memory> {
    let needs = |key: Key, value, rules: &str| {
        let fault = Fault::new(ErrorCode::BadValue, format!("{key} needs turns: {rules}")).at(value);
        Err(fault.help(format!("remove {key}, or set turns")))
    };
    match (keys.get(Key::Next), keys.get(Key::Last)) {
        (Some(next), _) if !matches!(turns, Turns::Alternate | Turns::Toggle) => {
            needs(Key::Next, next, "alternate or toggle")
        }
        (_, Some(last)) if turns != Turns::NoUTurn => needs(Key::Last, last, "no-u-turn"),
        (Some(next), _) if next.eq_ignore_ascii_case("diagonal") => Ok(Memory::Diagonal),
        (Some(next), _) if !next.eq_ignore_ascii_case("straight") => {
            Err(Fault::from(Error::unknown_keyword("value for next", next, &["straight", "diagonal"])).at(next))
        }
        (_, Some(last)) => parse(last).map(Memory::CameBy),
        _ => Ok(Memory::Nothing),
    }
}

fn sum(value: &str) -> Reading<'_, i64> {
    value.parse().or_else(|_| number(value).map(i64::from)).map_err(|_| {
        let fault = Fault::new(ErrorCode::BadValue, format!("the sum {} is not a whole number", quoted(value)));
        fault.at(value).help("give the total that the visited numbers must reach, or none")
    })
}

impl Squares {
    fn of(table: Table<'_>) -> Reading<'_, Self> {
        let has_exits = table.cells.iter().any(|&cell| cell == "x" || cell == "X");
        let mut board =
            Self { size: table.size, squares: Vec::with_capacity(table.cells.len()), marked: Vec::new(), has_exits };
        for (index, &cell) in table.cells.iter().enumerate() {
            board.squares.push(match (number(cell), cell) {
                (Ok(number), _) => Square::Number(number),
                (_, "x" | "X") => Square::Exit,
                (_, "_") => Square::Outside,
                _ if has_exits && (cell.is_empty() || is_null(cell)) => Square::Outside,
                (_, "G" | "g" | "*") => {
                    board.marked.push(table.size.cell(index));
                    Square::Number(0)
                }
                (Err(why), _) => return Err(bad_cell(&table, index, why)),
            });
        }
        Ok(board)
    }

    fn at(&self, cell: Cell) -> Square {
        self.squares[self.size.index(cell)]
    }

    fn start<'a>(&self, name: Option<&'a str>) -> Reading<'a, Cell> {
        const ADVICE: &str = "name a numbered cell with --start, such as --start r2c3";
        let Size { rows, columns } = self.size;
        let cell = match name {
            Some(name) => cell_named(name, self.size)?,
            None if !self.has_exits => Cell::new(0, 0),
            None if rows % 2 == 1 && columns % 2 == 1 => Cell::new(rows / 2, columns / 2),
            None => {
                let message =
                    format!("a board with exits starts at its centre, and a {} board has no one centre", self.size);
                return Err(Fault::new(ErrorCode::Ambiguous, message).help(ADVICE));
            }
        };
        if !matches!(self.at(cell), Square::Number(_)) {
            let fault = Fault::new(ErrorCode::BadCell, format!("the start {cell} has no number")).on(cell).help(ADVICE);
            return Err(Fault { culprit: name, ..fault });
        }
        Ok(cell)
    }

    /// The numbered cells that are goals.
    fn goals<'a>(&self, outline: &Outline<'a>) -> Reading<'a, Vec<Cell>> {
        if goal_items(outline).next().is_none() && outline.goal.is_some() {
            return Err(Fault::new(ErrorCode::MissingGoal, "the goal is empty").help("name a cell, such as r3c3"));
        }
        let mut goals = Vec::new();
        for name in goal_items(outline) {
            if goals.len() > MAX_SIDE * MAX_SIDE {
                return Err(Fault::new(ErrorCode::TooLarge, "the goal lists more cells than any board has").at(name));
            }
            let cell = cell_named(name, self.size)?;
            match self.at(cell) {
                Square::Number(_) => goals.push(cell),
                Square::Exit => {}
                Square::Outside => {
                    return Err(Fault::new(ErrorCode::BadCell, format!("the goal {cell} is off the board"))
                        .at(name)
                        .on(cell));
                }
            }
        }
        if outline.goal.is_some() { Ok(goals) } else { self.usual_goals() }
    }

    fn usual_goals(&self) -> Reading<'static, Vec<Cell>> {
        let mut zeros = self.size.cells().filter(|&cell| self.at(cell) == Square::Number(0));
        let last = self.size.cell(self.squares.len() - 1);
        match (self.marked.first(), zeros.next(), zeros.next()) {
            (Some(&cell), ..) if self.has_exits => {
                let fault =
                    Fault::new(ErrorCode::Ambiguous, format!("the goal could be an exit or the mark at {cell}"));
                Err(fault.on(cell).help(format!("add --goal {cell} for both, or put a number there")))
            }
            _ if self.has_exits => Ok(Vec::new()),
            (Some(_), ..) => Ok(self.marked.clone()),
            (None, Some(only_zero), None) => Ok(vec![only_zero]),
            _ if self.at(last) != Square::Outside => Ok(vec![last]),
            _ => Err(Fault::new(ErrorCode::MissingGoal, "the maze has no goal, and its last cell is off the board")
                .help("name the goal with --goal, or mark it G")),
        }
    }
}

fn bad_cell<'a>(table: &Table<'a>, index: usize, why: NotANumber) -> Fault<'a> {
    let (text, cell) = (table.cells[index], table.size.cell(index));
    let (code, message) = match why {
        NotANumber::TooLong => (ErrorCode::TooLarge, format!("{cell} has more digits than the limit of {MOST_DIGITS}")),
        _ if text.is_empty() => (ErrorCode::BadCell, format!("{cell} is empty")),
        _ => (ErrorCode::BadCell, format!("{} at {cell} is not a whole number", quoted(text))),
    };
    table
        .fault(index, code, message)
        .help("a cell of a maze is a number, x for an exit, _ for off the board, or G for the goal")
}
