//! What an analysis takes and gives. The result is also its JSON form.

use std::fmt::Display;

use loyd_search::{Count, Limit, Survey};
use serde::{Serialize, Serializer};

use super::difficulty::Difficulty;
use super::map::StateMap;
use crate::assumed::Assumed;
use crate::families::{Kind, MazeFigures};
use crate::puzzle::Puzzle;
use crate::solve::Moves;

/// About a tenth of a second.
const DEFAULT_ROUTE_EFFORT: u64 = 2_000_000;

/// The choices for [`Puzzle::analyze`].
#[derive(Clone, Debug)]
pub struct AnalysisOptions {
    pub(crate) route_effort: u64,
    pub(crate) repair: bool,
}

impl Default for AnalysisOptions {
    fn default() -> Self {
        Self { route_effort: DEFAULT_ROUTE_EFFORT, repair: false }
    }
}

impl AnalysisOptions {
    /// No repairs, and two million steps for counting routes.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops counting a maze's routes after this many steps, beyond one for each edge of its graph.
    pub fn route_effort(self, steps: u64) -> Self {
        Self { route_effort: steps, ..self }
    }

    /// If true, looks for the one-cell changes that leave a maze with no route but its shortest solutions.
    pub fn repair(self, repair: bool) -> Self {
        Self { repair, ..self }
    }

    /// The steps allowed for other walks through a maze's routes. Those are bounded even if counting is not.
    pub(crate) const WALK_EFFORT: u64 = 10 * DEFAULT_ROUTE_EFFORT;
}

/// The figures of a state space. Unless it is [`complete`](Self::complete), `None` can mean "not known".
///
/// In a sum maze, `states`, `depths` and `dead_states` describe the board with its sum ignored.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Analysis {
    /// The puzzle's family.
    pub kind: Kind,
    /// False if a limit ended the work.
    pub complete: bool,
    /// The limit that ended the work.
    #[serde(rename = "reason", serialize_with = "optional_text", skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<String>"))]
    pub limit: Option<Limit>,
    /// The states that can be reached from the start; after a limit, those seen so far.
    pub states: u64,
    /// The number of states at each distance from the start, as far as each is known in full.
    pub depths: Vec<u64>,
    /// The length of a shortest solution.
    pub shortest: Option<u64>,
    /// No solution is shorter than this. `None` if it is proved that there is no solution.
    pub lower_bound: Option<u64>,
    /// The number of shortest sequences of states that end on a goal.
    #[serde(serialize_with = "optional_text")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<String>"))]
    pub shortest_solutions: Option<Count>,
    /// One shortest solution, along which the difficulty is measured.
    pub moves: Option<Moves>,
    /// The states that can be reached but have no way to a goal.
    pub dead_states: Option<u64>,
    /// A state that is farthest from a goal. In a sum maze it is known only if every route was counted.
    pub hardest: Option<Hardest>,
    /// An estimate of how hard a person finds the puzzle.
    pub difficulty: Option<Difficulty>,
    /// What only a maze has.
    #[serde(flatten)]
    pub maze: Option<MazeFigures>,
    /// What only a solvable blocks puzzle has.
    #[serde(flatten)]
    pub spare: Option<SparePieces>,
    /// The keys that were guessed when the puzzle was read.
    #[serde(skip_serializing_if = "Assumed::is_empty")]
    pub assumed: Assumed,
    #[serde(skip)]
    pub(crate) map: Option<StateMap>,
}

/// The pieces of a blocks puzzle that add nothing to its length.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct SparePieces {
    /// The label of each piece that could be taken away, by itself, without shortening the solution.
    pub spare_pieces: Vec<String>,
    /// False if the puzzle without some piece was too large to solve.
    pub spare_pieces_complete: bool,
}

/// The reachable state that is farthest from a goal.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Hardest {
    /// The moves from it to a goal.
    pub length: u64,
    /// The puzzle of going on from it.
    #[serde(serialize_with = "text")]
    #[cfg_attr(feature = "schema", schemars(with = "String"))]
    pub puzzle: Puzzle,
    /// The moves from the start to it.
    pub reached_by: Moves,
}

impl Analysis {
    /// The figures that are known even if the survey met a limit.
    pub(crate) fn of_survey<T>(kind: Kind, survey: &Survey<T>) -> Self {
        let limit = survey.graph.as_ref().err().copied();
        Self {
            kind,
            complete: limit.is_none(),
            limit,
            states: survey.states,
            depths: survey.depths.clone(),
            shortest: survey.shortest,
            lower_bound: survey.shortest.or(limit.map(|_| survey.depths.len() as u64)),
            shortest_solutions: survey.shortest_solutions.clone(),
            moves: None,
            dead_states: None,
            hardest: None,
            difficulty: None,
            maze: None,
            spare: None,
            assumed: Assumed::default(),
            map: None,
        }
    }

    /// The state graph, if all of it was explored.
    pub fn map(&self) -> Option<&StateMap> {
        self.map.as_ref()
    }

    /// The same figures, with the memory of the graph set free.
    #[must_use]
    pub fn without_map(self) -> Self {
        Self { map: None, ..self }
    }

    pub(crate) fn stop(&mut self, limit: Limit) {
        (self.complete, self.limit) = (false, Some(limit));
    }
}

pub(crate) fn text<S: Serializer>(value: &impl Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}

fn optional_text<S: Serializer>(value: &Option<impl Display>, serializer: S) -> Result<S::Ok, S::Error> {
    value.as_ref().map(ToString::to_string).serialize(serializer)
}
