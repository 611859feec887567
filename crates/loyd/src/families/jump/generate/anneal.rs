//! Improving a sketch one number at a time.

use super::sketch::Sketch;
use crate::generate::{Cooling, Lengths, Rank};
use crate::random::Random;

/// The points that one move of length is worth. Every other weight is set against this.
pub(super) const MOVE: i64 = 64;

/// How often, on average, a change moves the goal instead of a number.
const GOAL_MOVE_INTERVAL: usize = 16;

/// What a judge thinks of a sketch.
#[derive(Clone, Copy, Debug)]
pub(super) struct Verdict {
    /// Lower is better.
    pub points: i64,
    /// `None` if it cannot be solved.
    pub length: Option<u64>,
    pub flaw: Option<&'static str>,
}

impl Verdict {
    /// Worse than any maze that can be solved, and a little less bad for each step of `promise`.
    pub fn unsolvable(promise: usize) -> Self {
        Self { points: (1 << 50) - promise as i64 * MOVE, length: None, flaw: None }
    }
}

pub(super) trait Judge {
    fn judge(&mut self, sketch: &Sketch<'_>) -> Verdict;

    /// Lists the cells that are most worth changing in the sketch that was judged last.
    fn suspects(&mut self, sketch: &Sketch<'_>, cells: &mut Vec<usize>);
}

/// The best solvable sketch so far.
pub(super) struct Best {
    pub numbers: Vec<i32>,
    pub verdict: Verdict,
    pub rank: Rank,
}

pub(super) struct Annealer<'a> {
    pub sketch: Sketch<'a>,
    pub lengths: Lengths,
    /// The goal, if it may move.
    pub loose_goal: Option<usize>,
    pub best: Option<Best>,
}

/// Enough to take a change back.
enum Change {
    Number { cell: usize, old: i32 },
    Goal { from: usize, to: usize, old: i32 },
}

impl Annealer<'_> {
    pub fn run(&mut self, judge: &mut impl Judge, mut cooling: Cooling<'_>, random: &mut Random) {
        let mut current = judge.judge(&self.sketch);
        let mut suspects = Vec::new();
        judge.suspects(&self.sketch, &mut suspects);
        self.remember(current);
        while cooling.goes_on() {
            let Some(change) = self.change(&suspects, random) else { continue };
            let verdict = judge.judge(&self.sketch);
            if cooling.accepts(verdict.points - current.points, random) {
                current = verdict;
                suspects.clear();
                judge.suspects(&self.sketch, &mut suspects);
                self.remember(verdict);
            } else {
                self.undo(change);
            }
        }
    }

    fn change(&mut self, suspects: &[usize], random: &mut Random) -> Option<Change> {
        let layout = self.sketch.layout;
        let draw = random.below(GOAL_MOVE_INTERVAL);
        let cell = random.pick(if draw % 2 == 1 && !suspects.is_empty() { suspects } else { &layout.floor });
        match (self.sketch.numbers()[cell], self.loose_goal) {
            (0, _) => None,
            (old, Some(from)) if draw == 0 && cell != layout.start => {
                self.sketch.set(cell, 0);
                self.sketch.set(from, layout.random_number(from, random));
                self.loose_goal = Some(cell);
                Some(Change::Goal { from, to: cell, old })
            }
            (old, _) => {
                let number = Some(layout.random_number(cell, random)).filter(|&number| number != old)?;
                self.sketch.set(cell, number);
                Some(Change::Number { cell, old })
            }
        }
    }

    fn undo(&mut self, change: Change) {
        match change {
            Change::Number { cell, old } => self.sketch.set(cell, old),
            Change::Goal { from, to, old } => {
                self.sketch.set(from, 0);
                self.sketch.set(to, old);
                self.loose_goal = Some(from);
            }
        }
    }

    fn remember(&mut self, verdict: Verdict) {
        let Some(rank) = verdict.length.map(|length| self.lengths.rank(length, verdict.flaw)) else { return };
        if self.best.as_ref().is_none_or(|best| (rank, verdict.points) < (best.rank, best.verdict.points)) {
            self.best = Some(Best { numbers: self.sketch.numbers().to_vec(), verdict, rank });
        }
    }
}
