//! An estimate of how hard a puzzle is for a person.

use loyd_search::Choices;
use serde::Serialize;

use crate::error::Error;
use crate::families::with_family;
use crate::family::Family;
use crate::grade::Grade;
use crate::puzzle::Puzzle;
use crate::solve::Moves;

/// Measures taken along one solution, and a grade from them. The grade is an estimate: it is not fitted to players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Difficulty {
    /// The band that the score falls in. Medium and hard begin at 14 and 26 for a maze, 18 and 36 for blocks on
    /// rails, 40 and 100 for other blocks, 25 and 62 for tiles, and 16 and 40 for tiles in slides.
    pub grade: Grade,
    /// `(length + traps) / 2 + min(forward_decisions, backward_decisions)`. Under a sum, decisions count twice.
    pub score: u64,
    /// The steps at which more than one move is open, not counting the move straight back.
    pub forward_decisions: u64,
    /// The same for someone who works back from the goal.
    pub backward_decisions: u64,
    /// The moves before the first decision.
    pub forced_opening: u64,
    /// The moves before the first decision, working back from the goal.
    pub forced_ending: u64,
    /// The moves off the solution after which no goal can be reached.
    pub traps: u64,
}

impl Difficulty {
    /// The measures along `moves`, in a puzzle whose every move can be undone. It needs no graph.
    pub(crate) fn along_reversible(puzzle: &Puzzle, moves: &Moves) -> Result<Self, Error> {
        fn onward<'a>(degrees: impl ExactSizeIterator<Item = &'a u32>) -> Vec<u32> {
            let moves = degrees.len() - 1;
            degrees.take(moves).enumerate().map(|(step, degree)| degree.saturating_sub((step > 0).into())).collect()
        }
        // Three moves make a decision as surely as the 200,000 of a wide-open board.
        let degree = |position: &Puzzle| with_family!(&position.model, family => family.count_moves(3)) as u32;
        let mut position = puzzle.clone();
        let mut degrees = vec![degree(&position)];
        for text in puzzle.split_moves(&moves.to_string()) {
            position.play(text)?;
            degrees.push(degree(&position));
        }
        let mut choices = Choices::default();
        (choices.forward, choices.backward) = (onward(degrees.iter()), onward(degrees.iter().rev()));
        Ok(Self::of(puzzle, &choices))
    }

    pub(crate) fn of(puzzle: &Puzzle, choices: &Choices) -> Self {
        let grading = with_family!(&puzzle.model, family => family.grading());
        let decisions = |options: &[u32]| options.iter().filter(|&&count| count > 1).count() as u64;
        let forced = |options: &[u32]| options.iter().take_while(|&&count| count <= 1).count() as u64;
        let (forward_decisions, backward_decisions) = (decisions(&choices.forward), decisions(&choices.backward));
        // A person starts from the easier end.
        let from_easier_end = forward_decisions.min(backward_decisions) * grading.decision_weight;
        let score = (choices.forward.len() as u64 + choices.traps) / 2 + from_easier_end;
        Self {
            grade: grading.grade(score),
            score,
            forward_decisions,
            backward_decisions,
            forced_opening: forced(&choices.forward),
            forced_ending: forced(&choices.backward),
            traps: choices.traps,
        }
    }
}
