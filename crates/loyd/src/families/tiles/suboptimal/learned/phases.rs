//! Weights that change with the phase of a solution, as in programs for board games.
//!
//! Early on it pays to bring far tiles in, and a conflict will be undone by chance. Near the end, conflicts count most.

use super::conflicts::{ConflictSum, Portable};
use super::pairs::{AROUND, KINDS, PairCosts, WALL_KIND};
use super::{BLANK, LearnedHeuristic, Target};
use crate::families::tiles::suboptimal::beam::{Beam, MAX_CELLS, READABLE};
use crate::families::tiles::suboptimal::grid::distance;

/// A new phase begins when the Manhattan distance for each cell falls below one of these.
const THRESHOLDS: [f32; 5] = [5.5, 3.6, 2.3, 1.3, 0.6];
/// The number of phases.
pub const PHASES: usize = THRESHOLDS.len() + 1;

impl LearnedHeuristic {
    /// Goes on to a later phase once `beam` has come to it, and gives the beam's positions their new costs.
    pub(in crate::families::tiles::suboptimal) fn follow(&mut self, beam: &mut Beam) {
        let phase = self.phase_of(beam.first_position());
        if let Some(target) = self.target.filter(|_| phase > self.phase) {
            self.aim(target, phase);
            beam.reevaluate(self, |position| self.cost(position));
        }
    }

    pub(super) fn phase_of(&self, position: &[u8]) -> usize {
        let tiles = self.coords().map(|coord| (coord, position[self.cell(coord)])).filter(|&(_, tile)| tile != BLANK);
        let manhattan: f32 = tiles.map(|(coord, tile)| distance(coord, self.home(tile)) as f32).sum();
        let area = (self.shape.rows * self.shape.columns) as f32;
        THRESHOLDS.iter().filter(|&&threshold| manhattan < threshold * area).count()
    }

    /// Takes every cost from the weights of `phase`.
    pub(super) fn aim(&mut self, target: Target, phase: usize) {
        self.enter(phase);
        let weights = &self.weights[phase].clone();
        self.fill_tile_costs(|home| {
            move |coord| match home {
                Some(home) => weights.sum(|mut emit| target.tile(home, coord, &mut emit)),
                None => weights.sum(|mut emit| target.blank(coord, &mut emit)),
            }
        });
    }

    /// Takes the costs of neighbours and conflicts from the weights of `phase`.
    pub(super) fn enter(&mut self, phase: usize) {
        if std::mem::replace(&mut self.phase, phase) != phase {
            self.pairs = PairCosts::new(&self.weights[phase]);
            self.fill_conflict_costs();
        }
    }

    fn cost(&self, position: &[u8; READABLE]) -> i32 {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = crate::cpu::Avx2::detect() {
            return avx2.enable(
                #[inline(always)]
                || self.cost_with(avx2, position),
            );
        }
        self.cost_with(Portable, position)
    }

    /// The cost of a whole position. Each cell is paired with the four neighbours that come before it.
    #[inline(always)]
    pub(super) fn cost_with(&self, conflict_sum: impl ConflictSum, position: &[u8; READABLE]) -> i32 {
        let (mut kinds, mut total, mut conflicts) = ([WALL_KIND as u8; MAX_CELLS], 0, 0);
        let earlier = [0, 2, 4, 5].map(|way| (way, AROUND[way].0 * (self.shape.columns + 1) + AROUND[way].1));
        for row in 0..self.shape.rows {
            for cell in self.cell((row, 0))..self.cell((row, self.shape.columns)) {
                let (square, tile) = (self.square(cell), position[cell]);
                kinds[cell] = square.kinds[usize::from(tile)];
                total += square.costs[usize::from(tile)];
                for (way, stride) in earlier {
                    let [own, other] = [0, stride].map(|by| kinds[cell.wrapping_add_signed(by) % MAX_CELLS] as usize);
                    total += i32::from(self.pairs.plain[way][own % KINDS][other % KINDS]);
                }
                conflicts += if tile == BLANK { 0 } else { conflict_sum.sum(position, self.axis_views(cell, tile)) };
            }
        }
        // Both tiles of a conflict have counted it.
        total + conflicts / 2
    }
}
