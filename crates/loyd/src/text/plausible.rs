//! What else a grid of numbers could be. Nearly any is a sound jump maze, so that reading comes last.

use super::families::pieces::{self, Patch};
use super::fault::{Fault, Reading};
use super::forms::{self, coordinates};
use super::layout::Table;
use super::numbers::{Census, number};
use crate::blocks::Blocks;
use crate::error::ErrorCode;
use crate::grid::Size;

/// Whether the numbers are a set of tiles, perhaps mistyped.
pub(super) fn is_tiles(table: &Table<'_>) -> bool {
    let census = Census::of(&table.cells);
    census.is_complete() || census.is_nearly_complete()
}

/// Refuses `table`, which was cut from `lines`, if something other than a maze is plausible too.
pub(super) fn refuse_other_readings<'a>(table: &Table<'a>, lines: &[&'a str]) -> Reading<'a, ()> {
    refuse_several_tiles_boards(table)?;
    let is_maze_alone = |cell: &&str| matches!(*cell, "x" | "X" | "G" | "g" | "*");
    if table.cells.iter().any(is_maze_alone) && !has_mostly_long_jumps(table) {
        return Ok(());
    }
    let fits_blocks = table.size.rows.max(table.size.columns) <= Blocks::MAX_SIDE + 2;
    let (other, advice) = if !table.is_packed && forms::is_small(lines) && coordinates::lists_rectangles(lines) {
        ("a list of pieces by their coordinates, which loyd does not read", coordinates::HOW_TO_DRAW)
    } else if fits_blocks && has_rim(table) {
        (
            "numbered blocks inside a wall",
            "write # for the wall and . for empty, and name the goal, as in --goal '2 r4c2'",
        )
    } else if fits_blocks && has_patches(table) {
        (
            "blocks with numbered pieces",
            "give each piece a number of its own and each empty cell 0, and add --kind blocks",
        )
    } else if has_mostly_long_jumps(table) {
        ("mistyped tiles", "add --kind tiles to see which are wrong")
    } else if number(table.cells[0]) == Ok(0) {
        let fault =
            table.fault(0, ErrorCode::Ambiguous, "as a jump maze, this board would start on a 0, which has no move");
        return Err(fault.help("for a maze, name its --start; for another puzzle, add --kind tiles or --kind blocks"));
    } else {
        return Ok(());
    };
    let fault = Fault::new(ErrorCode::Ambiguous, format!("this could be a jump maze, or {other}"));
    Err(fault.help(format!("for a maze, add --kind jump; if not, {advice}")))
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
    let Some(empty) = ["-1", "_", "0"].into_iter().find(|mark| count(mark) >= 2) else { return false };
    let patches = pieces::patches(table, |cell| cell == empty, |_| false);
    let labels = || patches.chunk_by(|one, next| one.label == next.label);
    let large = || patches.iter().filter(|patch| patch.cells.len() > 1);
    let (in_large, filled) = (large().map(|patch| patch.cells.len()).sum::<usize>(), table.cells.len() - count(empty));
    // Numbers may name pieces, or shapes.
    let is_one_piece = |group: &[Patch<'_>]| group.len() == 1 || group.iter().all(|patch| patch.cells.len() == 1);
    let names_pieces = labels().all(is_one_piece) && large().nth(1).is_some() && in_large * 2 >= filled;
    let has_square = labels().any(|group| group.len() == 1 && forms::is_square(&group[0].cells));
    let are_rectangles = large().all(|patch| forms::extent(&patch.cells).is_some()) && in_large * 4 >= filled * 3;
    let names_shapes = table.cells.len() >= 16 && (has_square || are_rectangles || in_large == filled);
    table.cells.len() >= 9 && labels().nth(1).is_some() && (names_pieces || names_shapes && labels().nth(2).is_some())
}

/// Whether most numbers differ and are too large for any jump, as a tiles board's are.
fn has_mostly_long_jumps(table: &Table<'_>) -> bool {
    let side = table.size.rows.max(table.size.columns) as u32;
    let mut long: Vec<_> =
        table.cells.iter().flat_map(|cell| number(cell)).filter(|jump| jump.unsigned_abs() >= side).collect();
    let count = long.len();
    long.sort_unstable();
    long.dedup();
    table.cells.len() >= 6 && count * 2 >= table.cells.len() && long.len() * 2 > count.min(4 * side as usize)
}

/// A start above or beside its goal, or a list of boards, must not be taken for one maze.
fn refuse_several_tiles_boards<'a>(table: &Table<'a>) -> Reading<'a, ()> {
    const SMALLEST: usize = 6;
    const WIDEST_PAIRED: usize = 32;
    let Size { rows, columns } = table.size;
    let is_board = |cells: &[&str]| cells.len() >= SMALLEST && Census::of(cells).is_complete();
    let mut heights = (1..rows).filter(|&height| rows % height == 0);
    let below = heights.find(|height| table.cells.chunks(height * columns).all(is_board)).map(|rows| rows * columns);
    let is_board_in = |columns| is_board(&table.part(0..rows, columns).cells);
    let is_pair = |&half: &usize| {
        half * 2 == columns && half <= WIDEST_PAIRED && is_board_in(0..half) && is_board_in(half..columns)
    };
    match below.or_else(|| Some(columns / 2).filter(is_pair)) {
        Some(second) => Err(table
            .fault(
                second,
                ErrorCode::Ambiguous,
                "this could be one jump maze, or a second tiles board could begin here",
            )
            .help("put \"goal:\" above a goal, use --batch for several boards, or add --kind jump")),
        None => Ok(()),
    }
}
