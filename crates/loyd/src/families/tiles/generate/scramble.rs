//! Mixing a board.

use crate::families::tiles::board::Board;
use crate::families::tiles::parity::is_solvable;
use crate::grid::Direction;
use crate::random::Random;

/// A board with the goal of `board`. Every solvable one is equally likely.
pub(super) fn uniform(board: &Board, random: &mut Random) -> Board {
    let mut tiles = board.tiles().to_vec();
    random.shuffle(&mut tiles);
    let shuffled = Board::new(board.size(), tiles.clone(), board.goal());
    if is_solvable(&shuffled) {
        return shuffled;
    }
    // Swapping two fixed tiles pairs each unsolvable board with its own solvable one.
    for tile in tiles.iter_mut().filter(|tile| matches!(tile, 1 | 2)) {
        *tile = 3 - *tile;
    }
    Board::new(board.size(), tiles, board.goal())
}

/// The board after `moves` random moves. None undoes the one before, and most take a tile away from its place.
pub(super) fn random_walk(board: &Board, moves: usize, random: &mut Random) -> Board {
    let (mut board, homes, size) = (board.clone(), board.homes(), board.size());
    let distance = |index: usize, tile: u32| {
        let (cell, home) = (size.cell(index), size.cell(homes[tile as usize] as usize));
        cell.row.abs_diff(home.row) + cell.column.abs_diff(home.column)
    };
    let (mut last, mut weighted) = (None, Vec::new());
    for _ in 0..moves {
        weighted.clear();
        for direction in Direction::ALL.into_iter().filter(|direction| Some(direction.opposite()) != last) {
            let Some(from) = board.beside_blank(direction) else { continue };
            let tile = board.tiles()[from];
            let is_outward = distance(board.blank(), tile) > distance(from, tile);
            weighted.extend(std::iter::repeat_n(direction, if is_outward { 4 } else { 1 }));
        }
        let direction = random.pick(&weighted);
        board.slide(direction);
        last = Some(direction);
    }
    board
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::grid::Size;

    #[test]
    fn every_solvable_board_is_equally_likely() {
        let (solved, mut random) = (Board::new(Size::new(2, 2), vec![1, 2, 3, 0], [1, 2, 3, 0]), Random::new(1));
        let mut counts = BTreeMap::new();
        for board in std::iter::repeat_with(|| uniform(&solved, &mut random)).take(12_000) {
            assert!(is_solvable(&board));
            *counts.entry(board.tiles().to_vec()).or_insert(0) += 1;
        }
        assert_eq!(counts.len(), 12);
        assert!(counts.values().all(|count| (880..1120).contains(count)), "{counts:?}");
    }
}
