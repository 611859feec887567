//! The plain model of a sliding-block puzzle's rules.

use crate::grid::{Cell, Direction, Size};
use crate::keyword::keyword_enum;
use crate::scene::{Ground, patches};

/// The classic tray.
pub(crate) const KLOTSKI_SIZE: Size = Size::new(5, 4);

keyword_enum! {
    /// What counts as one move.
    pub(crate) enum Metric as "metric" {
        /// One piece along any path.
        Moves,
        /// One piece, straight, any distance.
        Slides,
        /// One piece, one cell.
        Steps,
    }
}

keyword_enum! {
    /// Which pieces can fill a place in the goal.
    pub(crate) enum Matching as "match rule" {
        Label,
        Shape,
    }
}

/// A rigid piece.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Block {
    pub label: String,
    /// In reading order. The first is the anchor.
    pub cells: Vec<Cell>,
}

impl Block {
    /// Whether it is in separate patches.
    pub fn is_joined(&self) -> bool {
        self.cells.len() > 1 && patches(&self.cells).len() > 1
    }
}

/// A place that the goal names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Target {
    /// An index into the pieces.
    pub piece: usize,
    /// That piece's shape, in reading order.
    pub cells: Vec<Cell>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Blocks {
    pub size: Size,
    /// Floor, wall or gate, in reading order.
    pub ground: Vec<Ground>,
    pub pieces: Vec<Block>,
    /// At least one, and at most one for each piece.
    pub targets: Vec<Target>,
    pub metric: Metric,
    pub matching: Matching,
    pub rails: bool,
}

/// Where each of `cells` lies from the first of them.
pub(crate) fn shape(cells: &[Cell]) -> impl Iterator<Item = (isize, isize)> {
    let from = |to: usize, from: usize| to as isize - from as isize;
    cells.iter().map(move |cell| (from(cell.row, cells[0].row), from(cell.column, cells[0].column)))
}

impl Blocks {
    pub const MAX_SIDE: usize = 32;
    pub const MAX_PIECES: usize = 255;

    pub fn ground_at(&self, cell: Cell) -> Ground {
        self.ground[self.size.index(cell)]
    }

    /// Whether `piece` may fill `target`.
    pub fn suits(&self, piece: usize, target: &Target) -> bool {
        match self.matching {
            Matching::Label => piece == target.piece,
            Matching::Shape => shape(&self.pieces[piece].cells).eq(shape(&target.cells)),
        }
    }

    /// Whether the goal names `piece`, which lets it through gates.
    pub fn is_named(&self, piece: usize) -> bool {
        self.targets.iter().any(|target| self.suits(piece, target))
    }

    pub fn meets_goal(&self) -> bool {
        let fills =
            |piece: usize, target: &Target| self.pieces[piece].cells == target.cells && self.suits(piece, target);
        self.targets.iter().all(|target| (0..self.pieces.len()).any(|piece| fills(piece, target)))
    }

    /// Whether the rails let `piece` move in `direction`.
    pub fn rails_allow(&self, piece: usize, direction: Direction) -> bool {
        let cells = &self.pieces[piece].cells;
        let across = |cell: &Cell| if direction.is_vertical() { cell.row } else { cell.column };
        !(self.rails && cells.len() > 1 && cells.iter().all(|cell| across(cell) == across(&cells[0])))
    }

    /// The piece on each cell, in reading order.
    pub fn occupants(&self) -> Vec<Option<usize>> {
        let mut occupants = vec![None; self.size.area()];
        for (piece, block) in self.pieces.iter().enumerate() {
            block.cells.iter().for_each(|&cell| occupants[self.size.index(cell)] = Some(piece));
        }
        occupants
    }

    /// The cells that `piece` covers after sliding along `path`, or why it cannot.
    pub fn slid(&self, piece: usize, path: &[Direction]) -> Result<Vec<Cell>, String> {
        self.slid_among(&self.occupants(), piece, path)
    }

    /// Slides `piece` along `path`, and keeps the [`occupants`](Self::occupants) up to date.
    pub fn slide(&mut self, occupants: &mut [Option<usize>], piece: usize, path: &[Direction]) -> Result<(), String> {
        let cells = self.slid_among(occupants, piece, path)?;
        self.pieces[piece].cells.iter().for_each(|&cell| occupants[self.size.index(cell)] = None);
        cells.iter().for_each(|&cell| occupants[self.size.index(cell)] = Some(piece));
        self.pieces[piece].cells = cells;
        Ok(())
    }

    fn slid_among(&self, occupants: &[Option<usize>], piece: usize, path: &[Direction]) -> Result<Vec<Cell>, String> {
        match self.metric {
            Metric::Steps if path.len() > 1 => return Err("in the steps metric a move is one cell".into()),
            Metric::Slides if path.iter().any(|&direction| direction != path[0]) => {
                return Err("in the slides metric a move cannot turn".into());
            }
            _ => {}
        }
        let start = self.pieces[piece].cells.clone();
        path.iter().try_fold(start, |cells, &direction| self.stepped(occupants, piece, cells, direction))
    }

    /// A shortest path to each place that `piece` can reach in one move.
    pub fn paths(&self, piece: usize) -> Vec<Vec<Direction>> {
        let mut reached = vec![(self.pieces[piece].cells.clone(), Vec::new())];
        let (occupants, mut next) = (self.occupants(), 0);
        while let Some((cells, path)) = reached.get(next).cloned() {
            for direction in Direction::ALL {
                let may_go_on = match (self.metric, path.last()) {
                    (Metric::Moves, _) | (_, None) => true,
                    (Metric::Slides, Some(&last)) => last == direction,
                    (Metric::Steps, Some(_)) => false,
                };
                if may_go_on
                    && let Ok(moved) = self.stepped(&occupants, piece, cells.clone(), direction)
                    && reached.iter().all(|(known, _)| known[0] != moved[0])
                {
                    reached.push((moved, [&path[..], &[direction]].concat()));
                }
            }
            next += 1;
        }
        reached.into_iter().skip(1).map(|(_, path)| path).collect()
    }

    /// One step of `piece`, which for now covers `cells`.
    fn stepped(
        &self,
        occupants: &[Option<usize>],
        piece: usize,
        mut cells: Vec<Cell>,
        direction: Direction,
    ) -> Result<Vec<Cell>, String> {
        if !self.rails_allow(piece, direction) {
            return Err("on rails a piece moves only along its length".into());
        }
        for cell in &mut cells {
            let to = self.size.offset(*cell, direction.offset()).ok_or("it leaves the board")?;
            match (self.ground_at(to), occupants[self.size.index(to)].filter(|&other| other != piece)) {
                (_, Some(other)) => return Err(format!("{} is in the way at {to}", self.pieces[other].label)),
                (Ground::Wall, _) => return Err(format!("there is a wall at {to}")),
                (Ground::Gate, _) if !self.is_named(piece) => {
                    return Err(format!("only pieces named in the goal may enter the gate at {to}"));
                }
                _ => *cell = to,
            }
        }
        Ok(cells)
    }
}
