//! What generating returns.

use std::fmt;

use loyd_search::Limit;
use serde::{Serialize, Serializer};

use super::aims::Aim;
use super::checked::Candidate;
use super::seed::Seed;
use crate::analysis::Difficulty;
use crate::error::Error;
use crate::puzzle::Puzzle;
use crate::solve::Moves;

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
    /// The seed that makes this puzzle by itself, given the grade or length that it was aimed at.
    pub seed: u64,
    /// A solution, which is a shortest one if there is a `length`. Tiles boards of over 2,500 cells have none.
    pub moves: Option<Moves>,
    /// What analysis makes of it, if there is a `length`.
    pub difficulty: Option<Difficulty>,
    /// Whether it has another grade or length than the one asked for, because none of that was found.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub missed: bool,
    /// For the longest puzzle like another: whether it is proved that no start is longer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proved: Option<bool>,
}

impl Generated {
    pub(super) fn new(candidate: Candidate, seed: Seed, aim: Aim) -> Self {
        let missed = aim != Aim::Usual && !candidate.is_ideal()
            || matches!(aim, Aim::Length(asked) if candidate.length != Some(asked));
        let Candidate { puzzle, length, moves, difficulty, is_longest: proved, .. } = candidate;
        Self { puzzle, length, seed: seed.0, moves, difficulty, missed, proved }
    }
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
    pub(super) repeats: u32,
}

impl Shortfall {
    /// Whether the search met the request again and again, but only with puzzles like those that the set has.
    pub fn is_exhausted(&self) -> bool {
        self.limit == Limit::Effort && self.repeats > 1
    }
}

impl fmt::Display for Shortfall {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_exhausted() {
            let tries = self.repeats;
            return write!(
                formatter,
                "no new puzzle seems to exist: {tries} tries found only ones like those in the set"
            );
        }
        let new = if self.repeats > 0 { "new " } else { "" };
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
