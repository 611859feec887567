//! Making new puzzles.
//!
//! ```
//! use loyd::Grade;
//! use loyd::generate::{Recipe, Style};
//!
//! let made = Recipe::new(Style::Rook).difficulty(Grade::Easy).seed(7).generate(&loyd::Budget::new())?;
//! let outcome = made.puzzle.solve(&loyd::SolveOptions::new(), &loyd::Budget::new())?;
//! assert_eq!(outcome.length, made.length);
//! # Ok::<(), loyd::generate::Failure>(())
//! ```

mod batch;
mod recipe;
mod result;
mod seed;
mod workshop;

pub use self::batch::Batch;
pub use self::recipe::Recipe;
pub use self::result::{Failure, Generated, Shortfall};
#[doc(hidden)]
pub use self::seed::fresh_seed;
pub use crate::making::Style;
