//! Anytime search: ever wider beams on all threads, until the time is up.

use loyd_search::{Budget, map_in_parallel};

use super::finish::finish;
use super::frame::Frame;
use super::grid::Grid;
use super::learned::LearnedHeuristic;
use super::path::reversed;
use super::sweep::{self, sweep};
use super::transport::transport;
use super::work_meter::{Work, WorkMeter};
use super::worker::Worker;
use crate::families::tiles::model::Metric;
use crate::grid::Direction;
use crate::random::Random;

/// Each round may take this many times the work of the round before, and the last takes all that is left.
const GROWTH: Work = 24;
/// The work of the first round, for each unit of Manhattan distance.
const FIRST_ROUND: Work = 12_000;
/// With less work than this for each unit of a long Manhattan distance, plain construction is as short and sooner done.
const MIN_WORK: Work = 300;
const LONG_DISTANCE: u64 = 100_000;
/// More memory than this for one thread would gain next to nothing.
const MAX_MEMORY: usize = 1 << 30;

/// A solution, and the means to shorten it.
pub(super) struct Anytime<'a> {
    grid: &'a Grid,
    /// The part of the board that is searched.
    frame: Frame,
    metric: Metric,
    pub(super) best: Option<Vec<Direction>>,
    workers: Vec<Worker>,
    /// How many attempts have been made, which also makes each one different.
    attempts: usize,
}

impl<'a> Anytime<'a> {
    /// `effort` bounds each thread's work if `budget` has no time limit. `None` with too little memory or time.
    pub(super) fn new(grid: &'a Grid, metric: Metric, budget: &Budget, effort: Work) -> Option<Self> {
        let manhattan = grid.manhattan();
        if manhattan > LONG_DISTANCE && WorkMeter::new(budget, effort).left() < MIN_WORK * manhattan {
            return None;
        }
        // A thread has its tables, and at worst holds a few copies of the board and of a constructed solution.
        let needed = (3 << 19) + 96 * grid.area() + 12 * manhattan as usize;
        let threads = budget.threads().min(budget.memory_limit() / needed);
        let memory = (budget.memory_limit().checked_div(threads)? - needed).min(MAX_MEMORY);
        let roomy = Frame::around_disorder(grid, 1);
        let tight = Some(Frame::around_disorder(grid, 0))
            .filter(|&tight| LearnedHeuristic::fits(tight) && !LearnedHeuristic::fits(roomy));
        let frame = tight.filter(|tight| tight.rows.min(tight.columns) > 1).unwrap_or(roomy);
        let workers =
            (0..threads).map(|_| Worker::new(frame, WorkMeter::new(budget, effort), metric, memory)).collect();
        Some(Self { grid, frame, metric, best: None, workers, attempts: 0 })
    }

    pub(super) fn expanded(&self) -> u64 {
        self.workers.iter().map(|worker| worker.beam.expanded).sum()
    }

    pub(super) fn length(&self) -> u64 {
        self.best.as_ref().map_or(u64::MAX, |best| self.metric.length(best))
    }

    fn first_work(&self) -> Work {
        FIRST_ROUND * self.grid.manhattan().max(100)
    }

    /// A quick attempt on one thread, if it is quick beside the time allowed. Its moves do not depend on the threads.
    pub(super) fn start(&mut self) {
        if self.first_work() * 8 < self.workers[0].meter.left() {
            self.round(1, self.first_work());
        }
    }

    /// Goes on until the work is spent, or the solution is as short as `lower_bound`.
    pub(super) fn run(&mut self, lower_bound: u64) {
        let mut work = self.first_work();
        while self.length() > lower_bound {
            self.workers[0].meter.resume();
            let left = self.workers[0].meter.left();
            if self.best.is_some() && left < self.first_work() {
                return;
            }
            work = work.saturating_mul(GROWTH);
            let best = self.best.as_ref().map(|best| self.metric.length(best));
            self.workers.iter_mut().for_each(|worker| worker.meter.report_bounds(lower_bound, best));
            self.round(self.workers.len(), if work < left / 12 { work } else { Work::MAX / 2 });
        }
    }

    /// One attempt on each of `threads` threads, of about `work` or as much as is left.
    fn round(&mut self, threads: usize, work: Work) {
        let (grid, frame, first, workers) = (self.grid, self.frame, self.attempts, &mut self.workers[..threads]);
        workers.iter_mut().for_each(|worker| worker.meter.resume());
        let attempt = |(worker, number)| match &self.best {
            Some(best) if LearnedHeuristic::fits(frame) => search_again(worker, grid, frame, best, work, number),
            _ => search_afresh(worker, grid, frame, work, number),
        };
        let paths = map_in_parallel(threads, workers.iter_mut().zip(first..), attempt);
        self.attempts += threads;
        self.best = self.best.take().into_iter().chain(paths).min_by_key(|path| self.metric.length(path));
    }
}

fn search_afresh(worker: &mut Worker, grid: &Grid, frame: Frame, work: Work, number: usize) -> Vec<Direction> {
    let until = worker.meter.done() + work;
    from_either_end(grid, number, |grid| {
        if LearnedHeuristic::fits(frame) {
            let length = 2 * grid.manhattan() as usize + 20;
            worker.solve_whole(grid, frame, work, length, usize::MAX);
        }
        if !grid.is_solved() {
            let near = sweep::start_distance(frame, worker.left(until));
            transport(worker, grid, frame, near, until, number / 2);
            sweep(worker, grid, frame, until);
            finish(worker, grid, frame, until);
        }
    })
}

/// Searches a small board afresh. Attempts after the first few keep a random start of `best`, so that each is new.
fn search_again(
    worker: &mut Worker,
    grid: &Grid,
    frame: Frame,
    best: &[Direction],
    work: Work,
    number: usize,
) -> Vec<Direction> {
    let mut random = Random::new(number as u64);
    let kept = if number < 5 { 0 } else { 1 + random.below(best.len() / 4 + 1) }.min(best.len());
    let mut from = grid.position();
    from.slide_all(&best[..kept]);
    let (length, mut solved) = (best.len() - kept, false);
    // Fewer turns may take more steps.
    let longest = if worker.metric == Metric::Steps { length } else { length + length / 4 };
    let until = worker.meter.done() + work;
    let rest = from_either_end(&from, number, |grid| {
        worker.solve_whole(grid, frame, work, length, longest);
        // A beam on a large board can stall when it is far ahead of the best solution.
        if !grid.is_solved() && grid.path.len() + 2 * (grid.manhattan() as usize) < length {
            finish(worker, grid, frame, until);
        }
        solved = grid.is_solved();
    });
    if !solved {
        return best.to_vec();
    }
    from.slide_all(&rest);
    from.path
}

/// The moves that `solve` finds for `grid`; for odd numbers it works back from the goal.
fn from_either_end(grid: &Grid, number: usize, solve: impl FnOnce(&mut Grid)) -> Vec<Direction> {
    let backwards = number % 2 == 1;
    let mut grid = if backwards { grid.inverse() } else { grid.position() };
    solve(&mut grid);
    if backwards { reversed(&grid.path) } else { grid.path }
}
