//! The objective for a maze with a sum, which enumerates all of its routes.

use super::anneal::{Evaluation, MOVE, Objective};
use super::mutable_maze::{MutableMaze, NOWHERE, Node, SINK};
use super::quality::Constraints;
use crate::generate::{MANY_ROUTES, NOT_UNIQUE};

const FEW_ROUTES: &str = "too few routes for the sum to matter";

/// The routes that a maze must have if its sum is ignored, and the number that it should have.
const MIN_ROUTES: u64 = 5;
const AMPLE_ROUTES: u64 = 16;

/// A maze with more partial routes than this is turned down, which also keeps it quick to prove.
const MAX_STEPS: u32 = 2500;

const NO_MATCH: i64 = 6 * MOVE;
const NEEDLESS_SUM: i64 = 2 * MOVE;
const MISSING_ROUTE: i64 = 48;
const SECOND_SOLUTION: i64 = 40;
const SCARCE_ROUTE: i64 = 6;
const UNREACHED_CELL: i64 = 8;

/// What the routes of one maze come to.
#[derive(Default)]
struct Tally {
    steps: u32,
    routes: u64,
    /// The length of the shortest route, whatever its sum.
    shortest_route: Option<u64>,
    /// Routes with the right sum.
    solutions: u64,
    shortest_solution: Option<u64>,
    shortest_solutions: u64,
}

impl Tally {
    fn count(&mut self, length: u64, has_right_sum: bool) {
        self.routes += 1;
        self.shortest_route = Some(self.shortest_route.unwrap_or(length).min(length));
        if has_right_sum {
            self.solutions += 1;
            if self.shortest_solution.is_none_or(|shortest| length < shortest) {
                (self.shortest_solution, self.shortest_solutions) = (Some(length), 0);
            }
            self.shortest_solutions += u64::from(self.shortest_solution == Some(length));
        }
    }
}

pub(super) struct SumObjective {
    constraints: Constraints,
    sum: i64,
    /// How much faults of style count, in quarters.
    style_weight: i64,
    tally: Tally,
    on_route: Vec<bool>,
    reached: Vec<bool>,
    /// How near the best route came to the sum.
    nearest_miss: u64,
}

impl SumObjective {
    pub fn new(constraints: Constraints, sum: i64, style_weight: i64, maze: &MutableMaze<'_>) -> Self {
        let (mut on_route, reached) = (vec![false; maze.states()], vec![false; maze.states()]);
        on_route[NOWHERE as usize] = true;
        Self { constraints, sum, style_weight, tally: Tally::default(), on_route, reached, nearest_miss: 0 }
    }

    fn walk(&mut self, maze: &MutableMaze<'_>, state: Node, length: u64, total_before: i64) {
        let total = total_before + i64::from(maze.numbers()[maze.cell(state)]);
        self.reached[state as usize] = true;
        self.tally.steps += 1;
        if maze.row(state)[0] == SINK {
            self.nearest_miss = self.nearest_miss.min(total.abs_diff(self.sum));
            return self.tally.count(length, total == self.sum);
        }
        self.on_route[state as usize] = true;
        for &next in maze.row(state) {
            if !self.on_route[next as usize] && self.tally.steps <= MAX_STEPS {
                self.walk(maze, next, length + 1, total);
            }
        }
        self.on_route[state as usize] = false;
    }

    fn flaw(&self) -> Option<&'static str> {
        let (tally, constraints) = (&self.tally, self.constraints);
        let flaws = [
            (tally.routes < MIN_ROUTES, FEW_ROUTES),
            (constraints.single_route && tally.solutions > 1, MANY_ROUTES),
            (constraints.unique && tally.shortest_solutions > 1, NOT_UNIQUE),
        ];
        flaws.into_iter().find_map(|(is_present, flaw)| is_present.then_some(flaw))
    }
}

impl Objective for SumObjective {
    fn evaluate(&mut self, maze: &MutableMaze<'_>) -> Evaluation {
        (self.tally, self.nearest_miss) = (Tally::default(), u64::from(u32::MAX));
        self.reached.fill(false);
        self.walk(maze, maze.start(), 0, 0);
        let (tally, lengths) = (&self.tally, self.constraints.lengths);
        let reached = self.reached.iter().filter(|&&is_reached| is_reached).count();
        if tally.steps > MAX_STEPS || tally.routes == 0 {
            return Evaluation::unsolvable(if tally.steps > MAX_STEPS { 0 } else { reached });
        }
        let faults = match tally.shortest_solution {
            None => MOVE * lengths.preferred.min as i64 + NO_MATCH + MOVE / 4 * self.nearest_miss as i64,
            Some(length) => {
                let rivals = if self.constraints.single_route { tally.solutions } else { tally.shortest_solutions } - 1;
                let is_needless = tally.shortest_route == Some(length);
                MOVE * lengths.preferred.gap(length) as i64
                    + SECOND_SOLUTION * rivals as i64
                    + NEEDLESS_SUM * i64::from(is_needless)
            }
        } + MISSING_ROUTE * MIN_ROUTES.saturating_sub(tally.routes) as i64;
        let style_cost = SCARCE_ROUTE * (AMPLE_ROUTES.saturating_sub(tally.routes) + tally.solutions) as i64
            + UNREACHED_CELL * (maze.template.floor.len() - reached) as i64;
        Evaluation {
            cost: faults + style_cost * self.style_weight / 4,
            length: tally.shortest_solution,
            flaw: self.flaw(),
        }
    }

    fn focus_cells(&mut self, maze: &MutableMaze<'_>, cells: &mut Vec<usize>) {
        cells.extend(maze.template.floor.iter().filter(|&&cell| self.reached[maze.states_of(cell).start]));
    }
}
