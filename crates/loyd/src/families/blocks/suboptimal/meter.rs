//! Counting a search's work, and ending it when its share or the budget is spent.

use loyd_search::{Budget, Limit};

/// Work between two looks at the budget.
const POLL_WORK: u64 = 1 << 14;

pub(super) struct Meter<'a> {
    /// A unit is about one successor of a small puzzle.
    pub work: u64,
    pub expanded: u64,
    max_work: u64,
    next_poll: u64,
    budget: &'a Budget,
    /// Hears the expansions since it was last called.
    report: &'a (dyn Fn(u64) + Sync),
    reported: u64,
}

impl<'a> Meter<'a> {
    pub fn new(max_work: u64, budget: &'a Budget, report: &'a (dyn Fn(u64) + Sync)) -> Self {
        Self { work: 0, expanded: 0, max_work, next_poll: 0, budget, report, reported: 0 }
    }

    /// The work of expanding a position.
    pub fn cost(pieces: usize, moves: usize) -> u64 {
        (2 + pieces / 4 + moves) as u64
    }

    pub fn memory_limit(&self) -> usize {
        self.budget.memory_limit()
    }

    pub fn allow(&mut self, more_work: u64) {
        self.max_work = self.work.saturating_add(more_work);
    }

    #[inline(always)]
    pub fn count(&mut self, pieces: usize, moves: usize) -> Result<(), Limit> {
        self.expanded += 1;
        self.spend(Self::cost(pieces, moves))
    }

    #[inline(always)]
    pub fn spend(&mut self, work: u64) -> Result<(), Limit> {
        self.work += work;
        if self.work < self.next_poll { Ok(()) } else { self.poll() }
    }

    fn poll(&mut self) -> Result<(), Limit> {
        (self.report)(self.expanded - std::mem::replace(&mut self.reported, self.expanded));
        self.budget.check()?;
        self.next_poll = self.work + POLL_WORK;
        if self.work > self.max_work { Err(Limit::Effort) } else { Ok(()) }
    }
}
