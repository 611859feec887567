//! What the analysis of a jump maze adds: routes, repairs, the sum, and the cells that the start does not lead to.

mod repair;
mod sum_space;
#[cfg(test)]
mod tests;
mod trace;

use hashbrown::HashMap;
use loyd_search::{Budget, Choices, Finding, Limit, Space};
use serde::Serialize;

pub use self::repair::Repair;
use self::repair::repairs;
pub(super) use self::sum_space::{SumSpace, SumState};
pub(super) use self::trace::trace;
use super::solve::routes::MazeRoutes;
use super::{Maze, MazeSpace, Square};
use crate::analysis::{Analysis, AnalysisOptions, Difficulty, Explored, Hardest, analyze_space, text};
use crate::error::Error;
use crate::puzzle::Puzzle;

/// The figures that only a maze has.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct MazeFigures {
    /// Whether the maze has a sum rule, which some figures ignore.
    pub has_sum: bool,
    /// The solutions that repeat no state, as far as they were counted.
    #[serde(serialize_with = "text")]
    #[cfg_attr(feature = "schema", schemars(with = "String"))]
    pub routes: u64,
    /// Whether every route was counted.
    pub routes_complete: bool,
    /// The cells with a number or an arrow on which the player can never stand.
    pub unreachable_cells: Option<u64>,
    /// If asked for, the one-cell changes that keep the shortest solutions and remove every other route.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repairs: Option<Vec<Repair>>,
    /// With `repairs`, whether every change that could be one was decided.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repairs_complete: Option<bool>,
}

pub(super) fn analyze(
    maze: &Maze,
    puzzle: &Puzzle,
    options: &AnalysisOptions,
    budget: &Budget,
) -> Result<Analysis, Error> {
    let left = budget.memory_limit().saturating_sub(MazeSpace::bytes_for(maze));
    let budget = &budget.clone().with_memory_limit(left);
    // The space leaves out the sum, which depends on the path.
    let without_sum = Puzzle { model: Maze { sum: None, ..maze.clone() }.into(), ..puzzle.clone() };
    let (mut analysis, explored) = analyze_space(&without_sum, MazeSpace::new(maze), budget)?;
    if maze.sum.is_some() {
        (analysis.shortest, analysis.shortest_solutions, analysis.moves, analysis.difficulty) = Default::default();
        analysis.hardest = None;
    }
    let mut figures = MazeFigures { has_sum: maze.sum.is_some(), ..MazeFigures::default() };
    if let Some(explored) = &explored {
        figures.unreachable_cells = Some(unreachable_cells(maze, explored));
        if let Err(limit) = follow_routes(&mut analysis, &mut figures, puzzle, maze, explored, options, budget) {
            analysis.stop(limit);
        }
    }
    analysis.maze = Some(figures);
    Ok(analysis)
}

fn follow_routes(
    analysis: &mut Analysis,
    figures: &mut MazeFigures,
    puzzle: &Puzzle,
    maze: &Maze,
    explored: &Explored<MazeSpace>,
    options: &AnalysisOptions,
    budget: &Budget,
) -> Result<(), Limit> {
    let routes = MazeRoutes::new(maze, &explored.space, &explored.states, budget)?;
    let edges = routes.graph().edge_count() as u64;
    let walk_effort = AnalysisOptions::WALK_EFFORT + edges;
    let solution = match maze.sum {
        Some(_) => solve_sum(analysis, &routes, walk_effort, budget)?,
        None => routes.graph().path_from(0),
    };
    if let Some(path) = &solution {
        let mut choices = Choices::along(routes.graph(), path);
        choices.backward = backward_choices(explored, path);
        analysis.difficulty = Some(Difficulty::of(puzzle, &choices));
    }
    if options.repair {
        let count = analysis.shortest_solutions.as_ref().and_then(|count| count.to_u64()).unwrap_or(u64::MAX);
        let (found, limit) = analysis
            .shortest
            .map_or_else(Default::default, |length| repairs(maze, &routes, (length, count), walk_effort, budget));
        (figures.repairs, figures.repairs_complete) = (Some(found), Some(limit.is_none()));
        limit.filter(|&limit| limit != Limit::Effort).map_or(Ok(()), Err)?;
    }
    // With no shortest route there is none at all, and that is already proved.
    let effort = options.route_effort.saturating_add(edges + 2);
    let mut farthest = maze.sum.map(|_| FarthestPrefix::default());
    let see = |route: &[u32]| farthest.iter_mut().for_each(|farthest| farthest.add(route));
    let (count, limit) = if solution.is_some() { routes.visit(u32::MAX, effort, budget, see) } else { (0, None) };
    if let Some((length, prefix)) = farthest.filter(|_| limit.is_none()).and_then(FarthestPrefix::finish) {
        let reached_by = routes.moves(&prefix);
        let position = puzzle.after(&reached_by.to_string()).map(|position| Puzzle { name: None, ..position });
        analysis.hardest = position.ok().map(|puzzle| Hardest { length, puzzle, reached_by });
    }
    (figures.routes, figures.routes_complete) = (count, limit.is_none());
    limit.filter(|&limit| limit == Limit::Cancelled).map_or(Ok(()), Err)
}

/// Under a sum, a position is the route so far. This finds the prefix of a route whose shortest completion is longest.
#[derive(Default)]
struct FarthestPrefix {
    /// The last route. Routes come depth first, so a prefix that the next one leaves has no more completions.
    route: Vec<u32>,
    /// For each node of that route, the fewest moves that complete it from there.
    moves_left: Vec<u64>,
    best: Option<(u64, Vec<u32>)>,
}

impl FarthestPrefix {
    fn add(&mut self, route: &[u32]) {
        let shared = self.route.iter().zip(route).take_while(|(old, new)| old == new).count();
        for (last, &left) in self.moves_left.iter().enumerate().skip(shared) {
            // Of equals, the shortest prefix is kept.
            if self.best.as_ref().is_none_or(|(most, prefix)| left > *most || left == *most && last + 1 < prefix.len())
            {
                self.best = Some((left, self.route[..=last].to_vec()));
            }
        }
        self.moves_left.truncate(shared);
        self.moves_left.resize(route.len(), u64::MAX);
        self.moves_left.iter_mut().rev().zip(0..).for_each(|(fewest, left)| *fewest = left.min(*fewest));
        route.clone_into(&mut self.route);
    }

    /// The moves left, and the prefix.
    fn finish(mut self) -> Option<(u64, Vec<u32>)> {
        self.add(&[]);
        self.best
    }
}

/// Fills in the shortest solutions that meet the sum, and gives the first.
fn solve_sum(
    analysis: &mut Analysis,
    routes: &MazeRoutes,
    effort: u64,
    budget: &Budget,
) -> Result<Option<Vec<u32>>, Limit> {
    let route = match routes.shortest(budget).finding {
        Finding::Shortest(route) => route,
        Finding::Stopped { limit, lower_bound } => {
            analysis.lower_bound = analysis.lower_bound.max(Some(lower_bound));
            return Err(limit);
        }
        _ => {
            (analysis.lower_bound, analysis.shortest_solutions) = (None, Some(0.into()));
            return Ok(None);
        }
    };
    let length = route.len() as u32 - 1;
    (analysis.shortest, analysis.moves) = (Some(length.into()), Some(routes.moves(&route)));
    analysis.lower_bound = analysis.shortest;
    match routes.count(length, effort, budget) {
        (count, None) => analysis.shortest_solutions = Some(count.into()),
        (_, Some(limit)) => return Err(limit),
    }
    Ok(Some(route))
}

fn unreachable_cells(maze: &Maze, Explored { space, states }: &Explored<MazeSpace>) -> u64 {
    let mut reached = vec![false; maze.size.area()];
    (0..states.graph().node_count()).for_each(|node| reached[space.index(states.state(node))] = true);
    let is_missed = |&(square, reached): &(&Square, bool)| !reached && matches!(square, Square::Number(_));
    maze.squares.iter().zip(reached).filter(is_missed).count() as u64
}

/// The choices of someone who works back along `path`. That person cannot tell which cells the start leads to, so
/// jumps from anywhere on the board count.
fn backward_choices(Explored { space, states }: &Explored<MazeSpace>, path: &[u32]) -> Vec<u32> {
    let backwards: Vec<_> = path.iter().rev().map(|&node| states.state(node)).collect();
    let steps: HashMap<_, _> = backwards.iter().copied().zip(0..backwards.len() - 1).collect();
    let mut counts = vec![0; steps.len()];
    for state in space.jumping_states() {
        space.successors(state, |next| {
            let Some(&step) = steps.get(&next) else { return };
            let is_just_left = space.index(state) == space.index(backwards[step.saturating_sub(1)]);
            counts[step] += u32::from(!is_just_left);
        });
    }
    counts
}
