//! Shortest solutions for boards of up to 25 cells, by IDA* with additive pattern databases.
//!
//! ```text
//!   canonical -> pdb_tiers: which tier is worth having? -> store: load it, or build it
//!             -> a pass at each bound: manhattan with no tables, else pass -> kernel
//! ```
//!
//! Every pass tries moves in one order and returns the first solution. On larger boards a fixed sequence of beams takes
//! precedence, and so can spare the last pass. Either way the answer depends on neither the threads nor the tables.

mod build;
mod cache;
mod canonical;
mod cost;
mod cpu;
mod estimate;
mod fixed_schedule;
mod grid;
mod heuristic;
mod index;
mod kernel;
mod lookup;
mod manhattan;
mod node;
mod orders;
mod partition;
mod pass;
mod pdb_tiers;
mod position;
mod pruning;
mod reached;
mod screen;
mod slides;
mod store;
#[cfg(test)]
mod tests;
mod transpose;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Weak};

use loyd_search::{Budget, Finding, Limit, Search};

pub use self::cache::{TableFile, TableStorage, Tables};
use self::canonical::{Canonical, upright};
use self::cost::Cost;
pub(super) use self::estimate::PdbEstimate;
use self::fixed_schedule::FixedSchedule;
use self::grid::{Cell, MAX_CELLS};
use self::heuristic::{AdditivePdbs, Measured};
use self::manhattan::ManhattanSearch;
use self::pass::Pass;
use self::pdb_tiers::{CostForecast, SearchTables, TierSelector};
use self::position::{Goal, Position};
pub(super) use self::slides::{fewest_slides, supports_slides};
use super::board::Board;
use super::suboptimal::UpperBound;
use crate::error::{Error, ErrorCode};
use crate::grid::{Direction, Size};
use crate::solve::{Algorithm, Heuristic, Searched, SolveOptions};

/// Up to this many cells, a last pass is about as quick as a beam.
const MAX_CELLS_WITHOUT_BEAMS: usize = 16;

/// Whether [`shortest`] takes boards of this size.
pub(super) fn supports(size: Size) -> bool {
    size.area() <= MAX_CELLS && size.rows.min(size.columns) >= 2
}

/// The blank's moves along a shortest solution, or the bound proved when a limit ends the search.
/// The board must be solvable, and of a size that [`supports`] accepts.
pub(super) fn shortest(board: &Board, options: &SolveOptions, budget: &Budget) -> Searched<Vec<Direction>> {
    let canonical = Canonical::new(board);
    let selector = selector(&options.tables, canonical.position.goal, budget);
    // Every solution has the parity of the Manhattan distance.
    let manhattan = canonical.position.manhattan();
    let schedule = match options.named_heuristic().map(|_| FixedSchedule::from_base(&selector)) {
        Some(Ok(schedule)) => Some(schedule),
        Some(Err(limit)) => return Search::stopped(limit, manhattan.into(), 0).into(),
        None => (options.algorithm == Algorithm::Idastar).then(FixedSchedule::default),
    };
    let uses_beams = schedule.is_none() && board.size().area() > MAX_CELLS_WITHOUT_BEAMS;
    let mut deepening = Deepening {
        upper_bound: uses_beams.then(|| UpperBound::new(board)).flatten(),
        selector,
        schedule,
        position: canonical.position,
        measured: None,
        forecast: CostForecast { next_pass: 0, puzzles_ahead: options.puzzles_ahead as u64 },
        expanded: AtomicU64::new(0),
    };
    let mut bound = manhattan;
    let finding = loop {
        if options.max_length.is_some_and(|length| u64::from(bound) > length) {
            break Finding::Stopped { limit: Limit::Effort, lower_bound: bound.into() };
        }
        match deepening.solution(bound, &canonical) {
            Ok(Some(path)) => break Finding::Shortest(path),
            Ok(None) => bound += 2,
            Err(limit) => break Finding::Stopped { limit, lower_bound: bound.into() },
        }
    };
    let (heuristic, estimate) = match deepening.measured {
        Some((_, start)) => (Heuristic::Pdb, start.estimate()),
        None => (Heuristic::Manhattan, manhattan),
    };
    let expanded = deepening.expanded.into_inner() + deepening.upper_bound.map_or(0, |beams| beams.expanded);
    Searched::guided(Search::new(finding, expanded), heuristic, Some(estimate.into()))
}

fn selector<'a>(tables: &'a Tables, goal: Goal, budget: &'a Budget) -> TierSelector<'a> {
    let pdb_cache = &*tables.pdb_cache;
    TierSelector { pdb_cache, pdb_tiers: pdb_cache.pdb_tiers(goal), location: tables.location.as_ref(), budget }
}

struct Deepening<'a> {
    selector: TierSelector<'a>,
    /// Chooses the tiers in the selector's place, if the counts are to repeat.
    schedule: Option<FixedSchedule>,
    upper_bound: Option<UpperBound>,
    position: Position,
    /// The position as the last pass's heuristic saw it.
    measured: Option<(Weak<AdditivePdbs>, Measured)>,
    forecast: CostForecast,
    expanded: AtomicU64,
}

impl Deepening<'_> {
    /// A solution of `bound` moves, given that none is shorter.
    fn solution(&mut self, bound: u16, canonical: &Canonical) -> Result<Option<Vec<Direction>>, Limit> {
        if let Some(path) = self.beams_solution(bound, self.forecast.next_pass)? {
            self.selector.record_pass(0, true);
            return Ok(Some(path));
        }
        let Some(cells) = self.pass(bound)? else { return Ok(None) };
        // How many beams ran before the pass depends on the tables, so the rest must have their turn.
        let preferred = self.beams_solution(bound, Cost::MAX).ok().flatten();
        Ok(Some(preferred.unwrap_or_else(|| canonical.directions(&cells))))
    }

    fn beams_solution(&mut self, bound: u16, pass_cost: Cost) -> Result<Option<Vec<Direction>>, Limit> {
        let Some(beams) = &mut self.upper_bound else { return Ok(None) };
        beams.meet(bound.into(), pass_cost, self.selector.budget)
    }

    fn pass(&mut self, bound: u16) -> Result<Option<Vec<Cell>>, Limit> {
        let best = self.upper_bound.as_ref().and_then(|beams| Some(beams.best.as_ref()?.len() as u64));
        let bounded = best.map(|_| self.selector.budget.clone().with_bounds(bound.into(), best, None));
        let budget = bounded.as_ref().unwrap_or(self.selector.budget);
        budget.check()?;
        let before = self.expanded.load(Relaxed);
        let tables = match &mut self.schedule {
            Some(schedule) => schedule.select(&self.selector, self.forecast.next_pass)?,
            None => self.selector.select(self.forecast)?,
        };
        let (solution, node_cost) = match tables {
            Some(SearchTables { heuristic, fsm }) => {
                let measurer = Arc::downgrade(&heuristic);
                self.measured.take_if(|(last, _)| !last.ptr_eq(&measurer));
                let (_, start) = self.measured.get_or_insert_with(|| (measurer, heuristic.measure(&self.position)));
                let expected = self.forecast.next_pass / cost::TABLE_NODE;
                let (expanded, is_repeatable) = (&self.expanded, self.schedule.is_some());
                let pass = Pass { heuristic: &heuristic, fsm: &fsm, budget, expected, expanded, is_repeatable };
                (pass.run(start, bound), cost::TABLE_NODE)
            }
            None => {
                let mut search = ManhattanSearch::new(self.position, budget);
                let solution = search.run(bound);
                self.expanded.fetch_add(search.expanded, Relaxed);
                (solution, cost::MANHATTAN_NODE)
            }
        };
        let spent = (self.expanded.load(Relaxed) - before) * node_cost;
        match &mut self.schedule {
            Some(schedule) => schedule.record_pass(spent),
            None => self.selector.record_pass(spent, solution != Ok(None)),
        }
        self.forecast.next_pass = spent * cost::PASS_GROWTH;
        solution
    }
}

impl Tables {
    /// Makes the strongest tables for boards of `size` whose goal has the blank in a corner, as the
    /// standard goal has. Those already in the cache folder are checked and kept.
    ///
    /// It fails if `size` has no tables, if they cannot be saved, or at a [`limit`](Error::limit).
    /// The tables that were finished by then are saved.
    pub fn build(&self, size: Size, budget: &Budget) -> Result<(), Error> {
        if !supports(size) {
            let message = format!("there are no tables for {size} boards");
            let help =
                format!("tables are for boards of at most {MAX_CELLS} cells, with at least 2 rows and 2 columns");
            return Err(Error::new(ErrorCode::Unsupported, message).with_help(help));
        }
        selector(self, Goal { grid: upright(size), blank: 0 }, budget).build_strongest()
    }
}
