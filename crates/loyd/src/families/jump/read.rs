//! A table of cells as a jump maze.

use std::fmt;

use super::{Maze, Square, TurnState, Turns, keys, write};
use crate::assumed::Assumed;
use crate::error::{Error, ErrorCode, quoted};
use crate::families::Kind;
use crate::grid::{Cell, Size};
use crate::maze::Directions;
use crate::text::goal::{cell_named, goal_items, is_cell};
use crate::text::keys::{Key, Keys, parse};
use crate::text::layout::{Alphabet, Hints, MAX_SIDE, Table};
use crate::text::numbers::{MAX_DIGITS, NotANumber, is_null, number};
use crate::text::outline::Outline;
use crate::text::parse_error::{ParseError, ParseResult};
use crate::text::{Content, Fit, Format};

struct Squares {
    size: Size,
    squares: Vec<Square>,
    /// The cells marked `G` or `*`, which count as 0.
    marked: Vec<Cell>,
    has_exits: bool,
}

impl Format for Maze {
    const KIND: Kind = Kind::Jump;
    const NOUN: &str = "a jump maze";
    const CONTENT: Content = Content::Numbers;
    const KEYS: &[Key] = keys::ALL;

    fn claims_goal(outline: &Outline<'_>) -> bool {
        goal_items(outline).next().is_some_and(is_cell)
    }

    /// Nearly any numbers are a sound maze, so they never make it certain.
    fn fit(table: &Table<'_>, _: &Outline<'_>) -> Fit {
        if table.alphabet == Alphabet::Numbers { Fit::Possible } else { Fit::No }
    }

    fn read<'a>(table: Table<'a>, outline: &Outline<'a>, hints: Hints, assumed: &mut Assumed) -> ParseResult<'a, Self> {
        if table.is_line() && !hints.stated {
            let message = format!("these {} numbers are in one line, and are no set of tiles", table.cells.len());
            let help = "join a board's rows with /, or add its `size`; for a maze that is one line, add `kind: jump`";
            return Err(ParseError::new(ErrorCode::Ambiguous, message).at(table.cells[0]).help(help));
        }
        let first = table.cells[0];
        let maze = read(table, outline, assumed)?;
        let mut exits = maze.size.cells().filter(|&cell| maze.square(cell) == Square::Exit);
        let is_open =
            !hints.stated && [keys::START, keys::DIRECTIONS].iter().any(|&key| outline.keys.get(key).is_none());
        if is_open && let (Some(exit), None) = (exits.next(), exits.next()) {
            let message = format!("the x at {exit} could be the goal, or the one exit of a maze like the Klondike");
            let fault = ParseError::new(ErrorCode::Ambiguous, message).on(exit);
            return Err(fault.help("write G for the goal, or give `start` and `directions`"));
        }
        if hints.kind.is_none() && !maze.has_exits() && number(first) == Ok(0) {
            let fault = ParseError::new(
                ErrorCode::Ambiguous,
                "as a jump maze, this board would start on a 0, which has no move",
            );
            return Err(fault
                .at(first)
                .on(maze.start)
                .help("for a maze, name its `start`; for another puzzle, add its `kind`"));
        }
        Ok(maze)
    }

    fn write_canonical(&self, out: &mut impl fmt::Write) -> fmt::Result {
        write::write_canonical(self, out)
    }

    /// A column of numbers would be taken for packed rows.
    fn needs_size_key(&self) -> bool {
        self.size.columns == 1
    }
}

fn read<'a>(table: Table<'a>, outline: &Outline<'a>, assumed: &mut Assumed) -> ParseResult<'a, Maze> {
    table.check_side(Kind::Jump, MAX_SIDE)?;
    let (keys, board) = (&outline.keys, Squares::of(table)?);
    let (start, goals) = (board.start(keys.get(keys::START))?, board.goals(outline)?);
    let usual_directions = if board.has_exits { Directions::QUEEN } else { Directions::ROOK };
    if board.has_exits && keys.get(keys::START).is_none() {
        assumed.add("start", start);
    }
    if board.has_exits && keys.get(keys::DIRECTIONS).is_none() {
        assumed.add("directions", usual_directions);
    }
    if outline.goal.is_none() && board.marked.is_empty() {
        goals.iter().for_each(|goal| assumed.add("goal", goal));
    }
    let mut maze = Maze::new(board.size, board.squares, start, goals);
    maze.directions = keys.parse(keys::DIRECTIONS)?.unwrap_or(usual_directions);
    maze.turns = keys.parse(keys::TURNS)?.unwrap_or(Turns::Any);
    maze.start_turn_state = start_turn_state(keys, maze.turns)?;
    maze.sum = keys.get(keys::SUM).filter(|sum| !sum.eq_ignore_ascii_case("none")).map(sum).transpose()?;
    Ok(maze)
}

/// `next` and `last` say what the `turns` rule remembers from before the start.
fn start_turn_state<'a>(keys: &Keys<'a>, turns: Turns) -> ParseResult<'a, TurnState> {
    let needs = |key: Key, value, rules: &str| {
        let fault = ParseError::new(ErrorCode::BadValue, format!("{} needs turns: {rules}", key.name)).at(value);
        Err(fault.help(format!("remove `{}`, or set `turns`", key.name)))
    };
    match (keys.get(keys::NEXT), keys.get(keys::LAST)) {
        (Some(next), _) if !matches!(turns, Turns::Alternate | Turns::Toggle) => {
            needs(keys::NEXT, next, "alternate or toggle")
        }
        (_, Some(last)) if turns != Turns::NoUTurn => needs(keys::LAST, last, "no-u-turn"),
        (Some(next), _) if next.eq_ignore_ascii_case("diagonal") => Ok(TurnState::Diagonal),
        (Some(next), _) if !next.eq_ignore_ascii_case("straight") => {
            Err(ParseError::from(Error::unknown_keyword("value for next", next, &["straight", "diagonal"])).at(next))
        }
        (_, Some(last)) => parse(last).map(TurnState::CameBy),
        _ => Ok(TurnState::Nothing),
    }
}

fn sum(value: &str) -> ParseResult<'_, i64> {
    value.parse().or_else(|_| number(value).map(i64::from)).map_err(|_| {
        let fault = ParseError::new(ErrorCode::BadValue, format!("the sum {} is not a whole number", quoted(value)));
        fault.at(value).help("give the total that the visited numbers must reach, or none")
    })
}

impl Squares {
    fn of(table: Table<'_>) -> ParseResult<'_, Self> {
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

    fn start<'a>(&self, name: Option<&'a str>) -> ParseResult<'a, Cell> {
        const ADVICE: &str = "name a numbered cell, as in `start: r2c3`; if x marks the goal of a rook maze, write G";
        let Size { rows, columns } = self.size;
        let cell = match name {
            Some(name) => cell_named(name, self.size)?,
            None if !self.has_exits => Cell::new(0, 0),
            None if rows % 2 == 1 && columns % 2 == 1 => Cell::new(rows / 2, columns / 2),
            None => {
                let message =
                    format!("a board with exits starts at its centre, and a {} board has no one centre", self.size);
                return Err(ParseError::new(ErrorCode::Ambiguous, message).help(ADVICE));
            }
        };
        if !matches!(self.at(cell), Square::Number(_)) {
            let fault =
                ParseError::new(ErrorCode::BadCell, format!("the start {cell} has no number")).on(cell).help(ADVICE);
            return Err(ParseError { culprit: name, ..fault });
        }
        Ok(cell)
    }

    /// The numbered cells that are goals.
    fn goals<'a>(&self, outline: &Outline<'a>) -> ParseResult<'a, Vec<Cell>> {
        if goal_items(outline).next().is_none() && outline.goal.is_some() {
            return Err(ParseError::new(ErrorCode::MissingGoal, "the goal is empty").help("name a cell, such as r3c3"));
        }
        let mut goals = Vec::new();
        for name in goal_items(outline) {
            if goals.len() > MAX_SIDE * MAX_SIDE {
                return Err(
                    ParseError::new(ErrorCode::TooLarge, "the goal lists more cells than any board has").at(name)
                );
            }
            let cell = cell_named(name, self.size)?;
            match self.at(cell) {
                Square::Number(_) => goals.push(cell),
                Square::Exit => {}
                Square::Outside => {
                    return Err(ParseError::new(ErrorCode::BadCell, format!("the goal {cell} is off the board"))
                        .at(name)
                        .on(cell));
                }
            }
        }
        if outline.goal.is_some() { Ok(goals) } else { self.usual_goals() }
    }

    fn usual_goals(&self) -> ParseResult<'static, Vec<Cell>> {
        let mut zeros = self.size.cells().filter(|&cell| self.at(cell) == Square::Number(0));
        let last = self.size.cell(self.squares.len() - 1);
        match (self.marked.first(), zeros.next(), zeros.next()) {
            (Some(&cell), ..) if self.has_exits => {
                let fault =
                    ParseError::new(ErrorCode::Ambiguous, format!("the goal could be an exit or the mark at {cell}"));
                Err(fault.on(cell).help(format!("add `goal: {cell}` for both, or put a number there")))
            }
            _ if self.has_exits => Ok(Vec::new()),
            (Some(_), ..) => Ok(self.marked.clone()),
            (None, Some(only_zero), None) => Ok(vec![only_zero]),
            _ if self.at(last) != Square::Outside => Ok(vec![last]),
            _ => {
                Err(ParseError::new(ErrorCode::MissingGoal, "the maze has no goal, and its last cell is off the board")
                    .help("name the goal with `goal`, or mark it G"))
            }
        }
    }
}

fn bad_cell<'a>(table: &Table<'a>, index: usize, why: NotANumber) -> ParseError<'a> {
    let (text, cell) = (table.cells[index], table.size.cell(index));
    let (code, message) = match why {
        NotANumber::TooLong => (ErrorCode::TooLarge, format!("{cell} has more digits than the limit of {MAX_DIGITS}")),
        _ if text.is_empty() => (ErrorCode::BadCell, format!("{cell} is empty")),
        _ => (ErrorCode::BadCell, format!("{} at {cell} is not a whole number", quoted(text))),
    };
    table
        .error_at(index, code, message)
        .help("a cell of a maze is a number, x for an exit, _ for off the board, or G for the goal")
}
