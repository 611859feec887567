//! What a puzzle family provides.

use std::collections::BTreeSet;
use std::fmt;

use loyd_search::{Budget, Keyed, Search, Space};

use crate::error::{Error, ErrorCode};
use crate::grade::Grading;
use crate::grid::{Cell, Size};
use crate::keyword::keyword_enum;
use crate::moves::Moves;
use crate::options::SolveOptions;
use crate::scene::{Move, Scene, Square};

keyword_enum! {
    /// A family of puzzles.
    #[non_exhaustive]
    pub enum Kind as "kind" {
        /// Number jump mazes.
        Jump = "jump",
        /// Sliding blocks.
        Blocks = "blocks",
        /// Sliding tiles.
        Tiles = "tiles",
    }
}

impl Kind {
    /// The error for asking a puzzle of this kind for `things` that only jump mazes have.
    pub(crate) fn lacks(self, things: &str) -> Error {
        Error::new(ErrorCode::Unsupported, format!("only jump mazes have {things}, and this is a {self} puzzle"))
    }
}

/// A position with its rules. Playing uses the family's plain model; solving uses its packed spaces.
pub(crate) trait Family: Clone {
    const KIND: Kind;

    /// Writes the canonical form after its `kind` and `name` lines: other keys, a blank line, the grids.
    fn write_canonical(&self, out: &mut impl fmt::Write) -> fmt::Result;

    /// Whether the canonical board needs a `size` key to be read in its shape.
    fn needs_size_key(&self) -> bool {
        false
    }

    /// Whether the board alone shows the position.
    fn is_plain(&self) -> bool {
        true
    }

    fn size(&self) -> Size;

    fn grading(&self) -> Grading;

    /// The rules, one sentence each.
    fn rules(&self) -> Vec<String>;

    /// The position for drawing, without a title.
    fn scene(&self) -> Scene;

    fn is_solved(&self) -> bool;

    /// One move for each position that a move can reach.
    fn legal_moves(&self) -> Vec<Move>;

    /// The legal moves of one of the scene's pieces.
    fn legal_moves_of(&self, piece: usize) -> Vec<Move> {
        self.legal_moves().into_iter().filter(|legal| legal.piece == piece).collect()
    }

    /// The scene's pieces that have a legal move, in order.
    fn movable_pieces(&self) -> Vec<usize> {
        let pieces: BTreeSet<_> = self.legal_moves().iter().map(|legal| legal.piece).collect();
        pieces.into_iter().collect()
    }

    /// The number of [`legal_moves`](Self::legal_moves), or `most` if there are more.
    fn count_moves(&self, most: usize) -> usize {
        self.legal_moves().len().min(most)
    }

    /// Splits a list of moves into what [`play`](Self::play) reads.
    fn split_moves<'a>(&self, moves: &'a str) -> impl Iterator<Item = &'a str> + use<'a, Self> {
        moves.split_whitespace()
    }

    /// Makes one move, or says in words why it is illegal and changes nothing.
    fn play(&mut self, text: &str) -> Result<Move, String>;

    /// Why no search is needed to know that there is no solution, if that is so.
    fn obstacle(&self) -> Option<String> {
        None
    }

    /// Searches a puzzle that has no [`obstacle`](Self::obstacle).
    fn solve(&self, options: &SolveOptions, budget: &Budget) -> Result<Search<Moves>, Error>;

    /// The cells that `moves` visit, in a family where a solution is a route.
    fn route(&self, _moves: &Moves) -> Option<Vec<Cell>> {
        None
    }

    /// The memory that the tables behind [`with_space`](Self::with_space) or [`keyed`](Self::keyed) take, where
    /// that is more than the position itself.
    fn space_bytes(&self) -> usize {
        0
    }

    /// About the memory that the [`scene`](Self::scene) takes.
    fn scene_bytes(&self) -> usize {
        self.size().area() * size_of::<Square>()
    }

    /// Runs `job` on this puzzle's states as users count them: no symmetry is folded.
    fn with_space<J: Job>(&self, job: J) -> Result<J::Output, Error>;

    /// The same states as keys, in a family whose moves can all be undone.
    fn keyed(&self) -> Result<Box<dyn KeyedMoves>, Error> {
        let message =
            format!("a search on disk needs moves that can be undone, and {} puzzles have one-way moves", Self::KIND);
        Err(Error::new(ErrorCode::Unsupported, message)
            .with_help("use analyze, which counts the same states in memory"))
    }
}

/// A keyed space whose paths can be put in the user's terms.
pub(crate) trait KeyedMoves: Keyed + Send {
    /// The moves along `path`, which begins at the start.
    fn moves(&self, path: &[Vec<u64>]) -> Moves;
}

/// A space whose paths can be put in the user's terms.
pub(crate) trait MoveSpace: Space<State: Send + Sync> + Send + Sync + 'static {
    /// The moves along `path`, which begins at the start.
    fn moves(&self, path: &[Self::State]) -> Moves;
}

/// Work that is generic over the space. A family picks its state width once, then calls this.
pub(crate) trait Job {
    type Output;

    fn run<S: MoveSpace>(self, space: S) -> Self::Output;
}
