//! The choice of a heuristic: one that has a name, or the caller's own function.

use std::fmt;
use std::sync::Arc;

use crate::error::{Error, ErrorCode};
use crate::keyword::keyword_enum;
use crate::puzzle::Puzzle;

keyword_enum! {
    /// An admissible estimate of the moves left. [`Kind::heuristics`](crate::Kind::heuristics) lists a family's.
    #[non_exhaustive]
    pub enum Heuristic as "heuristic" {
        /// Always 0.
        None,
        /// The estimate of a family that has only one.
        Default,
        /// The number of pieces that are not at home.
        Misplaced,
        /// The sum of the pieces' distances from home.
        Manhattan,
        /// The Manhattan distance, plus two for each piece that must leave its home line to let others pass.
        LinearConflict,
        /// Additive pattern databases.
        Pdb,
    }
}

impl Heuristic {
    /// The error for using this heuristic on `puzzles`, which take only `suitable`.
    pub(crate) fn unsuitable(self, puzzles: &str, suitable: &[Self]) -> Error {
        let names: Vec<_> = suitable.iter().map(|heuristic| heuristic.keyword()).collect();
        Error::new(ErrorCode::Unsupported, format!("the {self} heuristic does not suit {puzzles}"))
            .with_help(format!("use one of: {}", names.join(", ")))
    }
}

/// A caller's own guess at the moves left from a position. See [`SolveOptions::heuristic_fn`](crate::SolveOptions::heuristic_fn).
pub type HeuristicFn = Arc<dyn Fn(&Puzzle) -> Result<f64, Error> + Send + Sync>;

#[derive(Clone)]
pub(crate) enum HeuristicChoice {
    Named(Heuristic),
    Function(HeuristicFn),
}

impl HeuristicChoice {
    /// Its name in [`Stats`](crate::Stats).
    pub fn name(&self) -> &'static str {
        match self {
            Self::Named(heuristic) => heuristic.keyword(),
            Self::Function(_) => "function",
        }
    }
}

impl fmt::Debug for HeuristicChoice {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}
