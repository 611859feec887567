//! How an informed search uses its estimates.

use crate::budget::Limit;
use crate::finding::Finding;
use crate::poller::Poller;
use crate::space::Heuristic;

/// Weights and values are capped so that one move still changes their product's sum with a distance. Otherwise a huge
/// estimate would make a search depth-first, and it would reopen most states many times.
const MAX_WEIGHT: f64 = 1e6;
const MAX_VALUE: f64 = 1e9;

/// What orders a search over states of type `T`. Whatever it is, proofs rest on the space's own estimate alone.
#[derive(Clone, Copy)]
pub struct Guidance<'a, T> {
    /// The factor on the estimate, at least 1.
    pub weight: f64,
    /// Orders the search in place of the space's estimate. It may give any value, be slow, or stop the search.
    pub function: Option<&'a dyn Fn(T) -> Result<f64, Limit>>,
}

/// What is known and what is guessed of the moves from a state to a goal.
#[derive(Clone, Copy)]
pub(crate) struct Estimate {
    /// A true lower bound.
    pub bound: u32,
    /// What orders the search. It is never NaN.
    pub value: f64,
}

impl<T: Copy> Guidance<'_, T> {
    /// The space's estimate as it is.
    pub const EXACT: Self = Self { weight: 1.0, function: None };

    /// Whether the first goal that A* or IDA* takes is a nearest one.
    pub(crate) fn is_exact(&self) -> bool {
        self.weight == 1.0 && self.function.is_none()
    }

    /// `None` if the state is to be dropped. A function drops none, since it cannot prove a dead end.
    pub(crate) fn estimate(&self, space: &impl Heuristic<State = T>, state: T) -> Result<Option<Estimate>, Limit> {
        let bound = space.estimate(state);
        let Some(function) = self.function else {
            return Ok(bound.map(|bound| Estimate { bound, value: bound.into() }));
        };
        let value = Some(function(state)?).filter(|value| !value.is_nan()).unwrap_or(f64::INFINITY);
        let value = if space.is_goal(state) { value.min(0.0) } else { value };
        Ok(Some(Estimate { bound: bound.unwrap_or(0), value }))
    }

    /// The estimate of the start, or what a search finds without one.
    pub(crate) fn at_start<P>(&self, space: &impl Heuristic<State = T>) -> Result<Estimate, Finding<P>> {
        let estimate = self.estimate(space, space.start()).map_err(|limit| Finding::Stopped { limit, lower_bound: 0 });
        estimate?.ok_or(Finding::Unsolvable)
    }

    pub(crate) fn weighted(&self, value: f64) -> f64 {
        self.weight.min(MAX_WEIGHT) * value.clamp(-MAX_VALUE, MAX_VALUE)
    }

    /// A function can take any time, so the budget is polled before each call.
    pub(crate) fn poller(&self) -> Poller {
        if self.function.is_some() { Poller::every_time() } else { Poller::of::<T>() }
    }
}
