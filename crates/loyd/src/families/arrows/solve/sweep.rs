//! Breadth-first search in linear time, for the rules under which a move goes any distance.
//!
//! A ray ends at the first cell that an earlier one of its direction and colour passed, since that ray has offered all
//! the cells from there on. So no cell is looked at more than 32 times, however long the board's sides are.

use loyd_search::{Budget, Finding, Progress, Search, Space};

use crate::families::arrows::model::Square;
use crate::families::arrows::space::ArrowSpace;

const UNSEEN: u32 = u32::MAX;
const EXPANSIONS_PER_POLL: usize = 1024;

/// The path that plain breadth-first search finds. A state is a cell's index.
pub(super) fn shortest(space: &ArrowSpace, budget: &Budget) -> Search<Vec<u32>> {
    let (start, area) = (space.start(), space.squares.len());
    if space.is_goal(start) {
        return Search::new(Finding::Shortest(vec![start]), 0);
    }
    if let Err(limit) = budget.check_memory(3 * area * size_of::<u32>()) {
        return Search::stopped(limit, 1, 0);
    }
    let (mut parents, mut swept, mut queue) = (vec![UNSEEN; area], vec![0u32; area], Vec::with_capacity(area));
    parents[start as usize] = start;
    queue.push(start);
    let (mut expanded, mut depth, mut level_end) = (0, 0, 1);
    while let Some(&from) = queue.get(expanded) {
        if expanded == level_end {
            (depth, level_end) = (depth + 1, queue.len());
        }
        if expanded % EXPANSIONS_PER_POLL == 0 {
            budget.report(Progress::new("searching", expanded as u64).at_depth(depth));
            if let Err(limit) = budget.check() {
                return Search::stopped(limit, depth + 1, expanded as u64);
            }
        }
        expanded += 1;
        let Square::Arrows(arrows) = space.squares[from as usize] else { continue };
        for compass in arrows.directions.iter() {
            let bit = 1 << (8 * arrows.colour.map_or(3, |colour| colour as u32) + compass as u32);
            for index in space.ray(space.cell(from), compass) {
                if swept[index] & bit != 0 {
                    break;
                }
                swept[index] |= bit;
                if parents[index] == UNSEEN && space.may_land(index, arrows.colour) {
                    parents[index] = from;
                    queue.push(index as u32);
                    if space.is_goal(index as u32) {
                        return Search::new(Finding::Shortest(path_to(index as u32, &parents)), expanded as u64);
                    }
                }
            }
        }
    }
    Search::new(Finding::Unsolvable, expanded as u64)
}

/// The start is its own parent.
fn path_to(goal: u32, parents: &[u32]) -> Vec<u32> {
    let parent = |&cell: &u32| Some(parents[cell as usize]).filter(|&parent| parent != cell);
    let mut path: Vec<_> = std::iter::successors(Some(goal), parent).collect();
    path.reverse();
    path
}
