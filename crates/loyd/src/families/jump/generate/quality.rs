//! The objective for a maze with no sum: first the constraints, then Todd Neller's measures of a good design.

use super::analyzer::Analyzer;
use super::anneal::{Evaluation, MOVE, Objective};
use super::mutable_maze::{MutableMaze, SINK};
use crate::generate::{Lengths, MANY_ROUTES, NOT_UNIQUE};

const DEAD_STATES: &str = "places from which the goal cannot be reached";

// The cost of each violation of a constraint.
const LEAK: i64 = 48;
const DEAD_STATE: i64 = 32;
const DOUBLING_OF_SOLUTIONS: i64 = 40;

// The cost of each fault of style.
const FORCED_OPENING_MOVE: i64 = 10;
const STEP_WITHOUT_CHOICE: i64 = 6;
const MISSING_ENTRANCE: i64 = 8;
const UNREACHED_CELL: i64 = 4;
const JUMP_BETWEEN_EQUALS: i64 = 1;

/// What a maze must be.
#[derive(Clone, Copy, Debug)]
pub(super) struct Constraints {
    pub lengths: Lengths,
    pub unique: bool,
    pub single_route: bool,
    pub no_dead_states: bool,
}

pub(super) struct MazeObjective {
    constraints: Constraints,
    /// How much faults of style count, in quarters.
    style_weight: i64,
    analyzer: Analyzer,
    /// The cells behind the faults of the last maze.
    faulty_cells: Vec<usize>,
}

impl MazeObjective {
    pub fn new(constraints: Constraints, style_weight: i64, maze: &MutableMaze<'_>) -> Self {
        Self { constraints, style_weight, analyzer: Analyzer::new(maze.states()), faulty_cells: Vec::new() }
    }

    fn style_cost(&self, maze: &MutableMaze<'_>) -> i64 {
        let route = self.analyzer.route();
        let forward = route[..route.len() - 1].iter().map(|&state| self.analyzer.has_choice(maze, state));
        let backward = route[1..].iter().rev().map(|&state| maze.entrances(maze.cell(state)) >= 2);
        forced_move_cost(forward)
            + forced_move_cost(backward)
            + MISSING_ENTRANCE * missing_false_exits(maze)
            + UNREACHED_CELL * self.unreached_cells(maze)
            + JUMP_BETWEEN_EQUALS * jumps_between_equals(maze)
    }

    fn unreached_cells(&self, maze: &MutableMaze<'_>) -> i64 {
        let is_unreached = |&&cell: &&usize| !maze.states_of(cell).any(|state| self.analyzer.reaches(state));
        maze.template.floor.iter().filter(is_unreached).count() as i64
    }
}

/// The cost of a route that offers a choice only at some steps. Forced moves at its beginning cost most.
fn forced_move_cost(choices: impl Iterator<Item = bool>) -> i64 {
    let (mut opening, mut forced, mut has_begun) = (0, 0, false);
    for has_choice in choices {
        has_begun |= has_choice;
        opening += i64::from(!has_begun);
        forced += i64::from(!has_choice);
    }
    FORCED_OPENING_MOVE * opening + STEP_WITHOUT_CHOICE * forced
}

/// If few jumps land on an exit, a player who works backward finds the right one at once.
fn missing_false_exits(maze: &MutableMaze<'_>) -> i64 {
    let exits = &maze.template.exits;
    let in_use = exits.iter().filter(|&&exit| maze.entrances(exit) > 0).count();
    (exits.len() / 6).saturating_sub(in_use) as i64
}

/// Cells that jump to each other form a cluster, which a player soon treats as one place.
fn jumps_between_equals(maze: &MutableMaze<'_>) -> i64 {
    let numbers = maze.numbers();
    let from = |&cell: &usize| {
        let landings = maze.row(maze.states_of(cell).start as u32).iter().filter(|&&next| next > SINK);
        landings.filter(|&&next| numbers[maze.cell(next)].abs() == numbers[cell].abs()).count()
    };
    maze.template.floor.iter().map(from).sum::<usize>() as i64
}

impl Objective for MazeObjective {
    fn evaluate(&mut self, maze: &MutableMaze<'_>) -> Evaluation {
        self.faulty_cells.clear();
        let Some(length) = self.analyzer.search(maze) else {
            return Evaluation::unsolvable(self.analyzer.reached().len());
        };
        let Constraints { lengths, unique, single_route, no_dead_states } = self.constraints;
        let (mut cost, mut flaw) = (MOVE * lengths.preferred.gap(length) as i64, None);
        let mut fault = |count: usize, weight: i64, name: Option<&'static str>| {
            cost += count as i64 * weight;
            flaw = flaw.or(name.filter(|_| count > 0));
        };
        if single_route || self.style_weight > 0 {
            self.analyzer.trace_route();
        }
        if single_route {
            self.analyzer.leaks(maze, |state| self.faulty_cells.push(maze.cell(state)));
            fault(self.faulty_cells.len(), LEAK, Some(MANY_ROUTES));
        } else if unique || self.style_weight > 0 {
            let doublings = (2 * u64::from(self.analyzer.shortest_solutions(maze)) - 1).ilog2();
            fault(doublings as usize, DOUBLING_OF_SOLUTIONS, unique.then_some(NOT_UNIQUE));
        }
        if no_dead_states {
            let known = self.faulty_cells.len();
            self.analyzer.dead_states(maze, |state| self.faulty_cells.push(maze.cell(state)));
            fault(self.faulty_cells.len() - known, DEAD_STATE, Some(DEAD_STATES));
        }
        if self.style_weight > 0 {
            cost += self.style_cost(maze) * self.style_weight / 4;
        }
        Evaluation { cost, length: Some(length), flaw }
    }

    fn focus_cells(&mut self, maze: &MutableMaze<'_>, cells: &mut Vec<usize>) {
        cells.append(&mut self.faulty_cells);
        // On a small board the route is a large part of the cells anyway.
        if cells.is_empty() && maze.template.floor.len() > 150 {
            self.analyzer.trace_route();
            cells.extend(self.analyzer.route().iter().map(|&state| maze.cell(state)));
        }
    }
}
