//! Shortening a solution: action elimination, and plan neighbourhood graph search.

use hashbrown::HashSet;
use loyd_search::Limit;

use super::meter::Meter;
use super::tray::{Move, MoveGenerator, Position, Tray, folded};
use super::tree::{Branch, Tree};

/// Action elimination: drops each move that the end can do without, with the later ones that it made possible.
///
/// `is_done` judges the position after the moves. A limit leaves what has been gained so far.
pub(super) fn drop_idle_moves(
    tray: &Tray,
    start: &Position,
    path: &mut Vec<Move>,
    is_done: &dyn Fn(&Position) -> bool,
    meter: &mut Meter,
) -> Result<(), Limit> {
    let (mut generator, mut before, mut trial) = (MoveGenerator::new(tray), start.clone(), start.clone());
    let (mut first, mut kept) = (0, Vec::new());
    while first < path.len() {
        trial.clone_from(&before);
        kept.clear();
        for &made in &path[first + 1..] {
            if generator.destinations(tray, trial.places[made.slot()], &mut trial.board).contains(&made.to()) {
                tray.play(&mut trial, &[made]);
                kept.push(made);
            }
        }
        if is_done(&trial) {
            path.truncate(first);
            path.append(&mut kept);
        } else {
            tray.play(&mut before, &path[first..=first]);
            first += 1;
        }
        meter.spend((path.len() - first + 2 * kept.len()) as u64 / 4)?;
    }
    Ok(())
}

/// The most reach that fits in `bytes`.
pub(super) fn max_reach(tray: &Tray, bytes: usize) -> usize {
    bytes / (Tree::bytes_per_width(tray) + 3 * size_of::<u64>() + 2 * size_of::<Branch>())
}

/// The shortest solution among the `reach` or so positions nearest to those of `paths`, of which one is a solution.
pub(super) fn search_nearby(
    tray: &Tray,
    paths: &[&[Move]],
    reach: usize,
    meter: &mut Meter,
) -> Result<Vec<Move>, Limit> {
    let (mut tree, slots) = (Tree::new(tray), tray.sizes.len());
    let mut nearby = surroundings(tray, paths, reach, &mut tree, meter)?;
    let mut branches = Vec::new();
    tree.reset(&tray.start);
    nearby.remove(&folded(tray.start.hash));
    while tree.width() > 0 {
        for index in 0..tree.width() {
            // Taking each position out of the set keeps the search from coming round to it again.
            let moves =
                tree.expand(index, 0..slots, |_, branch, hash| branches.extend(nearby.remove(&hash).then_some(branch)));
            meter.count(slots, moves)?;
        }
        let mut places = Vec::new();
        for &branch in branches.iter().filter(|branch| branch.made.slot() < tray.named) {
            tree.places(branch.parent as usize).clone_into(&mut places);
            places[branch.made.slot()] = branch.made.to();
            if tray.steps_left(&places) == 0 {
                return Ok(tree.path(branch));
            }
        }
        tree.grow(branches.drain(..));
    }
    Err(Limit::Effort)
}

fn surroundings(
    tray: &Tray,
    paths: &[&[Move]],
    reach: usize,
    tree: &mut Tree,
    meter: &mut Meter,
) -> Result<HashSet<u64>, Limit> {
    let (mut nearby, mut branches, slots) = (HashSet::with_capacity(reach), Vec::new(), tray.sizes.len());
    tree.reset(&tray.start);
    nearby.insert(folded(tray.start.hash));
    for path in paths {
        let mut position = tray.start.clone();
        for made in path.chunks(1) {
            tray.play(&mut position, made);
            if nearby.insert(folded(position.hash)) {
                tree.add_root(&position);
            }
        }
    }
    while tree.width() > 0 {
        for index in 0..tree.width() {
            let is_new = |nearby: &mut HashSet<_>, hash| nearby.len() < reach && nearby.insert(hash);
            let moves = tree.expand(index, 0..slots, |_, branch, hash| {
                branches.extend(is_new(&mut nearby, hash).then_some(branch))
            });
            meter.count(slots, moves)?;
            if nearby.len() >= reach {
                return Ok(nearby);
            }
        }
        tree.grow(branches.drain(..));
    }
    Ok(nearby)
}
