//! Path relinking: drawing a beam along a stretch of a known solution, so that it comes back on to it sooner.
//!
//! For each place of the named piece, the other pieces are drawn to where they were when the solution last had it there.
//! A weak pull does best: the beam keeps the solution's plan, and is free to find other means.

use hashbrown::HashMap;

use super::tray::{Move, Position, Tray, folded};
use crate::families::blocks::packed::{NOWHERE, PlaceId};

/// Beyond this many potentials, further contexts share those of the stretch's end.
const MAX_POTENTIALS: usize = 1 << 18;

#[derive(Default)]
pub(super) struct Guide {
    /// The moves in the stretch. After that many, the beam only follows the solution.
    pub span: usize,
    /// By folded hash: the moves after which the solution reaches a position.
    arrivals: HashMap<u64, usize>,
    /// By [`Tray::context`]: where its potentials begin.
    rows: Vec<usize>,
    /// By context and place. The first are those of the stretch's end.
    potentials: Vec<f32>,
}

impl Guide {
    /// One that draws a beam nowhere.
    pub fn none(tray: &Tray) -> Self {
        Self { span: usize::MAX, potentials: vec![0.0; tray.place_count()], ..Self::default() }
    }

    pub fn bytes(tray: &Tray) -> usize {
        tray.place_count() * (tray.contexts().min(MAX_POTENTIALS / tray.place_count()) + 1) * size_of::<f32>()
    }

    /// Along the first `span` moves of `solution`. Each cell of a piece costs `pull` for each step from its place.
    pub fn new(tray: &Tray, start: &Position, solution: &[Move], span: usize, pull: f32) -> Self {
        let (mut guide, mut position) = (Self { span, ..Self::default() }, start.clone());
        for (made, count) in solution.chunks(1).zip(1..) {
            tray.play(&mut position, made);
            guide.arrivals.insert(folded(position.hash), count);
        }
        position.clone_from(start);
        let mut targets = Vec::<(usize, Vec<PlaceId>)>::new();
        for made in solution[..span].chunks(1) {
            tray.play(&mut position, made);
            let context = tray.context(&position.places);
            targets.retain(|target| target.0 != context);
            targets.push((context, position.places.clone()));
        }
        for (context, places) in targets.iter().rev().take(MAX_POTENTIALS / tray.place_count() + 1) {
            guide.rows.resize(guide.rows.len().max(context + 1), 0);
            guide.rows[*context] = guide.potentials.len();
            guide.potentials.extend(potentials(tray, places, pull));
        }
        guide
    }

    #[inline(always)]
    pub fn potentials(&self, context: usize) -> &[f32] {
        &self.potentials[self.rows.get(context).copied().unwrap_or(0)..]
    }

    /// The moves saved by reaching a position of the solution after `moves`, unless some were lost.
    #[inline(always)]
    pub fn lead(&self, hash: u64, moves: usize) -> Option<usize> {
        self.arrivals.get(&hash)?.checked_sub(moves)
    }
}

/// By place: the cost of the steps to the nearest of `targets` of its class, by a multi-source breadth-first search.
fn potentials(tray: &Tray, targets: &[PlaceId], pull: f32) -> Vec<f32> {
    let mut potentials = vec![f32::INFINITY; tray.place_count()];
    let mut queue: Vec<_> =
        targets.iter().zip(&tray.sizes).map(|(&place, &size)| (place, pull * size as f32)).collect();
    targets.iter().for_each(|&place| potentials[place as usize] = 0.0);
    let mut done = 0;
    while let Some(&(place, step)) = queue.get(done) {
        for next in tray.next(place) {
            if next != NOWHERE && potentials[next as usize].is_infinite() {
                potentials[next as usize] = potentials[place as usize] + step;
                queue.push((next, step));
            }
        }
        done += 1;
    }
    potentials
}
