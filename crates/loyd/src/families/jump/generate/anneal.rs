//! Simulated annealing of a maze, one number at a time.

use super::mutable_maze::MutableMaze;
use crate::generate::{Cooling, Lengths, Rank};
use crate::random::Random;

/// The cost of one move of length. Every other weight is set against this.
pub(super) const MOVE: i64 = 64;

/// How often, on average, a change moves the goal instead of a number.
const GOAL_MOVE_INTERVAL: usize = 16;

/// The value of the objective for one maze.
#[derive(Clone, Copy, Debug)]
pub(super) struct Evaluation {
    /// Lower is better.
    pub cost: i64,
    /// `None` if it cannot be solved.
    pub length: Option<u64>,
    pub flaw: Option<&'static str>,
}

impl Evaluation {
    /// Worse than any maze that can be solved, and a little less bad for each state `reached`.
    pub fn unsolvable(reached: usize) -> Self {
        Self { cost: (1 << 50) - reached as i64 * MOVE, length: None, flaw: None }
    }
}

pub(super) trait Objective {
    fn evaluate(&mut self, maze: &MutableMaze<'_>) -> Evaluation;

    /// Lists the cells that are most worth changing in the maze that was evaluated last.
    fn focus_cells(&mut self, maze: &MutableMaze<'_>, cells: &mut Vec<usize>);
}

/// The best solvable maze so far.
pub(super) struct Best {
    pub numbers: Vec<i32>,
    pub evaluation: Evaluation,
    pub rank: Rank,
}

pub(super) struct Annealer<'a> {
    pub maze: MutableMaze<'a>,
    pub lengths: Lengths,
    /// The goal, if it may move.
    pub movable_goal: Option<usize>,
    pub best: Option<Best>,
}

/// Enough to take a change back.
enum Change {
    Number { cell: usize, old: i32 },
    Goal { from: usize, to: usize, old: i32 },
}

impl Annealer<'_> {
    pub fn run(&mut self, objective: &mut impl Objective, mut cooling: Cooling<'_>, random: &mut Random) {
        let mut current = objective.evaluate(&self.maze);
        let mut focus_cells = Vec::new();
        objective.focus_cells(&self.maze, &mut focus_cells);
        self.remember(current);
        while cooling.next_step() {
            let Some(change) = self.change(&focus_cells, random) else { continue };
            let evaluation = objective.evaluate(&self.maze);
            if cooling.accepts(evaluation.cost - current.cost, random) {
                current = evaluation;
                focus_cells.clear();
                objective.focus_cells(&self.maze, &mut focus_cells);
                self.remember(evaluation);
            } else {
                self.undo(change);
            }
        }
    }

    fn change(&mut self, focus_cells: &[usize], random: &mut Random) -> Option<Change> {
        let template = self.maze.template;
        let draw = random.below(GOAL_MOVE_INTERVAL);
        let cell = random.pick(if draw % 2 == 1 && !focus_cells.is_empty() { focus_cells } else { &template.floor });
        match (self.maze.numbers()[cell], self.movable_goal) {
            (0, _) => None,
            (old, Some(from)) if draw == 0 && cell != template.start => {
                self.maze.set(cell, 0);
                self.maze.set(from, template.random_number(from, random));
                self.movable_goal = Some(cell);
                Some(Change::Goal { from, to: cell, old })
            }
            (old, _) => {
                let number = Some(template.random_number(cell, random)).filter(|&number| number != old)?;
                self.maze.set(cell, number);
                Some(Change::Number { cell, old })
            }
        }
    }

    fn undo(&mut self, change: Change) {
        match change {
            Change::Number { cell, old } => self.maze.set(cell, old),
            Change::Goal { from, to, old } => {
                self.maze.set(from, 0);
                self.maze.set(to, old);
                self.movable_goal = Some(from);
            }
        }
    }

    fn remember(&mut self, evaluation: Evaluation) {
        let Some(rank) = evaluation.length.map(|length| self.lengths.rank(length, evaluation.flaw)) else { return };
        if self.best.as_ref().is_none_or(|best| (rank, evaluation.cost) < (best.rank, best.evaluation.cost)) {
            self.best = Some(Best { numbers: self.maze.numbers().to_vec(), evaluation, rank });
        }
    }
}
