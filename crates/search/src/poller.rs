//! Polling the budget by successors generated, not states expanded, since one state can have a great many.

use crate::budget::Limit;

/// Bytes of successors between two polls.
const POLL_BYTES: usize = 1 << 16;
/// What a search spends on a successor beside the state itself.
const BYTES_BESIDE_STATE: usize = 48;

#[derive(Clone, Copy)]
pub(crate) struct Poller {
    interval: usize,
    until_poll: usize,
    limit: Option<Limit>,
}

impl Poller {
    /// For states of type `T`. The first successor causes a poll.
    pub fn of<T>() -> Self {
        Self { interval: POLL_BYTES / (size_of::<T>() + BYTES_BESIDE_STATE), until_poll: 0, limit: None }
    }

    /// For successors that can each take any time.
    pub fn every_time() -> Self {
        Self { interval: 0, until_poll: 0, limit: None }
    }

    /// Counts a successor, and runs `poll` if it is due. False from the first limit on.
    #[inline]
    pub fn admits(&mut self, poll: impl FnOnce() -> Result<(), Limit>) -> bool {
        if self.until_poll > 0 {
            self.until_poll -= 1;
            return true;
        }
        self.limit = self.limit.or_else(|| poll().err());
        self.until_poll = if self.limit.is_none() { self.interval } else { 0 };
        self.limit.is_none()
    }

    /// Turns away all further successors.
    pub fn stop(&mut self, limit: Limit) {
        (self.limit, self.until_poll) = (Some(limit), 0);
    }

    /// The limit for which successors were turned away.
    pub fn limit(&self) -> Option<Limit> {
        self.limit
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use crate::{Budget, Finding, Heuristic, Limit, Space, astar, bfs, dfs, survey};

    /// One state with 100,000 successors, which counts those that a search looks at.
    struct Fan(Cell<u32>);

    impl Space for Fan {
        type State = u32;

        fn start(&self) -> u32 {
            0
        }

        fn is_goal(&self, _: u32) -> bool {
            self.0.set(self.0.get() + 1);
            false
        }

        fn successors(&self, state: u32, emit: impl FnMut(u32)) {
            (1..=100_000).filter(|_| state == 0).for_each(emit);
        }
    }

    impl Heuristic for Fan {
        fn estimate(&self, state: u32) -> Option<u32> {
            Some(self.is_goal(state).into())
        }
    }

    #[test]
    fn a_limit_holds_within_one_expansion() {
        let budget = Budget::new().with_memory_limit(64 << 10);
        for search in [astar, bfs, dfs] {
            let fan = Fan(Cell::new(0));
            let search = search(&fan, &budget);
            assert!(matches!(search.finding, Finding::Stopped { limit: Limit::Memory, lower_bound: ..=1 }));
            assert!(search.expanded <= 1 && fan.0.get() < 10_000);
        }
        assert!(survey(&Fan(Cell::new(0)), &budget).states < 10_000);
    }
}
