//! Shortening one solution by a series of beams, each of which a random stretch of it guides.

use loyd_search::Limit;

use super::beam::Beam;
use super::guide::Guide;
use super::meter::Meter;
use super::tray::{Move, Tray};
use crate::random::Random;

/// The most moves that guide a beam, and the least pull over that many.
const MAX_SPAN: usize = 400;
const PULL: f32 = 0.25;

pub(super) struct Relinking {
    pub path: Vec<Move>,
    /// The work of the next beam. It grows when one gains nothing.
    pub effort: u64,
}

impl Relinking {
    /// One beam, for which expanding a position takes `cost`.
    pub fn step(
        &mut self,
        tray: &Tray,
        cost: u64,
        greed: f32,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let (length, share) = (self.path.len(), (-1.5 * random.fraction().powi(2)).exp2());
        let span = (share * length.min(MAX_SPAN) as f32).ceil() as usize;
        // Stretches that would overhang an end are moved back, so that the ends get their due.
        let first = random.below(length).saturating_sub(span / 2).min(length - span);
        let (opening, rest) = self.path.split_at(first);
        let (start, pull) = (tray.after(opening), PULL * (2.0 * random.fraction()).exp2() / share);
        let beam = Beam {
            width: Beam::width(tray, self.effort / cost / span as u64, span, meter),
            max_depth: rest.len(),
            guide: &Guide::new(tray, &start, rest, span, pull),
            greed: greed * (0.25 + 1.5 * random.fraction()),
            counts_singles: true,
            seed: random.next_u64(),
        };
        meter.allow(4 * self.effort + cost * length as u64);
        let found = beam.search(tray, &start, &mut 0, meter)?;
        self.effort += if found.len() < rest.len() { 0 } else { self.effort / 4 };
        self.path = [opening, &found].concat();
        Ok(())
    }
}
