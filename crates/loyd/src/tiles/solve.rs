//! Choosing a method for a board.

use loyd_search::{Budget, Search, astar, bfs};

use super::board::Board;
use super::space::PackedSpace;
use super::{notation, proof, short};
use crate::error::Error;
use crate::family::MoveSpace;
use crate::moves::Moves;
use crate::options::{Algorithm, SolveOptions};

/// Up to this many cells, the default is a proof however long it takes.
const MOST_CELLS_ALWAYS_PROVED: usize = 16;

pub(super) fn solve(board: &Board, options: &SolveOptions, budget: &Budget) -> Result<Search<Moves>, Error> {
    use Algorithm::{Astar, Auto, Beam, Bfs, Constructive, Dfs, Idastar};
    let must_prove = options.optimal || board.size().area() <= MOST_CELLS_ALWAYS_PROVED;
    Ok(match options.algorithm {
        Dfs => return Err(Dfs.unsuitable("sliding tiles", &[Auto, Bfs, Astar, Idastar, Beam, Constructive])),
        Bfs | Astar => {
            let space = PackedSpace::new(board)?;
            let search = if options.algorithm == Bfs { bfs(&space, budget) } else { astar(&space, budget) };
            search.map(|path| space.moves(&path))
        }
        Idastar => prove(board, options, budget),
        Auto if must_prove => prove(board, options, budget),
        Auto | Beam | Constructive => short::construct(board, budget),
    })
}

fn prove(board: &Board, options: &SolveOptions, budget: &Budget) -> Search<Moves> {
    if proof::supports(board.size()) {
        proof::shortest(board, options, budget).map(|path| notation::moves(&path))
    } else {
        short::prove(board, budget)
    }
}
