//! One attempt at a blocks puzzle: search for a layout with a deep state graph, then take a start far from the goal.
//!
//! Moves can be undone, so any position that a layout can reach is a start, and a layout's score is the greatest
//! distance from the goal. Best-first search keeps a pool of layouts and always mutates the best, which reaches long
//! puzzles with less work than annealing one layout.

use std::collections::HashSet;

use loyd_search::{Budget, Finding, Limit};

use super::piece_source::PieceSource;
use super::pool::Pool;
use super::tray::Tray;
use super::unique::farthest_unique;
use crate::families::blocks::Survey;
use crate::families::blocks::model::{Blocks, Metric};
use crate::family::Family;
use crate::generate::{AttemptContext, Bands, Draft, Generator, Plan, Span};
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

/// The starts of one component that are offered before the search goes on.
const STARTS_OFFERED: usize = 12;

/// The offers that are refused before the reserve of shapes is drawn on.
const REFUSALS: u32 = 120;

pub(crate) struct BlocksGenerator {
    pub(super) size: Size,
    /// The places where the hero may be asked to go.
    pub(super) goals: Vec<Vec<Cell>>,
    pub(super) source: PieceSource,
    /// More shapes, for when the usual ones give no new puzzle. The classic Klotski pieces make only about 20 hard ones.
    pub(super) reserve: Option<PieceSource>,
    pub(super) walls: usize,
    pub(super) metric: Metric,
    pub(super) rails: bool,
    pub(super) bands: Bands,
    pub(super) unique: bool,
    /// Larger layouts are slow to survey, and are taken only if the pieces leave no choice.
    pub(super) usual_states: usize,
    /// The work of one attempt.
    pub(super) work: u64,
}

/// The connected component of a layout that can be solved.
struct Component {
    survey: Survey,
    /// The greatest length of a start that meets the spec.
    length: u64,
    /// Such a start, if the spec asks for one shortest solution.
    unique_start: Option<Blocks>,
}

/// The state of one attempt.
struct Search<'a> {
    generator: &'a BlocksGenerator,
    source: &'a PieceSource,
    goal: &'a [Cell],
    refusals: u32,
    /// The lengths at which to stop.
    aim: Span,
    max_states: usize,
    oversized: u32,
    work_done: u64,
    budget: &'a Budget,
}

impl Generator for BlocksGenerator {
    type Model = Blocks;

    fn plan(&self) -> Plan {
        let obstacle = "no layout had both a move to make and under a million states";
        let plan = Plan { is_scarce: self.reserve.is_some(), ..Plan::new(self.size, self.bands, 10, obstacle) };
        // Long puzzles with one shortest solution are rare, and are met sooner by many short searches than by one long one.
        let patience = if self.rails { 32 } else { 8 };
        if self.unique { Plan { patience, effort: 4 * patience, ..plan } } else { plan }
    }

    fn attempt(&self, random: &mut Random, context: &AttemptContext<'_>) -> Result<Draft<Blocks>, Limit> {
        let mut search = Search {
            generator: self,
            source: &self.source,
            refusals: 0,
            goal: &self.goals[random.below(self.goals.len())],
            aim: if self.unique { context.lengths } else { context.lengths.narrowed(random) }.preferred,
            max_states: self.usual_states,
            oversized: 0,
            work_done: 0,
            budget: context.budget,
        };
        search.run(random, context)
    }
}

impl Search<'_> {
    fn puzzle(&self, tray: &Tray) -> Blocks {
        tray.puzzle(self.goal, self.generator.metric, self.generator.rails)
    }

    fn draft(&self, component: &Component, random: &mut Random) -> Draft<Blocks> {
        let (start, length) = self.start_in(component, random);
        let is_pruned = self.generator.rails && !self.generator.unique;
        let start = if is_pruned { self.without_idle_pieces(start, length) } else { start };
        Draft { model: self.puzzle(&start), length: Some(length), flaw: None }
    }

    /// Offers a few starts, and returns the one that is taken.
    fn offer(
        &mut self,
        component: &Component,
        random: &mut Random,
        context: &AttemptContext<'_>,
    ) -> Option<Draft<Blocks>> {
        (0..if self.generator.unique { 1 } else { STARTS_OFFERED }).find_map(|_| {
            let draft = self.draft(component, random);
            // The longest puzzles are the first to run out.
            (self.aim.min, self.refusals) = (context.lengths.preferred.min, self.refusals + 1);
            self.work_done += component.survey.max_states() as u64 / 8;
            context.offer(draft.clone()).then_some(draft)
        })
    }

    fn run(&mut self, random: &mut Random, context: &AttemptContext<'_>) -> Result<Draft<Blocks>, Limit> {
        let mut offered = HashSet::new();
        let generator = self.generator;
        let (mut pool, mut lanes_surveyed, mut best) = (Pool::new(generator.unique), HashSet::new(), None::<Component>);
        while self.work_done < generator.work && !context.should_stop() {
            self.work_done += SET_UP_WORK;
            let is_stuck = self.refusals > REFUSALS
                || (self.refusals > 0 || generator.unique) && self.work_done > generator.work / 2;
            if let Some(reserve) =
                generator.reserve.as_ref().filter(|&reserve| is_stuck && !std::ptr::eq(self.source, reserve))
            {
                (self.source, self.work_done, pool) = (reserve, 0, Pool::new(generator.unique));
            }
            let is_beginning = pool.len() < FIRST_LAYOUTS && self.work_done < generator.work / 10;
            let tray = match if is_beginning { None } else { pool.draw(random) } {
                Some(position) => self.source.change(position, random),
                None => self.source.fill(Tray::new(generator.size, self.goal.to_vec()), generator.walls, random),
            };
            let Some(tray) = tray else { continue };
            let lanes = generator.rails.then(|| tray.lanes());
            if lanes.as_ref().is_some_and(|lanes| lanes_surveyed.contains(lanes)) {
                continue;
            }
            let Some(component) = self.evaluate(&tray, random)? else { continue };
            if component.length >= self.aim.min
                && offered.insert((component.survey.max_states(), component.survey.farthest()))
                && let Some(draft) = self.offer(&component, random, context)
            {
                return Ok(draft);
            }
            lanes_surveyed.extend(lanes);
            pool.offer(&component.survey, component.length, random);
            if component.length > best.as_ref().map_or(0, |best| best.length) {
                best = Some(component);
            }
        }
        best.map(|best| self.draft(&best, random)).ok_or(Limit::Effort)
    }

    /// Surveys a layout, unless it cannot be solved, it has too many states or the time is up.
    fn evaluate(&mut self, tray: &Tray, random: &mut Random) -> Result<Option<Component>, Limit> {
        match self.survey(&self.puzzle(tray), random) {
            Ok(component) => {
                // A jammed layout is small whatever the limit.
                if component.as_ref().is_some_and(|component| component.length > 2) {
                    self.oversized = 0;
                }
                Ok(component)
            }
            Err(Limit::Memory) => Err(Limit::Memory),
            Err(_) => {
                self.work_done += self.max_states as u64 / 2;
                self.oversized += 1;
                if matches!(self.generator.source, PieceSource::Fixed(_))
                    && self.oversized.is_multiple_of(OVERSIZED_IN_A_ROW)
                {
                    self.max_states = STATE_LIMIT.min(4 * self.max_states);
                }
                Ok(None)
            }
        }
    }

    fn survey(&mut self, puzzle: &Blocks, random: &mut Random) -> Result<Option<Component>, Limit> {
        let survey = Survey::new(puzzle, self.max_states, self.budget)?;
        let states = survey.max_states() as u64;
        self.work_done += states;
        let Some(farthest) = survey.farthest() else { return Ok(None) };
        if !self.generator.unique {
            return Ok(Some(Component { length: self.aim.max.min(farthest as u64), survey, unique_start: None }));
        }
        self.work_done += 4 * states;
        let (start, length) = farthest_unique(puzzle, self.aim, random, self.budget)?;
        Ok(Some(Component { survey, length, unique_start: Some(start) }))
    }

    /// A start with the hero far from the goal, and its length.
    fn start_in(&self, component: &Component, random: &mut Random) -> (Tray, u64) {
        if let Some(start) = &component.unique_start {
            return (Tray::of(start), component.length);
        }
        // The hardest starts are few, so a batch often takes an easier one that is still long enough.
        let takes_hardest = component.length < self.aim.max && random.below(2) == 0;
        let spare = if takes_hardest { 0 } else { component.length.saturating_sub(self.aim.min) };
        let length = component.length as usize - random.below(spare as usize + 1);
        let mut draw = || Tray::of(&component.survey.position(length, random.below(component.survey.count_at(length))));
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
            let finding =
                puzzle.solve(&SolveOptions::new().optimal(true), self.budget).map(|searched| searched.search.finding);
            if matches!(finding, Ok(Finding::Shortest(moves)) if moves.length() == length)
                && Survey::new(&puzzle, self.max_states, self.budget).is_ok()
            {
                start = lighter;
            }
        }
        start
    }
}
