//! Solves, analyses and generates four families of grid puzzle.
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
//! An arrow maze, as course files have it:
//!
//! ```
//! let maze: loyd::Puzzle = "R-E R-S B-S/B-E B-N R-W/R-N B-W O".parse()?;
//! let outcome = maze.solve(&loyd::SolveOptions::new(), &loyd::Budget::new())?;
//! assert_eq!(outcome.solution()?.to_string(), "e2 s2");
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
//! let moves = board.solve(&loyd::SolveOptions::new(), &loyd::Budget::new())?.solution()?.to_string();
//! assert_eq!(moves, "RDRD");
//! assert!(board.after(&moves)?.is_solved());
//! # Ok::<(), loyd::Error>(())
//! ```

pub mod analysis;
mod assumed;
pub mod catalogue;
mod cpu;
mod error;
mod families;
mod family;
pub mod generate;
mod grade;
mod grid;
pub mod instructions;
mod keyword;
mod maze;
mod memory;
mod puzzle;
mod random;
pub mod scene;
#[cfg(feature = "schema")]
mod schema;
mod solve;
mod text;

pub use assumed::Assumed;
pub use error::{Error, ErrorCode, Place};
#[doc(hidden)]
pub use families::TableStorage;
#[doc(hidden)]
pub use families::training;
pub use families::{Kind, Notation, TableFile, Tables};
pub use grade::Grade;
pub use grid::{Cell, Size};
pub use loyd_search::{Budget, Cancel, Keyed, Limit, Observer, Progress};
pub use puzzle::Puzzle;
pub use solve::{
    Algorithm, Heuristic, HeuristicFn, Hint, KeyedPuzzle, ListEnd, Loss, Mistake, Moves, MovesIter, Outcome, Review,
    Shortcut, SolveOptions, Stats, Status, Verdict,
};
#[doc(hidden)]
pub use text::decode_text;
pub use text::{BatchEntry, Draft, Form, Key, MAX_INPUT_BYTES, ReadOptions};
