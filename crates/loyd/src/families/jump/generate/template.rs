//! The template of a maze: its outline, start and rules, but no numbers.

use crate::families::jump::compass::{Compass, Directions};
use crate::families::jump::model::{Maze, Square, Turns};
use crate::grid::{Cell, Size};
use crate::random::Random;

/// Cells are indexes in reading order.
pub(super) struct Template {
    /// The maze to be filled in. Its numbers and goals mean nothing.
    blank: Maze,
    /// Every direction that some move may take. For a rule that switches, the straight ones come first.
    pub ways: Vec<Compass>,
    /// For each cell and each of `ways`, the longest legal jump.
    room: Vec<[u16; 8]>,
    /// For each cell, the largest number that it may hold.
    highest: Vec<u16>,
    /// No number on the board is larger.
    ceiling: u16,
    /// The cells that hold a number.
    pub floor: Vec<usize>,
    pub exits: Vec<usize>,
    pub start: usize,
}

impl Template {
    /// No number is above `ceiling`, and none but a pit is so large that it has no move.
    pub fn new(blank: Maze, ceiling: u16) -> Self {
        let directions = if Self::switches(blank.turns) { Directions::QUEEN } else { blank.directions };
        let ways: Vec<_> = directions.iter().collect();
        let room_at = |cell| std::array::from_fn(|way| ways.get(way).map_or(0, |&way| room(&blank, cell, way)));
        let room: Vec<[u16; 8]> = blank.size.cells().map(room_at).collect();
        let highest = room.iter().map(|room| room.iter().fold(1, |most, &room| room.max(most)).min(ceiling)).collect();
        let cells_with = |wanted: fn(Square) -> bool| {
            (0..blank.size.area()).filter(|&cell| wanted(blank.squares[cell])).collect::<Vec<_>>()
        };
        let floor = cells_with(|square| matches!(square, Square::Number(_)));
        let exits = cells_with(|square| square == Square::Exit);
        Self { start: blank.size.index(blank.start), blank, ways, room, highest, ceiling, floor, exits }
    }

    /// Whether moves are straight at some times and diagonal at others.
    pub fn switches(turns: Turns) -> bool {
        matches!(turns, Turns::Alternate | Turns::Toggle)
    }

    pub fn size(&self) -> Size {
        self.blank.size
    }

    pub fn turns(&self) -> Turns {
        self.blank.turns
    }

    pub fn is_exit(&self, cell: usize) -> bool {
        self.blank.squares[cell] == Square::Exit
    }

    pub fn highest(&self, cell: usize) -> i32 {
        self.highest[cell].into()
    }

    /// A number that leaves `cell` with no jump, if the board allows one so large.
    pub fn pit(&self, cell: usize) -> Option<i32> {
        (self.highest[cell] < self.ceiling).then(|| self.highest(cell) + 1)
    }

    /// Where a jump by `number` in direction `ways[way]` lands.
    #[inline]
    pub fn landing(&self, cell: usize, way: usize, number: i32) -> Option<usize> {
        let reach = number.unsigned_abs();
        (1..=u32::from(self.room[cell][way])).contains(&reach).then(|| {
            let (down, right) = self.ways[way].offset();
            cell.wrapping_add_signed((down * self.size().columns as isize + right) * reach as isize)
        })
    }

    /// Where a jump by `number` can land.
    pub fn landings(&self, cell: usize, number: i32) -> impl Iterator<Item = usize> {
        (0..self.ways.len()).filter_map(move |way| self.landing(cell, way, number))
    }

    /// A random number for `cell`, which is negative only where that has a meaning.
    pub fn random_number(&self, cell: usize, random: &mut Random) -> i32 {
        let number = 1 + random.below(self.highest[cell].into()) as i32;
        let is_negative = match self.turns() {
            _ if self.blank.sum.is_some() => random.below(2) == 0,
            // A negative start does not toggle, which would only confuse.
            Turns::Toggle => cell != self.start && random.below(4) == 0,
            _ => false,
        };
        if is_negative { -number } else { number }
    }

    /// The maze with these numbers, in which a 0 is a goal.
    pub fn maze(&self, numbers: &[i32]) -> Maze {
        let mut squares = self.blank.squares.to_vec();
        for &cell in &self.floor {
            squares[cell] = Square::Number(numbers[cell]);
        }
        let goals = self.floor.iter().filter(|&&cell| numbers[cell] == 0).map(|&cell| self.size().cell(cell));
        let mut maze = Maze::new(self.size(), squares, self.blank.start, goals.collect());
        (maze.directions, maze.turns, maze.sum) = (self.blank.directions, self.blank.turns, self.blank.sum);
        maze
    }
}

/// How far a jump can go: over numbers, and at most onto an exit.
fn room(maze: &Maze, from: Cell, way: Compass) -> u16 {
    let (mut cell, mut room) = (from, 0);
    while matches!(maze.square(cell), Square::Number(_))
        && let Some(next) = maze.size.offset(cell, way.offset()).filter(|&next| maze.square(next) != Square::Outside)
    {
        (cell, room) = (next, room + 1);
    }
    room
}
