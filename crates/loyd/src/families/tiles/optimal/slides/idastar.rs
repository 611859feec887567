//! IDA* in the slide metric.
//!
//! A shortest solution alternates between the two axes. A slide along one is judged by the pattern database of the
//! board as it stands, and a slide along the other by that of the transposed board, so each node takes one look-up.
//! Nodes are expanded in batches, so that the look-ups of a batch wait for memory together.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use loyd_search::{Budget, Limit, map_in_parallel};

use super::pattern::{Ranking, Sequence, Shape};

const BATCH: usize = 128;
/// The threads share out the first level that has this many nodes.
const SUBTREES: usize = 512;

/// A pattern database, as the search reads it.
#[derive(Clone, Copy)]
pub(super) struct Lookup<'a> {
    pub shape: Shape,
    pub ranking: &'a Ranking,
    pub distances: &'a [u8],
}

/// Index 0 of each pair is for the board as it stands, and 1 for the transposed board.
#[derive(Clone, Copy, Default)]
struct Node {
    sequences: [Sequence; 2],
    /// The blank's row and column.
    blank: [u8; 2],
    /// Its parent's place in the level above.
    parent: u16,
}

pub(super) struct Idastar<'a> {
    lookups: [Lookup<'a>; 2],
    /// The home of the tile on each cell.
    homes: &'a [usize],
    start: Node,
    budget: &'a Budget,
    pub expanded: AtomicU64,
}

impl<'a> Idastar<'a> {
    pub fn new(lookups: [Lookup<'a>; 2], homes: &'a [usize], budget: &'a Budget) -> Self {
        let [shape, transposed] = lookups.map(|lookup| lookup.shape);
        let turned = (0..homes.len()).map(|cell| shape.across(homes[transposed.across(cell)]));
        let sequences = [shape.sequence(homes.iter().copied()), transposed.sequence(turned)];
        let blank = homes.iter().position(|&home| home == shape.home).expect("a board has a blank");
        let blank = [blank / shape.columns, blank % shape.columns].map(|line| line as u8);
        Self { lookups, homes, start: Node { sequences, blank, parent: 0 }, budget, expanded: 0.into() }
    }

    /// No solution has fewer slides than this. An entry may count a first slide that is empty.
    pub fn estimate(&self) -> u64 {
        let entry = |axis: usize| {
            let Lookup { ranking, distances, .. } = self.lookups[axis];
            distances[ranking.index(self.start.sequences[axis], self.start.blank[axis].into())]
        };
        entry(0).max(entry(1)).saturating_sub(1).into()
    }

    /// The blank's cells along the first solution of exactly `length` slides, which is at least 1. The threads do not
    /// change which that is.
    pub fn pass(&self, length: usize) -> Result<Option<Vec<usize>>, Limit> {
        for axis in 0..2 {
            if let Some(path) = self.pass_from(axis, length)? {
                return Ok(Some(path));
            }
        }
        Ok(None)
    }

    fn pass_from(&self, first_axis: usize, length: usize) -> Result<Option<Vec<usize>>, Limit> {
        let first_solved = AtomicUsize::new(usize::MAX);
        let walk = |levels, task| Walk {
            search: self,
            first_axis,
            levels,
            indexes: Vec::new(),
            task,
            first_solved: &first_solved,
        };
        let mut top = walk(vec![Vec::new(); length + 1], 0);
        top.levels[0].push(self.start);
        let mut depth = 0;
        while depth < length && top.levels[depth].len() < SUBTREES {
            top.expand(depth, 0..top.levels[depth].len());
            depth += 1;
        }
        let roots = top.levels[depth].len();
        let results = map_in_parallel(self.budget.threads(), (0..roots).step_by(16), |task| {
            let found = walk(top.levels.clone(), task).descend(depth, task..roots.min(task + 16));
            if let Ok(Some(_)) = found {
                first_solved.fetch_min(task, Relaxed);
            }
            found
        });
        // A solution is shortest even if a limit ended an earlier subtree.
        let limit = results.iter().find_map(|result| result.as_ref().err().copied());
        results
            .into_iter()
            .find_map(|result| result.ok().flatten())
            .map_or_else(|| limit.map_or(Ok(None), Err), |path| Ok(Some(path)))
    }

    /// Tiles of one class may still be in each other's places, so the path is played on the real board.
    fn solves(&self, path: &[usize]) -> bool {
        let (mut homes, mut blank) = (self.homes.to_vec(), path[0]);
        self.lookups[0].shape.steps(path).for_each(|cell| homes.swap(std::mem::replace(&mut blank, cell), cell));
        homes.into_iter().eq(0..self.homes.len())
    }
}

/// One thread's depth-first search.
struct Walk<'a> {
    search: &'a Idastar<'a>,
    first_axis: usize,
    /// By depth, the children of the batch above that are within the bound.
    levels: Vec<Vec<Node>>,
    indexes: Vec<u32>,
    task: usize,
    first_solved: &'a AtomicUsize,
}

impl Walk<'_> {
    fn descend(&mut self, depth: usize, nodes: std::ops::Range<usize>) -> Result<Option<Vec<usize>>, Limit> {
        if depth + 1 == self.levels.len() {
            return Ok(nodes.map(|node| self.path_to(node)).find(|path| self.search.solves(path)));
        }
        for first in nodes.clone().step_by(BATCH) {
            if self.first_solved.load(Relaxed) < self.task {
                break;
            }
            self.search.budget.check()?;
            self.expand(depth, first..nodes.end.min(first + BATCH));
            if let Some(path) = self.descend(depth + 1, 0..self.levels[depth + 1].len())? {
                return Ok(Some(path));
            }
        }
        Ok(None)
    }

    fn expand(&mut self, depth: usize, parents: std::ops::Range<usize>) {
        let axis = (self.first_axis + depth) % 2;
        let Lookup { shape, ranking, distances } = self.search.lookups[axis];
        // The goal's own entry is 1.
        let most = (self.levels.len() - 2 - depth).clamp(1, 255) as u8;
        let [above, children] = self.levels.get_disjoint_mut([depth, depth + 1]).expect("the levels differ");
        self.search.expanded.fetch_add(parents.len() as u64, Relaxed);
        children.clear();
        self.indexes.clear();
        for parent in parents {
            let mut child = Node { parent: parent as u16, ..above[parent] };
            let (row, column) = (child.blank[axis].into(), child.blank[1 - axis].into());
            shape.vertical_slides(child.sequences[axis], row, column, |sequence, row| {
                (child.sequences[axis], child.blank[axis]) = (sequence, row as u8);
                children.push(child);
                self.indexes.push(ranking.index(sequence, row) as u32);
            });
        }
        // Two loops with no branch on an entry, so that the processor runs ahead of the cache misses.
        self.indexes.iter_mut().for_each(|index| *index = distances[*index as usize].into());
        let mut kept = 0;
        for (child, &distance) in self.indexes.iter().enumerate() {
            children[kept] = children[child];
            kept += usize::from(distance <= most.into());
        }
        children.truncate(kept);
    }

    fn path_to(&self, mut node: usize) -> Vec<usize> {
        let columns = self.search.lookups[0].shape.columns;
        let back = self.levels.iter().rev().map(|level| {
            let Node { blank: [row, column], parent, .. } = level[node];
            node = parent.into();
            usize::from(row) * columns + usize::from(column)
        });
        let mut path: Vec<_> = back.collect();
        path.reverse();
        path
    }
}
