//! What a recorded search needs to know about tiles.

use super::estimates;
use super::model::Tiles;
use crate::analysis::PlainSearch;

impl PlainSearch for Tiles {
    fn key(&self) -> Vec<u32> {
        self.labels().collect()
    }

    fn estimate(&self) -> u32 {
        estimates::by_axis(self, self.labels()).iter().sum::<u64>() as u32
    }
}
