//! One attempt at an arrow maze: simulated annealing, one cell at a time, from random arrows.

use std::sync::Arc;

use loyd_search::Limit;

use super::objective::{Constraints, Evaluation, Objective};
use crate::families::arrows::model::{ArrowMaze, Rule, Square};
use crate::families::arrows::space::ArrowSpace;
use crate::generate::{AttemptContext, Bands, Cooling, Draft, Generator, Pass, Plan, Rank, Schedule};
use crate::grid::{Cell, Size};
use crate::maze::Compass;
use crate::random::Random;
use crate::scene::{Arrows, Colour};

pub(super) struct ArrowGenerator {
    pub size: Size,
    pub rule: Rule,
    pub start: Cell,
    pub goal: Cell,
    pub bands: Bands,
    pub constraints: Constraints,
    pub wants_longest: bool,
}

/// Each pass runs only if those before it fell short, and gives style less weight against length.
const PASSES: [Pass; 3] = [
    Pass { steps_per_cell: 200, max_work: 20_000_000, hot: 16, cold: 2, style_weight: 4 },
    Pass { steps_per_cell: 800, max_work: 50_000_000, hot: 24, cold: 4, style_weight: 1 },
    Pass { steps_per_cell: 3000, max_work: 100_000_000, hot: 32, cold: 6, style_weight: 0 },
];

const LONGEST: Pass = Pass { steps_per_cell: 10_000, max_work: 300_000_000, hot: 32, cold: 6, style_weight: 0 };

/// The best solvable maze so far.
struct Best {
    squares: Vec<Square>,
    evaluation: Evaluation,
    rank: Rank,
}

impl ArrowGenerator {
    /// No arrow points straight off the board. Only Alice mazes have several to a cell, and their start is plain, so
    /// that nobody wonders whether its colour counts.
    fn random_square(&self, cell: Cell, random: &mut Random) -> Square {
        use Colour::{Blue, Red, Yellow};
        let (count, colour) = match self.rule {
            _ if cell == self.goal => return Square::Goal,
            Rule::Alice => {
                let colour = random.pick(&[None, None, None, None, None, Some(Red), Some(Yellow)]);
                (random.pick(&[1, 1, 2, 2, 2, 3]), colour.filter(|_| cell != self.start))
            }
            Rule::Alternate => (1, Some(random.pick(&[Red, Blue]))),
            Rule::Free => (1, None),
        };
        let directions = std::iter::repeat_with(|| random.pick(Compass::ALL))
            .filter(|compass| self.size.offset(cell, compass.offset()).is_some());
        Square::Arrows(Arrows { directions: directions.take(count).collect(), colour })
    }

    fn schedule(&self, pass: &Pass) -> Schedule {
        // Both the strides that a cell is reached with and the landings of a ray grow with the side.
        let (area, side) = (self.size.area() as u64, self.size.rows.max(self.size.columns) as u64);
        let step_cost = area * side.div_ceil(3);
        let steps = (pass.steps_per_cell * area).min(pass.max_work / step_cost);
        Schedule {
            steps,
            hot: pass.hot,
            cold: pass.cold,
            stride: 100_000 / step_cost,
            follows_clock: self.wants_longest,
        }
    }

    fn anneal(
        &self,
        space: &mut ArrowSpace,
        mut objective: Objective,
        mut cooling: Cooling<'_>,
        best: &mut Option<Best>,
        random: &mut Random,
    ) {
        let set = |space: &mut ArrowSpace, index: usize, square| {
            std::mem::replace(&mut Arc::make_mut(&mut space.squares)[index], square)
        };
        let (mut current, mut focus_cells) = (objective.evaluate(space), objective.focus_cells(space));
        while cooling.next_step() {
            let is_focused = !focus_cells.is_empty() && random.below(2) == 0;
            let index = if is_focused { random.pick(&focus_cells) } else { random.below(self.size.area()) };
            let old = set(space, index, self.random_square(self.size.cell(index), random));
            let evaluation = objective.evaluate(space);
            if !cooling.accepts(evaluation.cost - current.cost, random) {
                set(space, index, old);
                continue;
            }
            (current, focus_cells) = (evaluation, objective.focus_cells(space));
            if let Some(rank) = objective.rank(evaluation)
                && best.as_ref().is_none_or(|best| (rank, evaluation.cost) < (best.rank, best.evaluation.cost))
            {
                *best = Some(Best { squares: space.squares.to_vec(), evaluation, rank });
            }
        }
    }
}

impl Generator for ArrowGenerator {
    type Model = ArrowMaze;

    fn plan(&self) -> Plan {
        // Small boards are quick to try and soon repeat.
        let effort = (200 / self.size.area() as u32).max(6);
        Plan::new(self.size, self.bands, effort, "no maze with these rules had a solution")
    }

    fn attempt(&self, random: &mut Random, context: &AttemptContext<'_>) -> Result<Draft<ArrowMaze>, Limit> {
        let constraints = Constraints { lengths: context.lengths.narrowed(random), ..self.constraints };
        let maze = |squares: Vec<Square>| ArrowMaze::new(self.size, squares, self.rule, self.start, 1);
        let mut space =
            ArrowSpace::new(&maze(self.size.cells().map(|cell| self.random_square(cell, random)).collect()));
        let mut best = None;
        for pass in if self.wants_longest { &[LONGEST][..] } else { &PASSES } {
            let objective = Objective::new(constraints, pass.style_weight, &space);
            self.anneal(&mut space, objective, Cooling::new(self.schedule(pass), context), &mut best, random);
            if best.as_ref().is_some_and(|best| best.rank == Rank::IDEAL) {
                break;
            }
        }
        let Best { squares, evaluation, .. } = best.ok_or(Limit::Effort)?;
        Ok(Draft { model: maze(squares), length: evaluation.length, flaw: evaluation.flaw })
    }
}
