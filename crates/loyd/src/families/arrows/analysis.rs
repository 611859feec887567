//! What the analysis of an arrow maze adds: its routes, the cells that the start does not lead to, and traces.

use loyd_search::{Budget, Limit, Routes, StateGraph};

use super::model::{ArrowMaze, Square};
use super::solve::heuristic::WithHeuristic;
use super::space::ArrowSpace;
use crate::analysis::{
    Analysis, AnalysisOptions, Explored, MazeFigures, Trace, analyze_space, check_traceable, record,
};
use crate::error::Error;
use crate::families::Kind;
use crate::family::{Family, MoveSpace};
use crate::puzzle::Puzzle;
use crate::solve::{Algorithm, ListEnd, Visitor, list};

pub(super) fn analyze(
    maze: &ArrowMaze,
    puzzle: &Puzzle,
    options: &AnalysisOptions,
    budget: &Budget,
) -> Result<Analysis, Error> {
    if options.repair {
        return Err(Kind::Arrows.lacks("repairs"));
    }
    let (mut analysis, explored) = analyze_space(puzzle, ArrowSpace::new(maze), budget)?;
    let mut figures = MazeFigures::default();
    if let Some(explored) = explored {
        figures.unreachable_cells = Some(unreachable_cells(&explored));
        let graph = explored.states.graph();
        let effort = options.route_effort.saturating_add(graph.edge_count() as u64 + 2);
        let end = list(Routes::new(graph, &()).with_effort(effort), budget, |_| {
            figures.routes += 1;
            std::ops::ControlFlow::Continue(())
        });
        figures.routes_complete = end == ListEnd::Complete;
        if end == ListEnd::Limit(Limit::Cancelled) {
            analysis.stop(Limit::Cancelled);
        }
    }
    analysis.maze = Some(figures);
    Ok(analysis)
}

fn unreachable_cells(Explored { space, states }: &Explored<ArrowSpace>) -> u64 {
    let mut is_missed: Vec<_> = space.squares.iter().map(|square| matches!(square, Square::Arrows(_))).collect();
    (0..states.graph().node_count()).for_each(|node| is_missed[space.index(states.state(node))] = false);
    is_missed.into_iter().map(u64::from).sum()
}

pub(super) fn list_routes(maze: &ArrowMaze, budget: &Budget, visit: Visitor) -> ListEnd {
    let space = ArrowSpace::new(maze);
    StateGraph::explore(&space, budget).map_or_else(ListEnd::Limit, |states| {
        list(Routes::new(states.graph(), &()), budget, |route| visit(space.moves(&states.states_along(route))))
    })
}

pub(super) fn trace(maze: &ArrowMaze, algorithm: Algorithm, max_steps: usize, budget: &Budget) -> Result<Trace, Error> {
    check_traceable(algorithm)?;
    let space = ArrowSpace::new(maze);
    let (with_heuristic, budget) = WithHeuristic::within(&space, budget)?;
    let (steps, route, search) = record(&with_heuristic, |state| space.cell(state), algorithm, max_steps, &budget);
    let recorded = (steps, route, search.map(|path| space.moves(&path)));
    Ok(Trace::of_maze(Kind::Arrows, recorded, |moves| maze.check_solution(moves).ok()?))
}
