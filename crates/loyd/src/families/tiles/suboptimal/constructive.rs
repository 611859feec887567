//! Solves any solvable board a line at a time, in time linear in the number of moves.

use super::band::Band;
use super::frame::Frame;
use super::grid::Grid;
use super::path::reversed;
use crate::grid::Direction;

/// Streaming keeps this many moves back, since later moves may still cancel them.
const KEPT_BACK: usize = 1 << 12;
/// Streaming hands moves on in pieces of at least this many.
const PIECE: usize = 1 << 16;

/// Solves `grid`, adding to its path.
pub(super) fn solve(grid: &mut Grid) {
    let Ok(()) = solve_with(grid, |_| Ok::<(), std::convert::Infallible>(()));
}

/// Solves `grid` in constant memory beyond the board, handing the moves to `emit` piece by piece.
pub(super) fn stream<E>(grid: &Grid, mut emit: impl FnMut(&[Direction]) -> Result<(), E>) -> Result<(), E> {
    let mut grid = grid.position();
    solve_with(&mut grid, |path| {
        if path.len() >= PIECE + KEPT_BACK {
            let ready = path.len() - KEPT_BACK;
            emit(&path[..ready])?;
            path.drain(..ready);
        }
        Ok(())
    })?;
    emit(&grid.path)
}

/// Calls `after_tile` with the path each time that a tile is placed.
fn solve_with<E>(grid: &mut Grid, mut after_tile: impl FnMut(&mut Vec<Direction>) -> Result<(), E>) -> Result<(), E> {
    if grid.rows == 1 || grid.columns == 1 {
        slide_blank_home(grid);
        return Ok(());
    }
    let mut rest = Frame::around_disorder(grid, 1);
    while rest.area() > 4 {
        let mut line = next_band(grid, rest, 1);
        while line.place_next(grid) {
            after_tile(&mut grid.path)?;
        }
        rest = line.frame.without_top(1);
    }
    rotate_home(grid, rest);
    Ok(())
}

/// Up to `height` lines across the longer axis of `rest`, on the side away from the blank's home.
///
/// The home is in the far half, so it is never in the band, and at least two lines remain.
pub(super) fn next_band(grid: &Grid, rest: Frame, height: isize) -> Band {
    let upright = if rest.rows >= rest.columns { rest } else { rest.transposed() };
    let frame = upright.with_top_far_from(grid, grid.blank_home()).with_left_near_blank(grid);
    Band::new(frame, height.min(frame.coord(grid, grid.blank_home()).0).min(frame.rows - 2))
}

/// On a board one cell wide no tile can pass another, so this is all there is to do.
fn slide_blank_home(grid: &mut Grid) {
    let forward = if grid.rows == 1 { Direction::Right } else { Direction::Down };
    while grid.blank() != grid.blank_home() {
        grid.slide(if grid.blank() < grid.blank_home() { forward } else { forward.opposite() });
    }
}

/// The twelve solvable positions of the last 2x2 form one ring: go round it the shorter way.
fn rotate_home(grid: &mut Grid, square: Frame) {
    let mut ring = Vec::new();
    let mut solved_after = 0;
    for turn in 0..12 {
        if square.coords().all(|coord| square.find(grid, coord) == coord) {
            solved_after = turn;
        }
        let (row, column) = square.blank(grid);
        let step = square.step(
            [[Direction::Right, Direction::Down], [Direction::Up, Direction::Left]][row as usize][column as usize],
        );
        grid.swap_blank_with(grid.blank().wrapping_add_signed(grid.stride(step)));
        ring.push(step);
    }
    let (forward, backward) = ring.split_at(solved_after);
    grid.slide_all(&if solved_after <= 6 { forward.to_vec() } else { reversed(backward) });
    debug_assert!(grid.is_solved());
}
