//! The template of a maze: its outline, start and rules, but no numbers.

use crate::families::jump::model::{Maze, Square, Turns};
use crate::families::jump::rule::{JumpRule, directions_in, directions_used, fits, for_each_room};
use crate::grid::Size;
use crate::maze::Directions;
use crate::random::Random;

/// Cells are indexes in reading order.
pub(super) struct Template {
    /// The maze to be filled in. Its numbers and goals mean nothing.
    blank: Maze,
    pub rule: JumpRule,
    /// Every direction that some jump may take.
    pub directions: Directions,
    /// For each cell and direction, the longest legal jump.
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
        let (directions, mut room) = (directions_used(&blank), vec![[0; 8]; blank.size.area()]);
        for compass in directions.iter() {
            for_each_room(&blank, compass, |cell, longest| room[cell][compass as usize] = longest as u16);
        }
        let highest = room.iter().map(|room| room.iter().fold(1, |most, &room| room.max(most)).min(ceiling)).collect();
        let cells_with = |wanted: fn(Square) -> bool| {
            (0..blank.size.area()).filter(|&cell| wanted(blank.squares[cell])).collect::<Vec<_>>()
        };
        let floor = cells_with(|square| matches!(square, Square::Number(_)));
        let exits = cells_with(|square| square == Square::Exit);
        let (rule, start) = (JumpRule::new(&blank), blank.size.index(blank.start));
        Self { start, blank, rule, directions, room, highest, ceiling, floor, exits }
    }

    pub fn size(&self) -> Size {
        self.blank.size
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

    /// Where a jump by `number` lands, if it has room.
    #[inline]
    pub fn landing(&self, cell: usize, direction: usize, number: i32) -> Option<usize> {
        let reach = number.unsigned_abs();
        let has_room = fits(reach, self.room[cell][direction].into());
        has_room.then(|| self.rule.landing(cell as u32, direction, reach) as usize)
    }

    /// Where a jump by `number` can land.
    #[inline]
    pub fn landings(&self, cell: usize, number: i32) -> impl Iterator<Item = usize> {
        let (reach, mut direction_mask) = (number.unsigned_abs(), 0);
        // Which jumps fit cannot be predicted, so a mask takes the place of eight branches.
        for direction in 0..8 {
            direction_mask |= u8::from(fits(reach, self.room[cell][direction].into())) << direction;
        }
        directions_in(direction_mask).map(move |direction| self.rule.landing(cell as u32, direction, reach) as usize)
    }

    /// A random number for `cell`, which is negative only where that has a meaning.
    pub fn random_number(&self, cell: usize, random: &mut Random) -> i32 {
        let number = 1 + random.below(self.highest[cell].into()) as i32;
        let is_negative = match self.blank.turns {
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
