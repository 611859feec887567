//! The result of solving, which is also its JSON form.

use loyd_search::{Finding, Limit, Search};
use serde::Serialize;

use super::moves::Moves;
use crate::assumed::Assumed;
use crate::error::{Error, ErrorCode};
use crate::families::Kind;
use crate::grid::Cell;

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Status {
    /// A solution was found.
    Solved,
    /// It is proved that there is none.
    Unsolvable,
    /// A limit ended the work before an answer.
    Limit,
}

/// The work that a search took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Stats {
    /// States whose successors were generated.
    pub expanded: u64,
    /// Wall-clock time; 0 if the budget had no clock.
    pub seconds: f64,
}

/// What [`Puzzle::solve`](crate::Puzzle::solve) found.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Outcome {
    /// The puzzle's family.
    pub kind: Kind,
    /// How the search ended.
    pub status: Status,
    /// The number of moves in the solution.
    pub length: Option<u64>,
    /// The solution.
    pub moves: Option<Moves>,
    /// Whether the solution is proved shortest.
    pub optimal: bool,
    /// No solution is shorter than this. `None` if there is no solution.
    pub lower_bound: Option<u64>,
    /// In a jump maze, the cells visited, with the start and the goal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<Vec<Cell>>,
    /// Why there is no solution or no answer, in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The limit that ended the work.
    #[serde(skip)]
    pub limit: Option<Limit>,
    /// The keys that were guessed when the puzzle was read.
    #[serde(skip_serializing_if = "Assumed::is_empty")]
    pub assumed: Assumed,
    /// The work done.
    pub stats: Stats,
}

impl Outcome {
    /// The solution, or the reason that there is none as an error.
    pub fn solution(&self) -> Result<&Moves, Error> {
        let unsolvable = || Error::new(ErrorCode::Unsolvable, self.reason.clone().unwrap_or_default());
        self.moves.as_ref().ok_or_else(|| self.limit.map_or_else(unsolvable, Error::from))
    }

    pub(crate) fn unsolvable(kind: Kind, reason: impl Into<String>) -> Self {
        Self {
            kind,
            status: Status::Unsolvable,
            length: None,
            moves: None,
            optimal: false,
            lower_bound: None,
            path: None,
            reason: Some(reason.into()),
            limit: None,
            assumed: Assumed::default(),
            stats: Stats::default(),
        }
    }

    pub(crate) fn of_search(kind: Kind, search: Search<Moves>) -> Self {
        let stats = Stats { expanded: search.expanded, seconds: 0.0 };
        let exhausted = Self { stats, ..Self::unsolvable(kind, "no sequence of legal moves reaches the goal") };
        let (lower_bound, moves) = match search.finding {
            Finding::Unsolvable => return exhausted,
            Finding::Stopped { limit, lower_bound } => {
                let (reason, lower_bound) = (Some(limit.to_string()), Some(lower_bound));
                return Self { status: Status::Limit, reason, lower_bound, limit: Some(limit), ..exhausted };
            }
            Finding::Shortest(moves) => (moves.length(), moves),
            Finding::Unproved { path, lower_bound } => (lower_bound, path),
        };
        Self {
            status: Status::Solved,
            length: Some(moves.length()),
            optimal: lower_bound == moves.length(),
            moves: Some(moves),
            lower_bound: Some(lower_bound),
            reason: None,
            ..exhausted
        }
    }
}
