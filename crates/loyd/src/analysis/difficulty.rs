//! An estimate of how hard a puzzle is for a person.

use loyd_search::Choices;
use serde::Serialize;

use crate::family::Kind;
use crate::keyword::keyword_enum;

keyword_enum! {
    /// A band of [`Difficulty::score`]. Each family has its own bands.
    #[derive(PartialOrd, Ord)]
    #[non_exhaustive]
    pub enum Grade as "grade" {
        /// Below 12 for a maze, and below 25 for blocks and tiles.
        Easy = "easy",
        /// Below 24 for a maze, and below 55 for blocks and tiles.
        Medium = "medium",
        /// Any higher score.
        Hard = "hard",
    }
}

/// Measures taken along one solution, and a grade from them. The grade is an estimate: it is not fitted to players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Difficulty {
    /// The band that the score falls in.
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
    pub(super) fn of(kind: Kind, choices: &Choices, has_sum: bool) -> Self {
        let decisions = |options: &[u32]| options.iter().filter(|&&count| count > 1).count() as u64;
        let forced = |options: &[u32]| options.iter().take_while(|&&count| count <= 1).count() as u64;
        let (forward_decisions, backward_decisions) = (decisions(&choices.forward), decisions(&choices.backward));
        // A person starts from the easier end.
        let from_easier_end = forward_decisions.min(backward_decisions) * if has_sum { 2 } else { 1 };
        let score = (choices.forward.len() as u64 + choices.traps) / 2 + from_easier_end;
        let (medium_from, hard_from) = if kind == Kind::Jump { (12, 24) } else { (25, 55) };
        let grade = match score {
            _ if score < medium_from => Grade::Easy,
            _ if score < hard_from => Grade::Medium,
            _ => Grade::Hard,
        };
        Self {
            grade,
            score,
            forward_decisions,
            backward_decisions,
            forced_opening: forced(&choices.forward),
            forced_ending: forced(&choices.backward),
            traps: choices.traps,
        }
    }
}
