//! The features of a whole position, found the plain way: for learning, and to test the tables against.

use super::features::{self, Content, Target};
use super::pairs::AROUND;
use crate::families::tiles::suboptimal::frame::Frame;
use crate::families::tiles::suboptimal::grid::{Coord, Grid};
use crate::families::tiles::{Board, Goal, parity};
use crate::grid::{Direction, Size};
use crate::random::Random;

/// A solvable board whose start and goal are both random.
pub(crate) fn shuffled(rows: usize, columns: usize, random: &mut Random) -> Board {
    let size = Size::new(rows, columns);
    let (mut tiles, mut goal) = (Goal::Standard.tiles(size), Goal::Standard.tiles(size));
    random.shuffle(&mut goal);
    loop {
        random.shuffle(&mut tiles);
        let board = Board::new(size, tiles.clone(), goal.clone());
        if parity::obstacle(&board).is_none() {
            return board;
        }
    }
}

pub(super) fn target(grid: &Grid) -> Target {
    Target { rows: grid.rows as isize, columns: grid.columns as isize, blank_home: grid.coord(grid.blank_home()) }
}

/// The home of the tile in `coord`; `None` for the blank.
pub(super) fn home(grid: &Grid, coord: Coord) -> Option<Coord> {
    Some(grid.cell(coord)).filter(|&cell| cell != grid.blank()).map(|cell| grid.coord(grid.tile_in(cell)))
}

/// Every feature of a position, found the plain way.
pub(super) fn all_features(grid: &Grid, emit: &mut impl FnMut(usize, f32)) {
    let (frame, target) = (Frame::whole(grid), target(grid));
    let homes: Vec<_> = frame.coords().map(|coord| home(grid, coord)).collect();
    let content = |coord| {
        homes[grid.cell(coord)].map_or(Content::Blank, |home| Content::Tile((home.0 - coord.0, home.1 - coord.1)))
    };
    for (coord, &home) in frame.coords().zip(&homes) {
        match home {
            Some(home) => target.tile(home, coord, emit),
            None => target.blank(coord, emit),
        }
        for offset in AROUND.into_iter().filter(|&offset| offset > (0, 0)) {
            let other = (coord.0 + offset.0, coord.1 + offset.1);
            if frame.contains(other) {
                features::neighbours(content(coord), offset, content(other), emit);
            }
        }
    }
    let tiles: Vec<_> = frame.coords().zip(homes).filter_map(|(coord, home)| Some((coord, home?))).collect();
    let turned: Vec<_> = tiles.iter().map(|&(coord, home)| ((coord.1, coord.0), (home.1, home.0))).collect();
    for (mut tiles, lines) in [(tiles, frame.rows), (turned, frame.columns)] {
        tiles.sort_unstable();
        for (index, &(coord, home)) in tiles.iter().enumerate() {
            for &(other, other_home) in tiles[index..].iter().take_while(|(other, _)| other.0 <= coord.0 + 1) {
                if (other.1 - coord.1) * (other_home.1 - home.1) < 0 {
                    features::conflict((coord.0, home.0), (other.0, other_home.0), [Some(0), Some(lines - 1)], emit);
                }
            }
        }
    }
}

pub(super) fn after(grid: &Grid, path: &[Direction]) -> Grid {
    let mut grid = grid.position();
    grid.slide_all(path);
    grid
}
