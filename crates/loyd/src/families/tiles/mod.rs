//! Sliding tiles.

mod analysis;
mod board;
mod catalogue;
mod distances;
mod estimates;
mod formats;
mod generate;
mod instructions;
mod keyed;
mod loose;
mod model;
mod moves;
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
mod write;

use std::io::{BufReader, Read};

use loyd_search::Budget;

pub(crate) use self::board::{Board, Goal};
use self::model::Metric;
pub(crate) use self::model::Tiles;
pub use self::notation::Notation;
pub use self::optimal::{TableFile, TableStorage, Tables};
use self::space::{PackedSpace, WideSpace};
pub use self::suboptimal::training;
use crate::analysis::{Analysis, AnalysisOptions, Trace, plain_trace};
use crate::catalogue::Entry;
use crate::error::{Error, ErrorCode};
use crate::family::{Family, Job, KeyedMoves};
use crate::generate::StyleSpec;
use crate::grade::Grading;
use crate::grid::{Cell, Size};
use crate::instructions::{Instructions, Phrase};
use crate::puzzle::Puzzle;
use crate::scene::{Move, Piece, Scene, Square};
use crate::solve::Algorithm::{Astar, Auto, Beam, Bfs, Constructive, Dfs, Greedy, Idastar};
use crate::solve::Heuristic::{LinearConflict, Manhattan, Misplaced, Pdb};
use crate::solve::{
    Algorithm, Heuristic, ListEnd, Moves, Searched, SolveOptions, Verdict, Visitor, list_from_graph, read_moves,
    unreadable,
};

/// Up to this many positions, listing solutions from the graph is quicker than solving each position on the way.
const MAX_POSITIONS_MAPPED: f64 = 1e6;

impl Family for Tiles {
    const CATALOGUE: &[Entry] = catalogue::ENTRIES;
    const PHRASES: &[Phrase] = instructions::PHRASES;
    const STYLES: &[StyleSpec] = generate::STYLES;
    const ALGORITHMS: &[Algorithm] = &[Auto, Bfs, Dfs, Astar, Idastar, Greedy, Beam, Constructive];
    const HEURISTICS: &[Heuristic] = &[Heuristic::None, Misplaced, Manhattan, LinearConflict, Pdb];
    const NOTATIONS: &[Notation] = Notation::ALL;
    const IS_REVERSIBLE: bool = true;
    const HAS_ANYTIME_SEARCH: bool = true;
    const STOPS_AT_MAX_LENGTH: bool = true;

    fn size(&self) -> Size {
        Tiles::size(self)
    }

    fn grading(&self) -> Grading {
        let (medium_from, hard_from) = if self.metric == Metric::Steps { (25, 62) } else { (16, 40) };
        Grading { decision_weight: 1, medium_from, hard_from }
    }

    fn rules(&self) -> Vec<String> {
        scene::rules(self)
    }

    fn instructions(&self) -> Instructions {
        instructions::instructions(self)
    }

    fn scene(&self) -> Scene {
        scene::scene(self)
    }

    /// Each tile is a piece, with three small allocations.
    fn scene_bytes(&self) -> usize {
        Tiles::size(self).area() * (size_of::<Square>() + size_of::<Piece>() + 3 * 32)
    }

    fn is_solved(&self) -> bool {
        self.meets_goal()
    }

    fn legal_moves(&self) -> Vec<Move> {
        self.slides().map(|slide| scene::describe(self, slide)).collect()
    }

    fn count_moves(&self, most: usize) -> usize {
        self.slides().take(most).count()
    }

    fn split_moves<'a>(&self, moves: &'a str) -> impl Iterator<Item = &'a str> + use<'a> {
        notation::split(self, moves)
    }

    fn move_separator(&self) -> &'static str {
        if self.has_several_blanks() { " " } else { "" }
    }

    fn play(&mut self, text: &str) -> Result<Move, String> {
        let slide = notation::read(self, text)?;
        self.check(slide)?;
        let played = scene::describe(self, slide);
        self.slide(slide)?;
        Ok(played)
    }

    fn with_goal(&self, end: &Self) -> Option<Self> {
        Some(Tiles::with_goal(self, end))
    }

    fn obstacle(&self) -> Option<String> {
        match self.exact().filter(|_| self.names().is_none()) {
            Some(board) => parity::obstacle(&board),
            None => loose::obstacle(self),
        }
    }

    fn solve(&self, options: &SolveOptions, budget: &Budget) -> Result<Searched, Error> {
        solve::solve(self, options, budget)
    }

    /// A classic board's solution may have billions of moves, so it is left to the tests and to `verify`.
    fn check_solution(&self, moves: &Moves) -> Result<Option<Vec<Cell>>, String> {
        const MAX_MOVES_CHECKED: u64 = 1 << 20;
        if self.is_classic() || moves.length() > MAX_MOVES_CHECKED {
            return Ok(None);
        }
        let verdict =
            self.verify(&mut moves.to_string().as_bytes(), Notation::Blank).map_err(|error| error.to_string())?;
        verdict.reason.map_or(Ok(None), Err)
    }

    /// One blank's moves are read as they come, so there may be any number of them.
    fn verify(&self, source: &mut dyn Read, notation: Notation) -> Result<Verdict, Error> {
        if self.has_several_blanks() {
            return Ok(replay::replay_named(self, &read_moves(source)?));
        }
        let mut failure = None;
        let bytes = BufReader::with_capacity(1 << 16, source).bytes();
        let bytes = bytes.map_while(|byte| byte.map_err(|error| failure = Some(error)).ok());
        let verdict = replay::replay(self, notation, bytes, |_| ());
        failure.map_or(Ok(verdict), |error| Err(unreadable(error)))
    }

    fn misfit_for(&self, notation: Notation) -> Option<&'static str> {
        notation::misfit(self, notation)
    }

    fn translate(&self, moves: &str, notation: Notation) -> Result<String, String> {
        replay::translate(self, moves, notation).map(|moves| moves.to_string())
    }

    fn rewrite(&self, moves: &Moves, notation: Notation) -> Moves {
        moves::rewrite(self, moves, notation)
    }

    fn shortest_solutions(
        &self,
        puzzle: &Puzzle,
        options: &SolveOptions,
        budget: &Budget,
        visit: Visitor,
    ) -> Result<ListEnd, Error> {
        if !self.is_classic()
            && Tiles::size(self).area() <= space::MAX_CELLS
            && loose::positions(self) <= MAX_POSITIONS_MAPPED
        {
            return list_from_graph(puzzle, budget, visit);
        }
        solutions::by_solving(puzzle, self.move_separator(), &options.for_proofs(), budget, visit)
    }

    fn is_solved_before_analysis(&self) -> bool {
        analysis::TILES_SOLVED_FIRST.contains(&self.size().area())
    }

    fn analyze(&self, puzzle: &Puzzle, options: &AnalysisOptions, budget: &Budget) -> Result<Analysis, Error> {
        analysis::analyze(puzzle, options, budget)
    }

    fn trace(&self, algorithm: Algorithm, max_steps: usize, budget: &Budget) -> Result<Trace, Error> {
        if self.metric == Metric::Slides {
            return Err(
                Error::new(ErrorCode::Unsupported, "a trace moves one tile at a time").with_help("use `metric: steps`")
            );
        }
        plain_trace(self, algorithm, max_steps, budget)
    }

    fn keyed(&self) -> Result<Box<dyn KeyedMoves>, Error> {
        Ok(match self.classic() {
            Some(board) => Box::new(keyed::KeyedBoard::new(&board)?),
            None => Box::new(loose::KeyedTiles::new(self)?),
        })
    }

    fn with_space<J: Job>(&self, job: J) -> Result<J::Output, Error> {
        Ok(match PackedSpace::new(self) {
            Ok(space) => job.run(space),
            Err(_) => job.run(WideSpace::new(self)?),
        })
    }
}
