//! The most promising layouts met so far.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::tray::Tray;
use crate::families::blocks::Survey;
use crate::random::Random;

const MAX_LAYOUTS: usize = 96;

/// The positions that are kept of each layout.
const POSITIONS: usize = 10;

/// A layout that has been drawn this often counts as one move shorter, so the search moves on from a peak. Few changes
/// keep a solution unique, so that takes the greater number.
const DRAWS_PER_MOVE: [i64; 2] = [16, 64];

struct Entry {
    priority: i64,
    positions: Vec<Tray>,
}

pub(super) struct Pool {
    draws_per_move: i64,
    entries: Vec<Entry>,
    /// The sizes and lengths met. Two layouts that agree in both are nearly always the same.
    known: HashSet<(usize, u64)>,
}

impl Pool {
    pub fn new(is_for_unique: bool) -> Self {
        Self { draws_per_move: DRAWS_PER_MOVE[usize::from(is_for_unique)], entries: Vec::new(), known: HashSet::new() }
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Adds a layout whose hardest start takes `length` moves, unless it is known or worse than all others.
    pub fn offer(&mut self, survey: &Survey, length: u64, random: &mut Random) {
        let Some(farthest) = survey.farthest().filter(|_| self.known.insert((survey.max_states(), length))) else {
            return;
        };
        let priority = length as i64 * self.draws_per_move;
        if self.entries.len() == MAX_LAYOUTS {
            let weakest = (0..MAX_LAYOUTS).min_by_key(|&index| self.entries[index].priority);
            let Some(weakest) = weakest.filter(|&index| self.entries[index].priority < priority) else { return };
            self.entries.swap_remove(weakest);
        }
        // Most positions are near the goal, but the changes that lengthen a solution can lie anywhere along it.
        let position = || {
            let distance = random.below(farthest + 1);
            Tray::of(&survey.position(distance, random.below(survey.count_at(distance))))
        };
        self.entries.push(Entry { priority, positions: std::iter::repeat_with(position).take(POSITIONS).collect() });
    }

    /// A position of the most promising layout.
    pub fn draw(&mut self, random: &mut Random) -> Option<&Tray> {
        let entry = self.entries.iter_mut().min_by_key(|entry| Reverse(entry.priority))?;
        entry.priority -= 1;
        Some(&entry.positions[random.below(POSITIONS)])
    }
}
