//! What a recorded search needs to know about tiles.

use super::estimates::Estimates;
use super::model::Board;
use crate::analysis::PlainSearch;

impl PlainSearch for Board {
    const MOVE_SEPARATOR: &str = "";

    fn key(&self) -> Vec<u32> {
        self.tiles().to_vec()
    }

    fn estimate(&self) -> u32 {
        let tiles: Vec<_> = self.tiles().iter().map(|&tile| tile as u8).collect();
        Estimates::new(self).manhattan(&tiles)
    }
}
