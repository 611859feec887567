//! The one analysis that serves every family.

use std::ops::ControlFlow;
use std::sync::Arc;

use loyd_search::{Budget, Choices, survey};

use super::{Analysis, AnalysisOptions, Difficulty, Explored, Hardest, StateMap, Trace};
use crate::error::Error;
use crate::families::{with_family, with_kind};
use crate::family::{Family, Job, MoveSpace};
use crate::puzzle::Puzzle;
use crate::solve::{Algorithm, Moves, SolveOptions};

/// A larger space is graded along the solver's answer, which is much quicker than mapping it.
const MAX_STATES_GRADED: usize = 200_000;
const MAX_BYTES_LISTING: usize = 1 << 28;
const MAX_MOVES_GRADED: u64 = 1_000_000;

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
        let analysis = with_family!(&self.model, family => family.analyze(self, options, budget))?;
        analysis.moves.iter().try_for_each(|moves| self.check_solution(moves).map(drop))?;
        Ok(analysis)
    }

    /// An estimate of how hard a person finds the puzzle, or `None` if no solution of at most a million moves was found.
    ///
    /// Blocks and tiles with over 200,000 states are measured along the solution that `options` find.
    pub fn difficulty(&self, options: &SolveOptions, budget: &Budget) -> Result<Option<Difficulty>, Error> {
        if !with_kind!(self.kind(), F => F::IS_REVERSIBLE) {
            return Ok(self.analyze(&AnalysisOptions::new().route_effort(0), budget)?.difficulty);
        }
        if let Ok(map) = self.state_map(MAX_STATES_GRADED, budget) {
            let choices = map.graph().path_from(0).map(|path| Choices::along(map.graph(), &path));
            return Ok(choices.map(|choices| Difficulty::of(self, &choices)));
        }
        let Some(moves) = self.solve(options, budget)?.moves.filter(|moves| moves.length() <= MAX_MOVES_GRADED) else {
            return Ok(None);
        };
        Difficulty::along_reversible(self, &moves).map(Some)
    }

    /// The difficulty that [`analyze`](Self::analyze) gives, with less work. `found` is the solver's answer.
    pub(crate) fn difficulty_as_analyzed(
        &self,
        found: &Moves,
        options: &SolveOptions,
        budget: &Budget,
    ) -> Option<Difficulty> {
        if !with_kind!(self.kind(), F => F::IS_REVERSIBLE) {
            return self.difficulty(options, budget).ok()?;
        }
        // A map's own solution is the first in the order of listing.
        let mut first = None;
        if !with_family!(&self.model, family => family.is_solved_before_analysis()) {
            let budget = budget.clone().with_memory_limit(budget.memory_limit().min(MAX_BYTES_LISTING));
            let take = |moves| {
                first = Some(moves);
                ControlFlow::Break(())
            };
            self.shortest_solutions(options, &budget, take).ok()?;
        }
        Difficulty::along_reversible(self, first.as_ref().unwrap_or(found)).ok()
    }

    /// Searches by `bfs`, `dfs` or `astar`, and records the first `most_steps` expansions.
    ///
    /// A maze is searched to the end. Blocks and tiles may have up to 64 cells, and their search stops at
    /// [`Limit::Effort`](crate::Limit::Effort) after `most_steps` expansions or 50,000 states.
    ///
    /// ```
    /// let maze = loyd::catalogue::get("schoenbrunn").unwrap();
    /// let trace = maze.trace(loyd::Algorithm::Bfs, 100, &loyd::Budget::new())?;
    /// assert_eq!((trace.steps[0].expanded.cell.to_string(), trace.steps[0].added.len()), ("r5c3".into(), 3));
    /// # Ok::<(), loyd::Error>(())
    /// ```
    pub fn trace(&self, algorithm: Algorithm, most_steps: usize, budget: &Budget) -> Result<Trace, Error> {
        with_family!(&self.model, family => family.trace(algorithm, most_steps, budget))
    }
}

/// The figures that hold for every family.
pub(crate) fn of_whole_space(puzzle: &Puzzle, options: &AnalysisOptions, budget: &Budget) -> Result<Analysis, Error> {
    if options.repair {
        return Err(puzzle.kind().lacks("repairs"));
    }
    puzzle.with_space(Analyze { puzzle, budget: &puzzle.reserve_space(budget)? })?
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

pub(crate) fn analyze_space<S: MoveSpace>(puzzle: &Puzzle, space: S, budget: &Budget) -> Result<Analysed<S>, Error> {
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
    const MAX_TIES_TRIED: usize = 64;
    let graph = map.graph();
    let Some(length) = graph.hardest().and_then(|state| graph.distance_to_goal(state)) else { return Ok(None) };
    let ties = (0..graph.node_count()).filter(|&state| graph.distance_to_goal(state) == Some(length));
    let mut first = None;
    for state in ties.take(MAX_TIES_TRIED) {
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
