//! Writing a tiles board as text.

use std::fmt;

use super::board::Goal;
use super::model::{Metric, Tiles};

pub(super) fn named_goal(tiles: &Tiles) -> Option<Goal> {
    Goal::ALL.iter().copied().find(|goal| tiles.names().is_none() && goal.tiles(tiles.size()) == tiles.goal())
}

pub(crate) fn write_canonical(tiles: &Tiles, out: &mut impl fmt::Write) -> fmt::Result {
    let goal = named_goal(tiles);
    if goal == Some(Goal::BlankFirst) {
        writeln!(out, "goal: {}", Goal::BlankFirst)?;
    }
    if tiles.metric != Metric::default() {
        writeln!(out, "metric: {}", tiles.metric)?;
    }
    writeln!(out)?;
    write_grid(tiles, tiles.labels(), out)?;
    if matches!(goal, None | Some(Goal::Snail)) {
        writeln!(out, "\ngoal:")?;
        write_grid(tiles, tiles.goal().iter().copied(), out)?;
    }
    Ok(())
}

fn write_grid(tiles: &Tiles, labels: impl Iterator<Item = u32>, out: &mut impl fmt::Write) -> fmt::Result {
    // Names are sorted by their length.
    let last = tiles.names().map_or(tiles.size().area(), <[_]>::len) as u32 - 1;
    let (width, columns) = (tiles.name(last).chars().count(), tiles.size().columns);
    for (index, label) in labels.enumerate() {
        write!(out, "{:>width$}{}", tiles.name(label), if (index + 1) % columns == 0 { '\n' } else { ' ' })?;
    }
    Ok(())
}
