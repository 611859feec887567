//! The plain model of a jump maze's rules.

use std::fmt;
use std::sync::Arc;

use crate::grid::{Cell, Size};
use crate::keyword::keyword_enum;
use crate::maze::{Compass, Directions};
use crate::solve::Moves;

keyword_enum! {
    /// How one jump limits the next.
    pub(crate) enum Turns as "turns rule" {
        Any,
        NoUTurn,
        Alternate,
        Toggle,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Square {
    Number(i32),
    Exit,
    Outside,
}

/// What the `turns` rule remembers of the last jump.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum TurnState {
    Nothing,
    CameBy(Compass),
    Diagonal,
}

/// The player's cell, and what the `turns` rule remembers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct State {
    pub cell: Cell,
    pub turn_state: TurnState,
}

impl fmt::Display for State {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.turn_state {
            TurnState::Nothing => write!(formatter, "{}", self.cell),
            TurnState::CameBy(last) => write!(formatter, "{} after {last}", self.cell),
            TurnState::Diagonal => write!(formatter, "{} diagonal", self.cell),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Maze {
    pub size: Size,
    /// In reading order.
    pub squares: Arc<[Square]>,
    /// A numbered cell.
    pub start: Cell,
    /// What the `turns` rule remembers at the start.
    pub start_turn_state: TurnState,
    /// Numbered cells, sorted. Every exit is a goal too.
    pub goals: Vec<Cell>,
    pub directions: Directions,
    pub turns: Turns,
    pub sum: Option<i64>,
    /// Where each move played so far landed.
    pub trail: Vec<State>,
}

impl Maze {
    /// A maze with rook moves and no further rule.
    pub fn new(size: Size, squares: impl Into<Arc<[Square]>>, start: Cell, mut goals: Vec<Cell>) -> Self {
        goals.sort_unstable();
        goals.dedup();
        let (directions, turns) = (Directions::ROOK, Turns::Any);
        let (squares, start_turn_state) = (squares.into(), TurnState::Nothing);
        Self { size, squares, start, start_turn_state, goals, directions, turns, sum: None, trail: Vec::new() }
    }

    pub fn square(&self, cell: Cell) -> Square {
        self.squares[self.size.index(cell)]
    }

    /// The number on `cell`, or 0 if it has none.
    pub fn number(&self, cell: Cell) -> i32 {
        if let Square::Number(number) = self.square(cell) { number } else { 0 }
    }

    pub fn has_exits(&self) -> bool {
        self.squares.contains(&Square::Exit)
    }

    pub fn is_goal(&self, cell: Cell) -> bool {
        self.square(cell) == Square::Exit || self.goals.binary_search(&cell).is_ok()
    }

    pub fn state(&self) -> State {
        self.trail.last().copied().unwrap_or(State { cell: self.start, turn_state: self.start_turn_state })
    }

    /// The start and each cell landed on.
    pub fn visited(&self) -> impl Iterator<Item = Cell> {
        std::iter::once(self.start).chain(self.trail.iter().map(|state| state.cell))
    }

    /// The sum of the numbers visited.
    pub fn total(&self) -> i64 {
        self.visited().map(|cell| i64::from(self.number(cell))).sum()
    }

    /// The maze that starts where the player stands, and has the same solutions. Under a sum, the cells left behind
    /// become zeros, from which no route goes on, and the sum is what is still owed.
    pub fn restarted(&self) -> Self {
        let State { cell: start, turn_state: start_turn_state } = self.state();
        let mut maze = Self { start, start_turn_state, trail: Vec::new(), ..self.clone() };
        // A start needs a number.
        if self.square(start) == Square::Exit {
            Arc::make_mut(&mut maze.squares)[self.size.index(start)] = Square::Number(0);
            maze.goals.insert(self.goals.partition_point(|&goal| goal < start), start);
        }
        if let Some(sum) = &mut maze.sum {
            for cell in self.visited().take(self.trail.len()) {
                *sum = sum.saturating_sub(self.number(cell).into());
                Arc::make_mut(&mut maze.squares)[self.size.index(cell)] = Square::Number(0);
            }
        }
        maze
    }

    /// The player's cell and each cell that `moves` land on, if every jump is legal when the sum is ignored.
    pub fn cells_along(&self, moves: &Moves) -> Option<Vec<Cell>> {
        let mut state = self.state();
        let mut cells = vec![state.cell];
        for text in moves.to_string().split_whitespace() {
            state = self.jump(state, text.parse().ok()?).ok()?;
            cells.push(state.cell);
        }
        Some(cells)
    }

    /// Where the player's next jump would land, under every rule.
    pub fn try_jump(&self, compass: Compass) -> Result<State, &'static str> {
        let landed = self.jump(self.state(), compass)?;
        if self.sum.is_some() && self.visited().any(|cell| cell == landed.cell) {
            return Err("it lands on a cell that was visited before");
        }
        Ok(landed)
    }

    /// Where a jump from `from` lands, under every rule but the sum.
    pub fn jump(&self, from: State, compass: Compass) -> Result<State, &'static str> {
        if self.is_goal(from.cell) {
            return Err("the route has already ended on a goal");
        }
        self.check_direction(from.turn_state, compass)?;
        let cell = self.landing(from.cell, compass)?;
        let switched = |switch: bool| (from.turn_state == TurnState::Diagonal) != switch;
        let turn_state = match self.turns {
            _ if self.is_goal(cell) => TurnState::Nothing,
            Turns::NoUTurn => TurnState::CameBy(compass),
            Turns::Alternate if switched(true) => TurnState::Diagonal,
            Turns::Toggle if switched(self.number(cell) < 0) => TurnState::Diagonal,
            _ => TurnState::Nothing,
        };
        Ok(State { cell, turn_state })
    }

    fn check_direction(&self, turn_state: TurnState, compass: Compass) -> Result<(), &'static str> {
        let (allowed, complaint) = match (self.turns, turn_state) {
            (_, TurnState::CameBy(last)) if compass == last.opposite() => return Err("it is a U-turn"),
            (_, TurnState::Diagonal) => (Directions::BISHOP, "this move must be diagonal"),
            (Turns::Alternate | Turns::Toggle, _) => (Directions::ROOK, "this move must be straight"),
            _ => (self.directions, "this maze does not allow that direction"),
        };
        if allowed.contains(compass) { Ok(()) } else { Err(complaint) }
    }

    fn landing(&self, from: Cell, compass: Compass) -> Result<Cell, &'static str> {
        let reach = self.number(from).unsigned_abs();
        if reach == 0 {
            return Err("a 0 has no move");
        }
        let mut cell = from;
        for _ in 0..reach {
            if self.square(cell) == Square::Exit {
                return Err("it passes over an exit, and must land exactly on one");
            }
            let next = self.size.offset(cell, compass.offset());
            cell = next.filter(|&next| self.square(next) != Square::Outside).ok_or("it leaves the board")?;
        }
        Ok(cell)
    }
}
