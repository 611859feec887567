//! Choosing a method for a board.

use loyd_search::{Budget, Search, bfs};

use super::board::Board;
use super::space::PackedSpace;
use crate::error::Error;
use crate::family::MoveSpace;
use crate::moves::Moves;
use crate::options::SolveOptions;

pub(super) fn solve(board: &Board, _options: &SolveOptions, budget: &Budget) -> Result<Search<Moves>, Error> {
    let space = PackedSpace::new(board)?;
    Ok(bfs(&space, budget).map(|path| space.moves(&path)))
}
