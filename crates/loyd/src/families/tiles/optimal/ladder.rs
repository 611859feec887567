//! Decides when a goal's searches move up to a stronger tier.
//!
//! This is the ski-rental problem: go on paying for weak tables until the bill would have bought
//! the next ones. The bill counts the work done on the present tier, the coming pass, and a
//! cautious guess at the batch ahead.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, TryLockError};
use std::time::Duration;

use loyd_search::{Budget, Limit};

use super::cache;
use super::cost::{self, Cost};
use super::heuristic::Heuristic;
use super::partition::{Tier, tiers};
use super::position::Goal;
use super::pruning::Pruner;
use super::shelf::{Price, Request, Shelf};
use crate::error::Error;

/// Each board that has been seen vouches for at most this many of the batch ahead, which may hold
/// puzzles of any kind.
const BOARDS_VOUCHED_FOR: u64 = 16;

/// A stronger tier saves most of the bill, not all of it. This is the bill that justifies a price.
fn bill_to_justify(price: Price) -> Cost {
    price.building * 3 / 2 + price.loading
}

/// A pass that costs less never waits for another thread's build.
const SHORT_PASS: Cost = 50_000_000;

/// Two more moves of pruning save a twelfth of the nodes, and a last pass ends halfway on average.
/// So a pruner pays once the bill is this many times its cost.
const PRUNER_PAYBACK: u64 = 24;
const PRUNER_DEPTHS: [u32; 6] = [2, 8, 10, 12, 14, 16];
const MAX_PRUNER_WALKS: u64 = 20_000_000;
const PRUNER_BYTES_PER_WALK: usize = 16;

/// All that a [`Tables`](crate::Tables) handle keeps in memory.
#[derive(Default)]
pub(super) struct Library {
    /// Locked for as long as anything is being built, so that nothing is built twice.
    shelf: Mutex<Shelf>,
    ladders: Mutex<HashMap<Goal, Arc<Ladder>>>,
}

/// What a pass with tables needs.
#[derive(Clone)]
pub(super) struct Equipment {
    pub heuristic: Arc<Heuristic>,
    pub pruner: Arc<Pruner>,
}

/// What a search is about to spend.
#[derive(Clone, Copy)]
pub(super) struct Outlook {
    pub next_pass: Cost,
    pub puzzles_ahead: u64,
}

pub(super) struct Ladder {
    goal: Goal,
    tiers: Vec<Tier>,
    standing: Mutex<Standing>,
}

#[derive(Clone, Default)]
struct Standing {
    /// `None` while the Manhattan distance is enough.
    equipment: Option<Equipment>,
    /// The number of tiers up to and including the one in use.
    height: usize,
    /// The place in [`PRUNER_DEPTHS`] of the pruner in use.
    pruning: usize,
    /// The work done and the boards finished on this tier.
    spent: Cost,
    boards: u64,
    /// The bill from which it is worth looking at prices again.
    review_at: Cost,
    /// The most time and memory that have proved too little for a climb.
    too_little_time: Duration,
    too_little_memory: usize,
}

impl Standing {
    fn bill(&self, outlook: Outlook) -> Cost {
        let ahead = outlook.puzzles_ahead.min(BOARDS_VOUCHED_FOR * self.boards);
        (self.spent / (self.boards + 2)).saturating_mul(ahead).saturating_add(self.spent + outlook.next_pass)
    }
}

impl Library {
    pub fn ladder(&self, goal: Goal) -> Arc<Ladder> {
        let new = || Arc::new(Ladder { goal, tiers: tiers(goal), standing: Mutex::default() });
        Arc::clone(lock(&self.ladders).entry(goal).or_insert_with(new))
    }

    /// The shelf, unless another thread is building and `wait` is false.
    fn shelf(&self, wait: bool, budget: &Budget) -> Result<Option<MutexGuard<'_, Shelf>>, Limit> {
        loop {
            match self.shelf.try_lock() {
                Ok(shelf) => return Ok(Some(shelf)),
                Err(TryLockError::Poisoned(poisoned)) => return Ok(Some(poisoned.into_inner())),
                Err(TryLockError::WouldBlock) if !wait => return Ok(None),
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(1)),
            }
            budget.check()?;
        }
    }
}

/// One search's access to a ladder.
pub(super) struct Climber<'a> {
    pub library: &'a Library,
    pub ladder: Arc<Ladder>,
    pub folder: Option<&'a Path>,
    pub budget: &'a Budget,
}

impl Climber<'_> {
    pub fn record_pass(&self, cost: Cost, finished_board: bool) {
        let mut standing = self.standing();
        standing.spent += cost;
        standing.boards += u64::from(finished_board);
    }

    /// The best equipment for the next pass, after building whatever has become worth it.
    pub fn equip(&self, outlook: Outlook) -> Result<Option<Equipment>, Limit> {
        let seen = self.standing().clone();
        // While another thread builds, a short pass is better run with what there is.
        let wait = outlook.next_pass >= SHORT_PASS.max(seen.review_at / 4);
        if seen.bill(outlook) >= seen.review_at
            && let Some(mut shelf) = self.library.shelf(wait, self.budget)?
            && self.standing().height == seen.height
        {
            let bill = seen.bill(outlook);
            let next_tier = self.review_tiers(&mut shelf, bill)?;
            let next_pruner = self.review_pruner(&shelf, bill)?;
            self.standing().review_at = next_tier.min(next_pruner);
        }
        Ok(self.standing().equipment.clone())
    }

    /// Moves to the strongest tier at once. Here a table that cannot be saved is an error.
    pub fn build_strongest(&self) -> Result<(), Error> {
        let top = self.ladder.tiers.len() - 1;
        let mut shelf = self.library.shelf(true, self.budget)?.expect("waiting ends with the shelf or a limit");
        if let Some(folder) = self.folder
            && shelf.price(self.request(top)).building > 0
        {
            cache::prepare_folder(folder).map_err(|error| cache::failure("save tables in", folder, &error))?;
        }
        self.climb(&mut shelf, top, true)?;
        shelf.save_unsaved(self.request(top), self.budget)
    }

    fn standing(&self) -> MutexGuard<'_, Standing> {
        lock(&self.ladder.standing)
    }

    /// The weakest tier is quicker to build than to load, so it is not saved.
    fn request(&self, tier: usize) -> Request<'_> {
        let is_saved = tier > 0 || self.ladder.tiers.len() == 1;
        Request {
            grid: self.ladder.goal.grid,
            tier: &self.ladder.tiers[tier],
            folder: self.folder.filter(|_| is_saved),
        }
    }

    /// Climbs if `bill` justifies it. Returns the bill at which to look again.
    fn review_tiers(&self, shelf: &mut Shelf, bill: Cost) -> Result<Cost, Limit> {
        let height = self.standing().height;
        let prices: Vec<_> =
            (height..self.ladder.tiers.len()).map(|tier| (tier, shelf.price(self.request(tier)))).collect();
        let Some(&next) = prices.first() else { return Ok(Cost::MAX) };
        // The bill on a weak tier says little about a far stronger one, so only the next is ever
        // built. A saved one is worth skipping to, and even worth a short wait.
        let reach = bill.max(3 * next.1.total());
        let saved = prices[1..].iter().rev().filter(|(_, price)| price.building == 0 && price.loading <= reach);
        for &(tier, price) in saved.chain([&next]) {
            if bill < bill_to_justify(price) {
                return Ok(bill_to_justify(price));
            }
            if self.try_climb(shelf, tier, price)? {
                return Ok(0);
            }
        }
        Ok(bill.saturating_mul(2))
    }

    /// Climbs unless the limits forbid it, in which case the search goes on as it is.
    fn try_climb(&self, shelf: &mut Shelf, tier: usize, price: Price) -> Result<bool, Limit> {
        let needed = Duration::from_nanos(price.building / self.budget.threads() as u64 + price.loading);
        let time_left = self.budget.time_left().unwrap_or(Duration::MAX);
        let too_little_time = if price.building > 0 { self.standing().too_little_time } else { Duration::ZERO };
        if time_left < needed.max(too_little_time) * 3 / 2 {
            return Ok(false);
        }
        match self.climb(shelf, tier, price.building > 0) {
            Err(Limit::Memory) => {
                let limit = self.budget.memory_limit();
                if std::mem::replace(&mut self.standing().too_little_memory, limit) != limit {
                    self.budget.warn("the memory limit leaves no room for stronger tables, so the search is slower");
                }
                Ok(false)
            }
            Err(Limit::Time) => {
                self.standing().too_little_time = time_left;
                Err(Limit::Time)
            }
            outcome => outcome,
        }
    }

    fn climb(&self, shelf: &mut Shelf, tier: usize, may_build: bool) -> Result<bool, Limit> {
        let Some(heuristic) = shelf.get(self.request(tier), may_build, self.budget)? else { return Ok(false) };
        let mut standing = self.standing();
        let pruner = match &standing.equipment {
            Some(equipment) => Arc::clone(&equipment.pruner),
            None => Arc::new(Pruner::new(self.ladder.goal.grid, PRUNER_DEPTHS[0], self.budget)?),
        };
        let equipment = Some(Equipment { heuristic: Arc::new(heuristic), pruner });
        *standing = Standing { equipment, height: tier + 1, pruning: standing.pruning, ..Standing::default() };
        Ok(true)
    }

    /// Deepens the pruner if `bill` justifies it. Returns the bill at which to look again.
    fn review_pruner(&self, shelf: &Shelf, bill: Cost) -> Result<Cost, Limit> {
        let grid = self.ladder.goal.grid;
        let Standing { equipment: Some(_), pruning, .. } = *self.standing() else { return Ok(Cost::MAX) };
        let fits = |depth: u32| {
            let walks = cost::pruner_walks(grid, depth);
            let bytes = shelf.bytes_held() + PRUNER_BYTES_PER_WALK * walks as usize;
            let needed = Duration::from_nanos(cost::building_pruner(grid, depth));
            let has_time = self.budget.time_left().is_none_or(|left| left >= 8 * needed);
            walks <= MAX_PRUNER_WALKS && has_time && self.budget.check_memory(bytes).is_ok()
        };
        let price = |place: usize| PRUNER_PAYBACK * cost::building_pruner(grid, PRUNER_DEPTHS[place]);
        let deeper = (pruning + 1..PRUNER_DEPTHS.len()).filter(|&place| fits(PRUNER_DEPTHS[place]));
        let (affordable, dearer): (Vec<_>, Vec<_>) = deeper.partition(|&place| price(place) <= bill);
        if let Some(&place) = affordable.last() {
            let pruner = Arc::new(Pruner::new(grid, PRUNER_DEPTHS[place], self.budget)?);
            let mut standing = self.standing();
            standing.pruning = place;
            standing.equipment = standing.equipment.take().map(|equipment| Equipment { pruner, ..equipment });
        }
        Ok(dearer.first().map_or(Cost::MAX, |&place| price(place)))
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
