//! Judging a maze that has no sum: first by the brief, then by Todd Neller's measures of a good design.

use super::anneal::{Judge, MOVE, Verdict};
use super::probe::Probe;
use super::sketch::{HOME, Sketch};
use crate::generate::{Lengths, NOT_UNIQUE};

pub(super) const MANY_ROUTES: &str = "more than one route";
const DEAD_STATES: &str = "places from which the goal cannot be reached";

// Points for each fault that the brief rules out.
const LEAK: i64 = 48;
const DEAD_STATE: i64 = 32;
const DOUBLING_OF_SOLUTIONS: i64 = 40;

// Points for each blemish.
const FORCED_OPENING_MOVE: i64 = 10;
const STEP_WITHOUT_CHOICE: i64 = 6;
const MISSING_ENTRANCE: i64 = 8;
const UNREACHED_CELL: i64 = 4;
const JUMP_BETWEEN_EQUALS: i64 = 1;

/// What a maze must be.
#[derive(Clone, Copy, Debug)]
pub(super) struct Demands {
    pub lengths: Lengths,
    pub unique: bool,
    pub single_route: bool,
    pub no_dead_states: bool,
}

pub(super) struct Critic {
    demands: Demands,
    /// How much blemishes count, in quarters.
    fussiness: i64,
    probe: Probe,
    /// The cells behind the faults of the last sketch.
    culprits: Vec<usize>,
}

impl Critic {
    pub fn new(demands: Demands, fussiness: i64, sketch: &Sketch<'_>) -> Self {
        Self { demands, fussiness, probe: Probe::new(sketch.states()), culprits: Vec::new() }
    }

    fn blemishes(&self, sketch: &Sketch<'_>) -> i64 {
        let route = self.probe.route();
        let forward = route[..route.len() - 1].iter().map(|&state| self.probe.has_choice(sketch, state));
        let backward = route[1..].iter().rev().map(|&state| sketch.entrances(sketch.cell(state)) >= 2);
        dullness(forward)
            + dullness(backward)
            + MISSING_ENTRANCE * missing_false_exits(sketch)
            + UNREACHED_CELL * self.unreached_cells(sketch)
            + JUMP_BETWEEN_EQUALS * jumps_between_equals(sketch)
    }

    fn unreached_cells(&self, sketch: &Sketch<'_>) -> i64 {
        let is_unreached = |&&cell: &&usize| !sketch.states_of(cell).any(|state| self.probe.reaches(state));
        sketch.layout.floor.iter().filter(is_unreached).count() as i64
    }
}

/// The points for a route that offers a choice only at some steps. Forced moves at its beginning cost most.
fn dullness(choices: impl Iterator<Item = bool>) -> i64 {
    let (mut opening, mut forced, mut has_begun) = (0, 0, false);
    for has_choice in choices {
        has_begun |= has_choice;
        opening += i64::from(!has_begun);
        forced += i64::from(!has_choice);
    }
    FORCED_OPENING_MOVE * opening + STEP_WITHOUT_CHOICE * forced
}

/// If few jumps land on an exit, a player who works backward finds the right one at once.
fn missing_false_exits(sketch: &Sketch<'_>) -> i64 {
    let exits = &sketch.layout.exits;
    let in_use = exits.iter().filter(|&&exit| sketch.entrances(exit) > 0).count();
    (exits.len() / 6).saturating_sub(in_use) as i64
}

/// Cells that jump to each other form a cluster, which a player soon treats as one place.
fn jumps_between_equals(sketch: &Sketch<'_>) -> i64 {
    let numbers = sketch.numbers();
    let from = |&cell: &usize| {
        let landings = sketch.row(sketch.states_of(cell).start as u32).iter().filter(|&&next| next > HOME);
        landings.filter(|&&next| numbers[sketch.cell(next)].abs() == numbers[cell].abs()).count()
    };
    sketch.layout.floor.iter().map(from).sum::<usize>() as i64
}

impl Judge for Critic {
    fn judge(&mut self, sketch: &Sketch<'_>) -> Verdict {
        self.culprits.clear();
        let Some(length) = self.probe.search(sketch) else { return Verdict::unsolvable(self.probe.reached().len()) };
        let Demands { lengths, unique, single_route, no_dead_states } = self.demands;
        let (mut points, mut flaw) = (MOVE * lengths.preferred.gap(length) as i64, None);
        let mut fault = |count: usize, weight: i64, name: Option<&'static str>| {
            points += count as i64 * weight;
            flaw = flaw.or(name.filter(|_| count > 0));
        };
        if single_route || self.fussiness > 0 {
            self.probe.trace_route();
        }
        if single_route {
            self.probe.leaks(sketch, |state| self.culprits.push(sketch.cell(state)));
            fault(self.culprits.len(), LEAK, Some(MANY_ROUTES));
        } else if unique || self.fussiness > 0 {
            let doublings = (2 * u64::from(self.probe.shortest_solutions(sketch)) - 1).ilog2();
            fault(doublings as usize, DOUBLING_OF_SOLUTIONS, unique.then_some(NOT_UNIQUE));
        }
        if no_dead_states {
            let known = self.culprits.len();
            self.probe.dead_states(sketch, |state| self.culprits.push(sketch.cell(state)));
            fault(self.culprits.len() - known, DEAD_STATE, Some(DEAD_STATES));
        }
        if self.fussiness > 0 {
            points += self.blemishes(sketch) * self.fussiness / 4;
        }
        Verdict { points, length: Some(length), flaw }
    }

    fn suspects(&mut self, sketch: &Sketch<'_>, cells: &mut Vec<usize>) {
        cells.append(&mut self.culprits);
        // On a small board the route is a large part of the cells anyway.
        if cells.is_empty() && sketch.layout.floor.len() > 150 {
            self.probe.trace_route();
            cells.extend(self.probe.route().iter().map(|&state| sketch.cell(state)));
        }
    }
}
