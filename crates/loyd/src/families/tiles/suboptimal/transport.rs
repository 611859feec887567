//! The first stage on a large board: bringing all tiles towards their homes at once.
//!
//! Carrying one tile takes 3 to 5 moves a cell, because the other moves do nothing useful. Here about six moves in
//! seven help some tile. The blank takes the most profitable [monotone](super::monotone) path again and again, under a
//! convex cost that serves the farthest tiles first. Spare time goes into randomised rollouts of the next few paths.

use super::finish;
use super::frame::Frame;
use super::grid::{Coord, Grid, stepped};
use super::monotone::{Gains, Query};
use super::work_meter::Work;
use super::worker::Worker;
use crate::families::tiles::model::Metric;
use crate::grid::Direction::{self, Left, Right};
use crate::random::Random;

// These were found by an evolution strategy on random boards.
/// A step towards home gains a plain share, and the rest as this power of the distance, up to a multiple of the mean.
const PLAIN_SHARE: f32 = 0.08;
const POWER: f32 = 0.82;
const MAX_DISTANCE: f32 = 3.4;
/// The step into a tile's home gains this much less, because later paths will disturb it.
const ARRIVAL_DISCOUNT: f32 = 0.06;
/// The bonus for a step at an edge, where fewer tiles are worth moving.
const EDGE_BONUS: f32 = 0.083;
/// The toll adapts at this rate, so that paths are about this share of the longer side. Far shorter ones are skipped.
const FIRST_TOLL: f32 = 0.75;
const TOLL_RATE: f32 = 0.011;
const PATH_LENGTH: f32 = 0.64;
const MIN_PATH: f32 = 0.2;
/// What a step to the side pays on top.
const SIDE_TOLL: f32 = 0.05;
/// What a run of such steps pays if slides are counted.
const RUN_TOLL: f32 = 3.5;
/// The share of a path that is taken. Its end was chosen with nothing further in view.
const TAKEN: f32 = 0.72;
/// How much a rollout varies the toll, the choice among directions, and the share taken.
const TOLL_NOISE: f32 = 0.2;
const CHOICE_NOISE: f32 = 1.5;
const TAKEN_NOISE: f32 = 0.6;
/// A rollout is this many moves long, of which a share is kept.
const ROLLOUT: f32 = 100.0;
const KEPT: f32 = 0.5;
/// Rollouts of unequal lengths are compared by their gain above this much more than the toll for each move.
const EXPECTED_PROFIT: f32 = 0.2;
/// The share of the work that rollouts may take.
const ROLLOUT_SHARE: f32 = 0.25;

const MIN_TOLL: f32 = 0.05;
/// A board thinner than this has no middle to tell from its edges.
const THIN: usize = 6;
/// The work of searching one column for a path, of making a move, and of both for each move of a typical rollout.
const COLUMN_WORK: Work = 14;
const MOVE_WORK: Work = 30;
const ROLLOUT_MOVE_WORK: Work = 250;

/// Moves the tiles of `frame` until their mean distance from home is below `near`, or the worker has only enough left
/// of its work up to `until` to finish the board. Different `variant`s give different moves.
pub(super) fn transport(worker: &mut Worker, grid: &mut Grid, frame: Frame, near: f32, until: Work, variant: usize) {
    let (mut board, target) =
        (Transport::new(grid, frame, worker.metric, variant), (near * frame.area() as f32) as u64);
    let (mut least, mut fruitless) = (u64::MAX, 0);
    loop {
        let manhattan = grid.manhattan();
        // On a few boards no short path helps, such as one whose tiles must all go round together.
        (least, fruitless) = if manhattan < least { (manhattan, 0) } else { (least, fruitless + 1) };
        if manhattan <= target || fruitless > 2 {
            return;
        }
        board.set_costs();
        let moves_left = (manhattan - target * 3 / 4) as f32 * 1.4;
        let tries = ROLLOUT_SHARE * KEPT * worker.left(until) as f32 / moves_left / ROLLOUT_MOVE_WORK as f32;
        let mut moves = 0;
        while moves < (manhattan / 8).min(2 * (manhattan - target)) {
            if worker.left(until) <= finish::min_work(manhattan) {
                return;
            }
            board.advance(tries as usize, |work| {
                worker.meter.spend(work);
                worker.meter.left() > 0
            });
            moves += board.path.len() as u64 + 1;
            board.path.drain(..).for_each(|step| grid.slide(frame.step(step)));
        }
    }
}

/// A copy of a frame's tiles, with what each possible step would gain.
struct Transport {
    frame: Frame,
    homes: Vec<[i16; 2]>,
    blank: Coord,
    /// For paths across, and transposed for paths up and down.
    gains: [Gains; 2],
    /// By distance: the gain of a step from there towards home.
    slopes: Vec<f32>,
    /// By axis and line.
    edge_bonuses: [Vec<f32>; 2],
    /// What a path pays for each step.
    toll: f32,
    run_toll: f32,
    /// The moves that have not been passed on yet.
    path: Vec<Direction>,
    traced: Vec<Direction>,
    random: Random,
}

impl Transport {
    fn new(grid: &Grid, frame: Frame, metric: Metric, variant: usize) -> Self {
        let (rows, columns) = (frame.rows as usize, frame.columns as usize);
        let homes = frame.coords().map(|coord| frame.home(grid, coord));
        let edge_bonus = |line: usize, lines: usize| {
            if lines < THIN { 0.0 } else { EDGE_BONUS * ((2 * line + 1) as f32 / lines as f32 - 1.0).powi(2) }
        };
        Self {
            frame,
            homes: homes.map(|(row, column)| [row as i16, column as i16]).collect(),
            blank: frame.blank(grid),
            gains: [Gains::new(rows, columns), Gains::new(columns, rows)],
            slopes: Vec::new(),
            edge_bonuses: [rows, columns].map(|lines| (0..lines).map(|line| edge_bonus(line, lines)).collect()),
            toll: FIRST_TOLL,
            run_toll: if metric == Metric::Slides { RUN_TOLL } else { 0.0 },
            path: Vec::new(),
            traced: Vec::new(),
            random: Random::new(variant as u64),
        }
    }

    fn index(&self, (row, column): Coord) -> usize {
        (row * self.frame.columns + column) as usize
    }

    fn offset(&self, coord: Coord) -> Coord {
        let [row, column] = self.homes[self.index(coord)];
        (isize::from(row) - coord.0, isize::from(column) - coord.1)
    }

    /// Scales the gains so that a step of a tile at the mean distance, on the worse axis, gains about 1.
    fn set_costs(&mut self) {
        let offsets = self.frame.coords().filter(|&coord| coord != self.blank).map(|coord| self.offset(coord));
        let (down, across) =
            offsets.fold((0, 0), |sum, one| (sum.0 + one.0.unsigned_abs(), sum.1 + one.1.unsigned_abs()));
        let mean = down.max(across) as f32 / self.frame.area() as f32;
        let slope = |lines: isize| {
            PLAIN_SHARE + (1.0 - PLAIN_SHARE) * ((lines as f32 - 0.5) / mean).clamp(0.0, MAX_DISTANCE).powf(POWER)
        };
        self.slopes = (0..=self.frame.rows.max(self.frame.columns)).map(slope).collect();
        self.slopes[1] -= ARRIVAL_DISCOUNT;
        self.frame.coords().for_each(|coord| self.set_gains(coord));
    }

    fn set_gains(&mut self, coord: Coord) {
        let bonus = self.edge_bonuses[0][coord.0 as usize] + self.edge_bonuses[1][coord.1 as usize];
        // A tile that is `ahead` lines short of home moves one line on.
        let gain = |ahead: isize| {
            bonus + std::hint::select_unpredictable(ahead > 0, 1.0, -1.0) * self.slopes[ahead.max(1 - ahead) as usize]
        };
        let (down, across) = self.offset(coord);
        let [up, down, left, right] = [gain(down), gain(-down), gain(across), gain(-across)];
        self.gains[0].set(coord, [up, down, left, right]);
        self.gains[1].set((coord.1, coord.0), [left, right, up, down]);
    }

    /// Returns the step's gain.
    fn slide(&mut self, step: Direction) -> f32 {
        let (to, from) = (self.blank, stepped(self.blank, step));
        let (index, home) = (self.index(to), self.homes[self.index(from)]);
        (self.homes[index], self.blank) = (home, from);
        self.set_gains(to);
        self.gains[0].get(from, step)
    }

    /// Makes the first moves of the best of `tries` rollouts. `spend` hears of the work, and says whether to go on.
    fn advance(&mut self, tries: usize, mut spend: impl FnMut(Work) -> bool) {
        if tries < 2 {
            spend(self.take_path(0.1).1);
            return;
        }
        let toll = self.toll;
        let mut best = (f32::NEG_INFINITY, toll, Vec::new());
        for _ in 0..tries {
            let (mut gain, mut work, mut paths) = (0.0, 0, 0);
            while ((self.path.len() + paths) as f32) < ROLLOUT {
                let (gained, worked) = self.take_path(1.0);
                (gain, work, paths) = (gain + gained, work + worked, paths + 1);
            }
            gain -= self.run_toll / 2.0 * Metric::Slides.length(&self.path) as f32;
            let profit = gain - (toll + EXPECTED_PROFIT) * self.path.len().max(ROLLOUT as usize) as f32;
            if profit > best.0 {
                best = (profit, self.toll, self.path.clone());
            }
            while let Some(step) = self.path.pop() {
                self.slide(step.opposite());
            }
            self.toll = toll;
            if !spend(work) {
                break;
            }
        }
        (_, self.toll, self.path) = best;
        self.path.truncate((KEPT * self.path.len() as f32).ceil() as usize);
        for number in 0..self.path.len() {
            self.slide(self.path[number]);
        }
    }

    /// Follows the best path in any direction, chosen with this much `noise`. Returns the gain and the work.
    fn take_path(&mut self, noise: f32) -> (f32, Work) {
        let mut vary = |spread: f32| noise * spread * (self.random.fraction() - 0.5);
        let toll = self.toll + vary(TOLL_NOISE);
        let ends = [(0, Left), (0, Right), (1, Left), (1, Right)].map(|(axis, onward)| {
            let blank = if axis == 0 { self.blank } else { (self.blank.1, self.blank.0) };
            let query = Query { blank, onward, tolls: [toll, toll + SIDE_TOLL], run_toll: self.run_toll };
            let end = self.gains[axis].best_end(query);
            (end.profit + vary(CHOICE_NOISE), axis, query, end)
        });
        let (_, axis, query, end) = ends.into_iter().max_by(|one, other| one.0.total_cmp(&other.0)).expect("four");
        self.gains[axis].trace(query, end, &mut self.traced);

        let Frame { rows, columns, .. } = self.frame;
        let length = self.traced.len();
        let share = length as f32 / (PATH_LENGTH * rows.max(columns) as f32);
        self.toll = (self.toll + TOLL_RATE * (share - 1.0).min(3.0)).max(MIN_TOLL);
        let is_skipped = share < MIN_PATH && self.toll > MIN_TOLL;
        let taken = if is_skipped { 0 } else { (length as f32 * (TAKEN + vary(TAKEN_NOISE)).min(1.0)).ceil() as usize };
        let mut gain = 0.0;
        for number in (length - taken..length).rev() {
            // Transposing exchanges up with left, and down with right.
            let step = Direction::ALL[self.traced[number] as usize ^ (2 * axis)];
            gain += self.slide(step);
            self.path.push(step);
        }
        (gain, COLUMN_WORK * (rows + columns + 20) as Work + MOVE_WORK * taken as Work)
    }
}
