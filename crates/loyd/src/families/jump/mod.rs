//! Number jump mazes.

mod analysis;
mod catalogue;
mod generate;
mod instructions;
mod keys;
mod model;
mod notation;
mod read;
mod rule;
mod scene;
mod solve;
#[cfg(test)]
pub(super) mod testing;
mod write;

use loyd_search::Budget;

pub use self::analysis::{MazeFigures, Repair};
use self::analysis::{SumSpace, SumState};
pub(crate) use self::model::{Maze, Square, TurnState, Turns};
use self::solve::space::MazeSpace;
use crate::analysis::{Analysis, AnalysisOptions, StateMap, Trace};
use crate::catalogue::Entry;
use crate::error::Error;
use crate::family::{Family, Job};
use crate::generate::StyleSpec;
use crate::grade::Grading;
use crate::grid::{Cell, Size};
use crate::instructions::{Instructions, Phrase};
use crate::maze::{Compass, describe_jump};
use crate::puzzle::Puzzle;
use crate::scene::{Move, Scene};
use crate::solve::Algorithm::{Astar, Auto, Bfs, Dfs, Greedy, Idastar};
use crate::solve::{Algorithm, ListEnd, Moves, Searched, SolveOptions, Visitor, list_from_graph};

impl Family for Maze {
    const CATALOGUE: &[Entry] = catalogue::ENTRIES;
    const PHRASES: &[Phrase] = instructions::PHRASES;
    const STYLES: &[StyleSpec] = generate::STYLES;
    const ALGORITHMS: &[Algorithm] = &[Auto, Bfs, Dfs, Astar, Idastar, Greedy];
    const IS_REVERSIBLE: bool = false;
    const HAS_REPAIRS: bool = true;

    fn is_plain(&self) -> bool {
        self.state().turn_state == TurnState::Nothing
    }

    fn history(&self) -> Option<(Self, String)> {
        (self.sum.is_some() && !self.trail.is_empty()).then_some(())?;
        let start = Self { trail: Vec::new(), ..self.clone() };
        let jumps = std::iter::once(start.state()).chain(self.trail.iter().copied()).zip(&self.trail);
        let name =
            |(from, &to)| Compass::ALL.iter().find(|&&way| self.jump(from, way) == Ok(to)).map(Compass::to_string);
        Some((start, jumps.map(name).collect::<Option<Vec<_>>>()?.join(" ")))
    }

    fn size(&self) -> Size {
        self.size
    }

    fn grading(&self) -> Grading {
        Grading { decision_weight: if self.sum.is_some() { 2 } else { 1 }, medium_from: 14, hard_from: 26 }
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
        self.is_goal(self.state().cell) && self.sum.is_none_or(|sum| sum == self.total())
    }

    fn legal_moves(&self) -> Vec<Move> {
        let from = self.state().cell;
        let legal = |&compass: &Compass| Some(describe_jump(compass, from, self.try_jump(compass).ok()?.cell));
        Compass::ALL.iter().filter_map(legal).collect()
    }

    fn split_moves<'a>(&self, moves: &'a str) -> impl Iterator<Item = &'a str> + use<'a> {
        notation::split(moves, rule::directions_used(self))
    }

    fn play(&mut self, text: &str) -> Result<Move, String> {
        let compass = Compass::named(text).ok_or("a move is one of n s e w nw ne sw se, or of U D L R")?;
        let (from, landed) = (self.state().cell, self.try_jump(compass)?);
        self.trail.push(landed);
        Ok(describe_jump(compass, from, landed.cell))
    }

    fn solve(&self, options: &SolveOptions, budget: &Budget) -> Result<Searched, Error> {
        solve::solve(self, options, budget)
    }

    fn check_solution(&self, moves: &Moves) -> Result<Option<Vec<Cell>>, String> {
        let mut maze = self.clone();
        for text in moves.to_string().split_whitespace() {
            let landed = maze.try_jump(text.parse().map_err(|_| "a move has no direction")?)?;
            maze.trail.push(landed);
        }
        let route = maze.is_solved().then(|| maze.visited().skip(self.trail.len()).collect());
        route.map(Some).ok_or_else(|| "they do not end on the goal".into())
    }

    fn shortest_solutions(
        &self,
        puzzle: &Puzzle,
        _: &SolveOptions,
        budget: &Budget,
        visit: Visitor,
    ) -> Result<ListEnd, Error> {
        match self.sum {
            Some(_) => Ok(solve::routes::list_shortest(self, budget, visit)),
            None => list_from_graph(puzzle, budget, visit),
        }
    }

    fn routes(&self, budget: &Budget, visit: Visitor) -> Result<ListEnd, Error> {
        Ok(solve::routes::list_all(self, budget, visit))
    }

    fn analyze(&self, puzzle: &Puzzle, options: &AnalysisOptions, budget: &Budget) -> Result<Analysis, Error> {
        analysis::analyze(self, puzzle, options, budget)
    }

    fn trace(&self, algorithm: Algorithm, max_steps: usize, budget: &Budget) -> Result<Trace, Error> {
        analysis::trace(self, algorithm, max_steps, budget)
    }

    fn state_map(&self, puzzle: &Puzzle, max_states: usize, budget: &Budget) -> Result<StateMap, Error> {
        match self.sum {
            Some(sum) => Ok(StateMap::of_space(puzzle, SumSpace::new(self, sum)?, max_states, budget)?),
            None => StateMap::of_own_space(puzzle, max_states, budget),
        }
    }

    /// It builds no space, which would read the whole board.
    fn state_in(&self, map: &StateMap) -> Option<u32> {
        map.node_of(&MazeSpace::state_of(self)).or_else(|| map.node_of(&SumState::of(self)?))
    }

    fn state_name(&self) -> Option<String> {
        Some(self.state().to_string())
    }

    fn drop_history(&mut self) {
        if self.sum.is_none() {
            self.trail = vec![self.state()];
        }
    }

    /// The space ignores a sum, which depends on the path.
    fn with_space<J: Job>(&self, job: J) -> Result<J::Output, Error> {
        Ok(job.run(MazeSpace::new(self)))
    }
}
