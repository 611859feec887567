//! Making one step of one piece possible, by narrow beams down a potential field.
//!
//! A place's potential rises each time that a beam keeps it, as in guided local search, which fills up local minima.

use loyd_search::Limit;

use super::field::Field;
use super::meter::Meter;
use super::selection::Selection;
use super::shorten::drop_idle_moves;
use super::tray::{Move, Position, Tray};
use super::tree::Tree;
use crate::random::Random;

/// What a whole level that keeps one place adds to its potential.
const PENALTY: f32 = 2.0;

/// Moves that end with `step`, if they are found within about `max_states`.
pub(super) fn clear_way(
    tray: &Tray,
    start: &Position,
    step: Move,
    max_states: usize,
    random: &mut Random,
    meter: &mut Meter,
) -> Result<Option<Vec<Move>>, Limit> {
    meter.spend((tray.geometry.size().area() + tray.place_count() / 16) as u64)?;
    let Some(mut field) = Field::clearing(tray, start, step, random) else { return Ok(None) };
    let mut found = None;
    descend(tray, start, &mut field, max_states, meter, &mut |tree, _| {
        found = (0..tree.width()).find(|&index| tree.allows(index, step)).map(|index| tree.path_to(index));
        found.is_some()
    })?;
    let Some(mut path) = found else { return Ok(None) };
    path.push(step);
    drop_idle_moves(tray, start, &mut path, &|end| end.places[step.slot()] == step.to(), meter)?;
    Ok(Some(path))
}

/// Moves that bring small pieces near the one that is to make `step`.
pub(super) fn gather(
    tray: &Tray,
    start: &Position,
    step: Move,
    max_states: usize,
    random: &mut Random,
    meter: &mut Meter,
) -> Result<Vec<Move>, Limit> {
    let (mut field, mut least, mut path) = (Field::gathering(tray, start, step, random), f32::INFINITY, Vec::new());
    // One position of each level is enough to judge, as they are all alike.
    descend(tray, start, &mut field, max_states, meter, &mut |tree, field| {
        let bulk = field.movable.iter().map(|&slot| field.bulk_at(tree.places(0)[slot])).sum();
        if bulk < least {
            (least, path) = (bulk, tree.path_to(0));
        }
        false
    })?;
    Ok(path)
}

/// Shows each level to `is_done`.
fn descend(
    tray: &Tray,
    start: &Position,
    field: &mut Field,
    max_states: usize,
    meter: &mut Meter,
    is_done: &mut dyn FnMut(&mut Tree, &Field) -> bool,
) -> Result<(), Limit> {
    let width = (max_states / 5).isqrt().max(4);
    let (mut tree, mut selection, movable) = (Tree::new(tray), Selection::new(width), field.movable.clone());
    tree.reset(start);
    while tree.width() > 0 && !is_done(&mut tree, field) && tree.size() < max_states {
        for index in 0..tree.width() {
            let places = tree.places(index);
            let energy: f32 = movable.iter().map(|&slot| field.at(places[slot])).sum();
            let moves = tree.expand(index, movable.iter().copied(), |places, branch, hash| {
                if selection.is_new(hash) {
                    selection.offer(energy + field.at(branch.made.to()) - field.at(places[branch.made.slot()]), branch);
                }
            });
            meter.count(movable.len(), moves)?;
        }
        tree.grow(selection.chosen().inspect(|kept| field.raise(kept.made.to(), PENALTY / width as f32)));
    }
    Ok(())
}
