//! How to solve.

use crate::error::{Error, ErrorCode};
use crate::families::Tables;
use crate::keyword::keyword_enum;

keyword_enum! {
    /// A way to search.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Algorithm as "algorithm" {
        /// The best method for the puzzle.
        #[default]
        Auto,
        /// Breadth-first search. Exact.
        Bfs,
        /// Plain backtracking, which returns the first route that it meets.
        Dfs,
        /// A* with an admissible heuristic. Exact.
        Astar,
        /// Iterative-deepening A*. Exact.
        Idastar,
        /// Beam search, for puzzles too large to prove.
        Beam,
        /// Placing tiles one by one, which solves a board of any size.
        Constructive,
    }
}

impl Algorithm {
    /// Whether its answers can be proved shortest.
    pub fn can_prove(self) -> bool {
        !matches!(self, Self::Dfs | Self::Beam | Self::Constructive)
    }

    /// The error for using this algorithm on `puzzles`, which take only `suitable`.
    pub(crate) fn unsuitable(self, puzzles: &str, suitable: &[Self]) -> Error {
        let names: Vec<_> = suitable.iter().map(|algorithm| algorithm.keyword()).collect();
        Error::new(ErrorCode::Unsupported, format!("the {self} algorithm does not suit {puzzles}"))
            .with_help(format!("use one of: {}", names.join(", ")))
    }
}

/// The choices for [`Puzzle::solve`](crate::Puzzle::solve).
#[derive(Clone, Debug, Default)]
pub struct SolveOptions {
    pub(crate) algorithm: Algorithm,
    pub(crate) optimal: bool,
    pub(crate) tables: Tables,
    pub(crate) puzzles_ahead: usize,
}

impl SolveOptions {
    /// The best method for each puzzle, with tables kept in memory only.
    pub fn new() -> Self {
        Self::default()
    }

    /// Searches with `algorithm`.
    pub fn algorithm(self, algorithm: Algorithm) -> Self {
        Self { algorithm, ..self }
    }

    /// If true, an answer that is not proved shortest counts as no answer.
    pub fn optimal(self, optimal: bool) -> Self {
        Self { optimal, ..self }
    }

    /// Uses and adds to these pattern databases.
    pub fn tables(self, tables: Tables) -> Self {
        Self { tables, ..self }
    }

    /// Says that this many more puzzles will follow, which can make larger tables worth building.
    pub fn puzzles_ahead(self, puzzles_ahead: usize) -> Self {
        Self { puzzles_ahead, ..self }
    }
}
