//! Breadth-first search of the classic tray.

use loyd_search::{Budget, Finding, Search};

use super::openings::{Openings, SHIFT_BITS, Shift};
use super::passes::{BATCH, Link, MOST_MOVES, Node, Passes};
use super::pile::Pile;
use super::places::{PAIRED, mirrored};
use crate::cpu::with_best_instructions;

const MOST_POSITIONS: usize = 1 << (Link::BITS - SHIFT_BITS);
/// The memory that a search may come to hold.
pub const MOST_BYTES: usize = MOST_POSITIONS * (size_of::<Node>() + 2 * size_of::<Link>());
const LEVELS_BETWEEN_CHECKS: u64 = 32;

pub struct Problem {
    pub start: u64,
    pub opening: u8,
    /// The places that must all be taken.
    pub goal: u64,
    pub openings: &'static Openings,
    /// True if two moves of one piece are never better than one.
    pub moves_merge: bool,
}

/// `None` if there are too many positions to number.
pub fn search(problem: &Problem, budget: &Budget) -> Option<Search<Vec<Shift>>> {
    with_best_instructions(
        #[inline(always)]
        || search_inlined(problem, budget),
    )
}

#[inline(always)]
pub fn search_inlined(problem: &Problem, budget: &Budget) -> Option<Search<Vec<Shift>>> {
    let Problem { start, opening, goal, openings, moves_merge } = *problem;
    let folded = if mirrored(goal, PAIRED) == goal { PAIRED } else { 0 };
    let mut passes = Passes::new(openings, folded, moves_merge);
    let (mut level, mut next_level) = (Pile::of(&[Node::new(0, start, start, opening, openings)]), Pile::of(&[]));
    let (mut trail, mut depth) = (Pile::of(&[0]), 0);
    let mut has_goal = start & goal == goal;
    loop {
        let expanded = trail.len() - level.len();
        if has_goal {
            let index = level.iter().position(|node| node.places & goal == goal).expect("the level has a goal");
            let shifts = shifts_to(expanded + index, &trail, openings);
            return Some(Search::new(Finding::Shortest(shifts), expanded as u64));
        }
        if level.is_empty() {
            return Some(Search::new(Finding::Unsolvable, expanded as u64));
        }
        if depth % LEVELS_BETWEEN_CHECKS == 0
            && let Err(limit) = budget.check()
        {
            return Some(Search::stopped(limit, depth + 1, expanded as u64));
        }
        for batch in level.chunks(BATCH) {
            if trail.len() + MOST_MOVES > MOST_POSITIONS {
                return None;
            }
            has_goal |= passes.expand(batch, goal, &mut next_level, &mut trail);
        }
        level.clear();
        std::mem::swap(&mut level, &mut next_level);
        depth += 1;
    }
}

fn shifts_to(mut number: usize, trail: &[Link], openings: &Openings) -> Vec<Shift> {
    let mut shifts = Vec::new();
    while number != 0 {
        shifts.push(openings.shifts[trail[number] as usize % (1 << SHIFT_BITS)]);
        number = (trail[number] >> SHIFT_BITS) as usize;
    }
    shifts.reverse();
    shifts
}
