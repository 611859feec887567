//! A puzzle as a search on disk sees it.

use std::fmt;

use loyd_search::Keyed;

use super::moves::Moves;
use crate::error::Error;
use crate::families::with_family;
use crate::family::{Family, KeyedMoves};
use crate::puzzle::Puzzle;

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
    /// This puzzle for a search on disk. It fails for mazes, whose moves cannot be undone, and for tile
    /// boards of more than 256 cells.
    pub fn keyed(&self) -> Result<KeyedPuzzle, Error> {
        with_family!(&self.model, family => family.keyed()).map(KeyedPuzzle)
    }
}
