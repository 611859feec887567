//! Other starts for a puzzle's own tray, pieces, goal and rules.
//!
//! Retrograde analysis proves the longest. If it does not fit, a hill climb rearranges a few pieces at a time.

use std::ops::ControlFlow;

use loyd_search::{Budget, Finding, Limit};

use super::placements::Placements;
use super::retrograde::{Levels, Retrograde};
use super::unique::farthest_unique;
use crate::error::{Error, ErrorCode};
use crate::families::Model;
use crate::families::blocks::Survey;
use crate::families::blocks::model::Blocks;
use crate::families::blocks::packed::{Geometry, PlaceId, pack};
use crate::family::Family;
use crate::generate::{AttemptContext, Draft, Generator, Plan, Spec};
use crate::puzzle::Puzzle;
use crate::random::Random;
use crate::solve::SolveOptions;

/// The starts that an attempt offers.
const OFFERS: usize = 32;
/// The most states of a component that a climb surveys, and of all those in one attempt.
const CLIMB_STATES: usize = 300_000;
const CLIMB_WORK: usize = 15_000_000;
/// The memory in which a climb solves a start whose component is larger.
const CLIMB_BYTES: usize = 1 << 26;

pub(super) struct Rearranger {
    geometry: Geometry,
    levels: Levels,
    unique: bool,
}

impl Rearranger {
    pub fn new(spec: &Spec, puzzle: &Puzzle) -> Result<Self, Error> {
        let Model::Blocks(blocks) = &puzzle.model else {
            return Err(Error::new(
                ErrorCode::Unsupported,
                format!("`like` takes a blocks puzzle, and this is {}", puzzle.kind()),
            ));
        };
        let blocks = Blocks { metric: spec.rule("metric")?.unwrap_or(blocks.metric), ..blocks.clone() };
        let geometry = Geometry::of_any_start(&blocks);
        if !geometry.is_goal_in_reach() {
            return Err(Error::new(ErrorCode::BadValue, "no placement of these pieces meets the goal"));
        }
        // The solver's check of a start can take as long again.
        let half_time = spec.budget.elapsed().zip(spec.budget.time_left()).map(|(used, left)| used + left / 2);
        let budget = half_time.into_iter().fold(spec.budget.clone(), Budget::with_time_limit);
        let search = Retrograde { is_exhaustive: spec.longest, budget: &budget };
        let levels = pack(Geometry::of_any_start(&blocks), search).unwrap_or_default();
        if let Some(wanted) =
            spec.min_length.filter(|&wanted| levels.is_complete && wanted >= levels.samples.len() as u64)
        {
            let message =
                format!("no start takes {wanted} moves: the hardest takes {}", levels.samples.len().saturating_sub(1));
            return Err(Error::new(ErrorCode::BadValue, message));
        }
        Ok(Self { geometry, levels, unique: spec.unique })
    }

    /// The draft of a start of that length or, if it must have one shortest solution, of the best that it can reach.
    fn draft(
        &self,
        start: Blocks,
        length: u64,
        random: &mut Random,
        context: &AttemptContext<'_>,
    ) -> Result<Draft<Blocks>, Limit> {
        let budget = context.budget.clone().with_memory_limit(context.budget.memory_limit().min(8 * CLIMB_BYTES));
        let (model, length) = match self.unique {
            true => farthest_unique(&start, context.lengths.preferred, random, &budget).map_err(|_| Limit::Effort)?,
            false => (start, length),
        };
        if length == 0 { Err(Limit::Effort) } else { Ok(Draft { model, length: Some(length), flaw: None }) }
    }

    /// Offers starts of the lengths preferred, and then ever shorter ones.
    fn sample(&self, random: &mut Random, context: &AttemptContext<'_>) -> Result<Draft<Blocks>, Limit> {
        let (preferred, mut best) = (context.lengths.preferred, None::<Draft<Blocks>>);
        let longest = (preferred.max as usize).min(self.levels.samples.len() - 1);
        for offer in (0..OFFERS).take_while(|&offer| offer == 0 || !context.should_stop()) {
            let spread =
                longest.saturating_sub(preferred.min as usize).max(longest * offer * offer / (OFFERS * OFFERS));
            let length = longest - random.below(spread + 1);
            let level = &self.levels.samples[length];
            let start = self.geometry.position(level[random.below(level.len())].iter().copied());
            let Ok(draft) = self.draft(start, length as u64, random, context) else { continue };
            // A unique start may be far shorter than the one sampled, and is offered only if it is the best so far.
            let is_best = best.as_ref().is_none_or(|best| draft.length > best.length);
            if (draft.length >= Some(length as u64)) && context.offer(draft.clone()) {
                return Ok(draft);
            }
            best = if is_best { Some(draft) } else { best };
        }
        best.ok_or(Limit::Effort)
    }

    /// Keeps each rearrangement that is no shorter, from the puzzle itself.
    fn climb(&self, random: &mut Random, context: &AttemptContext<'_>) -> Result<Draft<Blocks>, Limit> {
        let (aim, mut work) = (context.lengths.narrowed(random).preferred, 0);
        let (mut next, mut best) = (Some(self.geometry.blocks.clone()), None::<Reached>);
        while work < CLIMB_WORK && !context.should_stop() {
            work += 200;
            if let Some(reached) =
                next.and_then(|start| Reached::from(start, aim.max, &mut work, random, context.budget))
                && best.as_ref().is_none_or(|best| reached.length >= best.length)
            {
                if reached.length >= aim.min
                    && let Ok(draft) = self.draft(reached.start.clone(), reached.length, random, context)
                    && context.offer(draft.clone())
                {
                    return Ok(draft);
                }
                best = Some(reached);
            }
            next = match &best {
                Some(best) => self.rearranged(&best.position(random), random),
                None => self.completed(&self.geometry.goals, random),
            };
        }
        let best = best.ok_or(Limit::Effort)?;
        self.draft(best.start, best.length, random, context)
    }

    /// `position` with a few neighbouring pieces picked up and put down again.
    fn rearranged(&self, position: &Blocks, random: &mut Random) -> Option<Blocks> {
        let (geometry, focus) = (&self.geometry, position.size.cell(random.below(position.size.area())));
        let mut places = Geometry::of_any_start(position).start;
        places.sort_by_cached_key(|&place| {
            let distances =
                geometry.cells(place).map(|cell| cell.row.abs_diff(focus.row) + cell.column.abs_diff(focus.column));
            distances.min().map(|distance| distance + random.below(4))
        });
        self.completed(places.get(1 + random.below(4)..)?, random)
    }

    /// A random placement that includes `fixed`.
    fn completed(&self, fixed: &[PlaceId], random: &mut Random) -> Option<Blocks> {
        let mut position = None;
        let _ = Placements::new(&self.geometry, fixed, Some(random)).visit(&mut |places| {
            position = places.map(|places| self.geometry.position(places.iter().copied()));
            ControlFlow::Break(())
        });
        position
    }
}

impl Generator for Rearranger {
    type Model = Blocks;

    fn plan(&self) -> Plan {
        let bands = if self.geometry.blocks.rails { super::BANDS_ON_RAILS } else { super::BANDS };
        let plan = Plan::new(self.geometry.size(), bands, 10, "no start was found whose length could be proved");
        let Levels { samples, is_complete } = &self.levels;
        let ceiling = if *is_complete { samples.len().max(2) as u64 - 1 } else { plan.ceiling };
        Plan { ceiling, is_ceiling_reached: Some(*is_complete), is_scarce: true, ..plan }
    }

    fn attempt(&self, random: &mut Random, context: &AttemptContext<'_>) -> Result<Draft<Blocks>, Limit> {
        let (deepest, wanted) = (self.levels.samples.len().saturating_sub(1) as u64, context.lengths.preferred.min);
        if deepest > 0 && deepest >= wanted {
            return self.sample(random, context);
        } else if self.levels.is_complete {
            return Err(Limit::Effort);
        }
        match self.climb(random, context) {
            Ok(draft) if draft.length >= Some(deepest) => Ok(draft),
            _ if deepest > 0 => self.sample(random, context),
            failure => failure,
        }
    }
}

/// The best start that a position leads to.
struct Reached {
    start: Blocks,
    length: u64,
    /// Its component, if that is small enough.
    survey: Option<Survey>,
}

impl Reached {
    fn from(position: Blocks, most: u64, work: &mut usize, random: &mut Random, budget: &Budget) -> Option<Self> {
        if let Ok(survey) = Survey::new(&position, CLIMB_STATES, budget) {
            *work += survey.max_states();
            let length = survey.farthest()?.min(most as usize);
            let start = survey.position(length, random.below(survey.count_at(length)));
            return Some(Self { start, length: length as u64, survey: Some(survey) });
        }
        let budget = budget.clone().with_memory_limit(budget.memory_limit().min(CLIMB_BYTES));
        let search = position.solve(&SolveOptions::new().optimal(true), &budget).ok()?.search;
        *work += CLIMB_STATES / 2 + search.expanded as usize / 4;
        let Finding::Shortest(moves) = search.finding else { return None };
        (moves.length() <= most).then(|| Self { start: position, length: moves.length(), survey: None })
    }

    /// Some position of its component.
    fn position(&self, random: &mut Random) -> Blocks {
        let Some(survey) = &self.survey else { return self.start.clone() };
        let distance = random.below(self.length as usize + 1);
        survey.position(distance, random.below(survey.count_at(distance)))
    }
}
