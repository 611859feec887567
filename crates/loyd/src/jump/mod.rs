//! Number jump mazes.

mod compass;
pub(crate) mod generate;
mod guided;
mod maze;
mod notation;
mod repair;
mod routes;
mod solve;
mod space;
mod sum;
#[cfg(test)]
pub(crate) mod testing;
mod trace;
mod trails;
mod view;
mod ways;

use std::fmt;

use loyd_search::{Budget, Search};

pub(crate) use self::compass::{Compass, Directions};
pub(crate) use self::maze::{Maze, Memory, Square, Turns};
pub use self::repair::Repair;
pub(crate) use self::repair::repairs;
pub(crate) use self::routes::{MazeRoutes, with_routes};
pub(crate) use self::space::MazeSpace;
pub(crate) use self::trace::trace;
pub use self::trace::{Spot, Trace, TraceStep};
use crate::error::Error;
use crate::family::{Family, Job, Kind};
use crate::grade::Grading;
use crate::grid::{Cell, Size};
use crate::moves::Moves;
use crate::options::SolveOptions;
use crate::scene::{Move, Scene};

impl Family for Maze {
    const KIND: Kind = Kind::Jump;

    fn write_canonical(&self, out: &mut impl fmt::Write) -> fmt::Result {
        view::write_canonical(self, out)
    }

    /// A column of numbers would be taken for packed rows.
    fn needs_size_key(&self) -> bool {
        self.size.columns == 1
    }

    fn is_plain(&self) -> bool {
        self.stance().memory == Memory::Nothing
    }

    fn size(&self) -> Size {
        self.size
    }

    fn grading(&self) -> Grading {
        Grading { decision_weight: if self.sum.is_some() { 2 } else { 1 }, medium_from: 14, hard_from: 26 }
    }

    fn rules(&self) -> Vec<String> {
        view::rules(self)
    }

    fn scene(&self) -> Scene {
        view::scene(self)
    }

    fn is_solved(&self) -> bool {
        self.is_goal(self.stance().cell) && self.sum.is_none_or(|sum| sum == self.total())
    }

    fn legal_moves(&self) -> Vec<Move> {
        let from = self.stance().cell;
        let legal = |&compass: &Compass| Some(view::describe(compass, from, self.try_jump(compass).ok()?.cell));
        Compass::ALL.iter().filter_map(legal).collect()
    }

    fn split_moves<'a>(&self, moves: &'a str) -> impl Iterator<Item = &'a str> + use<'a> {
        notation::split(moves, ways::directions_used(self))
    }

    fn play(&mut self, text: &str) -> Result<Move, String> {
        let compass = notation::direction(text).ok_or("a move is one of n s e w nw ne sw se, or of U D L R")?;
        let (from, landed) = (self.stance().cell, self.try_jump(compass)?);
        self.trail.push(landed);
        Ok(view::describe(compass, from, landed.cell))
    }

    fn solve(&self, options: &SolveOptions, budget: &Budget) -> Result<Search<Moves>, Error> {
        solve::solve(self, options.algorithm, budget)
    }

    fn route(&self, moves: &Moves) -> Option<Vec<Cell>> {
        self.cells_along(moves)
    }

    /// The space ignores a sum, which depends on the path.
    fn with_space<J: Job>(&self, job: J) -> Result<J::Output, Error> {
        Ok(job.run(MazeSpace::new(self)))
    }
}
