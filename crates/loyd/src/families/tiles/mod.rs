//! Sliding tiles.

mod analysis;
mod catalogue;
mod distances;
mod estimates;
mod formats;
mod generate;
mod keyed;
mod model;
mod notation;
mod optimal;
mod parity;
mod player;
mod read;
mod replay;
mod scene;
mod solutions;
mod solve;
mod space;
mod suboptimal;
mod textbook;
mod trace;
mod wide;
mod write;

use std::io::{BufReader, Read};

use loyd_search::Budget;

pub(crate) use self::model::{Board, Goal};
pub use self::notation::Notation;
pub use self::optimal::{TableFile, TableStorage, Tables};
use self::space::PackedSpace;
pub use self::suboptimal::training;
use self::wide::WideSpace;
use crate::analysis::{Analysis, AnalysisOptions, Trace, plain_trace};
use crate::catalogue::Entry;
use crate::error::Error;
use crate::family::{Family, Job, KeyedMoves};
use crate::generate::StyleSpec;
use crate::grade::Grading;
use crate::grid::{Cell, Direction, Size};
use crate::puzzle::Puzzle;
use crate::scene::{Move, Piece, Scene, Square};
use crate::solve::Algorithm::{Astar, Auto, Beam, Bfs, Constructive, Dfs, Greedy, Idastar};
use crate::solve::Heuristic::{LinearConflict, Manhattan, Misplaced, Pdb};
use crate::solve::{Algorithm, Heuristic, ListEnd, Moves, Searched, SolveOptions, Verdict, Visitor, unreadable};

impl Family for Board {
    const CATALOGUE: &[Entry] = catalogue::ENTRIES;
    const STYLES: &[StyleSpec] = generate::STYLES;
    const ALGORITHMS: &[Algorithm] = &[Auto, Bfs, Dfs, Astar, Idastar, Greedy, Beam, Constructive];
    const HEURISTICS: &[Heuristic] = &[Heuristic::None, Misplaced, Manhattan, LinearConflict, Pdb];
    const NOTATIONS: &[Notation] = Notation::ALL;
    const IS_REVERSIBLE: bool = true;
    const HAS_ANYTIME_SEARCH: bool = true;
    const STOPS_AT_MAX_LENGTH: bool = true;

    fn size(&self) -> Size {
        Board::size(self)
    }

    fn grading(&self) -> Grading {
        Grading { decision_weight: 1, medium_from: 25, hard_from: 62 }
    }

    fn rules(&self) -> Vec<String> {
        scene::rules(self)
    }

    fn scene(&self) -> Scene {
        scene::scene(self)
    }

    /// Each tile is a piece, with three small allocations.
    fn scene_bytes(&self) -> usize {
        Board::size(self).area() * (size_of::<Square>() + size_of::<Piece>() + 3 * 32)
    }

    fn is_solved(&self) -> bool {
        self.tiles() == self.goal()
    }

    fn legal_moves(&self) -> Vec<Move> {
        Direction::ALL.into_iter().filter_map(|direction| scene::describe(self, direction)).collect()
    }

    fn count_moves(&self, most: usize) -> usize {
        Direction::ALL.into_iter().filter_map(|direction| self.beside_blank(direction)).take(most).count()
    }

    fn split_moves<'a>(&self, moves: &'a str) -> impl Iterator<Item = &'a str> + use<'a> {
        notation::split(moves)
    }

    fn play(&mut self, text: &str) -> Result<Move, String> {
        let direction = notation::direction(text).ok_or(notation::HOW_TO_WRITE)?;
        let played = scene::describe(self, direction).ok_or(replay::OFF_THE_BOARD)?;
        self.slide(direction);
        Ok(played)
    }

    fn with_goal(&self, end: &Self) -> Option<Self> {
        Some(Self::new(Board::size(self), self.tiles().to_vec(), end.tiles()))
    }

    fn obstacle(&self) -> Option<String> {
        parity::obstacle(self)
    }

    fn solve(&self, options: &SolveOptions, budget: &Budget) -> Result<Searched, Error> {
        solve::solve(self, options, budget)
    }

    /// A solution may have billions of moves, so it is left to the tests and to `verify`.
    fn check_solution(&self, _: &Moves) -> Result<Option<Vec<Cell>>, String> {
        Ok(None)
    }

    /// The moves are read as they come, so there may be any number of them.
    fn verify(&self, source: &mut dyn Read, notation: Notation) -> Result<Verdict, Error> {
        let mut failure = None;
        let bytes = BufReader::with_capacity(1 << 16, source).bytes();
        let bytes = bytes.map_while(|byte| byte.map_err(|error| failure = Some(error)).ok());
        let verdict = replay::replay(self, notation, bytes);
        failure.map_or(Ok(verdict), |error| Err(unreadable(error)))
    }

    fn rewrite(&self, moves: &Moves, notation: Notation) -> Moves {
        notation::rewrite(self, moves, notation)
    }

    fn shortest_solutions(
        &self,
        puzzle: &Puzzle,
        options: &SolveOptions,
        budget: &Budget,
        visit: Visitor,
    ) -> Result<ListEnd, Error> {
        solutions::by_solving(puzzle, &options.for_proofs(), budget, visit)
    }

    fn analyze(&self, puzzle: &Puzzle, options: &AnalysisOptions, budget: &Budget) -> Result<Analysis, Error> {
        analysis::analyze(puzzle, options, budget)
    }

    fn trace(&self, algorithm: Algorithm, max_steps: usize, budget: &Budget) -> Result<Trace, Error> {
        plain_trace(self, algorithm, max_steps, budget)
    }

    fn keyed(&self) -> Result<Box<dyn KeyedMoves>, Error> {
        Ok(Box::new(keyed::KeyedBoard::new(self)?))
    }

    fn with_space<J: Job>(&self, job: J) -> Result<J::Output, Error> {
        Ok(match PackedSpace::new(self) {
            Ok(space) => job.run(space),
            Err(_) => job.run(WideSpace::new(self)?),
        })
    }
}
