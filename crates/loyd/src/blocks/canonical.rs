//! Writing a blocks puzzle as text.

use std::fmt;

use super::model::{Blocks, Matching};
use crate::grid::Cell;
use crate::scene::Ground;

pub(super) fn write(blocks: &Blocks, out: &mut impl fmt::Write) -> fmt::Result {
    writeln!(out, "metric: {}", blocks.metric)?;
    if blocks.matching != Matching::Label {
        writeln!(out, "match: {}", blocks.matching)?;
    }
    if blocks.rails {
        writeln!(out, "rails: yes")?;
    }
    writeln!(out)?;
    let ground = blocks.ground.iter().map(|ground| match ground {
        Ground::Wall => "#",
        Ground::Gate => "-",
        _ => ".",
    });
    write_grid(blocks, ground.collect(), blocks.pieces.iter().map(|block| &block.cells).enumerate(), out)?;
    writeln!(out, "\ngoal:")?;
    let targets = blocks.targets.iter().map(|target| (target.piece, &target.cells));
    write_grid(blocks, vec!["."; blocks.size.area()], targets, out)
}

fn write_grid<'a>(
    blocks: &'a Blocks,
    mut marks: Vec<&'a str>,
    placed: impl Iterator<Item = (usize, &'a Vec<Cell>)>,
    out: &mut impl fmt::Write,
) -> fmt::Result {
    for (piece, cells) in placed {
        for &cell in cells {
            marks[blocks.size.index(cell)] = &blocks.pieces[piece].label;
        }
    }
    marks.chunks(blocks.size.columns).try_for_each(|row| writeln!(out, "{}", row.concat()))
}
