//! What a puzzle family provides.

mod registry;

use std::collections::BTreeSet;
use std::io::Read;

use loyd_search::{Budget, Keyed, Space};

pub(crate) use self::registry::register;
use crate::analysis::{self, Analysis, AnalysisOptions, StateMap, Trace};
use crate::catalogue::Entry;
use crate::error::{Error, ErrorCode};
use crate::families::Notation;
use crate::generate::StyleSpec;
use crate::grade::Grading;
use crate::grid::{Cell, Size};
use crate::instructions::{Instructions, Phrase};
use crate::puzzle::Puzzle;
use crate::scene::{Move, Scene, Square};
use crate::solve::{self, Algorithm, Heuristic, ListEnd, Moves, Searched, SolveOptions, Verdict, Visitor};
use crate::text::Format;

/// A position with its rules. Playing uses the family's plain model; solving uses its packed spaces.
///
/// A method that takes `puzzle` is given the one whose model this is.
pub(crate) trait Family: Format + Clone {
    const CATALOGUE: &[Entry];
    /// All that its [`instructions`](Self::instructions) can say.
    const PHRASES: &[Phrase];
    const STYLES: &[StyleSpec];
    const ALGORITHMS: &[Algorithm];
    const HEURISTICS: &[Heuristic] = &[Heuristic::None, Heuristic::Default];
    const NOTATIONS: &[Notation] = &[Notation::DEFAULT];
    /// Whether every move can be undone. If not, a solution is a route, and [`routes`](Self::routes) lists them.
    const IS_REVERSIBLE: bool;
    /// Whether its analysis can look for repairs.
    const HAS_REPAIRS: bool = false;
    /// See [`Kind::has_anytime_search`](crate::Kind::has_anytime_search).
    const HAS_ANYTIME_SEARCH: bool = false;
    /// Whether its proofs heed [`SolveOptions::max_length`], which makes a move cheap to judge.
    const STOPS_AT_MAX_LENGTH: bool = false;

    /// Whether the board alone shows the position.
    fn is_plain(&self) -> bool {
        true
    }

    /// See [`Puzzle::history`](crate::Puzzle::history).
    fn history(&self) -> Option<(Self, String)> {
        None
    }

    fn size(&self) -> Size;

    fn grading(&self) -> Grading;

    /// The rules, one sentence each.
    fn rules(&self) -> Vec<String>;

    fn instructions(&self) -> Instructions;

    /// The position for drawing, without a title.
    fn scene(&self) -> Scene;

    /// Whether any piece of the right shape may fill a goal, whichever piece the scene gives it to.
    fn has_goals_by_shape(&self) -> bool {
        false
    }

    fn is_solved(&self) -> bool;

    /// One move for each position that a move can reach.
    fn legal_moves(&self) -> Vec<Move>;

    /// The legal moves of one of the scene's pieces.
    fn legal_moves_of(&self, piece: usize) -> Vec<Move> {
        self.legal_moves().into_iter().filter(|legal| legal.piece == piece).collect()
    }

    /// The scene's pieces that have a legal move, in order.
    fn movable_pieces(&self) -> Vec<usize> {
        let pieces: BTreeSet<_> = self.legal_moves().iter().map(|legal| legal.piece).collect();
        pieces.into_iter().collect()
    }

    /// The number of [`legal_moves`](Self::legal_moves), or `most` if there are more.
    fn count_moves(&self, most: usize) -> usize {
        self.legal_moves().len().min(most)
    }

    /// Splits a list of moves into what [`play`](Self::play) reads.
    fn split_moves<'a>(&self, moves: &'a str) -> impl Iterator<Item = &'a str> + use<'a, Self> {
        moves.split_whitespace()
    }

    /// What a solver writes between two moves.
    fn move_separator(&self) -> &'static str {
        " "
    }

    /// Makes one move, or says in words why it is illegal and changes nothing.
    fn play(&mut self, text: &str) -> Result<Move, String>;

    /// The puzzle of getting from here to the position `end`, if a goal can state a whole position.
    fn with_goal(&self, _end: &Self) -> Option<Self> {
        None
    }

    /// Why no search is needed to know that there is no solution, if that is so.
    fn obstacle(&self) -> Option<String> {
        None
    }

    /// Searches a puzzle that has no [`obstacle`](Self::obstacle), with one of the family's algorithms and heuristics.
    fn solve(&self, options: &SolveOptions, budget: &Budget) -> Result<Searched, Error>;

    /// Replays a solver's `moves` on the plain model. Gives the cells visited, where a solution is a route.
    fn check_solution(&self, moves: &Moves) -> Result<Option<Vec<Cell>>, String> {
        solve::replay(self.clone(), &moves.to_string()).reason.map_or(Ok(None), Err)
    }

    /// Judges the moves in `source`, which are in one of the family's notations.
    fn verify(&self, source: &mut dyn Read, _notation: Notation) -> Result<Verdict, Error> {
        Ok(solve::replay(self.clone(), &solve::read_moves(source)?))
    }

    /// What this puzzle is, if that keeps one of the family's notations from naming its moves.
    fn misfit_for(&self, _notation: Notation) -> Option<&'static str> {
        None
    }

    /// `moves` in another of the family's notations than the default, in the default. The error names an illegal one.
    fn translate(&self, moves: &str, _notation: Notation) -> Result<String, String> {
        Ok(moves.into())
    }

    /// A solver's `moves` in one of the family's notations.
    fn rewrite(&self, moves: &Moves, _notation: Notation) -> Moves {
        moves.clone()
    }

    fn shortest_solutions(
        &self,
        puzzle: &Puzzle,
        _options: &SolveOptions,
        budget: &Budget,
        visit: Visitor,
    ) -> Result<ListEnd, Error> {
        solve::list_from_graph(puzzle, budget, visit)
    }

    fn routes(&self, _budget: &Budget, _visit: Visitor) -> Result<ListEnd, Error> {
        Err(Self::KIND.lacks("routes").with_help("`all` lists every shortest solution"))
    }

    /// Whether [`analyze`](Self::analyze) takes its solution from the solver, since the space is too large to map.
    fn is_solved_before_analysis(&self) -> bool {
        false
    }

    fn analyze(&self, puzzle: &Puzzle, options: &AnalysisOptions, budget: &Budget) -> Result<Analysis, Error> {
        analysis::of_whole_space(puzzle, options, budget)
    }

    fn trace(&self, _algorithm: Algorithm, _max_steps: usize, _budget: &Budget) -> Result<Trace, Error> {
        Err(Self::KIND.lacks("traces"))
    }

    fn state_map(&self, puzzle: &Puzzle, max_states: usize, budget: &Budget) -> Result<StateMap, Error> {
        StateMap::of_own_space(puzzle, max_states, budget)
    }

    /// This position's state in the map of the puzzle that it was played from.
    fn state_in(&self, map: &StateMap) -> Option<u32> {
        map.node_of(&*self.with_space(analysis::PackStart).ok()?)
    }

    /// A short name for this position in a graph, if its board does not show it.
    fn state_name(&self) -> Option<String> {
        None
    }

    /// Drops whatever record of the moves played the rules do not need, so that copies are cheap.
    fn drop_history(&mut self) {}

    /// The memory that the tables behind [`with_space`](Self::with_space) or [`keyed`](Self::keyed) take, where
    /// that is more than the position itself.
    fn space_bytes(&self) -> usize {
        0
    }

    /// About the memory that the [`scene`](Self::scene) takes.
    fn scene_bytes(&self) -> usize {
        self.size().area() * size_of::<Square>()
    }

    /// Runs `job` on this puzzle's states as users count them: no symmetry is folded.
    fn with_space<J: Job>(&self, job: J) -> Result<J::Output, Error>;

    /// The same states as keys. A family that [is reversible](Self::IS_REVERSIBLE) provides them.
    fn keyed(&self) -> Result<Box<dyn KeyedMoves>, Error> {
        let message =
            format!("a search on disk needs moves that can be undone, and {} puzzles have one-way moves", Self::KIND);
        Err(Error::new(ErrorCode::Unsupported, message)
            .with_help("use analyze, which counts the same states in memory"))
    }
}

/// A keyed space whose paths can be put in the user's terms.
pub(crate) trait KeyedMoves: Keyed + Send {
    /// The moves along `path`, which begins at the start.
    fn moves(&self, path: &[Vec<u64>]) -> Moves;
}

/// A space whose paths can be put in the user's terms.
pub(crate) trait MoveSpace: Space<State: Send + Sync> + Send + Sync + 'static {
    /// The moves along `path`, which begins at the start.
    fn moves(&self, path: &[Self::State]) -> Moves;
}

/// Work that is generic over the space. A family picks its state width once, then calls this.
pub(crate) trait Job {
    type Output;

    fn run<S: MoveSpace>(self, space: S) -> Self::Output;
}
