//! A whole state space held in memory, and the figures that follow from it.

mod adjacency;
mod choices;
mod explore;
mod numbered;
mod survey;

pub use self::choices::Choices;
pub use self::explore::StateGraph;
pub use self::numbered::Graph;
pub use self::survey::{Survey, survey};
