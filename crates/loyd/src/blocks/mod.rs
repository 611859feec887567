//! Sliding blocks of any shape.

mod beam;
mod canonical;
pub(crate) mod generate;
mod klotski;
mod model;
mod packed;
#[cfg(test)]
mod plain_search;
mod solve;
mod survey;
#[cfg(test)]
mod tests;
mod view;

use std::fmt;

use loyd_search::{Budget, Search};

pub(crate) use self::canonical::{DEFAULT_SINGLES, EMPTY_MARKS, spare_labels};
pub(crate) use self::model::{Block, Blocks, KLOTSKI_SIZE, Matching, Metric, Target, shape};
use self::packed::{Layout, Packed, PackedJob, Width, pack};
pub(crate) use self::survey::Survey;
use crate::error::Error;
use crate::family::{Family, Job, KeyedMoves, Kind};
use crate::grade::Grading;
use crate::grid::{Direction, Size};
use crate::moves::Moves;
use crate::options::SolveOptions;
use crate::scene::{Ground, Move, Scene};

impl Family for Blocks {
    const KIND: Kind = Kind::Blocks;

    fn write_canonical(&self, out: &mut impl fmt::Write) -> fmt::Result {
        canonical::write(self, out)
    }

    /// A piece that stands on a gate hides it.
    fn is_plain(&self) -> bool {
        self.pieces.iter().flat_map(|piece| &piece.cells).all(|&cell| self.ground_at(cell) != Ground::Gate)
    }

    fn size(&self) -> Size {
        self.size
    }

    fn grading(&self) -> Grading {
        let (medium_from, hard_from) = if self.rails { (18, 36) } else { (40, 100) };
        Grading { decision_weight: 1, medium_from, hard_from }
    }

    fn rules(&self) -> Vec<String> {
        view::rules(self)
    }

    fn scene(&self) -> Scene {
        view::scene(self)
    }

    fn is_solved(&self) -> bool {
        self.meets_goal()
    }

    fn legal_moves(&self) -> Vec<Move> {
        (0..self.pieces.len()).flat_map(|piece| self.legal_moves_of(piece)).collect()
    }

    fn legal_moves_of(&self, piece: usize) -> Vec<Move> {
        let paths = if piece < self.pieces.len() { self.paths(piece) } else { Vec::new() };
        paths.iter().map(|path| view::describe(self, piece, path)).collect()
    }

    fn movable_pieces(&self) -> Vec<usize> {
        let can_step = |&piece: &usize| Direction::ALL.iter().any(|&direction| self.slid(piece, &[direction]).is_ok());
        (0..self.pieces.len()).filter(can_step).collect()
    }

    fn count_moves(&self, most: usize) -> usize {
        let mut count = 0;
        for piece in 0..self.pieces.len() {
            if count < most {
                count += self.paths(piece).len();
            }
        }
        count.min(most)
    }

    fn play(&mut self, text: &str) -> Result<Move, String> {
        let (piece, path) = view::read_move(self, text)?;
        let cells = self.slid(piece, &path)?;
        let played = view::describe(self, piece, &path);
        self.pieces[piece].cells = cells;
        Ok(played)
    }

    fn solve(&self, options: &SolveOptions, budget: &Budget) -> Result<Search<Moves>, Error> {
        solve::solve(self, options.algorithm, budget)
    }

    fn space_bytes(&self) -> usize {
        const NEGLIGIBLE: usize = 1 << 20;
        if self.pieces.len() * self.size.area() * packed::BYTES_A_PLACE < NEGLIGIBLE {
            return 0;
        }
        Layout::new(self).packed_bytes().saturating_sub(NEGLIGIBLE)
    }

    fn keyed(&self) -> Result<Box<dyn KeyedMoves>, Error> {
        Ok(pack(Layout::new(self), packed::WithKeys))
    }

    fn with_space<J: Job>(&self, job: J) -> Result<J::Output, Error> {
        Ok(pack(Layout::new(self), AtAnyWidth(job)))
    }
}

struct AtAnyWidth<J>(J);

impl<J: Job> PackedJob for AtAnyWidth<J> {
    type Output = J::Output;

    fn run<W: Width>(self, packed: Packed<W>) -> J::Output {
        self.0.run(packed)
    }
}
