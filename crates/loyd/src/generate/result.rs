//! What generating returns.

use std::fmt;

use loyd_search::Limit;
use serde::{Serialize, Serializer};

use crate::error::Error;
use crate::puzzle::Puzzle;

/// A new puzzle that the solver has checked. This is also its JSON form.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Generated {
    /// The puzzle.
    #[serde(serialize_with = "canonical_text")]
    #[cfg_attr(feature = "schema", schemars(with = "String"))]
    pub puzzle: Puzzle,
    /// The number of moves in its shortest solution, if that is proved.
    pub length: Option<u64>,
    /// The seed of a batch that begins with this puzzle.
    pub seed: u64,
}

fn canonical_text<S: Serializer>(puzzle: &Puzzle, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(puzzle)
}

/// A request that the search did not meet. That is no proof that it cannot be met.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Shortfall {
    /// What ended the search.
    pub limit: Limit,
    /// The puzzle that came closest.
    pub closest: Option<Box<Generated>>,
    pub(super) flaw: Option<&'static str>,
    pub(super) obstacle: Option<&'static str>,
    pub(super) met_repeats: bool,
}

impl fmt::Display for Shortfall {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let new = if self.met_repeats { "new " } else { "" };
        write!(formatter, "no {new}puzzle met the request before {}", self.limit)?;
        if let Some(length) = self.closest.as_ref().and_then(|closest| closest.length) {
            write!(formatter, "; the closest takes {length} move{}", if length == 1 { "" } else { "s" })?;
        }
        self.obstacle.map_or(Ok(()), |obstacle| write!(formatter, "; {obstacle}"))?;
        self.flaw.map_or(Ok(()), |flaw| write!(formatter, " and has {flaw}"))
    }
}

impl std::error::Error for Shortfall {}

/// Why there is no puzzle.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Failure {
    /// The recipe makes no sense.
    #[error(transparent)]
    Refused(#[from] Error),
    /// The search ended first.
    #[error(transparent)]
    Unmet(#[from] Shortfall),
}
