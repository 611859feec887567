//! Finding a solution without a proof, and shortening it, in rounds of growing effort.
//!
//! In a round each thread makes searches of its own: a beam, then subgoal search unless beams have been enough, then a
//! search for short cuts near its solution and the best.

mod beam;
mod clearing;
mod field;
mod meter;
mod priority;
mod selection;
mod shorten;
mod subgoals;
#[cfg(test)]
mod tests;
mod tray;
mod tree;

use loyd_search::{Budget, Limit, map_in_parallel};

use self::beam::Beam;
use self::meter::Meter;
use self::subgoals::SubgoalSearch;
use self::tray::{Move, Tray};
use self::tree::Tree;
use super::packed::{Geometry, PlaceId};
use crate::random::Random;

/// The work of a thread's beam in the first round.
const FIRST_EFFORT: u64 = 1 << 18;
/// The greeds that beams take in turn, in a tight tray and in an open one. A pull towards the goal can mislead.
const GREEDS: [[f32; 4]; 2] = [[0.0, 5.0, 0.0, 2.0], [2.0, 16.0, 0.5, 4.0]];
/// A tray is tight if it has one named piece, and positions with at most this many moves.
const TIGHT_MOVES: usize = 20;
/// On a tray of this many pieces, beams get a small share if they have not come half of the way after a trial.
const LARGE_TRAY: usize = 40;
const TRIAL_ROUNDS: usize = 4;
/// The lengths that beams plan for in turn, until one has solved the puzzle. Each goes on to twice that.
const USUAL_DEPTHS: [usize; 2] = [192, 384];
/// The least memory for which another thread is worth starting.
const MIN_THREAD_BYTES: usize = 4 << 20;

pub(super) struct Finder<'a> {
    tray: Tray<'a>,
    best: Option<Vec<Move>>,
    nearest: Nearest,
    workers: Vec<Worker>,
    rounds: usize,
    effort: u64,
    /// Of any round before. A beam that is no wider than those does better to begin part of the way.
    max_effort: u64,
    /// The work of expanding a position, as last measured.
    cost: u64,
    /// All the work so far.
    pub work: u64,
    /// The work up to the round that last gave a shorter solution.
    pub work_at_last_gain: u64,
    pub expanded: u64,
}

struct Worker {
    random: Random,
    subgoals: Option<SubgoalSearch>,
}

/// The fewest steps that each method has left the named pieces, when it began at the start.
#[derive(Clone, Copy)]
struct Nearest {
    by_beam: u32,
    by_subgoals: u32,
}

/// What a worker's round gave.
struct Yield {
    path: Option<Vec<Move>>,
    nearest: Nearest,
    work: u64,
    expanded: u64,
}

impl<'a> Finder<'a> {
    pub fn bytes(geometry: &Geometry) -> usize {
        Tray::bytes(geometry)
    }

    /// The start must not be a goal.
    pub fn new(geometry: &'a Geometry) -> Self {
        let (tray, slots) = (Tray::new(geometry), geometry.start.len());
        let mut tree = Tree::new(&tray);
        tree.reset(&tray.start);
        let cost = Meter::cost(slots, tree.expand(0, 0..slots, |_, _, _| ()));
        let steps = tray.steps_left(&tray.start.places);
        let nearest = Nearest { by_beam: steps, by_subgoals: steps };
        let (best, workers, rounds, max_effort, work, work_at_last_gain, expanded) = Default::default();
        Self {
            tray,
            best,
            nearest,
            workers,
            rounds,
            effort: FIRST_EFFORT,
            max_effort,
            cost,
            work,
            work_at_last_gain,
            expanded,
        }
    }

    pub fn best_length(&self) -> Option<u64> {
        self.best.as_ref().map(|path| path.len() as u64)
    }

    /// The geometry's slot and the new place of each move of the best solution.
    pub fn best_moves(&self) -> Option<impl Iterator<Item = (usize, PlaceId)>> {
        Some(self.best.as_ref()?.iter().map(|&made| (self.tray.geometry_slot(made), made.to())))
    }

    /// One round, whose beams take about `max_work` at most. `report` hears of expansions as they are made.
    pub fn round(&mut self, max_work: u64, budget: &Budget, report: &(dyn Fn(u64) + Sync)) {
        let threads =
            budget.threads().min(budget.memory_limit() / MIN_THREAD_BYTES.max(Tray::bytes(self.tray.geometry))).max(1);
        let budget = budget.clone().with_memory_limit(budget.memory_limit() / threads);
        self.effort = self.effort.min(max_work / threads as u64).max(FIRST_EFFORT);
        let mut workers = std::mem::take(&mut self.workers);
        workers.truncate(threads);
        let new_worker =
            |index: usize| Worker { random: Random::new((self.rounds << 16 | index) as u64), subgoals: None };
        workers.extend((workers.len()..threads).map(new_worker));
        let yields = map_in_parallel(threads, workers.iter_mut().enumerate(), |(index, worker)| {
            self.search(worker, self.rounds * threads + index, &mut Meter::new(0, &budget, report))
        });
        let (work, expanded) = yields.iter().fold((0, 0), |sums, one| (sums.0 + one.work, sums.1 + one.expanded));
        (self.work, self.expanded, self.cost) =
            (self.work + work, self.expanded + expanded, (work / expanded.max(1)).max(1));
        for Yield { path, nearest, .. } in yields {
            self.nearest.by_beam = self.nearest.by_beam.min(nearest.by_beam);
            self.nearest.by_subgoals = self.nearest.by_subgoals.min(nearest.by_subgoals);
            if path.as_ref().is_some_and(|path| self.best.as_ref().is_none_or(|best| path.len() < best.len())) {
                (self.best, self.work_at_last_gain) = (path, self.work);
            }
        }
        follow_the_leader(&mut workers);
        self.max_effort = self.max_effort.max(self.effort);
        // Subgoal search goes on from round to round, so it gains nothing from long ones.
        self.effort += if self.do_subgoals_lead() { self.effort / 16 } else { 2 * self.effort };
        (self.workers, self.rounds) = (workers, self.rounds + 1);
    }

    fn search(&self, worker: &mut Worker, turn: usize, meter: &mut Meter) -> Yield {
        let mut nearest = self.nearest;
        let mut path = self.by_beam(turn, &mut worker.random, &mut nearest.by_beam, meter);
        if nearest.by_beam > 0 {
            path = self.by_subgoals(worker, &mut nearest.by_subgoals, meter).or(path);
        }
        // A limit here leaves the solution as it is.
        self.shorten(&mut path, meter).ok();
        Yield { path, nearest, work: meter.work, expanded: meter.expanded }
    }

    /// The start of the best solution, of any length up to two thirds, or half of the time none of it.
    fn opening(&self, random: &mut Random) -> &[Move] {
        let best = self.best.as_deref().unwrap_or_default();
        &best[..random.below(best.len() * 4 / 3 + 1).saturating_sub(best.len() * 2 / 3 + 1)]
    }

    fn do_subgoals_lead(&self) -> bool {
        let Nearest { by_beam, by_subgoals } = self.nearest;
        self.tray.sizes.len() >= LARGE_TRAY
            && self.rounds >= TRIAL_ROUNDS
            && by_beam >= by_subgoals
            && 2 * by_beam > self.tray.steps_left(&self.tray.start.places)
    }

    fn by_beam(&self, turn: usize, random: &mut Random, nearest: &mut u32, meter: &mut Meter) -> Option<Vec<Move>> {
        let is_open = self.tray.named > 1 || self.cost > Meter::cost(self.tray.sizes.len(), TIGHT_MOVES);
        let (greeds, opening) = (
            GREEDS[usize::from(is_open)],
            if self.effort < 2 * self.max_effort && !turn.is_multiple_of(3) { self.opening(random) } else { &[] },
        );
        // A solution that is a little longer than the best can still be the shorter after short cuts.
        let max_depth = self.best.as_ref().map_or(usize::MAX, |best| (best.len() - opening.len()) * 9 / 8 + 1);
        let depth = max_depth.min(if self.nearest.by_beam == 0 { usize::MAX } else { USUAL_DEPTHS[turn % 2] });
        let effort = if self.do_subgoals_lead() { self.effort / 8 } else { self.effort };
        let affordable = Beam::max_width(&self.tray, max_depth.min(2 * depth), meter.memory_limit() / 2);
        let width = (effort / self.cost / depth as u64).min(affordable as u64).max(1) as usize;
        let beam = Beam {
            width,
            max_depth: max_depth.min(2 * depth),
            greed: greeds[turn % greeds.len()],
            counts_singles: turn % 2 == 1,
            seed: random.next_u64(),
        };
        meter.allow(2 * effort);
        let mut reached = *nearest;
        let found = beam.search(&self.tray, &self.tray.after(opening), &mut reached, meter);
        *nearest = if opening.is_empty() { reached } else { *nearest };
        Some([opening, &found.ok()?].concat())
    }

    fn by_subgoals(&self, worker: &mut Worker, nearest: &mut u32, meter: &mut Meter) -> Option<Vec<Move>> {
        let Worker { random, subgoals } = worker;
        let search = subgoals.get_or_insert_with(|| SubgoalSearch::new(&self.tray, self.opening(random)));
        // Short cuts take a good part off such a solution.
        let max_length = self.best.as_ref().map_or(usize::MAX, |best| 2 * best.len());
        meter.allow(if self.do_subgoals_lead() { self.effort } else { self.effort / 2 });
        let found = search.resume(&self.tray, max_length, random, meter);
        *nearest = search.nearest.min(*nearest);
        if found != Err(Limit::Effort) || self.best.is_some() && search.work() > self.work_at_last_gain / 2 {
            *subgoals = None;
        }
        found.ok()
    }

    /// Replaces `path`, or the best solution if there is none, by the shortest that is near either.
    fn shorten(&self, path: &mut Option<Vec<Move>>, meter: &mut Meter) -> Result<(), Limit> {
        let (tray, is_new) = (&self.tray, path.is_some());
        // Without a new solution, only a much wider search near the best could gain.
        let Some(start) = path.take().or_else(|| self.best.clone().filter(|_| self.rounds.is_multiple_of(2))) else {
            return Ok(());
        };
        let path = path.insert(start);
        let reach =
            (self.effort / 4 / self.cost).min(shorten::max_reach(tray, meter.memory_limit() / 2) as u64) as usize;
        meter.allow(if is_new { 4 * self.effort } else { self.effort });
        loop {
            let length = path.len();
            shorten::drop_idle_moves(tray, &tray.start, path, &|end| tray.steps_left(&end.places) == 0, meter)?;
            let paths: Vec<&[Move]> = [Some(&path[..]), self.best.as_deref()].into_iter().flatten().collect();
            *path = shorten::search_nearby(tray, &paths, reach, meter)?;
            if path.len() == length || self.best.as_ref().is_some_and(|best| best.len() == path.len()) {
                return Ok(());
            }
        }
    }
}

/// "Go with the winners": subgoal searches that have fallen behind become copies of the one in front.
fn follow_the_leader(workers: &mut [Worker]) {
    let searches = workers.iter().filter_map(|worker| worker.subgoals.as_ref());
    let Some(leader) = searches.min_by_key(|search| search.nearest).cloned() else { return };
    let behind = workers.iter_mut().flat_map(|worker| &mut worker.subgoals);
    behind.filter(|search| search.nearest > leader.nearest).for_each(|search| search.clone_from(&leader));
}
