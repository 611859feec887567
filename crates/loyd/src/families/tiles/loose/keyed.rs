//! A packed board as the key of a search on disk, where the dense code for exact boards does not apply.

use loyd_search::{Keyed, Space};

use crate::error::Error;
use crate::families::tiles::model::Tiles;
use crate::families::tiles::space::{LABEL_BITS, PackedSpace};
use crate::family::{KeyedMoves, MoveSpace};
use crate::solve::Moves;

pub(in crate::families::tiles) struct KeyedTiles(PackedSpace);

impl KeyedTiles {
    pub fn new(tiles: &Tiles) -> Result<Self, Error> {
        PackedSpace::new(tiles).map(Self)
    }

    fn words(&self) -> usize {
        self.key_bits().div_ceil(64)
    }

    fn push(&self, state: u128, keys: &mut Vec<u64>) {
        keys.extend(&[state as u64, (state >> 64) as u64][..self.words()]);
    }
}

fn state(key: &[u64]) -> u128 {
    key.iter().rev().fold(0, |state, &word| state << 64 | u128::from(word))
}

impl Keyed for KeyedTiles {
    fn identity(&self) -> String {
        let (tiles, start) = (&self.0.tiles, self.0.tiles.labels().collect::<Vec<_>>());
        format!("loose tiles, keys 1, {} in {}, from {start:?} to {:?}", tiles.size(), tiles.metric, tiles.goal())
    }

    fn key_bits(&self) -> usize {
        self.0.tiles.size().area() * LABEL_BITS
    }

    fn start(&self) -> Vec<u64> {
        let mut key = Vec::new();
        self.push(self.0.start(), &mut key);
        key
    }

    fn expand(&self, keys: &[u64], successors: &mut Vec<u64>) {
        keys.chunks_exact(self.words())
            .for_each(|key| self.0.successors(state(key), |next| self.push(next, successors)));
    }

    fn find_goal(&self, keys: &[u64]) -> Option<usize> {
        keys.chunks_exact(self.words()).position(|key| self.0.is_goal(state(key)))
    }
}

impl KeyedMoves for KeyedTiles {
    fn moves(&self, path: &[Vec<u64>]) -> Moves {
        self.0.moves(&path.iter().map(|key| state(key)).collect::<Vec<_>>())
    }
}
