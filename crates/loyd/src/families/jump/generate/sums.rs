//! Judging a maze that has a sum, by walking all of its routes.

use super::anneal::{Judge, MOVE, Verdict};
use super::quality::{Demands, MANY_ROUTES};
use super::sketch::{HOME, NOWHERE, Sketch, State};
use crate::generate::NOT_UNIQUE;

const FEW_ROUTES: &str = "too few routes for the sum to matter";

/// The routes that a maze must have if its sum is ignored, and the number that it should have.
const LEAST_ROUTES: u64 = 5;
const AMPLE_ROUTES: u64 = 16;

/// A maze with more partial routes than this is turned down, which also keeps it quick to prove.
const MOST_STEPS: u32 = 2500;

const NO_MATCH: i64 = 6 * MOVE;
const NEEDLESS_SUM: i64 = 2 * MOVE;
const MISSING_ROUTE: i64 = 48;
const SECOND_SOLUTION: i64 = 40;
const SCARCE_ROUTE: i64 = 6;
const UNREACHED_CELL: i64 = 8;

/// What the routes of one sketch come to.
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

pub(super) struct SumCritic {
    demands: Demands,
    sum: i64,
    /// How much blemishes count, in quarters.
    fussiness: i64,
    tally: Tally,
    on_route: Vec<bool>,
    reached: Vec<bool>,
    /// How near the best route came to the sum.
    nearest_miss: u64,
}

impl SumCritic {
    pub fn new(demands: Demands, sum: i64, fussiness: i64, sketch: &Sketch<'_>) -> Self {
        let (mut on_route, reached) = (vec![false; sketch.states()], vec![false; sketch.states()]);
        on_route[NOWHERE as usize] = true;
        Self { demands, sum, fussiness, tally: Tally::default(), on_route, reached, nearest_miss: 0 }
    }

    fn walk(&mut self, sketch: &Sketch<'_>, state: State, length: u64, total_before: i64) {
        let total = total_before + i64::from(sketch.numbers()[sketch.cell(state)]);
        self.reached[state as usize] = true;
        self.tally.steps += 1;
        if sketch.row(state)[0] == HOME {
            self.nearest_miss = self.nearest_miss.min(total.abs_diff(self.sum));
            return self.tally.count(length, total == self.sum);
        }
        self.on_route[state as usize] = true;
        for &next in sketch.row(state) {
            if !self.on_route[next as usize] && self.tally.steps <= MOST_STEPS {
                self.walk(sketch, next, length + 1, total);
            }
        }
        self.on_route[state as usize] = false;
    }

    fn flaw(&self) -> Option<&'static str> {
        let (tally, demands) = (&self.tally, self.demands);
        let flaws = [
            (tally.routes < LEAST_ROUTES, FEW_ROUTES),
            (demands.single_route && tally.solutions > 1, MANY_ROUTES),
            (demands.unique && tally.shortest_solutions > 1, NOT_UNIQUE),
        ];
        flaws.into_iter().find_map(|(is_present, flaw)| is_present.then_some(flaw))
    }
}

impl Judge for SumCritic {
    fn judge(&mut self, sketch: &Sketch<'_>) -> Verdict {
        (self.tally, self.nearest_miss) = (Tally::default(), u64::from(u32::MAX));
        self.reached.fill(false);
        self.walk(sketch, sketch.start(), 0, 0);
        let (tally, lengths) = (&self.tally, self.demands.lengths);
        let reached = self.reached.iter().filter(|&&is_reached| is_reached).count();
        if tally.steps > MOST_STEPS || tally.routes == 0 {
            return Verdict::unsolvable(if tally.steps > MOST_STEPS { 0 } else { reached });
        }
        let faults = match tally.shortest_solution {
            None => MOVE * lengths.preferred.min as i64 + NO_MATCH + MOVE / 4 * self.nearest_miss as i64,
            Some(length) => {
                let rivals = if self.demands.single_route { tally.solutions } else { tally.shortest_solutions } - 1;
                let is_needless = tally.shortest_route == Some(length);
                MOVE * lengths.preferred.gap(length) as i64
                    + SECOND_SOLUTION * rivals as i64
                    + NEEDLESS_SUM * i64::from(is_needless)
            }
        } + MISSING_ROUTE * LEAST_ROUTES.saturating_sub(tally.routes) as i64;
        let blemishes = SCARCE_ROUTE * (AMPLE_ROUTES.saturating_sub(tally.routes) + tally.solutions) as i64
            + UNREACHED_CELL * (sketch.layout.floor.len() - reached) as i64;
        Verdict { points: faults + blemishes * self.fussiness / 4, length: tally.shortest_solution, flaw: self.flaw() }
    }

    fn suspects(&mut self, sketch: &Sketch<'_>, cells: &mut Vec<usize>) {
        cells.extend(sketch.layout.floor.iter().filter(|&&cell| self.reached[sketch.states_of(cell).start]));
    }
}
