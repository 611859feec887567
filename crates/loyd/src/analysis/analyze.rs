//! The one analysis that serves every family.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use loyd_search::{Budget, Choices, survey};

use super::difficulty::Difficulty;
use super::figures::{Analysis, AnalysisOptions, Hardest};
use super::map::{Explored, StateMap};
use super::maze;
use crate::error::Error;
use crate::family::{Family, Job, Kind, MoveSpace};
use crate::jump::{self, MazeSpace, Trace};
use crate::options::{Algorithm, SolveOptions};
use crate::outcome::Outcome;
use crate::puzzle::{Model, Puzzle, with_family};

/// A larger space is graded along the solver's answer, which is much quicker than mapping it.
const MOST_STATES_GRADED: usize = 200_000;
const MOST_MOVES_GRADED: u64 = 1_000_000;

/// Tiles boards with this many cells are too large to map, but quick to solve.
const TILES_SOLVED_FIRST: RangeInclusive<usize> = 12..=16;
const MOST_SOLVING_TIME: Duration = Duration::from_secs(5);

impl Puzzle {
    /// Explores every state that can be reached. If a limit ends that, the result holds what was learnt.
    ///
    /// ```
    /// let board: loyd::Puzzle = "kind: tiles\n1 2 3/4 5 0".parse()?;
    /// let analysis = board.analyze(&loyd::analysis::AnalysisOptions::new(), &loyd::Budget::new())?;
    /// assert_eq!((analysis.states, analysis.hardest.unwrap().length), (360, 21));
    /// # Ok::<(), loyd::Error>(())
    /// ```
    pub fn analyze(&self, options: &AnalysisOptions, budget: &Budget) -> Result<Analysis, Error> {
        match &self.model {
            Model::Jump(maze) => {
                let left = budget.memory_limit().saturating_sub(MazeSpace::bytes_for(maze));
                let budget = &budget.clone().with_memory_limit(left);
                let (mut analysis, explored) = analyze_space(self, MazeSpace::new(maze), budget)?;
                maze::complete(&mut analysis, self, maze, explored.as_deref(), options, budget);
                Ok(analysis)
            }
            _ if options.repair => Err(self.kind().lacks("repairs")),
            Model::Tiles(board) if TILES_SOLVED_FIRST.contains(&board.size().area()) => {
                let outcome = self.solve(&SolveOptions::new().optimal(true), &solving_share(budget))?;
                let mut analysis = self.with_space(Analyze { puzzle: self, budget })??;
                learn_from(&mut analysis, self, outcome)?;
                Ok(analysis)
            }
            _ => self.with_space(Analyze { puzzle: self, budget: &self.reserve_space(budget)? })?,
        }
    }

    /// An estimate of how hard a person finds the puzzle, or `None` if no solution of at most a million moves was found.
    ///
    /// Blocks and tiles with over 200,000 states are measured along the solution that `options` find.
    pub fn difficulty(&self, options: &SolveOptions, budget: &Budget) -> Result<Option<Difficulty>, Error> {
        if self.kind() == Kind::Jump {
            return Ok(self.analyze(&AnalysisOptions::new().route_effort(0), budget)?.difficulty);
        }
        if let Ok(map) = self.state_map(MOST_STATES_GRADED, budget) {
            let choices = map.graph().path_from(0).map(|path| Choices::along(map.graph(), &path));
            return Ok(choices.map(|choices| Difficulty::of(self, &choices)));
        }
        let Some(moves) = self.solve(options, budget)?.moves.filter(|moves| moves.length() <= MOST_MOVES_GRADED) else {
            return Ok(None);
        };
        Difficulty::along_reversible(self, &moves).map(Some)
    }

    /// Solves a jump maze by `bfs`, `dfs` or `astar`, and records the first `most_steps` expansions.
    ///
    /// ```
    /// let maze = loyd::catalogue::get("schoenbrunn").unwrap();
    /// let trace = maze.trace(loyd::Algorithm::Bfs, 100, &loyd::Budget::new())?;
    /// assert_eq!((trace.steps[0].expanded.cell.to_string(), trace.steps[0].added.len()), ("r5c3".into(), 3));
    /// # Ok::<(), loyd::Error>(())
    /// ```
    pub fn trace(&self, algorithm: Algorithm, most_steps: usize, budget: &Budget) -> Result<Trace, Error> {
        match &self.model {
            Model::Jump(maze) => jump::trace(maze, algorithm, most_steps, budget),
            _ => Err(self.kind().lacks("traces")),
        }
    }
}

/// Leaves at least half of the time for mapping.
fn solving_share(budget: &Budget) -> Budget {
    let share = budget.time_left().map_or(MOST_SOLVING_TIME, |left| MOST_SOLVING_TIME.min(left / 2));
    budget.elapsed().map_or_else(|| budget.clone(), |used| budget.clone().with_time_limit(used + share))
}

/// Adds what the solver proved to an analysis that a limit ended.
fn learn_from(analysis: &mut Analysis, puzzle: &Puzzle, outcome: Outcome) -> Result<(), Error> {
    if analysis.complete || analysis.lower_bound.is_none() {
        return Ok(());
    }
    analysis.lower_bound = analysis.lower_bound.max(outcome.lower_bound);
    if let Some(moves) = outcome.moves.filter(|_| outcome.optimal) {
        analysis.difficulty = Some(Difficulty::along_reversible(puzzle, &moves)?);
        (analysis.shortest, analysis.moves) = (outcome.length, Some(moves));
    }
    Ok(())
}

struct Analyze<'a> {
    puzzle: &'a Puzzle,
    budget: &'a Budget,
}

impl Job for Analyze<'_> {
    type Output = Result<Analysis, Error>;

    fn run<S: MoveSpace>(self, space: S) -> Self::Output {
        Ok(analyze_space(self.puzzle, space, self.budget)?.0)
    }
}

/// The figures, and the graph if it was finished.
type Analysed<S> = (Analysis, Option<Arc<Explored<S>>>);

fn analyze_space<S: MoveSpace>(puzzle: &Puzzle, space: S, budget: &Budget) -> Result<Analysed<S>, Error> {
    let survey = survey(&space, budget);
    let mut analysis = Analysis::of_survey(puzzle.kind(), &survey);
    analysis.assumed = puzzle.assumed.clone();
    if with_family!(&puzzle.model, family => family.obstacle()).is_some() {
        // It is proved unsolvable, however little of the space was seen.
        (analysis.lower_bound, analysis.shortest_solutions) = (None, Some(0.into()));
    }
    let Ok(states) = survey.graph else { return Ok((analysis, None)) };
    let explored = Arc::new(Explored { space, states });
    let map = StateMap::new(puzzle, Arc::clone(&explored));
    if let Some(path) = map.graph().path_from(0) {
        analysis.moves = Some(map.moves_along(&path));
        analysis.difficulty = Some(Difficulty::of(puzzle, &Choices::along(map.graph(), &path)));
    }
    analysis.dead_states = Some(map.graph().dead_count().into());
    analysis.hardest = hardest(&map)?;
    analysis.map = Some(map);
    Ok((analysis, Some(explored)))
}

/// Of the states that are farthest from a goal, one that the plainest puzzle text describes, if there is one.
fn hardest(map: &StateMap) -> Result<Option<Hardest>, Error> {
    const MOST_TIES_TRIED: usize = 64;
    let graph = map.graph();
    let Some(length) = graph.hardest().and_then(|state| graph.distance_to_goal(state)) else { return Ok(None) };
    let ties = (0..graph.node_count()).filter(|&state| graph.distance_to_goal(state) == Some(length));
    let mut first = None;
    for state in ties.take(MOST_TIES_TRIED) {
        let reached_by = map.moves_to(state);
        let puzzle = Puzzle { name: None, ..map.start.after(&reached_by.to_string())? };
        let hardest = Hardest { length: length.into(), puzzle, reached_by };
        if with_family!(&hardest.puzzle.model, family => family.is_plain()) {
            return Ok(Some(hardest));
        }
        first.get_or_insert(hardest);
    }
    Ok(first)
}
