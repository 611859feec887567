//! One attempt at a maze: a first draft, then passes of annealing.

use loyd_search::Limit;

use super::anneal::Annealer;
use super::mutable_maze::MutableMaze;
use super::plant::{Planted, plant};
use super::quality::{Constraints, MazeObjective};
use super::sums::SumObjective;
use super::template::Template;
use crate::families::jump::model::Maze;
use crate::generate::{AttemptContext, Bands, Cooling, Draft, Generator, Pass, Plan, Rank, Schedule};
use crate::random::Random;

/// The longest route that is planted. It bounds the depth of recursion.
const MAX_PLANTED_LENGTH: u64 = 500;

pub(crate) struct MazeGenerator {
    pub(super) template: Template,
    pub(super) constraints: Constraints,
    pub(super) bands: Bands,
    pub(super) goal: Goal,
    pub(super) sum: Option<i64>,
    pub(super) wants_longest: bool,
}

pub(super) enum Goal {
    Exits { moves_to_exit: Vec<usize> },
    At(usize),
    Anywhere,
}

/// Each pass runs only if those before it fell short, and gives style less weight against length.
const PASSES: [Pass; 3] = [
    Pass { steps_per_cell: 300, max_work: 20_000_000, hot: 20, cold: 2, style_weight: 4 },
    Pass { steps_per_cell: 1000, max_work: 50_000_000, hot: 32, cold: 4, style_weight: 1 },
    Pass { steps_per_cell: 4000, max_work: 150_000_000, hot: 40, cold: 8, style_weight: 0 },
];

/// A planted maze needs only a low temperature. A higher one would destroy its route.
const POLISH: Pass = Pass { steps_per_cell: 20, max_work: 20_000_000, hot: 3, cold: 1, style_weight: 4 };

const LONGEST: Pass = Pass { steps_per_cell: 20_000, max_work: 400_000_000, hot: 40, cold: 8, style_weight: 0 };

/// The search for length from a planted route.
const LENGTHEN: Pass = Pass { hot: 8, cold: 4, ..LONGEST };

impl MazeGenerator {
    fn random_numbers(&self, random: &mut Random) -> Vec<i32> {
        let template = &self.template;
        let mut numbers = vec![0; template.size().area()];
        for &cell in &template.floor {
            // Long jumps leave few routes, and a sum maze must have few enough to walk them all.
            numbers[cell] =
                if self.sum.is_some() { template.highest(cell) } else { template.random_number(cell, random) };
        }
        numbers
    }

    /// Numbers with a planted route of `length` moves, or else the longest that can be made the only route.
    fn planted_numbers(&self, length: u64, random: &mut Random, context: &AttemptContext<'_>) -> Option<Vec<i32>> {
        let Goal::Exits { moves_to_exit } = &self.goal else { return None };
        let room = (self.template.floor.len() as u64 / 3).clamp(2, MAX_PLANTED_LENGTH);
        let shorter = |&length: &usize| (length > 1 && !context.should_stop()).then(|| length * 15 / 16);
        let mut lengths = std::iter::successors(Some(length.min(room) as usize), shorter);
        // Annealing can stop a few leaks, but on a route that is too long it only loses the route.
        let will_do = |planted: &Planted, tried| planted.is_sealed || tried as u64 == length;
        let planted = lengths.find_map(|tried| {
            plant(&self.template, moves_to_exit, tried, random).filter(|planted| will_do(planted, tried))
        });
        Some(planted?.numbers)
    }

    fn schedule(&self, pass: &Pass, maze: &MutableMaze<'_>) -> Schedule {
        let step_cost = if self.sum.is_some() { 2000 } else { maze.rows().len() as u64 };
        let steps = (pass.steps_per_cell * self.template.floor.len() as u64).min(pass.max_work / step_cost);
        Schedule {
            steps,
            hot: pass.hot,
            cold: pass.cold,
            stride: 200_000 / step_cost,
            follows_clock: self.wants_longest,
        }
    }

    fn run(&self, pass: &Pass, annealer: &mut Annealer<'_>, random: &mut Random, context: &AttemptContext<'_>) {
        let maze = &annealer.maze;
        let cooling = Cooling::new(self.schedule(pass, maze), context);
        let constraints = Constraints { lengths: annealer.lengths, ..self.constraints };
        match self.sum {
            Some(sum) => {
                annealer.run(&mut SumObjective::new(constraints, sum, pass.style_weight, maze), cooling, random)
            }
            None => annealer.run(&mut MazeObjective::new(constraints, pass.style_weight, maze), cooling, random),
        }
    }
}

impl Generator for MazeGenerator {
    type Model = Maze;

    fn plan(&self) -> Plan {
        // Small boards are quick to try and soon repeat.
        let effort = (400 / self.template.floor.len() as u32).max(8);
        Plan::new(self.template.size(), self.bands, effort, "no maze with these rules had a solution")
    }

    fn attempt(&self, random: &mut Random, context: &AttemptContext<'_>) -> Result<Draft<Maze>, Limit> {
        let template = &self.template;
        let lengths = context.lengths.narrowed(random);
        let planted = self.planted_numbers(lengths.preferred.min, random, context);
        let is_planted = planted.is_some();
        let mut numbers = planted.unwrap_or_else(|| self.random_numbers(random));
        let movable_goal = matches!(self.goal, Goal::Anywhere).then(|| {
            let others: Vec<_> = template.floor.iter().copied().filter(|&cell| cell != template.start).collect();
            random.pick(&others)
        });
        if let (&Goal::At(goal), _) | (_, Some(goal)) = (&self.goal, movable_goal) {
            numbers[goal] = 0;
        }
        let maze = MutableMaze::new(template, &numbers);
        let mut annealer = Annealer { maze, lengths, movable_goal, best: None };
        let passes = match (self.wants_longest, is_planted) {
            (true, true) => vec![&LENGTHEN],
            (true, false) => vec![&LONGEST],
            (false, true) => vec![&POLISH, &PASSES[1], &PASSES[2]],
            (false, false) => PASSES.iter().collect(),
        };
        for pass in passes {
            self.run(pass, &mut annealer, random, context);
            if annealer.best.as_ref().is_some_and(|best| best.rank == Rank::IDEAL) {
                break;
            }
        }
        let best = annealer.best.ok_or(Limit::Effort)?;
        Ok(Draft { model: template.maze(&best.numbers), length: best.evaluation.length, flaw: best.evaluation.flaw })
    }
}
