//! Breadth-first search of the classic tray.

use std::cell::Cell;

use loyd_search::{Budget, Finding, Search};

use super::move_table::{MoveTable, SHIFT_BITS, Shift};
use super::passes::{BATCH, Buffers, MAX_MOVES, Node, ParentLink, Passes};
use super::places::{PAIRED, mirrored};
use super::reusable_vec::ReusableVec;
use crate::cpu::with_best_instructions;

const MAX_POSITIONS: usize = 1 << (ParentLink::BITS - SHIFT_BITS);
/// The memory that a search may come to hold.
pub const MAX_BYTES: usize = MAX_POSITIONS * (size_of::<Node>() + 2 * size_of::<ParentLink>());
const LEVELS_BETWEEN_CHECKS: u64 = 32;

pub struct Problem {
    pub start: u64,
    pub gaps: u8,
    /// The places that must all be taken.
    pub goal: u64,
    pub table: &'static MoveTable,
    /// True if two moves of one piece are never better than one.
    pub moves_merge: bool,
}

#[derive(Default)]
pub struct Workspace {
    buffers: Buffers,
    levels: [ReusableVec<Node>; 2],
    parent_links: ReusableVec<ParentLink>,
}

thread_local! {
    /// Freed, this half megabyte can go back to the system, and fetching it again takes a quarter of a search's time.
    static SPARE: Cell<Option<Workspace>> = const { Cell::new(None) };
}

/// `None` if there are too many positions to number.
pub fn search(problem: &Problem, budget: &Budget) -> Option<Search<Vec<Shift>>> {
    let mut workspace = SPARE.try_with(Cell::take).ok().flatten().unwrap_or_default();
    let search = with_best_instructions(
        #[inline(always)]
        || search_inlined(problem, &mut workspace, budget),
    );
    SPARE.try_with(|spare| spare.set(Some(workspace))).ok();
    search
}

#[inline(always)]
pub fn search_inlined(problem: &Problem, workspace: &mut Workspace, budget: &Budget) -> Option<Search<Vec<Shift>>> {
    let Problem { start, gaps, goal, table, moves_merge } = *problem;
    let folded = if mirrored(goal, PAIRED) == goal { PAIRED } else { 0 };
    let Workspace { buffers, levels: [level, next_level], parent_links } = workspace;
    let mut passes = Passes::new(table, folded, moves_merge, buffers);
    level.restart(Node::new(0, start, start, gaps, table));
    next_level.clear();
    parent_links.restart(0);
    let mut depth = 0;
    let mut has_goal = start & goal == goal;
    loop {
        let expanded = parent_links.len() - level.len();
        if has_goal {
            let index = level.iter().position(|node| node.places & goal == goal).expect("the level has a goal");
            let shifts = shifts_to(expanded + index, parent_links, table);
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
            if parent_links.len() + MAX_MOVES > MAX_POSITIONS {
                return None;
            }
            has_goal |= passes.expand(batch, goal, next_level, parent_links);
        }
        level.clear();
        std::mem::swap(level, next_level);
        depth += 1;
    }
}

fn shifts_to(mut number: usize, parent_links: &[ParentLink], table: &MoveTable) -> Vec<Shift> {
    let mut shifts = Vec::new();
    while number != 0 {
        shifts.push(table.shifts[parent_links[number] as usize % (1 << SHIFT_BITS)]);
        number = (parent_links[number] >> SHIFT_BITS) as usize;
    }
    shifts.reverse();
    shifts
}
