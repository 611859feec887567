//! The features of a whole position, found the plain way: for learning, and to test the tables against.

use super::AROUND;
use super::features::{self, Content, Target};
use crate::families::tiles::suboptimal::frame::Frame;
use crate::families::tiles::suboptimal::grid::{Grid, Spot};
use crate::grid::Direction;

pub(super) fn target(grid: &Grid) -> Target {
    Target { rows: grid.rows as isize, columns: grid.columns as isize, blank_home: grid.spot(grid.blank_home()) }
}

/// The home of the tile in `spot`; `None` for the blank.
pub(super) fn home(grid: &Grid, spot: Spot) -> Option<Spot> {
    Some(grid.cell(spot)).filter(|&cell| cell != grid.blank()).map(|cell| grid.spot(grid.tile_in(cell)))
}

/// Every feature of a position, found the plain way.
pub(super) fn all_features(grid: &Grid, emit: &mut impl FnMut(usize, f32)) {
    let (frame, target) = (Frame::whole(grid), target(grid));
    let homes: Vec<_> = frame.spots().map(|spot| home(grid, spot)).collect();
    let content =
        |spot| homes[grid.cell(spot)].map_or(Content::Blank, |home| Content::Tile((home.0 - spot.0, home.1 - spot.1)));
    for (spot, &home) in frame.spots().zip(&homes) {
        match home {
            Some(home) => target.tile(home, spot, emit),
            None => target.blank(spot, emit),
        }
        for offset in AROUND.into_iter().filter(|&offset| offset > (0, 0)) {
            let other = (spot.0 + offset.0, spot.1 + offset.1);
            if frame.contains(other) {
                features::neighbours(content(spot), offset, content(other), emit);
            }
        }
    }
    let tiles: Vec<_> = frame.spots().zip(homes).filter_map(|(spot, home)| Some((spot, home?))).collect();
    let turned: Vec<_> = tiles.iter().map(|&(spot, home)| ((spot.1, spot.0), (home.1, home.0))).collect();
    for (mut tiles, lines) in [(tiles, frame.rows), (turned, frame.columns)] {
        tiles.sort_unstable();
        for (index, &(spot, home)) in tiles.iter().enumerate() {
            for &(other, other_home) in tiles[index..].iter().take_while(|(other, _)| other.0 <= spot.0 + 1) {
                if (other.1 - spot.1) * (other_home.1 - home.1) < 0 {
                    features::crossing((spot.0, home.0), (other.0, other_home.0), [Some(0), Some(lines - 1)], emit);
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
