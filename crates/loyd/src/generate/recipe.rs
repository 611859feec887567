//! Saying what to generate.

use loyd_search::Budget;

use super::aims::Aims;
use super::batch::Batch;
use super::checked::CheckedGenerator;
use super::result::{Failure, Generated};
use super::seed::Seed;
use super::{Spec, Style};
use crate::error::{Error, ErrorCode};
use crate::families::Tables;
use crate::grade::Grade;
use crate::grid::Size;
use crate::puzzle::Puzzle;

/// A request for new puzzles.
///
/// Without a time limit, a recipe gives the same puzzles on every machine and any number of threads.
#[derive(Clone, Debug)]
#[must_use]
pub struct Recipe {
    spec: Spec,
    seed: u64,
    excluded: Vec<Puzzle>,
}

impl Recipe {
    /// A puzzle of the style's usual size and middling length, from seed 0.
    pub fn new(style: Style) -> Self {
        Self { spec: Spec::new(style), seed: 0, excluded: Vec::new() }
    }

    /// Draws every random choice from `seed`, which must be below 2^53.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets the size of the board. A Klondike's size counts its ring of exits.
    pub fn size(mut self, size: Size) -> Self {
        self.spec.size = Some(size);
        self
    }

    /// Aims for the grade that analysis gives. On a board that cannot reach it, the nearest found will do.
    pub fn difficulty(self, difficulty: Grade) -> Self {
        self.difficulties([difficulty])
    }

    /// Shares a batch among these grades, in order.
    pub fn difficulties(mut self, grades: impl IntoIterator<Item = Grade>) -> Self {
        self.spec.difficulties = grades.into_iter().collect();
        self
    }

    /// Makes only puzzles that are also unlike these.
    pub fn exclude(mut self, puzzles: impl IntoIterator<Item = Puzzle>) -> Self {
        self.excluded.extend(puzzles);
        self
    }

    /// If true, the puzzles of a batch need only differ in their text.
    pub fn allow_similar(mut self, allow_similar: bool) -> Self {
        self.spec.allow_similar = allow_similar;
        self
    }

    /// Keeps the tray, pieces, goal and rules of a blocks puzzle, and looks for other starts.
    pub fn like(mut self, puzzle: Puzzle) -> Self {
        self.spec.like = Some(puzzle);
        self
    }

    /// Requires that the shortest solution has at least this many moves.
    pub fn min_length(mut self, moves: u64) -> Self {
        self.spec.min_length = Some(moves);
        self
    }

    /// Requires that the shortest solution has at most this many moves.
    pub fn max_length(mut self, moves: u64) -> Self {
        self.spec.max_length = Some(moves);
        self
    }

    /// If true, gives the longest puzzle found within the time limit, or else within a fixed effort.
    pub fn longest(mut self, longest: bool) -> Self {
        self.spec.longest = longest;
        self
    }

    /// If true, requires exactly one shortest solution.
    pub fn unique(mut self, unique: bool) -> Self {
        self.spec.unique = unique;
        self
    }

    /// If true, requires that a maze has exactly one route, of any length.
    pub fn single_route(mut self, single_route: bool) -> Self {
        self.spec.single_route = single_route;
        self
    }

    /// Gives a Klondike this outline: a drawing in which space, `.`, `_` and `0` are off the board, and `S` is the start.
    pub fn mask(mut self, drawing: impl Into<String>) -> Self {
        self.spec.mask = Some(drawing.into());
        self
    }

    /// Puts this many wall cells on a blocks board.
    pub fn walls(mut self, walls: usize) -> Self {
        self.spec.walls = Some(walls);
        self
    }

    /// Sets the pieces of the blocks style, such as `2x2 4*2x1 1x2 ##/#.`. The first must reach the goal.
    pub fn pieces(mut self, pieces: impl Into<String>) -> Self {
        self.spec.pieces = Some(pieces.into());
        self
    }

    /// Sets a key of puzzle text, where the style takes it: `directions`, `turns`, `start`, `goal`, `sum`, `rule` or `metric`.
    pub fn rule(mut self, key: &str, value: impl Into<String>) -> Self {
        self.spec.rules.insert(key.to_ascii_lowercase(), value.into());
        self
    }

    /// Uses and adds to these pattern databases when proving tiles boards.
    pub fn tables(mut self, tables: Tables) -> Self {
        self.spec.tables = tables;
        self
    }

    /// Makes one puzzle.
    pub fn generate(&self, budget: &Budget) -> Result<Generated, Failure> {
        Ok(self.batch(1, budget)?.make_one()?)
    }

    /// Makes `count` puzzles, which share the budget's time. It fails if the recipe makes no sense.
    ///
    /// No two are the same up to symmetry and labels, none starts on another's solution, and none shares over half of one.
    /// With a least and a greatest length and no difficulty, the lengths rise evenly from one to the other.
    pub fn batch(&self, count: usize, budget: &Budget) -> Result<Batch, Error> {
        if self.seed >= Seed::END {
            return Err(Error::new(ErrorCode::BadValue, format!("a seed must be below {}", Seed::END)));
        }
        let aims = Aims::new(&self.spec, count)?;
        let generator = CheckedGenerator::for_spec(&Spec { budget: budget.clone(), ..self.spec.clone() })?;
        let aims = if generator.plan.is_scarce { aims.hardest_first() } else { aims };
        Ok(Batch::new(generator, aims, Seed(self.seed), &self.excluded, budget.clone()))
    }
}
