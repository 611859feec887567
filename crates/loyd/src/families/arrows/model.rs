//! The plain model of an arrow maze's rules.

use std::sync::Arc;

use crate::grid::{Cell, Size};
use crate::keyword::keyword_enum;
use crate::maze::Compass;
use crate::scene::{Arrows, Colour};

keyword_enum! {
    /// How far a move goes.
    pub(crate) enum Rule as "rule" {
        /// Exactly the stride, which red and yellow change.
        Alice,
        /// Any distance, to a goal or a cell of another colour.
        Alternate,
        /// Any distance.
        Free,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Square {
    Arrows(Arrows),
    Goal,
    /// It may be passed over, but not landed on.
    Blank,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct State {
    pub cell: Cell,
    /// It is 0 on a goal and under the rules that have no stride, so that each of those cells is one state.
    pub stride: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ArrowMaze {
    pub size: Size,
    /// In reading order.
    pub squares: Arc<[Square]>,
    pub rule: Rule,
    pub start: State,
    /// Where the player stands.
    pub state: State,
}

impl ArrowMaze {
    /// The longest side of an Alice maze, and so the longest stride. A cell and a stride then fit 32 bits.
    pub const MAX_ALICE_SIDE: usize = 1024;

    /// `stride` counts only under the Alice rule.
    pub fn new(size: Size, squares: impl Into<Arc<[Square]>>, rule: Rule, cell: Cell, stride: usize) -> Self {
        let squares = squares.into();
        let has_stride = rule == Rule::Alice && squares[size.index(cell)] != Square::Goal;
        let start = State { cell, stride: if has_stride { stride } else { 0 } };
        Self { size, squares, rule, start, state: start }
    }

    pub fn square(&self, cell: Cell) -> Square {
        self.squares[self.size.index(cell)]
    }

    /// Each legal move's direction and outcome.
    pub fn jumps(&self) -> impl Iterator<Item = (Compass, State)> {
        let longest = self.size.rows.max(self.size.columns);
        let moves = Compass::ALL.iter().flat_map(move |&compass| (1..longest).map(move |distance| (compass, distance)));
        moves.filter_map(|(compass, distance)| Some((compass, self.jump(compass, distance).ok()?)))
    }

    /// Where the player would land, or why the move is illegal.
    pub fn jump(&self, compass: Compass, distance: usize) -> Result<State, String> {
        let State { cell: from, stride } = self.state;
        let Square::Arrows(underfoot) = self.square(from) else {
            return Err("the route has already ended on a goal".into());
        };
        if !underfoot.directions.contains(compass) {
            return Err(format!("no arrow at {from} points {}", compass.word()));
        }
        match self.rule {
            Rule::Alice if stride == 0 => return Err("the stride is 0, so there is no move".into()),
            Rule::Alice if stride != distance => return Err(format!("the stride is {stride}")),
            _ if distance == 0 => return Err("a move goes at least one cell".into()),
            _ => {}
        }
        let cell = (0..distance).try_fold(from, |cell, _| self.size.offset(cell, compass.offset()));
        let cell = cell.ok_or("it leaves the board")?;
        let colour = match self.square(cell) {
            Square::Arrows(arrows) => arrows.colour,
            Square::Goal => return Ok(State { cell, stride: 0 }),
            Square::Blank => return Err(format!("{cell} is empty, and cannot be landed on")),
        };
        match (self.rule, colour) {
            (Rule::Alice, Some(Colour::Red)) => Ok(State { cell, stride: stride + 1 }),
            (Rule::Alice, Some(Colour::Yellow)) => Ok(State { cell, stride: stride - 1 }),
            (Rule::Alternate, _) if colour == underfoot.colour => Err(format!("{cell} has the same colour as {from}")),
            _ => Ok(State { cell, stride }),
        }
    }
}
