//! Sliding blocks of any shape.

mod canonical;
mod model;
mod space;
mod view;

use std::fmt;

use loyd_search::{Budget, Search, bfs};

pub(crate) use self::canonical::{DEFAULT_SINGLES, EMPTY_MARKS, spare_labels};
pub(crate) use self::model::{Block, Blocks, Matching, Metric, Target, shape};
use self::space::PlainSpace;
use crate::error::Error;
use crate::family::{Family, Job, Kind, MoveSpace};
use crate::moves::Moves;
use crate::options::SolveOptions;
use crate::scene::{Move, Scene};

impl Family for Blocks {
    const KIND: Kind = Kind::Blocks;

    fn write_canonical(&self, out: &mut impl fmt::Write) -> fmt::Result {
        canonical::write(self, out)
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
        let moves_of = |piece| self.paths(piece).into_iter().map(move |path| view::describe(self, piece, &path));
        (0..self.pieces.len()).flat_map(moves_of).collect()
    }

    fn play(&mut self, text: &str) -> Result<Move, String> {
        let (piece, path) = view::read_move(self, text)?;
        let cells = self.slid(piece, &path)?;
        let played = view::describe(self, piece, &path);
        self.pieces[piece].cells = cells;
        Ok(played)
    }

    fn solve(&self, _options: &SolveOptions, budget: &Budget) -> Result<Search<Moves>, Error> {
        let space = PlainSpace(self.clone());
        Ok(bfs(&space, budget).map(|path| space.moves(&path)))
    }

    fn with_space<J: Job>(&self, job: J) -> Result<J::Output, Error> {
        Ok(job.run(PlainSpace(self.clone())))
    }
}
