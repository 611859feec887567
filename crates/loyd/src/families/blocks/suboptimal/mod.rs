//! Finding a solution without a proof, and shortening it, in rounds of growing effort.
//!
//! In a round each thread makes searches of its own: a beam, then subgoal search unless beams have been enough, then a
//! search for short cuts near its solution and the best, and last beams that one of those solutions guides.

mod beam;
mod clearing;
mod field;
mod guide;
mod meter;
mod priority;
mod relink;
mod selection;
mod shorten;
mod subgoals;
#[cfg(test)]
mod tests;
mod tray;
mod tree;

use loyd_search::{Budget, Limit, map_in_parallel};

use self::beam::Beam;
use self::guide::Guide;
use self::meter::Meter;
use self::relink::Relinking;
use self::subgoals::SubgoalSearch;
use self::tray::{Move, Tray};
use self::tree::Tree;
use super::packed::{Geometry, PlaceId};
use crate::random::Random;

/// The work of a thread's beam in the first round.
const FIRST_EFFORT: u64 = 1 << 18;
/// The greeds that beams take in turn, in a tight tray and in an open one. A pull towards the goal can mislead.
const GREEDS: [[f32; 4]; 2] = [[0.0, 5.0, 0.0, 3.0], [2.0, 16.0, 0.5, 4.0]];
/// A tray is tight if it has one named piece, and positions with at most this many moves.
const TIGHT_MOVES: usize = 20;
/// On a tray of this many pieces, beams get a small share if they have not come half of the way after a trial.
const LARGE_TRAY: usize = 40;
const TRIAL_ROUNDS: usize = 4;
/// The lengths that beams plan for in turn, until one has solved the puzzle. Each goes on to twice that.
const USUAL_DEPTHS: [usize; 2] = [192, 640];
/// Where beams from the start lag, guided ones fill a round up to this many times its effort.
const ROUND_LENGTH: u64 = 2;
/// The least memory for which another thread is worth starting.
const MIN_THREAD_BYTES: usize = 4 << 20;

pub(super) struct Finder<'a> {
    tray: Tray<'a>,
    best: Option<Vec<Move>>,
    nearest: Nearest,
    workers: Vec<Worker>,
    rounds: usize,
    effort: u64,
    /// Of any round before. A beam that is no wider than those is seldom worth running again.
    max_effort: u64,
    /// Of the round that gave the first solution.
    first_effort: u64,
    /// Whether the last round's beams from the start came nowhere near the best solution.
    do_beams_lag: bool,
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
    /// The work of its next guided beam. It grows when one gains nothing.
    guided_effort: u64,
    /// A solution that it shortens apart from the best.
    trial: Option<Relinking>,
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
    /// Whether it went on from a new solution, and not from the best.
    is_new: bool,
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
            first_effort: 0,
            do_beams_lag: false,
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
        let random = |index: usize| Random::new((self.rounds << 16 | index) as u64);
        let new_worker =
            |index| Worker { random: random(index), subgoals: None, guided_effort: FIRST_EFFORT, trial: None };
        workers.extend((workers.len()..threads).map(new_worker));
        let yields = map_in_parallel(threads, workers.iter_mut().enumerate(), |(index, worker)| {
            self.search(worker, self.rounds * threads + index, &mut Meter::new(0, &budget, report))
        });
        let (work, expanded) = yields.iter().fold((0, 0), |sums, one| (sums.0 + one.work, sums.1 + one.expanded));
        (self.work, self.expanded, self.cost) =
            (self.work + work, self.expanded + expanded, (work / expanded.max(1)).max(1));
        self.first_effort = if self.best.is_some() { self.first_effort } else { self.effort };
        self.do_beams_lag = self.best.is_some() && !yields.iter().any(|one| one.is_new);
        for Yield { path, nearest, .. } in yields {
            self.nearest.by_beam = self.nearest.by_beam.min(nearest.by_beam);
            self.nearest.by_subgoals = self.nearest.by_subgoals.min(nearest.by_subgoals);
            if path.as_ref().is_some_and(|path| self.best.as_ref().is_none_or(|best| path.len() < best.len())) {
                (self.best, self.work_at_last_gain) = (path, self.work);
            }
        }
        follow_the_leader(&mut workers);
        self.max_effort = self.max_effort.max(self.effort);
        // Subgoal search and guided beams go on from round to round, so they gain nothing from long ones.
        self.effort += match (self.do_subgoals_lead(), self.do_beams_lag) {
            (true, _) => self.effort / 16,
            (_, true) => self.effort / 4,
            _ => 2 * self.effort,
        };
        (self.workers, self.rounds) = (workers, self.rounds + 1);
    }

    fn search(&self, worker: &mut Worker, turn: usize, meter: &mut Meter) -> Yield {
        let (mut nearest, mut path) = (self.nearest, None);
        if self.do_beams_lag && nearest.by_beam == 0 && turn % 2 == 1 {
            // A beam that fails leaves the rest of the round for another.
            while self.restart(worker, meter) == Err(Limit::Effort) {}
            path = worker.trial.as_ref().map(|trial| trial.path.clone());
            return Yield { path, is_new: false, nearest, work: meter.work, expanded: meter.expanded };
        }
        if self.best.is_none() || self.effort >= 2 * self.max_effort || turn.is_multiple_of(3) {
            path = self.by_beam(turn, &mut worker.random, &mut nearest.by_beam, meter);
        }
        if nearest.by_beam > 0 {
            path = self.by_subgoals(worker, &mut nearest.by_subgoals, meter).or(path);
        }
        // A limit here leaves the solution as it is.
        path.iter_mut().try_for_each(|path| self.shorten(path, meter)).ok();
        // A new solution may lead further than the best, but seldom if it is far longer.
        path.take_if(|path| self.best.as_ref().is_some_and(|best| path.len() > best.len() * 5 / 4));
        let is_new = path.is_some();
        let path = path.or_else(|| self.best.clone()).map(|path| self.relink(path, worker, meter));
        Yield { path, is_new, nearest, work: meter.work, expanded: meter.expanded }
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

    fn greeds(&self) -> [f32; 4] {
        GREEDS[usize::from(self.tray.named > 1 || self.cost > Meter::cost(self.tray.sizes.len(), TIGHT_MOVES))]
    }

    fn by_beam(&self, turn: usize, random: &mut Random, nearest: &mut u32, meter: &mut Meter) -> Option<Vec<Move>> {
        // A solution that is a little longer than the best can still be the shorter after short cuts.
        let best = self.best.as_ref().map_or(usize::MAX / 8, Vec::len);
        let (longest, depth) =
            (best * 5 / 4 + 1, if self.nearest.by_beam == 0 { best } else { best.min(USUAL_DEPTHS[turn % 2]) });
        let effort = if self.do_subgoals_lead() { self.effort / 8 } else { self.effort };
        let (guide, max_depth) = (Guide::none(&self.tray), longest.min(2 * depth));
        let beam = self.beam(turn, effort / depth as u64, max_depth, &guide, random, meter);
        meter.allow(2 * effort);
        beam.search(&self.tray, &self.tray.start, nearest, meter).ok()
    }

    fn beam<'b>(
        &self,
        turn: usize,
        level_work: u64,
        max_depth: usize,
        guide: &'b Guide,
        random: &mut Random,
        meter: &Meter,
    ) -> Beam<'b> {
        let width = Beam::width(&self.tray, level_work / self.cost, max_depth, meter);
        let (greed, counts_singles) = (self.greeds()[turn % 4], turn % 2 == 1);
        Beam { width, max_depth, guide, greed, counts_singles, seed: random.next_u64() }
    }

    /// Shortens `path` for the rest of the round.
    fn relink(&self, path: Vec<Move>, worker: &mut Worker, meter: &mut Meter) -> Vec<Move> {
        let end = (meter.work + self.effort / 4).max(if self.do_beams_lag { ROUND_LENGTH * self.effort } else { 0 });
        let mut relinking = Relinking { path, effort: worker.guided_effort.max(self.effort / 16) };
        while meter.work < end {
            relinking.effort = relinking.effort.min(self.effort / if self.do_beams_lag { 1 } else { 4 });
            if relinking.step(&self.tray, self.cost, self.greeds()[3], &mut worker.random, meter).is_err() {
                break;
            }
        }
        worker.guided_effort = relinking.effort;
        relinking.path
    }

    /// Iterated local search: gives the best solution a new ending, however long, and shortens that until it stalls.
    fn restart(&self, Worker { random, trial, .. }: &mut Worker, meter: &mut Meter) -> Result<(), Limit> {
        let (tray, effort, length) = (&self.tray, self.first_effort, self.best.as_ref().map_or(0, Vec::len));
        while meter.work < ROUND_LENGTH * self.effort {
            if let Some(trial) = trial.as_mut().filter(|trial| trial.effort <= effort) {
                trial.step(tray, self.cost, self.greeds()[3], random, meter)?;
            } else if trial.as_ref().is_some_and(|trial| trial.path.len() < length) {
                break;
            } else {
                let (opening, guide) = (self.opening(random), Guide::none(tray));
                let beam =
                    self.beam(1 + 2 * random.below(2), effort / (2 * length) as u64, 3 * length, &guide, random, meter);
                meter.allow(2 * effort);
                let ending = beam.search(tray, &tray.after(opening), &mut 0, meter)?;
                *trial = Some(Relinking { path: [opening, &ending].concat(), effort: effort / 8 + 4 });
            }
        }
        Ok(())
    }

    fn by_subgoals(&self, worker: &mut Worker, nearest: &mut u32, meter: &mut Meter) -> Option<Vec<Move>> {
        let Worker { random, subgoals, .. } = worker;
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

    /// Replaces a new solution by the shortest that is near it or the best.
    fn shorten(&self, path: &mut Vec<Move>, meter: &mut Meter) -> Result<(), Limit> {
        let tray = &self.tray;
        let reach =
            (self.effort / 4 / self.cost).min(shorten::max_reach(tray, meter.memory_limit() / 2) as u64) as usize;
        meter.allow(4 * self.effort);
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
