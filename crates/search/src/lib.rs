//! State spaces and the algorithms over them. This crate knows no puzzle.
//!
//! Describe a puzzle as a [`Space`], then hand it to an algorithm with a [`Budget`]:
//!
//! ```
//! use loyd_search::{Budget, Finding, Space, bfs};
//!
//! /// Get from 1 to 10 by adding one or doubling.
//! struct Doubling;
//!
//! impl Space for Doubling {
//!     type State = u32;
//!     fn start(&self) -> u32 {
//!         1
//!     }
//!     fn is_goal(&self, number: u32) -> bool {
//!         number == 10
//!     }
//!     fn successors(&self, number: u32, mut emit: impl FnMut(u32)) {
//!         emit(number + 1);
//!         emit(number * 2);
//!     }
//! }
//!
//! assert_eq!(bfs(&Doubling, &Budget::new()).finding, Finding::Shortest(vec![1, 2, 4, 5, 10]));
//! ```

mod best_first;
mod bfs;
mod bidirectional;
mod budget;
mod count;
mod dfs;
mod files;
mod finding;
mod graph;
mod guidance;
mod idastar;
mod keyed;
#[doc(hidden)]
pub mod levels;
mod open_list;
mod poller;
mod ranked_bfs;
mod routes;
mod space;
mod store;
#[cfg(test)]
mod test_graph;
mod workers;

pub use best_first::astar;
#[doc(hidden)]
pub use best_first::{Priority, best_first};
pub use bfs::bfs;
#[doc(hidden)]
pub use bidirectional::bidirectional_bfs;
pub use budget::{Budget, Cancel, Limit, Observer, Progress};
pub use count::Count;
pub use dfs::dfs;
#[doc(hidden)]
pub use files::{Durability, sync_to_disk, write_atomically};
pub use finding::{Finding, Search};
#[doc(hidden)]
pub use graph::Choices;
pub use graph::{Graph, StateGraph, Survey, survey};
#[doc(hidden)]
pub use guidance::Guidance;
pub use idastar::idastar;
#[doc(hidden)]
pub use idastar::{Remember, guided_idastar};
pub use keyed::Keyed;
pub use ranked_bfs::{Ranked, ranked_bfs};
#[doc(hidden)]
pub use routes::{RouteRule, Routes};
pub use space::{Heuristic, Space};
#[doc(hidden)]
pub use workers::{map_in_parallel, run_in_order};
