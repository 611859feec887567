//! What a family's solver returns.

use loyd_search::Search;

use super::heuristic::Heuristic;
use super::moves::Moves;

/// A search, with the heuristic that guided it if one did.
#[derive(Debug)]
pub(crate) struct Searched<P = Moves> {
    pub search: Search<P>,
    pub heuristic: Option<&'static str>,
    pub initial_estimate: Option<f64>,
}

impl<P> Searched<P> {
    pub fn guided(search: Search<P>, heuristic: Heuristic, initial_estimate: Option<u64>) -> Self {
        Self {
            search,
            heuristic: Some(heuristic.keyword()),
            initial_estimate: initial_estimate.map(|moves| moves as f64),
        }
    }

    /// The same with its path in another form.
    pub fn map<Q>(self, convert: impl FnOnce(P) -> Q) -> Searched<Q> {
        Searched {
            search: self.search.map(convert),
            heuristic: self.heuristic,
            initial_estimate: self.initial_estimate,
        }
    }
}

impl<P> From<Search<P>> for Searched<P> {
    fn from(search: Search<P>) -> Self {
        Self { search, heuristic: None, initial_estimate: None }
    }
}
