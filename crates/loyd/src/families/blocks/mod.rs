//! Sliding blocks of any shape.

mod analysis;
mod catalogue;
mod formats;
mod generate;
mod grouped;
mod instructions;
mod keys;
mod klotski;
mod labels;
mod model;
mod packed;
#[cfg(test)]
pub(super) mod plain_search;
mod read;
mod scene;
mod solve;
mod suboptimal;
mod survey;
#[cfg(test)]
mod tests;
mod trace;
mod write;

use loyd_search::Budget;

pub(crate) use self::model::{Block, Blocks, KLOTSKI_SIZE, Matching, Metric, Target, shape};
use self::packed::{Geometry, Packed, PackedJob, Width, pack, pack_without_keys};
use self::survey::Survey;
use self::write::{DEFAULT_SINGLES, EMPTY_MARKS, spare_labels};
use crate::analysis::{Analysis, AnalysisOptions, Trace, plain_trace};
use crate::catalogue::Entry;
use crate::error::Error;
use crate::family::{Family, Job, KeyedMoves};
use crate::generate::StyleSpec;
use crate::grade::Grading;
use crate::grid::{Cell, Direction, Size};
use crate::instructions::{Instructions, Phrase};
use crate::puzzle::Puzzle;
use crate::scene::{Ground, Move, Scene};
use crate::solve::Algorithm::{Astar, Auto, Beam, Bfs, Dfs, Greedy, Idastar};
use crate::solve::{Algorithm, Moves, Searched, SolveOptions};

impl Family for Blocks {
    const CATALOGUE: &[Entry] = catalogue::ENTRIES;
    const PHRASES: &[Phrase] = instructions::PHRASES;
    const STYLES: &[StyleSpec] = generate::STYLES;
    const ALGORITHMS: &[Algorithm] = &[Auto, Bfs, Dfs, Astar, Idastar, Greedy, Beam];
    const IS_REVERSIBLE: bool = true;

    /// A piece that stands on a gate hides it.
    fn is_plain(&self) -> bool {
        self.pieces.iter().flat_map(|piece| &piece.cells).all(|&cell| self.ground_at(cell) != Ground::Gate)
    }

    fn size(&self) -> Size {
        self.size
    }

    fn grading(&self) -> Grading {
        let (medium_from, hard_from) = if self.rails { (18, 36) } else { (40, 100) };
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

    fn has_goals_by_shape(&self) -> bool {
        self.matching == model::Matching::Shape
    }

    fn is_solved(&self) -> bool {
        self.meets_goal()
    }

    fn legal_moves(&self) -> Vec<Move> {
        (0..self.pieces.len()).flat_map(|piece| self.legal_moves_of(piece)).collect()
    }

    fn legal_moves_of(&self, piece: usize) -> Vec<Move> {
        let paths = if piece < self.pieces.len() { self.paths(piece) } else { Vec::new() };
        paths.iter().map(|path| scene::describe(self, piece, path)).collect()
    }

    fn movable_pieces(&self) -> Vec<usize> {
        let can_step = |&piece: &usize| Direction::ALL.iter().any(|&direction| self.slid(piece, &[direction]).is_ok());
        (0..self.pieces.len()).filter(can_step).collect()
    }

    fn count_moves(&self, most: usize) -> usize {
        let mut count = 0;
        for piece in 0..self.pieces.len() {
            if count < most {
                count += self.paths(piece).len();
            }
        }
        count.min(most)
    }

    fn play(&mut self, text: &str) -> Result<Move, String> {
        let (piece, path) = scene::read_move(self, text)?;
        let cells = self.slid(piece, &path)?;
        let played = scene::describe(self, piece, &path);
        self.pieces[piece].cells = cells;
        Ok(played)
    }

    /// Every piece is then named, and so may enter gates.
    fn with_goal(&self, end: &Self) -> Option<Self> {
        let targets = end.pieces.iter().enumerate().map(|(piece, block)| Target { piece, cells: block.cells.clone() });
        Some(Self { targets: targets.collect(), matching: Matching::Label, ..self.clone() })
    }

    fn solve(&self, options: &SolveOptions, budget: &Budget) -> Result<Searched, Error> {
        solve::solve(self, options, budget)
    }

    /// As playing the moves, without putting each into words.
    fn check_solution(&self, moves: &Moves) -> Result<Option<Vec<Cell>>, String> {
        let (mut blocks, mut occupants) = (self.clone(), self.occupants());
        for text in moves.to_string().split_ascii_whitespace() {
            let (piece, path) = scene::read_move(&blocks, text)?;
            blocks.slide(&mut occupants, piece, &path)?;
        }
        if blocks.meets_goal() { Ok(None) } else { Err("they do not end on the goal".into()) }
    }

    fn space_bytes(&self) -> usize {
        const NEGLIGIBLE: usize = 1 << 20;
        if self.pieces.len() * self.size.area() * packed::BYTES_PER_PLACE < NEGLIGIBLE {
            return 0;
        }
        Geometry::new(self).packed_bytes().saturating_sub(NEGLIGIBLE)
    }

    fn analyze(&self, puzzle: &Puzzle, options: &AnalysisOptions, budget: &Budget) -> Result<Analysis, Error> {
        analysis::analyze(self, puzzle, options, budget)
    }

    fn trace(&self, algorithm: Algorithm, max_steps: usize, budget: &Budget) -> Result<Trace, Error> {
        plain_trace(self, algorithm, max_steps, budget)
    }

    fn keyed(&self) -> Result<Box<dyn KeyedMoves>, Error> {
        Ok(pack(Geometry::new(self), packed::WithKeys))
    }

    fn with_space<J: Job>(&self, job: J) -> Result<J::Output, Error> {
        Ok(pack_without_keys(Geometry::new(self), AtAnyWidth(job)))
    }
}

struct AtAnyWidth<J>(J);

impl<J: Job> PackedJob for AtAnyWidth<J> {
    type Output = J::Output;

    fn run<W: Width>(self, packed: Packed<W>) -> J::Output {
        self.0.run(packed)
    }
}
