//! The state graph. Its numbering is the same on every run, so each request can build it again and none is kept.

use loyd::analysis::StateMap;
use loyd::{Error, ErrorCode, Limit, Puzzle};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::input::PuzzleText;
use crate::layout::lay_out;
use crate::{Context, Request};

/// Enough for the 8-puzzle's 181,440.
const MAX_STATES: usize = 200_000;
const MAX_MOVES: usize = 4_000_000;

fn state_map(puzzle: &Puzzle, context: &Context) -> Result<StateMap, Error> {
    match puzzle.state_map(MAX_STATES, &context.budget) {
        Ok(map) if map.graph().edge_count() <= MAX_MOVES => Ok(map),
        Ok(_) => Err(Error::new(ErrorCode::Limit, "this puzzle has over 4 million moves, which is too many to map")),
        Err(error) if error.limit() == Some(Limit::Effort) => {
            Err(Error::new(ErrorCode::Limit, "this puzzle has over 200,000 positions, which is too many to map"))
        }
        Err(error) => Err(error),
    }
}

/// Finds every state that can be reached, and a place in the plane for each.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Map {
    puzzle: PuzzleText,
}

/// Lists by state. The start is state 0.
#[derive(Serialize, JsonSchema)]
pub struct Chart {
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

impl Request for Map {
    type Answer = Chart;

    fn run(self, context: &Context) -> Result<Chart, Error> {
        let map = state_map(&self.puzzle.read()?, context)?;
        let graph = map.graph();
        let rounded = |coordinate: f32| (coordinate * 100.0).round() / 100.0;
        let (x, y) = lay_out(graph, &context.budget)?.into_iter().map(|[x, y]| (rounded(x), rounded(y))).unzip();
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
pub struct Locate {
    puzzle: PuzzleText,
    /// Moves from the start to the position.
    #[serde(default)]
    after: String,
}

#[derive(Serialize, JsonSchema)]
pub struct Located {
    state: u32,
}

impl Request for Locate {
    type Answer = Located;

    fn run(self, context: &Context) -> Result<Located, Error> {
        let puzzle = self.puzzle.read()?;
        let position = puzzle.after(&self.after)?;
        let missing = || Error::new(ErrorCode::Internal, "the position is not on the map; this is a bug in loyd");
        Ok(Located { state: state_map(&puzzle, context)?.state_of(&position).ok_or_else(missing)? })
    }
}

/// Finds the fewest moves from the start to a state of the map.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Reach {
    puzzle: PuzzleText,
    state: u32,
}

#[derive(Serialize, JsonSchema)]
pub struct Reached {
    moves: loyd::Moves,
}

impl Request for Reach {
    type Answer = Reached;

    fn run(self, context: &Context) -> Result<Reached, Error> {
        let map = state_map(&self.puzzle.read()?, context)?;
        match map.graph().node_count() {
            count if self.state < count => Ok(Reached { moves: map.moves_to(self.state) }),
            count => {
                Err(Error::new(ErrorCode::BadValue, format!("there is no state {}: the map has {count}", self.state)))
            }
        }
    }
}
