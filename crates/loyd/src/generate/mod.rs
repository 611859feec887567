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

mod aims;
mod batch;
mod checked;
mod cooling;
mod generator;
mod lengths;
mod recipe;
mod result;
mod round;
mod seed;
mod similarity;
mod spec;

pub use self::batch::Batch;
pub(crate) use self::checked::CheckedGenerator;
pub(crate) use self::cooling::{Cooling, Pass, Schedule};
pub(crate) use self::generator::{AttemptContext, Check, Draft, Generator, MANY_ROUTES, NOT_UNIQUE, Plan, StyleSpec};
pub(crate) use self::lengths::{Bands, Lengths, Rank, Span, scaled};
pub use self::recipe::Recipe;
pub use self::result::{Failure, Generated, Shortfall};
#[doc(hidden)]
pub use self::seed::fresh_seed;
pub(crate) use self::spec::Spec;
pub use crate::families::Style;
