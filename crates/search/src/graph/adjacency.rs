//! Adjacency lists in compressed sparse row form.

use crate::budget::{Budget, Limit};

/// Nodes between two polls of the budget, in passes that only read arrays.
pub(super) const CHECK_INTERVAL: usize = 1 << 14;

#[derive(Clone, Debug)]
pub(super) struct Adjacency {
    /// Where each node's list begins in `neighbours`, and where the last one ends.
    offsets: Vec<u32>,
    neighbours: Vec<u32>,
}

impl Adjacency {
    pub fn new() -> Self {
        Self { offsets: vec![0], neighbours: Vec::new() }
    }

    pub fn node_count(&self) -> usize {
        self.offsets.len() - 1
    }

    pub fn edge_count(&self) -> usize {
        self.neighbours.len()
    }

    #[inline]
    pub fn of(&self, node: u32) -> &[u32] {
        &self.neighbours[self.offsets[node as usize] as usize..self.offsets[node as usize + 1] as usize]
    }

    /// Adds to the list of the next node, unless `neighbour` is in it.
    #[inline]
    pub fn add(&mut self, neighbour: u32) {
        if !self.neighbours[self.offsets[self.node_count()] as usize..].contains(&neighbour) {
            self.neighbours.push(neighbour);
        }
    }

    /// Ends the list of the next node.
    pub fn end_node(&mut self) {
        self.offsets.push(self.neighbours.len() as u32);
    }

    /// The same edges, turned round. Each list is in ascending order.
    pub fn reversed(&self, budget: &Budget) -> Result<Self, Limit> {
        let mut offsets = vec![0u32; self.offsets.len()];
        for chunk in self.neighbours.chunks(CHECK_INTERVAL) {
            budget.check()?;
            chunk.iter().for_each(|&target| offsets[target as usize] += 1);
        }
        let mut end = 0;
        for offset in &mut offsets {
            end += *offset;
            *offset = end;
        }
        // Filling each list from its end leaves its offset at its beginning.
        let mut neighbours = vec![0; self.neighbours.len()];
        for source in (0..self.node_count() as u32).rev() {
            if (source as usize).is_multiple_of(CHECK_INTERVAL) {
                budget.check()?;
            }
            for &target in self.of(source) {
                offsets[target as usize] -= 1;
                neighbours[offsets[target as usize] as usize] = source;
            }
        }
        Ok(Self { offsets, neighbours })
    }
}
