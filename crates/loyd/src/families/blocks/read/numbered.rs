//! Telling blocks that are written in numbers, which would also pass for a maze.

use super::pieces::{self, Patch};
use crate::families::blocks::Blocks;
use crate::families::blocks::formats::{self, coordinates};
use crate::text::Fit;
use crate::text::layout::Table;

/// Whether `table`, which was cut from `lines`, could be meant as blocks.
pub(super) fn fit(table: &Table<'_>, lines: &[&str]) -> Fit {
    let is_too_large = table.size.rows.max(table.size.columns) > Blocks::MAX_SIDE + 2;
    if is_too_large || table.is_line() || table.cells.iter().any(|cell| matches!(*cell, "x" | "X" | "G" | "g" | "*")) {
        Fit::No
    } else if !table.is_packed && formats::is_small(lines) && coordinates::lists_rectangles(lines) {
        Fit::Rival("a list of pieces by their coordinates, which loyd does not read", coordinates::HOW_TO_DRAW)
    } else if has_rim(table) {
        Fit::Rival(
            "numbered blocks inside a wall",
            "write # for the wall and . for empty, and name the goal, as in `goal: 2 r4c2`",
        )
    } else if has_patches(table) {
        Fit::Rival(
            "blocks with numbered pieces",
            "give each piece a number of its own and each empty cell 0, and add `kind: blocks`",
        )
    } else {
        Fit::No
    }
}

/// Whether one number runs round the board, but for a narrow opening, with other numbers and empty cells inside.
fn has_rim(table: &Table<'_>) -> bool {
    const WIDEST_OPENING: usize = 3;
    let (size, wall) = (table.size, table.cells[0]);
    let cells = |on_rim| {
        size.cells().zip(&table.cells).filter(move |&(at, _)| size.is_on_rim(at) == on_rim).map(|(_, &cell)| cell)
    };
    let opening: Vec<_> = cells(true).filter(|&cell| cell != wall).collect();
    let is_wall =
        opening.len() <= WIDEST_OPENING.min(size.area() / 10) && opening.iter().all(|&cell| cell == opening[0]);
    let has_piece = cells(false).any(|cell| cell != wall && cell != "0");
    let has_floor = cells(false).filter(|&cell| cell == "0").count() > usize::from(!has_piece);
    size.rows.min(size.columns) >= 4 && is_wall && wall != "0" && (has_floor || has_piece && opening.contains(&"-1"))
}

/// Whether equal numbers lie together as pieces do, beside a few empty cells.
fn has_patches(table: &Table<'_>) -> bool {
    let count = |mark: &str| table.cells.iter().filter(|&&cell| cell == mark).count();
    let Some(empty) =
        ["-1", "_", "0"].into_iter().find(|mark| count(mark) >= 2).or(Some("0").filter(|mark| count(mark) == 1))
    else {
        return false;
    };
    let patches = pieces::patches(table, |cell| cell == empty, |_| false);
    let labels = || patches.chunk_by(|one, next| one.label == next.label);
    let large = || patches.iter().filter(|patch| patch.cells.len() > 1);
    let (in_large, filled) = (large().map(|patch| patch.cells.len()).sum::<usize>(), table.cells.len() - count(empty));
    // Numbers may name pieces, or shapes.
    let is_one_piece = |group: &[Patch<'_>]| group.len() == 1 || group.iter().all(|patch| patch.cells.len() == 1);
    let names_pieces = labels().all(is_one_piece) && large().nth(1).is_some() && in_large * 2 >= filled;
    let has_square = labels().any(|group| group.len() == 1 && formats::is_square(&group[0].cells));
    if count(empty) == 1 {
        return labels().all(|group| group.len() == 1)
            && labels().nth(3).is_some()
            && (has_square || large().nth(2).is_some());
    }
    let are_rectangles = large().all(|patch| formats::extent(&patch.cells).is_some()) && in_large * 4 >= filled * 3;
    let names_shapes = table.cells.len() >= 16 && (has_square || are_rectangles || in_large == filled);
    table.cells.len() >= 9 && labels().nth(1).is_some() && (names_pieces || names_shapes && labels().nth(2).is_some())
}
