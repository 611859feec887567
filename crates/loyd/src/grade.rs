//! The three levels of difficulty.

use crate::keyword::keyword_enum;

keyword_enum! {
    /// How hard a puzzle is: what analysis estimates, and what a generator aims for.
    #[derive(PartialOrd, Ord)]
    #[non_exhaustive]
    pub enum Grade as "difficulty" {
        /// A short solution with few decisions.
        Easy,
        /// What generators make by default.
        Medium,
        /// A long solution with many decisions.
        Hard,
    }
}

/// How a family's difficulty scores are made and banded.
pub(crate) struct Grading {
    /// What one decision adds to the score.
    pub decision_weight: u64,
    pub medium_from: u64,
    pub hard_from: u64,
}

impl Grading {
    pub fn grade(&self, score: u64) -> Grade {
        match score {
            _ if score < self.medium_from => Grade::Easy,
            _ if score < self.hard_from => Grade::Medium,
            _ => Grade::Hard,
        }
    }
}
