//! One attempt at a blocks puzzle: anneal a solved layout, then walk away from the goal.
//!
//! The layout is always kept with the hero at the goal, so every change leaves a puzzle that can be
//! solved. Moves can be undone, so any position that the layout can reach is a start, and the
//! layout is worth as much as the farthest of them.

use loyd_search::{Budget, Finding, Limit};

use super::stock::Stock;
use super::tray::Tray;
use super::unique::farthest_unique;
use crate::blocks::Survey;
use crate::blocks::model::{Blocks, Metric};
use crate::family::Family;
use crate::grid::{Cell, Size};
use crate::making::{Check, Cooling, Draft, Lengths, Maker, Plan, Schedule, Span, Watch};
use crate::options::SolveOptions;
use crate::random::Random;

/// The most states that a puzzle may have.
const STATE_LIMIT: usize = 999_999;

/// Work is counted in states surveyed. Making a layout and setting up its survey costs about this many.
const SET_UP_WORK: u64 = 200;

/// The points that one move of length is worth.
const MOVE: i64 = 16;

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
    /// Larger layouts are slow to survey, and are taken only if nothing smaller turns up.
    pub(super) usual_states: usize,
    pub(super) schedule: Schedule,
}

/// A solved layout and what it can reach.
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
    cooling: Cooling<'a>,
    budget: &'a Budget,
}

impl Maker for BlocksMaker {
    type Model = Blocks;

    fn plan(&self) -> Plan {
        Plan { lengths: self.lengths, check: Check::Shortest, patience: 4, effort: 32 }
    }

    fn attempt(&self, random: &mut Random, watch: &Watch<'_>) -> Result<Draft<Blocks>, Limit> {
        let mut search = Search {
            maker: self,
            goal: &self.goals[random.below(self.goals.len())],
            aim: self.lengths.narrowed(random).preferred,
            most_states: self.usual_states,
            cooling: Cooling::new(self.schedule, watch),
            budget: watch.budget,
        };
        let (start, length) = search.anneal(random)?;
        let start = if self.rails && !self.unique { search.without_idle_pieces(start, length) } else { start };
        Ok(Draft { model: search.puzzle(&start), length: Some(length), flaw: None })
    }
}

impl Search<'_> {
    fn puzzle(&self, tray: &Tray) -> Blocks {
        tray.puzzle(self.goal, self.maker.metric, self.maker.rails)
    }

    /// The best start found, with its length.
    fn anneal(&mut self, random: &mut Random) -> Result<(Tray, u64), Limit> {
        let mut current = self.first_layout(random)?;
        let mut best = self.start_in(&current, random);
        while best.1 < self.aim.min && self.cooling.goes_on() {
            self.cooling.spend(SET_UP_WORK);
            let solved = current.survey.position(0, random.below(current.survey.count_at(0)));
            let Some(changed) = self.maker.stock.change(&Tray::of(&solved), random) else { continue };
            let Some(layout) = self.appraise(&changed, random)? else { continue };
            if self.cooling.accepts(MOVE * (current.length as i64 - layout.length as i64), random) {
                current = layout;
                if current.length > best.1 {
                    best = self.start_in(&current, random);
                }
            }
        }
        if best.1 == 0 { Err(Limit::Effort) } else { Ok(best) }
    }

    fn first_layout(&mut self, random: &mut Random) -> Result<Layout, Limit> {
        let mut oversized = 0;
        while self.cooling.goes_on() {
            self.cooling.spend(10 * SET_UP_WORK);
            let empty = Tray::new(self.maker.size, self.goal.to_vec());
            let Some(tray) = self.maker.stock.fill(empty, self.maker.walls, random) else { continue };
            if let Some(layout) = self.appraise(&tray, random)? {
                return Ok(layout);
            }
            oversized += 1;
            if oversized == 8 {
                self.most_states = STATE_LIMIT;
            }
        }
        Err(Limit::Effort)
    }

    /// Surveys a solved layout, unless it has too many states or the time is up.
    fn appraise(&mut self, tray: &Tray, random: &mut Random) -> Result<Option<Layout>, Limit> {
        let solved = self.puzzle(tray);
        let layout = Survey::new(&solved, self.most_states, self.budget).and_then(|survey| {
            let states = survey.most_states() as u64;
            self.cooling.spend(states);
            if !self.maker.unique {
                return Ok(Layout {
                    length: (survey.farthest().unwrap_or(0) as u64).min(self.aim.max),
                    survey,
                    unique_start: None,
                });
            }
            self.cooling.spend(3 * states);
            let (start, length) = farthest_unique(&solved, self.aim, random, self.budget)?;
            Ok(Layout { survey, length, unique_start: Some(start) })
        });
        match layout {
            Ok(layout) => Ok(Some(layout)),
            Err(Limit::Memory) => Err(Limit::Memory),
            Err(_) => {
                self.cooling.spend(self.most_states as u64);
                Ok(None)
            }
        }
    }

    /// A start of the layout's length, with the hero far from the goal.
    fn start_in(&self, layout: &Layout, random: &mut Random) -> (Tray, u64) {
        if let Some(start) = &layout.unique_start {
            return (Tray::of(start), layout.length);
        }
        // The hardest starts are few, so a batch sometimes takes an easier one that is still long enough.
        let spare = if random.below(4) == 0 { layout.length.saturating_sub(self.aim.min) } else { 0 };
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
