//! One attempt at a blocks puzzle: search for a rich layout, then walk away from the goal.
//!
//! Moves can be undone, so any position that a layout can reach is a start, and the layout is worth as much as the
//! farthest of them. The search keeps a pool of layouts and always changes the most promising, which reaches long
//! puzzles with less work than annealing one layout.

use std::collections::HashSet;

use loyd_search::{Budget, Finding, Limit};

use super::pool::Pool;
use super::stock::Stock;
use super::tray::Tray;
use super::unique::farthest_unique;
use crate::families::blocks::Survey;
use crate::families::blocks::model::{Blocks, Metric};
use crate::family::Family;
use crate::generate::{Check, Draft, Lengths, Maker, Plan, Span, Watch};
use crate::grid::{Cell, Size};
use crate::random::Random;
use crate::solve::SolveOptions;

/// The most states that a puzzle may have.
const STATE_LIMIT: usize = 999_999;

/// Work is counted in states surveyed. Making a layout and setting up its survey costs about this many.
const SET_UP_WORK: u64 = 200;

/// The random layouts with which a pool begins, unless they take a tenth of the work.
const FIRST_LAYOUTS: usize = 30;

/// With a fixed set of pieces, larger layouts are let in after this many were too large with no good one between them.
const OVERSIZED_IN_A_ROW: u32 = 8;

/// The starts that are compared before one is chosen.
const STARTS_COMPARED: usize = 12;

pub(crate) struct BlocksMaker {
    pub(super) size: Size,
    /// The places where the hero may be asked to go.
    pub(super) goals: Vec<Vec<Cell>>,
    pub(super) stock: Stock,
    pub(super) walls: usize,
    pub(super) metric: Metric,
    pub(super) rails: bool,
    pub(super) lengths: Lengths,
    pub(super) unique: bool,
    /// Larger layouts are slow to survey, and are taken only if the pieces leave no choice.
    pub(super) usual_states: usize,
    /// The work of one attempt.
    pub(super) work: u64,
}

/// A layout that can be solved, and what it can reach.
struct Layout {
    survey: Survey,
    /// The greatest length of a start that meets the brief.
    length: u64,
    /// Such a start, if the brief asks for one shortest solution.
    unique_start: Option<Blocks>,
}

/// The state of one attempt.
struct Search<'a> {
    maker: &'a BlocksMaker,
    goal: &'a [Cell],
    /// The lengths at which to stop.
    aim: Span,
    most_states: usize,
    oversized: u32,
    work_done: u64,
    budget: &'a Budget,
}

impl Maker for BlocksMaker {
    type Model = Blocks;

    fn plan(&self) -> Plan {
        let obstacle = "no layout had both a move to make and under a million states";
        Plan { lengths: self.lengths, check: Check::Shortest, patience: 2, effort: 10, obstacle: Some(obstacle) }
    }

    fn attempt(&self, random: &mut Random, watch: &Watch<'_>) -> Result<Draft<Blocks>, Limit> {
        let mut search = Search {
            maker: self,
            goal: &self.goals[random.below(self.goals.len())],
            aim: self.lengths.narrowed(random).preferred,
            most_states: self.usual_states,
            oversized: 0,
            work_done: 0,
            budget: watch.budget,
        };
        let layout = search.best_layout(random, watch)?;
        let (start, length) = search.start_in(&layout, random);
        let start = if self.rails && !self.unique { search.without_idle_pieces(start, length) } else { start };
        Ok(Draft { model: search.puzzle(&start), length: Some(length), flaw: None })
    }
}

impl Search<'_> {
    fn puzzle(&self, tray: &Tray) -> Blocks {
        tray.puzzle(self.goal, self.maker.metric, self.maker.rails)
    }

    fn best_layout(&mut self, random: &mut Random, watch: &Watch<'_>) -> Result<Layout, Limit> {
        let maker = self.maker;
        let (mut pool, mut lanes_surveyed, mut best) = (Pool::default(), HashSet::new(), None::<Layout>);
        while self.work_done < maker.work && !watch.is_over() {
            self.work_done += SET_UP_WORK;
            let is_beginning = pool.len() < FIRST_LAYOUTS && self.work_done < maker.work / 10;
            let tray = match if is_beginning { None } else { pool.draw(random) } {
                Some(position) => maker.stock.change(position, random),
                None => maker.stock.fill(Tray::new(maker.size, self.goal.to_vec()), maker.walls, random),
            };
            let Some(tray) = tray else { continue };
            let lanes = maker.rails.then(|| tray.lanes());
            if lanes.as_ref().is_some_and(|lanes| lanes_surveyed.contains(lanes)) {
                continue;
            }
            let Some(layout) = self.appraise(&tray, random)? else { continue };
            if layout.length >= self.aim.min {
                return Ok(layout);
            }
            lanes_surveyed.extend(lanes);
            pool.offer(&layout.survey, layout.length, random);
            if layout.length > best.as_ref().map_or(0, |best| best.length) {
                best = Some(layout);
            }
        }
        best.ok_or(Limit::Effort)
    }

    /// Surveys a layout, unless it cannot be solved, it has too many states or the time is up.
    fn appraise(&mut self, tray: &Tray, random: &mut Random) -> Result<Option<Layout>, Limit> {
        match self.survey(&self.puzzle(tray), random) {
            Ok(layout) => {
                // A jammed layout is small whatever the limit.
                if layout.as_ref().is_some_and(|layout| layout.length > 2) {
                    self.oversized = 0;
                }
                Ok(layout)
            }
            Err(Limit::Memory) => Err(Limit::Memory),
            Err(_) => {
                self.work_done += self.most_states as u64 / 2;
                self.oversized += 1;
                if matches!(self.maker.stock, Stock::Fixed(_)) && self.oversized.is_multiple_of(OVERSIZED_IN_A_ROW) {
                    self.most_states = STATE_LIMIT.min(4 * self.most_states);
                }
                Ok(None)
            }
        }
    }

    fn survey(&mut self, puzzle: &Blocks, random: &mut Random) -> Result<Option<Layout>, Limit> {
        let survey = Survey::new(puzzle, self.most_states, self.budget)?;
        let states = survey.most_states() as u64;
        self.work_done += states;
        let Some(farthest) = survey.farthest() else { return Ok(None) };
        if !self.maker.unique {
            return Ok(Some(Layout { length: self.aim.max.min(farthest as u64), survey, unique_start: None }));
        }
        self.work_done += 4 * states;
        let (start, length) = farthest_unique(puzzle, self.aim, random, self.budget)?;
        Ok(Some(Layout { survey, length, unique_start: Some(start) }))
    }

    /// A start with the hero far from the goal, and its length.
    fn start_in(&self, layout: &Layout, random: &mut Random) -> (Tray, u64) {
        if let Some(start) = &layout.unique_start {
            return (Tray::of(start), layout.length);
        }
        // The hardest starts are few, so a batch often takes an easier one that is still long enough.
        let takes_hardest = layout.length < self.aim.max && random.below(2) == 0;
        let spare = if takes_hardest { 0 } else { layout.length.saturating_sub(self.aim.min) };
        let length = layout.length as usize - random.below(spare as usize + 1);
        let mut draw = || Tray::of(&layout.survey.position(length, random.below(layout.survey.count_at(length))));
        let remoteness = |tray: &Tray| {
            let (hero, goal) = (tray.hero()[0], self.goal[0]);
            hero.row.abs_diff(goal.row) + hero.column.abs_diff(goal.column)
        };
        let first = draw();
        let farther = |best, other| if remoteness(&other) > remoteness(&best) { other } else { best };
        (std::iter::repeat_with(draw).take(STARTS_COMPARED - 1).fold(first, farther), length as u64)
    }

    /// Takes away each piece whose absence leaves the shortest solution as long as it was.
    fn without_idle_pieces(&self, mut start: Tray, length: u64) -> Tray {
        for index in (0..start.others().len()).rev() {
            let mut lighter = start.clone();
            if lighter.take(index).is_wall {
                continue;
            }
            let puzzle = self.puzzle(&lighter);
            let finding = puzzle.solve(&SolveOptions::new(), self.budget).map(|search| search.finding);
            if matches!(finding, Ok(Finding::Shortest(moves)) if moves.length() == length)
                && Survey::new(&puzzle, self.most_states, self.budget).is_ok()
            {
                start = lighter;
            }
        }
        start
    }
}
