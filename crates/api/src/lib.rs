//! The requests that loyd answers. It knows no transport, and uses clocks, threads and files only as its [`Context`] allows.
//!
//! A face that has JSON dispatches by name:
//!
//! ```
//! let context = loyd_api::Context::new(loyd::Budget::new(), loyd::Tables::default());
//! let route = loyd_api::Route::named("verify").expect("it is in ROUTES");
//! let reply = route.call(br#"{"puzzle": "1 2/0 3", "moves": "R"}"#, &context)?;
//! assert_eq!(reply.body, br#"{"valid":true,"length":1,"steps":1,"slides":1}"#);
//! # Ok::<(), loyd_api::ApiError>(())
//! ```
//!
//! A face that reads puzzles itself, or shows results as they come, calls the methods of each request.

mod app;
mod commands;
mod context;
mod error;
#[cfg(feature = "clap")]
mod flags;
mod geometry;
mod input;
mod layout;
mod routes;
mod spelling;
mod values;
mod words;

pub use commands::analyze::Analyze;
pub use commands::book::book_entry;
pub use commands::generate::{Generate, NewPuzzle};
pub use commands::hint::{Advice, AskHint};
pub use commands::picture::{Draw, Drawn};
pub use commands::review::AskReview;
pub use commands::solve::{NotationOption, Solve, SolveAnswer};
pub use commands::verify::{Proof, Verify, VerifyAnswer};
pub use context::{Context, Limits};
pub use error::ApiError;
#[cfg(feature = "clap")]
pub use flags::keywords;
pub use geometry::{Geometry, GeometryOption};
pub use input::{PuzzleInput, Rules};
pub use routes::{JSON, JSON_LINES, ROUTES, Reply, Request, Route};
pub use spelling::Spelling;
pub use values::{ByteSize, PaperSize, ThreadCount, TimeSpan};
pub use words::{counted, summary};
