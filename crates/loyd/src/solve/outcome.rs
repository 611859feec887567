//! The result of solving, which is also its JSON form.

use loyd_search::{Finding, Limit};
use serde::{Serialize, Serializer};

use super::moves::Moves;
use super::searched::Searched;
use crate::assumed::Assumed;
use crate::error::{Error, ErrorCode};
use crate::families::Kind;
use crate::grid::Cell;
use crate::puzzle::Puzzle;
use crate::scene::Move;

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
    /// The start and every successor, repeats included. The fastest searches do not count them.
    pub generated: Option<u64>,
    /// The most entries that waited in the queue or on the stack at once. The fastest searches do not count them.
    pub peak_frontier: Option<u64>,
    /// The name of the heuristic that guided the search, or `function`, if one did.
    pub heuristic: Option<&'static str>,
    /// That heuristic's value at the start, before any weight, if it is finite.
    #[serde(serialize_with = "whole_as_integer")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<f64>"))]
    pub initial_estimate: Option<f64>,
    /// Wall-clock time; 0 if the budget had no clock.
    pub seconds: f64,
}

/// Only a caller's function gives fractions, so other estimates are written as the counts that they are.
fn whole_as_integer<S: Serializer>(estimate: &Option<f64>, serializer: S) -> Result<S::Ok, S::Error> {
    match *estimate {
        Some(value) if f64::from(value as u32) == value => serializer.serialize_some(&(value as u32)),
        other => other.serialize(serializer),
    }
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
    /// In a maze, the cells visited, with the start and the goal.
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

    /// The first move of the solution of `position`.
    pub(super) fn first_move(&self, position: &Puzzle) -> Option<Move> {
        let opening = self.moves.as_ref()?.opening(1);
        position.clone().play(position.split_moves(&opening).next()?).ok()?.pop()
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

    pub(crate) fn of_search(kind: Kind, searched: impl Into<Searched>) -> Self {
        let Searched { search, heuristic, initial_estimate } = searched.into();
        let (expanded, generated, peak_frontier) = (search.expanded, search.generated, search.peak_frontier);
        let stats = Stats { expanded, generated, peak_frontier, heuristic, initial_estimate, seconds: 0.0 };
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
