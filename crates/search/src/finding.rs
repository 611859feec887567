//! What a search returns.

use crate::budget::Limit;

/// What a search established. `P` is a path: for a [`Space`](crate::Space), its states from start to goal.
///
/// These four cases are all that there can be, so a match on them needs no wildcard.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Finding<P> {
    /// A path that is proved to be shortest.
    Shortest(P),
    /// A path that may not be shortest.
    Unproved {
        /// The way to a goal.
        path: P,
        /// No path has fewer moves than this.
        lower_bound: u64,
    },
    /// It is proved that no path exists.
    Unsolvable,
    /// The search ended before it had an answer.
    Stopped {
        /// What ended it.
        limit: Limit,
        /// No path has fewer moves than this.
        lower_bound: u64,
    },
}

/// A [`Finding`] with the work that it took.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Search<P> {
    /// What was established.
    pub finding: Finding<P>,
    /// How many states had their successors generated.
    pub expanded: u64,
}

impl<P> Search<P> {
    /// A finding that took `expanded` expansions.
    pub fn new(finding: Finding<P>, expanded: u64) -> Self {
        Self { finding, expanded }
    }

    /// A search that `limit` ended.
    pub fn stopped(limit: Limit, lower_bound: u64, expanded: u64) -> Self {
        Self::new(Finding::Stopped { limit, lower_bound }, expanded)
    }

    /// The same search with its path, if it has one, in another form.
    pub fn map<Q>(self, convert: impl FnOnce(P) -> Q) -> Search<Q> {
        let finding = match self.finding {
            Finding::Shortest(path) => Finding::Shortest(convert(path)),
            Finding::Unproved { path, lower_bound } => Finding::Unproved { path: convert(path), lower_bound },
            Finding::Unsolvable => Finding::Unsolvable,
            Finding::Stopped { limit, lower_bound } => Finding::Stopped { limit, lower_bound },
        };
        Search::new(finding, self.expanded)
    }
}
