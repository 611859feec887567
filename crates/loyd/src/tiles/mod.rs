//! Sliding tiles.

mod board;
pub(crate) mod generate;
mod keyed;
mod notation;
mod parity;
mod player;
mod proof;
mod replay;
mod short;
mod solve;
mod space;
mod view;
mod wide;

use std::fmt;

use loyd_search::{Budget, Search};

pub(crate) use self::board::{Board, Goal};
pub use self::notation::Notation;
pub(crate) use self::notation::rewrite;
pub(crate) use self::replay::replay;
use self::space::PackedSpace;
use self::wide::WideSpace;
use crate::error::Error;
use crate::family::{Family, Job, KeyedMoves, Kind};
use crate::grade::Grading;
use crate::grid::{Direction, Size};
use crate::moves::Moves;
use crate::options::SolveOptions;
use crate::scene::{Move, Piece, Scene, Square};

impl Family for Board {
    const KIND: Kind = Kind::Tiles;

    fn write_canonical(&self, out: &mut impl fmt::Write) -> fmt::Result {
        view::write_canonical(self, out)
    }

    /// A row of square length would be folded.
    fn needs_size_key(&self) -> bool {
        let Size { rows, columns } = Board::size(self);
        rows == 1 && columns.isqrt().pow(2) == columns
    }

    fn size(&self) -> Size {
        Board::size(self)
    }

    fn grading(&self) -> Grading {
        Grading { decision_weight: 1, medium_from: 25, hard_from: 62 }
    }

    fn rules(&self) -> Vec<String> {
        view::rules(self)
    }

    fn scene(&self) -> Scene {
        view::scene(self)
    }

    /// Each tile is a piece, with three small allocations.
    fn scene_bytes(&self) -> usize {
        Board::size(self).area() * (size_of::<Square>() + size_of::<Piece>() + 3 * 32)
    }

    fn is_solved(&self) -> bool {
        self.tiles() == self.goal()
    }

    fn legal_moves(&self) -> Vec<Move> {
        Direction::ALL.into_iter().filter_map(|direction| view::describe(self, direction)).collect()
    }

    fn count_moves(&self, most: usize) -> usize {
        Direction::ALL.into_iter().filter_map(|direction| self.beside_blank(direction)).take(most).count()
    }

    fn split_moves<'a>(&self, moves: &'a str) -> impl Iterator<Item = &'a str> + use<'a> {
        notation::split(moves)
    }

    fn play(&mut self, text: &str) -> Result<Move, String> {
        let direction = notation::direction(text).ok_or(notation::HOW_TO_WRITE)?;
        let played = view::describe(self, direction).ok_or(replay::OFF_THE_BOARD)?;
        self.slide(direction);
        Ok(played)
    }

    fn obstacle(&self) -> Option<String> {
        parity::obstacle(self)
    }

    fn solve(&self, options: &SolveOptions, budget: &Budget) -> Result<Search<Moves>, Error> {
        solve::solve(self, options, budget)
    }

    fn keyed(&self) -> Result<Box<dyn KeyedMoves>, Error> {
        Ok(Box::new(keyed::KeyedBoard::new(self)?))
    }

    fn with_space<J: Job>(&self, job: J) -> Result<J::Output, Error> {
        Ok(match PackedSpace::new(self) {
            Ok(space) => job.run(space),
            Err(_) => job.run(WideSpace::new(self)?),
        })
    }
}
