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

impl<T> Finding<Vec<T>> {
    /// A path of states, which is shortest if its moves meet `lower_bound`.
    pub(crate) fn of_path(path: Vec<T>, lower_bound: u64) -> Self {
        if path.len() as u64 == lower_bound + 1 { Self::Shortest(path) } else { Self::Unproved { path, lower_bound } }
    }
}

/// A [`Finding`] with the work that it took.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Search<P> {
    /// What was established.
    pub finding: Finding<P>,
    /// How many states had their successors generated.
    pub expanded: u64,
    /// The start and every successor, repeats included, if the search counts them.
    pub generated: Option<u64>,
    /// The most entries that waited in its queue or on its stack at once, if the search counts them.
    pub peak_frontier: Option<u64>,
}

impl<P> Search<P> {
    /// A finding that took `expanded` expansions.
    pub fn new(finding: Finding<P>, expanded: u64) -> Self {
        Self { finding, expanded, generated: None, peak_frontier: None }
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
        Search { finding, expanded: self.expanded, generated: self.generated, peak_frontier: self.peak_frontier }
    }
}

/// The work of a search that counts all of it.
#[derive(Clone, Copy)]
pub(crate) struct Counts {
    pub expanded: u64,
    pub generated: u64,
    peak_frontier: usize,
}

impl Counts {
    /// Only the start has been generated, and it waits.
    pub fn of_start() -> Self {
        Self { expanded: 0, generated: 1, peak_frontier: 1 }
    }

    pub fn see_frontier(&mut self, entries: usize) {
        self.peak_frontier = self.peak_frontier.max(entries);
    }

    pub fn with<P>(self, finding: Finding<P>) -> Search<P> {
        let (generated, peak_frontier) = (Some(self.generated), Some(self.peak_frontier as u64));
        Search { finding, expanded: self.expanded, generated, peak_frontier }
    }
}
