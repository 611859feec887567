//! Arrow mazes: Robert Abbott's Alice mazes, and mazes in which a move goes any distance.

mod analysis;
mod catalogue;
mod generate;
mod instructions;
mod keys;
mod model;
mod notation;
mod read;
mod scene;
mod solve;
mod space;
#[cfg(test)]
mod tests;
mod write;

use loyd_search::Budget;

pub(crate) use self::model::ArrowMaze;
use self::model::{Rule, Square};
use self::space::ArrowSpace;
use crate::analysis::{Analysis, AnalysisOptions, Trace};
use crate::catalogue::Entry;
use crate::error::Error;
use crate::family::{Family, Job};
use crate::generate::StyleSpec;
use crate::grade::Grading;
use crate::grid::{Cell, Size};
use crate::instructions::{Instructions, Phrase};
use crate::maze::move_words;
use crate::puzzle::Puzzle;
use crate::scene::{Move, Scene};
use crate::solve::Algorithm::{Astar, Auto, Bfs, Dfs, Greedy, Idastar};
use crate::solve::{Algorithm, ListEnd, Moves, Searched, SolveOptions, Visitor};

impl Family for ArrowMaze {
    const CATALOGUE: &[Entry] = catalogue::ENTRIES;
    const PHRASES: &[Phrase] = instructions::PHRASES;
    const STYLES: &[StyleSpec] = generate::STYLES;
    const ALGORITHMS: &[Algorithm] = &[Auto, Bfs, Dfs, Astar, Idastar, Greedy];
    const IS_REVERSIBLE: bool = false;

    fn is_plain(&self) -> bool {
        self.state.stride <= 1
    }

    fn size(&self) -> Size {
        self.size
    }

    fn grading(&self) -> Grading {
        Grading { decision_weight: 1, medium_from: 14, hard_from: 26 }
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

    fn is_solved(&self) -> bool {
        self.square(self.state.cell) == Square::Goal
    }

    fn legal_moves(&self) -> Vec<Move> {
        self.jumps().map(|(compass, landed)| scene::describe(self, compass, landed)).collect()
    }

    fn split_moves<'a>(&self, moves: &'a str) -> impl Iterator<Item = &'a str> + use<'a> {
        move_words(moves)
    }

    fn play(&mut self, text: &str) -> Result<Move, String> {
        let (compass, distance) = notation::read(self, text)?;
        let landed = self.jump(compass, distance)?;
        let played = scene::describe(self, compass, landed);
        self.state = landed;
        Ok(played)
    }

    fn solve(&self, options: &SolveOptions, budget: &Budget) -> Result<Searched, Error> {
        solve::solve(self, options, budget)
    }

    fn check_solution(&self, moves: &Moves) -> Result<Option<Vec<Cell>>, String> {
        let (mut maze, mut cells) = (self.clone(), vec![self.state.cell]);
        for text in move_words(&moves.to_string()) {
            let (compass, distance) = notation::read(&maze, text)?;
            maze.state = maze.jump(compass, distance)?;
            cells.push(maze.state.cell);
        }
        if maze.is_solved() { Ok(Some(cells)) } else { Err("they do not end on the goal".into()) }
    }

    fn routes(&self, budget: &Budget, visit: Visitor) -> Result<ListEnd, Error> {
        Ok(analysis::list_routes(self, budget, visit))
    }

    fn analyze(&self, puzzle: &Puzzle, options: &AnalysisOptions, budget: &Budget) -> Result<Analysis, Error> {
        analysis::analyze(self, puzzle, options, budget)
    }

    fn trace(&self, algorithm: Algorithm, max_steps: usize, budget: &Budget) -> Result<Trace, Error> {
        analysis::trace(self, algorithm, max_steps, budget)
    }

    fn state_name(&self) -> Option<String> {
        let cell = self.state.cell;
        let has_stride = self.rule == Rule::Alice && !self.is_solved();
        Some(if has_stride { format!("{cell} stride {}", self.state.stride) } else { cell.to_string() })
    }

    fn with_space<J: Job>(&self, job: J) -> Result<J::Output, Error> {
        Ok(job.run(ArrowSpace::new(self)))
    }
}
