//! A puzzle as a search on disk sees it.

use std::fmt;

use loyd_search::Keyed;

use crate::error::Error;
use crate::family::{Family, KeyedMoves};
use crate::moves::Moves;
use crate::puzzle::{Puzzle, with_family};

/// A puzzle's states as numbers, which is the form that the `loyd-explore` crate searches.
///
/// ```
/// let board: loyd::Puzzle = "1 2/0 3".parse()?;
/// let keyed = board.keyed()?;
/// let (space, mut successors) = (keyed.space(), Vec::new());
/// space.expand(&space.start(), &mut successors);
/// let goal = successors[space.find_goal(&successors).unwrap()];
/// assert_eq!(keyed.moves(&[space.start(), vec![goal]]).to_string(), "R");
/// # Ok::<(), loyd::Error>(())
/// ```
pub struct KeyedPuzzle(Box<dyn KeyedMoves>);

impl KeyedPuzzle {
    /// The states as users count them: no symmetry is folded.
    pub fn space(&self) -> &dyn Keyed {
        &*self.0
    }

    /// The moves along `path`.
    ///
    /// # Panics
    ///
    /// May panic unless `path` holds the start's key and then keys that are each one move from the last.
    pub fn moves(&self, path: &[Vec<u64>]) -> Moves {
        self.0.moves(path)
    }
}

impl fmt::Debug for KeyedPuzzle {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("KeyedPuzzle").field(&self.0.identity()).finish()
    }
}

impl Puzzle {
    /// This puzzle for a search on disk. It fails for jump mazes, whose moves cannot be undone, and for tile
    /// boards of more than 256 cells.
    pub fn keyed(&self) -> Result<KeyedPuzzle, Error> {
        with_family!(&self.model, family => family.keyed()).map(KeyedPuzzle)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn start_of(text: &str) -> (usize, Vec<u64>) {
        let keyed = text.parse::<Puzzle>().unwrap().keyed().unwrap();
        (keyed.space().key_bits(), keyed.space().start())
    }

    /// Saved searches hold keys. If these change, so must the number in the family's identity.
    #[test]
    fn keys_keep_their_meaning() {
        assert_eq!(start_of("8 6 7/2 5 4/3 0 1"), (19, vec![355_750]));
        assert_eq!(start_of("BAAC/BAAC/DEEF/DGHF/I..J"), (32, vec![389_067_196]));
    }

    /// Walks at random, and at each position compares the keys' successors with the plain model's moves.
    fn agrees_with_the_plain_model(text: &str) {
        let puzzle: Puzzle = text.parse().unwrap();
        let keyed = puzzle.keyed().unwrap();
        let (space, mut random) = (keyed.space(), crate::random::Random::new(5));
        let mut path = vec![space.start()];
        for _ in 0..25 {
            let (position, mut words) = (puzzle.after(&keyed.moves(&path).to_string()).unwrap(), Vec::new());
            let key = &path[path.len() - 1];
            assert_eq!(space.find_goal(key).is_some(), position.is_solved(), "{position}");
            space.expand(key, &mut words);
            let successors: BTreeSet<_> = words.chunks(key.len()).collect();
            assert_eq!(successors.len(), position.legal_moves().len(), "{position}");
            let next = random.pick(&Vec::from_iter(successors)).to_vec();
            words.clear();
            space.expand(&next, &mut words);
            assert!(words.chunks(key.len()).any(|back| back == key), "{position}");
            path.push(next);
        }
    }

    #[test]
    fn tile_keys_of_every_width_follow_the_rules() {
        for (rows, columns) in [(1, 4), (4, 1), (2, 2), (2, 5), (5, 3), (4, 5), (5, 5), (3, 11), (16, 16)] {
            let cells = rows * columns;
            let tiles: Vec<_> = (0..cells).map(|cell| ((cell + cells / 2) % cells).to_string()).collect();
            agrees_with_the_plain_model(&format!("kind: tiles\nsize: {rows}x{columns}\n{}", tiles.join(" ")));
        }
    }

    #[test]
    fn block_keys_of_every_width_follow_the_rules() {
        for (side, singles) in [(4, 11), (8, 3), (9, 30), (14, 60), (32, 200)] {
            let grid = |mark: &dyn Fn(usize) -> char| {
                let row = |row| (0..side).map(|column| mark(row * side + column)).collect::<String>();
                (0..side).map(row).collect::<Vec<_>>().join("\n")
            };
            let board = grid(&|cell| if cell < 2 { 'A' } else { ['.', 'b'][usize::from(cell < 2 + singles)] });
            let goal = grid(&|cell| if cell >= side * side - 2 { 'A' } else { '.' });
            agrees_with_the_plain_model(&format!("singles: b\nmetric: steps\n{board}\ngoal:\n{goal}"));
        }
    }
}
