//! Solves, analyses and generates three families of grid puzzle.
//!
//! A number jump maze, from the catalogue:
//!
//! ```
//! let maze = loyd::catalogue::get("klondike").unwrap();
//! let outcome = maze.solve(&loyd::SolveOptions::new(), &loyd::Budget::new())?;
//! assert_eq!((outcome.length, outcome.optimal), (Some(9), true));
//! # Ok::<(), loyd::Error>(())
//! ```
//!
//! Sliding blocks, from text:
//!
//! ```
//! let klotski: loyd::Puzzle = "BAAC/BAAC/DEEF/DGHF/I..J".parse()?;
//! let outcome = klotski.solve(&loyd::SolveOptions::new(), &loyd::Budget::new())?;
//! assert_eq!(outcome.length, Some(81));
//! # Ok::<(), loyd::Error>(())
//! ```
//!
//! Sliding tiles, with the answer played back:
//!
//! ```
//! let board: loyd::Puzzle = "0 1 3/4 2 5/7 8 6".parse()?;
//! let moves = board.solve(&loyd::SolveOptions::new(), &loyd::Budget::new())?.moves.unwrap().to_string();
//! assert_eq!(moves, "RDRD");
//! assert!(board.after(&moves)?.is_solved());
//! # Ok::<(), loyd::Error>(())
//! ```

pub mod analysis;
mod assumed;
mod blocks;
pub mod catalogue;
mod cpu;
mod error;
mod family;
pub mod generate;
mod grade;
mod grid;
mod hint;
mod jump;
mod keyed;
mod keyword;
mod making;
mod memory;
mod moves;
mod moves_text;
mod options;
mod outcome;
mod puzzle;
mod random;
pub mod scene;
#[cfg(feature = "schema")]
mod schema;
mod solutions;
mod tables;
mod text;
mod tiles;
mod verdict;
mod verify;

pub use assumed::Assumed;
pub use error::{Error, ErrorCode, Place};
pub use family::Kind;
pub use grade::Grade;
pub use grid::{Cell, Size};
pub use hint::{Hint, Mistake};
pub use keyed::KeyedPuzzle;
pub use loyd_search::{Budget, Cancel, Keyed, Limit, Observer, Progress};
pub use moves::Moves;
pub use options::{Algorithm, SolveOptions};
pub use outcome::{Outcome, Stats, Status};
pub use puzzle::Puzzle;
pub use solutions::ListEnd;
pub use tables::{TableFile, Tables};
#[doc(hidden)]
pub use text::decode_text;
pub use text::{BatchEntry, Form, MAX_INPUT_BYTES, ReadOptions};
pub use tiles::Notation;
pub use verdict::Verdict;
