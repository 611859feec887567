//! One attempt at a maze: a first draft, then passes of annealing.

use loyd_search::Limit;

use super::anneal::Annealer;
use super::layout::Layout;
use super::plant::{Planted, plant};
use super::quality::{Critic, Demands};
use super::sketch::Sketch;
use super::sums::SumCritic;
use crate::families::jump::model::Maze;
use crate::generate::{Check, Cooling, Draft, Maker, Plan, Rank, Schedule, Watch};
use crate::random::Random;

/// The longest route that is planted. It bounds the depth of recursion.
const LONGEST_PLANTED: u64 = 500;

pub(crate) struct MazeMaker {
    pub(super) layout: Layout,
    pub(super) demands: Demands,
    pub(super) goal: Goal,
    pub(super) sum: Option<i64>,
    pub(super) wants_longest: bool,
}

pub(super) enum Goal {
    Exits { moves_to_exit: Vec<usize> },
    At(usize),
    Anywhere,
}

/// One run from hot to cold.
struct Pass {
    steps_per_cell: u64,
    /// A bound on steps times the cost of a step, which is about the number of jumps on the board.
    most_work: u64,
    hot: u64,
    cold: u64,
    /// How much blemishes count, in quarters.
    fussiness: i64,
}

/// Each pass runs only if those before it fell short, and trades more polish for length.
const PASSES: [Pass; 3] = [
    Pass { steps_per_cell: 300, most_work: 20_000_000, hot: 20, cold: 2, fussiness: 4 },
    Pass { steps_per_cell: 1000, most_work: 50_000_000, hot: 32, cold: 4, fussiness: 1 },
    Pass { steps_per_cell: 4000, most_work: 150_000_000, hot: 40, cold: 8, fussiness: 0 },
];

/// A planted maze needs only polish, and more heat would melt its route.
const POLISH: Pass = Pass { steps_per_cell: 20, most_work: 20_000_000, hot: 3, cold: 1, fussiness: 4 };

const LONGEST: Pass = Pass { steps_per_cell: 20_000, most_work: 400_000_000, hot: 40, cold: 8, fussiness: 0 };

/// The search for length from a planted route.
const LENGTHEN: Pass = Pass { hot: 8, cold: 4, ..LONGEST };

impl MazeMaker {
    fn random_numbers(&self, random: &mut Random) -> Vec<i32> {
        let layout = &self.layout;
        let mut numbers = vec![0; layout.size().area()];
        for &cell in &layout.floor {
            // Long jumps leave few routes, and a sum maze must have few enough to walk them all.
            numbers[cell] = if self.sum.is_some() { layout.highest(cell) } else { layout.random_number(cell, random) };
        }
        numbers
    }

    /// Numbers with a planted route of `length` moves, or else the longest that can be sealed.
    fn planted_numbers(&self, length: u64, random: &mut Random, watch: &Watch<'_>) -> Option<Vec<i32>> {
        let Goal::Exits { moves_to_exit } = &self.goal else { return None };
        let room = (self.layout.floor.len() as u64 / 3).clamp(2, LONGEST_PLANTED);
        let shorter = |&length: &usize| (length > 1 && !watch.is_over()).then(|| length * 15 / 16);
        let mut lengths = std::iter::successors(Some(length.min(room) as usize), shorter);
        // Annealing can stop a few leaks, but on a route that is too long it only loses the route.
        let will_do = |planted: &Planted, tried| planted.is_sealed || tried as u64 == length;
        let planted = lengths.find_map(|tried| {
            plant(&self.layout, moves_to_exit, tried, random).filter(|planted| will_do(planted, tried))
        });
        Some(planted?.numbers)
    }

    fn schedule(&self, pass: &Pass, sketch: &Sketch<'_>) -> Schedule {
        let step_cost = if self.sum.is_some() { 2000 } else { sketch.rows().len() as u64 };
        let steps = (pass.steps_per_cell * self.layout.floor.len() as u64).min(pass.most_work / step_cost);
        Schedule { steps, hot: pass.hot, cold: pass.cold, stride: 200_000 / step_cost, races_clock: self.wants_longest }
    }

    fn run(&self, pass: &Pass, annealer: &mut Annealer<'_>, random: &mut Random, watch: &Watch<'_>) {
        let sketch = &annealer.sketch;
        let cooling = Cooling::new(self.schedule(pass, sketch), watch);
        let demands = Demands { lengths: annealer.lengths, ..self.demands };
        match self.sum {
            Some(sum) => annealer.run(&mut SumCritic::new(demands, sum, pass.fussiness, sketch), cooling, random),
            None => annealer.run(&mut Critic::new(demands, pass.fussiness, sketch), cooling, random),
        }
    }
}

impl Maker for MazeMaker {
    type Model = Maze;

    fn plan(&self) -> Plan {
        // Small boards are quick to try and soon repeat.
        let effort = (400 / self.layout.floor.len() as u32).max(8);
        let obstacle = Some("no maze with these rules had a solution");
        Plan { lengths: self.demands.lengths, check: Check::Shortest, patience: 2, effort, obstacle }
    }

    fn attempt(&self, random: &mut Random, watch: &Watch<'_>) -> Result<Draft<Maze>, Limit> {
        let layout = &self.layout;
        let lengths = self.demands.lengths.narrowed(random);
        let planted = self.planted_numbers(lengths.preferred.min, random, watch);
        let is_planted = planted.is_some();
        let mut numbers = planted.unwrap_or_else(|| self.random_numbers(random));
        let loose_goal = matches!(self.goal, Goal::Anywhere).then(|| {
            let others: Vec<_> = layout.floor.iter().copied().filter(|&cell| cell != layout.start).collect();
            random.pick(&others)
        });
        if let (&Goal::At(goal), _) | (_, Some(goal)) = (&self.goal, loose_goal) {
            numbers[goal] = 0;
        }
        let sketch = Sketch::new(layout, &numbers);
        let mut annealer = Annealer { sketch, lengths, loose_goal, best: None };
        let passes = match (self.wants_longest, is_planted) {
            (true, true) => vec![&LENGTHEN],
            (true, false) => vec![&LONGEST],
            (false, true) => vec![&POLISH, &PASSES[1], &PASSES[2]],
            (false, false) => PASSES.iter().collect(),
        };
        for pass in passes {
            self.run(pass, &mut annealer, random, watch);
            if annealer.best.as_ref().is_some_and(|best| best.rank == Rank::IDEAL) {
                break;
            }
        }
        let best = annealer.best.ok_or(Limit::Effort)?;
        Ok(Draft { model: layout.maze(&best.numbers), length: best.verdict.length, flaw: best.verdict.flaw })
    }
}
