//! The requests that are also commands. A field's doc comment is both its flag's help and its schema's description.

pub mod analyze;
pub mod book;
pub mod generate;
pub mod hint;
pub mod picture;
pub mod review;
pub mod solve;
pub mod verify;
