//! Filling a tray, and making small changes to it.

use std::ops::RangeInclusive;

use super::shapes::{LABELS, Shape};
use super::tray::{Item, Tray};
use crate::grid::Cell;
use crate::random::Random;

/// The placements that packing a fixed set may try.
const PACKING_TRIES: usize = 2000;

/// Where the pieces come from.
pub(super) enum PieceSource {
    /// Any number of each of these shapes. One that is listed twice is twice as likely.
    Open { shapes: Vec<Shape>, gaps: RangeInclusive<usize>, rails: bool },
    /// Exactly these.
    Fixed(Vec<Shape>),
}

/// A piece or wall that is waiting for a place.
#[derive(Clone, PartialEq)]
struct Unplaced {
    shape: Shape,
    is_wall: bool,
}

impl PieceSource {
    /// Adds walls and pieces to a tray that holds only the hero. It may fail by bad luck.
    pub fn fill(&self, mut tray: Tray, walls: usize, random: &mut Random) -> Option<Tray> {
        let mut unplaced = vec![Unplaced { shape: Shape::rectangle(1, 1), is_wall: true }; walls];
        if let Self::Fixed(shapes) = self {
            unplaced.extend(shapes.iter().map(|shape| Unplaced { shape: shape.clone(), is_wall: false }));
        }
        self.refill(&mut tray, unplaced, None, random).then_some(tray)
    }

    /// Picks up a few things, and puts down those or others. It may fail by bad luck.
    pub fn change(&self, tray: &Tray, random: &mut Random) -> Option<Tray> {
        let mut changed = tray.clone();
        // On a large, full board only what lies near a gap or the hero ever moves.
        let focus = match (self, random.below(3)) {
            (Self::Open { rails: false, .. }, 0) => random.pick(&tray.gaps().collect::<Vec<_>>()),
            (Self::Open { rails: false, .. }, 1) => random.pick(tray.hero()),
            _ => tray.size.cell(random.below(tray.size.area())),
        };
        let lifts = match self {
            Self::Open { rails: true, .. } => random.below(3),
            Self::Open { .. } => 1 + random.below(3),
            Self::Fixed(_) => 2 + random.below(3),
        };
        let mut unplaced = Vec::new();
        for _ in 0..lifts.min(tray.others().len()) {
            let item = changed.take(near(&changed, focus, random));
            if item.is_wall || matches!(self, Self::Fixed(_)) {
                unplaced.push(Unplaced { shape: Shape::of(&item.cells), is_wall: item.is_wall });
            }
        }
        let is_refilled = self.refill(&mut changed, unplaced, Some(tray.gaps().count()), random);
        let is_known =
            |item: &Item| tray.others().iter().any(|old| (&old.cells, old.is_wall) == (&item.cells, item.is_wall));
        let is_same = changed.others().len() == tray.others().len() && changed.others().iter().all(is_known);
        (is_refilled && !is_same).then_some(changed)
    }

    fn refill(
        &self,
        tray: &mut Tray,
        mut unplaced: Vec<Unplaced>,
        old_gaps: Option<usize>,
        random: &mut Random,
    ) -> bool {
        match self {
            Self::Fixed(_) => {
                let free: Vec<_> = tray.gaps().collect();
                let spare = free.len() - unplaced.iter().map(|unplaced| unplaced.shape.area()).sum::<usize>();
                pack(tray, &free, &mut unplaced, spare, &mut { PACKING_TRIES }, random)
            }
            Self::Open { shapes, gaps, rails } => {
                for _wall in unplaced {
                    let cell = random.pick(&tray.gaps().collect::<Vec<_>>());
                    tray.put(Item { cells: vec![cell], is_wall: true });
                }
                let (least, most) = (*gaps.start(), *gaps.end());
                let wanted = match old_gaps {
                    Some(old) => (old + random.below(5)).saturating_sub(2).clamp(least, most),
                    None => least + random.below((most - least) / 2 + 1),
                };
                scatter(tray, shapes, least..=wanted, *rails, random);
                gaps.contains(&tray.gaps().count())
            }
        }
    }
}

/// The index of something that is likely to be near `focus`.
fn near(tray: &Tray, focus: Cell, random: &mut Random) -> usize {
    let distance = |cell: &Cell| cell.row.abs_diff(focus.row) + cell.column.abs_diff(focus.column);
    let blurred =
        tray.others().iter().map(|item| item.cells.iter().map(distance).min().map(|gap| gap + random.below(4)));
    blurred.enumerate().min_by_key(|&(_, gap)| gap).map_or(0, |(index, _)| index)
}

/// Puts down random pieces until the number of gaps is within `gaps`, or nothing seems to fit.
fn scatter(tray: &mut Tray, shapes: &[Shape], gaps: RangeInclusive<usize>, rails: bool, random: &mut Random) {
    let mut free: Vec<_> = tray.gaps().collect();
    for _ in 0..8 * free.len() {
        if free.len() <= *gaps.end() || tray.others().len() + 1 >= LABELS.len() {
            return;
        }
        let shape = &shapes[random.below(shapes.len())];
        let (down, right) = random.pick(shape.offsets());
        let anchor = tray.size.offset(random.pick(&free), (-down, -right));
        // Another car in the hero's lane could never leave it.
        let is_in_lane = |cells: &[Cell]| rails && cells.iter().all(|cell| cell.row == tray.hero()[0].row);
        if let Some(cells) = anchor.and_then(|anchor| tray.room_for(shape, anchor))
            && free.len() - cells.len() >= *gaps.start()
            && !is_in_lane(&cells)
            && (cells.len() > 1 || is_short_of_singles(tray, random))
        {
            free.retain(|cell| !cells.contains(cell));
            tray.put(Item { cells, is_wall: false });
        }
    }
}

/// Each one-cell piece multiplies the states, so past the classic four they come only now and then.
fn is_short_of_singles(tray: &Tray, random: &mut Random) -> bool {
    let singles = tray.others().iter().filter(|item| item.cells.len() == 1 && !item.is_wall).count();
    singles < 4 || random.below(singles) == 0
}

/// Places all of `unplaced` on `free` by backtracking. Each free cell in turn anchors something, or is one of the
/// `spare` gaps.
fn pack(
    tray: &mut Tray,
    free: &[Cell],
    unplaced: &mut Vec<Unplaced>,
    spare: usize,
    tries: &mut usize,
    random: &mut Random,
) -> bool {
    let Some((&cell, later)) = free.split_first().filter(|_| !unplaced.is_empty()) else { return unplaced.is_empty() };
    // A choice past the last piece is a gap.
    let mut choices: Vec<_> = (0..unplaced.len() + spare).collect();
    random.shuffle(&mut choices);
    let mut tried = Vec::new();
    for choice in choices {
        let option = unplaced.get(choice).cloned();
        if *tries == 0 || tried.contains(&option) {
            continue;
        }
        *tries -= 1;
        match &option {
            None if pack(tray, later, unplaced, spare - 1, tries, random) => return true,
            Some(piece) if let Some(cells) = tray.room_for(&piece.shape, cell) => {
                let rest: Vec<_> = later.iter().copied().filter(|cell| !cells.contains(cell)).collect();
                tray.put(Item { cells, is_wall: unplaced.remove(choice).is_wall });
                if pack(tray, &rest, unplaced, spare, tries, random) {
                    return true;
                }
                tray.take(tray.others().len() - 1);
                unplaced.insert(choice, piece.clone());
            }
            _ => {}
        }
        tried.push(option);
    }
    false
}
