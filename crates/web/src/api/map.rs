//! The state graph. Its numbering is the same on every run, so each request can build it again and none is kept.

use loyd::analysis::StateMap;
use loyd::{Limit, Puzzle};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::input::PuzzleText;
use super::route::Route;
use crate::layout::lay_out;
use crate::queue::Lane;
use crate::refusal::Refusal;
use crate::work::Work;

/// Enough for the 8-puzzle's 181,440.
const MOST_STATES: usize = 200_000;
const MOST_MOVES: usize = 4_000_000;

fn state_map(puzzle: &Puzzle, work: &Work) -> Result<StateMap, Refusal> {
    match puzzle.state_map(MOST_STATES, &work.budget) {
        Ok(map) if map.graph().edge_count() <= MOST_MOVES => Ok(map),
        Ok(_) => Err(Refusal::unfinished("this puzzle has over 4 million moves, which is too many to map")),
        Err(error) if error.limit() == Some(Limit::Effort) => {
            Err(Refusal::unfinished("this puzzle has over 200,000 positions, which is too many to map"))
        }
        Err(error) => Err(error.into()),
    }
}

/// Finds every state that can be reached, and a place in the plane for each.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Map {
    puzzle: PuzzleText,
}

/// Lists by state. The start is state 0.
#[derive(Serialize, JsonSchema)]
pub(super) struct Chart {
    /// How far right each state is drawn, in units of about one move.
    x: Vec<f32>,
    /// How far down.
    y: Vec<f32>,
    /// The fewest moves to a goal; null where there is no way.
    distances: Vec<Option<u32>>,
    /// State `n` leads to `successors[offsets[n]..offsets[n + 1]]`.
    offsets: Vec<usize>,
    successors: Vec<u32>,
}

impl Route for Map {
    const PATH: &'static str = "/api/map";
    const LANE: Lane = Lane::Search;
    type Answer = Chart;

    fn answer(self, work: Work) -> Result<Chart, Refusal> {
        let map = state_map(&self.puzzle.read()?, &work)?;
        let graph = map.graph();
        let brief = |coordinate: f32| (coordinate * 100.0).round() / 100.0;
        let (x, y) = lay_out(graph, &work.budget)?.into_iter().map(|[x, y]| (brief(x), brief(y))).unzip();
        let mut chart = Chart { x, y, distances: Vec::new(), offsets: vec![0], successors: Vec::new() };
        for state in 0..graph.node_count() {
            chart.distances.push(graph.distance_to_goal(state));
            chart.successors.extend(graph.successors(state));
            chart.offsets.push(chart.successors.len());
        }
        Ok(chart)
    }
}

/// Finds a position on the map.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Locate {
    puzzle: PuzzleText,
    /// Moves from the start to the position.
    #[serde(default)]
    after: String,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Located {
    state: u32,
}

impl Route for Locate {
    const PATH: &'static str = "/api/locate";
    const LANE: Lane = Lane::Search;
    type Answer = Located;

    fn answer(self, work: Work) -> Result<Located, Refusal> {
        let puzzle = self.puzzle.read()?;
        let position = puzzle.after(&self.after)?;
        Ok(Located { state: state_map(&puzzle, &work)?.state_of(&position).ok_or_else(Refusal::internal)? })
    }
}

/// Finds the fewest moves from the start to a state of the map.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Reach {
    puzzle: PuzzleText,
    state: u32,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Reached {
    moves: loyd::Moves,
}

impl Route for Reach {
    const PATH: &'static str = "/api/reach";
    const LANE: Lane = Lane::Search;
    type Answer = Reached;

    fn answer(self, work: Work) -> Result<Reached, Refusal> {
        let map = state_map(&self.puzzle.read()?, &work)?;
        match map.graph().node_count() {
            count if self.state < count => Ok(Reached { moves: map.moves_to(self.state) }),
            count => Err(Refusal::bad_request(format!("there is no state {}: the map has {count}", self.state))),
        }
    }
}
