//! Other tools' notations, one to a file.

pub(super) mod forty_two;
pub(super) mod hex;
pub mod letters;
