//! The one list of families. Everything that is particular to a family is in its folder.

mod arrows;
mod blocks;
mod jump;
mod tiles;

#[cfg(test)]
mod tests;

pub use self::jump::{MazeFigures, Repair};
pub use self::tiles::{Notation, TableFile, TableStorage, Tables, training};

crate::family::register! {
    $
    Jump: jump::Maze, styles [Klondike, Rook, Sum];
    Blocks: blocks::Blocks, styles [Klotski, RushHour, Blocks];
    Tiles: tiles::Tiles, styles [Tiles];
    Arrows: arrows::ArrowMaze, styles [Alice, Arrows];
}
