//! The most profitable monotone path of the blank, by dynamic programming.
//!
//! A path that never turns back along one axis moves no tile twice, so each step's gain is known beforehand, and the
//! best path to a cell follows from those to the column before (the Viterbi algorithm):
//!
//! ```text
//!   . . > > v . . .      A step costs the toll, and gains what its tile gains.
//!   _ > ^ . v . > >      Each column is a few vector operations on a band of rows.
//!   . . . . > > ^ .
//! ```

use super::grid::Coord;
use crate::cpu::with_best_instructions;
use crate::grid::Direction::{self, Down, Left, Right, Up};

/// The rows around the blank that a path may use.
const BAND: usize = 32;
/// The most steps that a path makes within one column.
const MAX_RUN: usize = 3;
/// The gain of a step off the board, and the profit of a cell that no path reaches.
const NEVER: f32 = f32::NEG_INFINITY;

/// A value for each row of the band.
type Lanes = [f32; BAND];
/// The same, with room for a run on either side.
type Padded = [f32; BAND + 2 * MAX_RUN];

/// For each cell and direction, the gain when the blank enters that cell in that direction.
pub(super) struct Gains {
    rows: usize,
    columns: usize,
    /// The padded length of a column.
    stride: usize,
    /// By column, direction and row.
    gains: Vec<f32>,
    /// By columns from the blank's: the best profit with which a path enters each row.
    entering: Vec<Padded>,
}

/// The end of a path.
#[derive(Clone, Copy)]
pub(super) struct End {
    pub profit: f32,
    /// The row within the band, and the columns from the blank's.
    lane: usize,
    distance: usize,
}

/// What a search is asked: the best path from `blank` that goes `onward`, which is left or right.
#[derive(Clone, Copy)]
pub(super) struct Query {
    pub blank: Coord,
    pub onward: Direction,
    /// The cost of each step onward, and of each step up or down.
    pub tolls: [f32; 2],
    /// The cost of each run of steps up or down.
    pub run_toll: f32,
}

impl Gains {
    pub fn new(rows: usize, columns: usize) -> Self {
        let stride = rows.max(BAND) + 2 * MAX_RUN;
        let (gains, entering) = (vec![NEVER; 4 * stride * columns], vec![[NEVER; _]; 2 * columns]);
        Self { rows, columns, stride, gains, entering }
    }

    /// `gains` are in the order of [`Direction::ALL`].
    #[inline]
    pub fn set(&mut self, (row, column): Coord, gains: [f32; 4]) {
        for (step, gain) in gains.into_iter().enumerate() {
            self.gains[(4 * column as usize + step) * self.stride + MAX_RUN + row as usize] = gain;
        }
    }

    pub fn get(&self, (row, column): Coord, step: Direction) -> f32 {
        self.gains[(4 * column as usize + step as usize) * self.stride + MAX_RUN + row as usize]
    }

    fn top(&self, query: Query) -> usize {
        (query.blank.0 as usize).saturating_sub(BAND / 2).min(self.rows.saturating_sub(BAND))
    }

    /// The gains of `step` in the band, `distance` columns from the blank.
    #[inline(always)]
    fn band(&self, query: Query, distance: usize, step: Direction) -> &Padded {
        let column = (query.blank.1 + query.onward.offset().1 * distance as isize) as usize;
        let start = (4 * column + step as usize) * self.stride + self.top(query);
        self.gains[start..].first_chunk().expect("columns are padded")
    }

    /// Where `entering` keeps a column. Left and right have a half each, so that either can be traced afterwards.
    fn slot(&self, query: Query, distance: usize) -> usize {
        usize::from(query.onward == Right) * self.columns + distance
    }

    pub fn best_end(&mut self, query: Query) -> End {
        with_best_instructions(
            #[inline(always)]
            || self.search(query),
        )
    }

    #[inline(always)]
    fn search(&mut self, query: Query) -> End {
        let [toll, side_toll] = query.tolls;
        let column = query.blank.1 as usize;
        let reach = if query.onward == Left { column } else { self.columns - 1 - column };
        let mut profits: Lanes = [NEVER; _];
        profits[query.blank.0 as usize - self.top(query)] = 0.0;
        let (mut best, mut best_distance): (Lanes, [u32; BAND]) = ([NEVER; _], [0; _]);
        for distance in 0..=reach {
            if distance > 0 {
                let gains = &self.band(query, distance, query.onward)[MAX_RUN..];
                profits.iter_mut().zip(gains).for_each(|(profit, gain)| *profit += gain - toll);
            }
            let slot = self.slot(query, distance);
            self.entering[slot][MAX_RUN..][..BAND].copy_from_slice(&profits);
            let entering = &self.entering[slot];
            let (down, up) = (self.band(query, distance, Down), self.band(query, distance, Up));
            let from = |values: &Padded, first: usize| -> Lanes { *values[first..].first_chunk().expect("padded") };
            let (mut from_above, mut from_below) = (from(entering, 0), from(entering, 2 * MAX_RUN));
            for above in 1..=MAX_RUN {
                let below = 2 * MAX_RUN - above;
                extend(&mut from_above, &from(down, above), side_toll, &from(entering, above));
                extend(&mut from_below, &from(up, below), side_toll, &from(entering, below));
            }
            for lane in 0..BAND {
                profits[lane] = greater(greater(from_above[lane], from_below[lane]) - query.run_toll, profits[lane]);
                best_distance[lane] =
                    std::hint::select_unpredictable(profits[lane] > best[lane], distance as u32, best_distance[lane]);
                best[lane] = greater(profits[lane], best[lane]);
            }
        }
        let lane = (0..BAND).fold(0, |chosen, lane| if best[lane] > best[chosen] { lane } else { chosen });
        End { profit: best[lane], lane, distance: best_distance[lane] as usize }
    }

    /// The steps to `end`, last first. It must come from the latest search in the direction of `query`.
    pub fn trace(&self, query: Query, end: End, steps: &mut Vec<Direction>) {
        steps.clear();
        let mut row = end.lane + MAX_RUN;
        for distance in (0..=end.distance).rev() {
            let entering = &self.entering[self.slot(query, distance)];
            let mut best = (entering[row], row, Up);
            for step in [Down, Up] {
                let (gains, mut from, mut gained) = (self.band(query, distance, step), row, -query.run_toll);
                for _ in 0..MAX_RUN {
                    gained += gains[from] - query.tolls[1];
                    from = from.wrapping_add_signed(-step.offset().0);
                    let other = (entering[from] + gained, from, step);
                    best = std::hint::select_unpredictable(other.0 > best.0, other, best);
                }
            }
            steps.extend(std::iter::repeat_n(best.2, row.abs_diff(best.1)));
            steps.extend((distance > 0).then_some(query.onward));
            row = best.1;
        }
    }
}

/// One instruction, which `f32::max` is not.
#[inline(always)]
fn greater(first: f32, second: f32) -> f32 {
    if first > second { first } else { second }
}

#[inline(always)]
fn extend(runs: &mut Lanes, gains: &Lanes, toll: f32, fresh: &Lanes) {
    for lane in 0..BAND {
        runs[lane] = greater(runs[lane] + (gains[lane] - toll), fresh[lane]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::families::tiles::suboptimal::grid::stepped;
    use crate::random::Random;

    fn profit(gains: &Gains, query: Query, to: Coord, [last, step]: [Direction; 2]) -> f32 {
        let run_toll = if step.is_vertical() && step != last { query.run_toll } else { 0.0 };
        gains.get(to, step) - query.tolls[usize::from(step != query.onward)] - run_toll
    }

    /// The best profit of all paths that go on from `at`, after a `run` of equal steps within its column.
    fn plain_best(gains: &Gains, query: Query, at: Coord, run: (Direction, usize)) -> f32 {
        let is_allowed = |&step: &Direction| step == query.onward || run.1 == 0 || run.0 == step && run.1 < MAX_RUN;
        let steps = [query.onward, Up, Down].into_iter().filter(is_allowed).map(|step| (step, stepped(at, step)));
        let is_inside = |(row, column): Coord| {
            (0..gains.rows as isize).contains(&row) && (0..gains.columns as isize).contains(&column)
        };
        steps.filter(|&(_, to)| is_inside(to)).fold(0.0, |best, (step, to)| {
            let onward = plain_best(gains, query, to, (step, if step == query.onward { 0 } else { run.1 + 1 }));
            f32::max(best, profit(gains, query, to, [run.0, step]) + onward)
        })
    }

    #[test]
    fn the_best_path_is_that_of_a_plain_search() {
        let (mut random, mut steps) = (Random::new(1), Vec::new());
        for _ in 0..200 {
            let (rows, columns) = (1 + random.below(40), 1 + random.below(5));
            let mut gains = Gains::new(rows, columns);
            for cell in 0..rows * columns {
                let coord = ((cell / columns) as isize, (cell % columns) as isize);
                gains.set(coord, std::array::from_fn(|_| random.below(9) as f32 - 4.0));
            }
            let blank = (random.below(rows) as isize, random.below(columns) as isize);
            let query = Query {
                blank,
                onward: random.pick(&[Left, Right]),
                tolls: [0.5, 0.75],
                run_toll: random.pick(&[0.0, 1.0]),
            };
            let end = gains.best_end(query);
            assert_eq!(end.profit, plain_best(&gains, query, blank, (query.onward, 0)));
            gains.trace(query, end, &mut steps);
            let walk = |(at, last, sum), &step| {
                (stepped(at, step), step, sum + profit(&gains, query, stepped(at, step), [last, step]))
            };
            assert_eq!(steps.iter().rev().fold((blank, query.onward, 0.0), walk).2, end.profit);
        }
    }
}
