//! A puzzle's whole state space: its figures, its difficulty, its graph, and traces of searching it.
//!
//! Sam Loyd believed that his Klondike had one way out:
//!
//! ```
//! use loyd::analysis::AnalysisOptions;
//!
//! let maze = loyd::catalogue::get("klondike-1898").unwrap();
//! let analysis = maze.analyze(&AnalysisOptions::new().route_effort(100_000).repair(true), &loyd::Budget::new())?;
//! let about_maze = analysis.maze.unwrap();
//! assert!(about_maze.routes > 100);
//! assert!(about_maze.repairs.unwrap().iter().any(|fix| (fix.cell.to_string(), fix.to) == ("r17c11".into(), 1)));
//! # Ok::<(), loyd::Error>(())
//! ```

mod analyze;
mod difficulty;
mod export;
mod figures;
mod format;
mod map;
mod plain_trace;
mod trace;

pub use loyd_search::{Count, Graph};

pub(crate) use self::analyze::{analyze_space, of_whole_space};
pub use self::difficulty::Difficulty;
pub use self::export::ExportError;
pub(crate) use self::figures::text;
pub use self::figures::{Analysis, AnalysisOptions, Hardest, SparePieces};
pub use self::format::GraphFormat;
pub use self::map::StateMap;
pub(crate) use self::map::{Explored, PackStart};
pub(crate) use self::plain_trace::{PlainSearch, plain_trace};
pub use self::trace::{Spot, Trace, TraceStep};
pub(crate) use self::trace::{check_traceable, record};
pub use crate::families::{MazeFigures, Repair};
