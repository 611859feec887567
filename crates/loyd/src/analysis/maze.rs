//! What the analysis of a jump maze adds: routes, repairs, the sum, and the cells that the start does not lead to.

use hashbrown::HashMap;
use loyd_search::{Budget, Choices, Finding, Limit, Space};

use super::difficulty::Difficulty;
use super::figures::{Analysis, AnalysisOptions, MazeFigures};
use super::map::Explored;
use crate::jump::{Maze, MazeRoutes, MazeSpace, Square, repairs};
use crate::puzzle::Puzzle;

pub(super) fn complete(
    analysis: &mut Analysis,
    puzzle: &Puzzle,
    maze: &Maze,
    explored: Option<&Explored<MazeSpace>>,
    options: &AnalysisOptions,
    budget: &Budget,
) {
    if maze.sum.is_some() {
        (analysis.shortest, analysis.shortest_solutions, analysis.moves, analysis.difficulty) = Default::default();
    }
    let mut figures = MazeFigures { has_sum: maze.sum.is_some(), ..MazeFigures::default() };
    if let Some(explored) = explored {
        figures.unreachable_cells = Some(unreachable_cells(maze, explored));
        if let Err(limit) = follow_routes(analysis, &mut figures, puzzle, maze, explored, options, budget) {
            analysis.stop(limit);
        }
    }
    analysis.maze = Some(figures);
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
        choices.backward = ways_in(explored, path);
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
    let (count, limit) = if solution.is_some() { routes.count(u32::MAX, effort, budget) } else { (0, None) };
    (figures.routes, figures.routes_complete) = (count, limit.is_none());
    limit.filter(|&limit| limit == Limit::Cancelled).map_or(Ok(()), Err)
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
fn ways_in(Explored { space, states }: &Explored<MazeSpace>, path: &[u32]) -> Vec<u32> {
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
