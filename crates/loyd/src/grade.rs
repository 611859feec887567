//! The three levels of difficulty.

use crate::keyword::keyword_enum;

keyword_enum! {
    /// How hard a puzzle is: what analysis estimates, and what a generator aims for.
    #[derive(PartialOrd, Ord)]
    #[non_exhaustive]
    pub enum Grade as "difficulty" {
        /// A short solution with few decisions.
        Easy = "easy",
        /// What generators make by default.
        Medium = "medium",
        /// A long solution with many decisions.
        Hard = "hard",
    }
}
