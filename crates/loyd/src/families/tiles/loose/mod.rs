//! Boards that the fast solvers cannot take as they stand: with open cells in the goal, repeated tiles or several
//! blanks, or counted in slides.
//!
//! A *completion* gives every tile a home of its own, and so makes a [`Board`](super::Board) of such a puzzle.

mod completion;
mod keyed;
mod proof;
mod solvability;
#[cfg(test)]
mod tests;

use std::fmt::{self, Write};

use loyd_search::{Budget, Finding, Limit, Search};

pub(super) use self::completion::nearby_homes;
pub(super) use self::keyed::KeyedTiles;
pub(super) use self::proof::{is_within_reach, positions, prove};
pub(super) use self::solvability::obstacle;
use super::board::Board;
use super::model::{Metric, Slide, Tiles};
use super::moves::{Recorder, as_slides};
use super::notation::LETTERS;
use super::{estimates, suboptimal};
use crate::solve::Moves;

/// A longer solution is taken as the completion's solver gives it, and not replayed.
const MAX_STEPS_REPLAYED: u64 = 1 << 25;

/// Places the tiles of a completion one by one.
pub(super) fn construct(tiles: &Tiles, budget: &Budget) -> Search<Moves> {
    by_completion(tiles, 0, |board| suboptimal::construct(board, budget))
}

/// As [`suboptimal::shorten`], after a proof if the puzzle is nearly solved.
pub(super) fn shorten(tiles: &Tiles, known_bound: u64, budget: &Budget, outer: &Budget) -> Search<Moves> {
    let quick = proof::quickly(tiles, None, budget);
    let Finding::Stopped { lower_bound, .. } = quick.finding else { return quick };
    let search = by_completion(tiles, known_bound.max(lower_bound), |board| match tiles.metric {
        Metric::Steps => suboptimal::shorten(board, 0, budget, outer),
        Metric::Slides => suboptimal::with_few_turns(board, budget, outer),
    });
    Search::new(search.finding, search.expanded + quick.expanded)
}

/// What `solve` finds for one completion. Its bounds say nothing of the others, nor of slides.
fn by_completion(tiles: &Tiles, known_bound: u64, solve: impl FnOnce(&Board) -> Search<Moves>) -> Search<Moves> {
    let lower_bound = estimates::lower_bound(tiles).max(known_bound);
    // Two blanks on cells of unlike colours may need a step before any completion has the right parity.
    let after = |opening: Option<Slide>| {
        let mut start = tiles.clone();
        opening.into_iter().try_for_each(|step| start.slide(step)).ok()?;
        Some((opening, completion::solvable(&start)?))
    };
    let steps = tiles.slides().filter(|slide| slide.count == 1).map(Some);
    let Some((opening, board)) = [None].into_iter().chain(steps).find_map(after) else {
        return Search::stopped(Limit::Effort, lower_bound, 0);
    };
    let search = solve(&board);
    let found = match search.finding {
        Finding::Shortest(steps) | Finding::Unproved { path: steps, .. } => {
            translated(tiles, opening, board.blank(), steps)
        }
        Finding::Stopped { limit, .. } => Err(limit),
        Finding::Unsolvable => unreachable!("the completion is solvable"),
    };
    suboptimal::answer(found, lower_bound, search.expanded)
}

/// The `steps` of a completion's `blank` as moves of the puzzle, up to where they first meet its goal.
fn translated(tiles: &Tiles, opening: Option<Slide>, blank: usize, steps: Moves) -> Result<Moves, Limit> {
    if steps.length() > MAX_STEPS_REPLAYED {
        let moves = if tiles.metric == Metric::Slides { as_slides(steps) } else { steps };
        return if tiles.has_several_blanks() { Err(Limit::Effort) } else { Ok(moves) };
    }
    let unmet = tiles.labels().enumerate().filter(|&(cell, label)| !tiles.accepts(cell, label)).count();
    let mut follower = Follower { position: tiles.clone(), blank, unmet, recorder: Recorder::new(tiles) };
    opening.into_iter().for_each(|step| follower.play(step));
    // The error is the sign that the goal is met.
    write!(follower, "{steps}").ok();
    Ok(follower.recorder.finish())
}

/// Plays a completion's steps on the puzzle. Its other blanks are tiles there, and sliding one of those is no move.
struct Follower {
    position: Tiles,
    blank: usize,
    /// The cells that the goal does not accept as they are.
    unmet: usize,
    recorder: Recorder,
}

impl Follower {
    fn play(&mut self, step: Slide) {
        let cells = [step.blank, step.cells(self.position.size()).next().unwrap_or(step.blank)];
        let unmet = |tiles: &Tiles| cells.iter().filter(|&&cell| !tiles.accepts(cell, tiles.label_at(cell))).count();
        let before = unmet(&self.position);
        if self.unmet > 0 && self.position.slide(step).is_ok() {
            self.unmet = self.unmet + unmet(&self.position) - before;
            self.recorder.push(step);
        }
    }
}

impl Write for Follower {
    fn write_str(&mut self, letters: &str) -> fmt::Result {
        for direction in letters.bytes().filter_map(|letter| LETTERS[usize::from(letter)]) {
            let step = Slide { blank: self.blank, direction, count: 1 };
            self.play(step);
            self.blank = step.cells(self.position.size()).next().filter(|_| self.unmet > 0).ok_or(fmt::Error)?;
        }
        Ok(())
    }
}
