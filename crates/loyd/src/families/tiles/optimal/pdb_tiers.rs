//! Decides when a goal's searches move up to a stronger tier.
//!
//! This is the ski-rental problem: keep the weak tables until the cost of searching with them would have paid for the
//! next ones. That cost counts the work done on the present tier, the coming pass, and a cautious guess at the batch
//! ahead.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, TryLockError};
use std::time::Duration;

use loyd_search::{Budget, Limit};

use super::cache::{self, Location};
use super::cost::{self, Cost};
use super::heuristic::AdditivePdbs;
use super::partition::{Tier, tiers};
use super::position::Goal;
use super::pruning::MovePruningFsm;
use super::slides::SlideTables;
use super::store::{PdbStore, Request, TierCost};
use crate::error::Error;

/// The forecast extrapolates from each finished board to at most this many of the batch ahead, which may hold puzzles
/// of any kind.
const MAX_EXTRAPOLATION: u64 = 16;
/// Up to this cost little is lost by a wrong guess, so it extrapolates to the whole batch, even from one pass.
const SMALL_RISK: Cost = 400_000_000;

/// The search cost at which a tier pays for itself. It saves most of that cost, not all.
fn break_even(price: TierCost) -> Cost {
    price.building * 3 / 2 + price.loading
}

/// A pass that costs less never waits for another thread's build.
const SHORT_PASS: Cost = 50_000_000;

/// Two more moves of pruning save a twelfth of the nodes, and forecasts run high. So a deeper machine
/// pays once the search cost is this many times its own.
const FSM_PAYBACK: u64 = 72;
pub(super) const FSM_DEPTHS: [u32; 6] = [2, 8, 10, 12, 14, 16];
const MAX_FSM_WALKS: u64 = 20_000_000;
const FSM_BYTES_PER_WALK: usize = 16;

/// All that a [`Tables`](crate::Tables) handle keeps in memory.
#[derive(Default)]
pub(super) struct PdbCache {
    /// Locked for as long as anything is being built, so that nothing is built twice.
    store: Mutex<PdbStore>,
    by_goal: Mutex<HashMap<Goal, Arc<PdbTiers>>>,
    pub slides: Mutex<SlideTables>,
}

/// What a pass with tables needs.
#[derive(Clone)]
pub(super) struct SearchTables {
    pub heuristic: Arc<AdditivePdbs>,
    pub fsm: Arc<MovePruningFsm>,
}

/// What a search is about to spend.
#[derive(Clone, Copy)]
pub(super) struct CostForecast {
    pub next_pass: Cost,
    pub puzzles_ahead: u64,
}

pub(super) struct PdbTiers {
    pub goal: Goal,
    pub tiers: Vec<Tier>,
    /// By tier: the tables that a [fixed schedule](super::fixed_schedule) has used.
    pub fixed: Vec<OnceLock<SearchTables>>,
    state: Mutex<TierState>,
}

#[derive(Clone, Default)]
struct TierState {
    /// `None` while the Manhattan distance is enough.
    tables: Option<SearchTables>,
    /// The number of tiers up to and including the one in use.
    tiers_reached: usize,
    /// The place in [`FSM_DEPTHS`] of the pruning machine in use.
    fsm_index: usize,
    /// The work done and the boards finished on this tier.
    spent: Cost,
    boards: u64,
    /// The search cost at which to consider an upgrade again.
    review_at: Cost,
    /// The most time and memory that have proved too little for an upgrade.
    too_little_time: Duration,
    too_little_memory: usize,
}

impl TierState {
    fn search_cost(&self, forecast: CostForecast) -> Cost {
        let ahead = forecast.puzzles_ahead.min(MAX_EXTRAPOLATION * self.boards);
        let own = self.spent + forecast.next_pass;
        let bold = (own / (self.boards + 2)).saturating_mul(forecast.puzzles_ahead).min(SMALL_RISK);
        (self.spent / (self.boards + 2)).saturating_mul(ahead).max(bold).saturating_add(own)
    }
}

impl PdbCache {
    pub fn pdb_tiers(&self, goal: Goal) -> Arc<PdbTiers> {
        let new = || {
            let tiers = tiers(goal);
            Arc::new(PdbTiers { goal, fixed: vec![OnceLock::new(); tiers.len()], tiers, state: Mutex::default() })
        };
        Arc::clone(lock(&self.by_goal).entry(goal).or_insert_with(new))
    }
}

/// What `store` holds, unless another thread is building and `wait` is false.
pub(super) fn acquire<'a, T>(
    store: &'a Mutex<T>,
    wait: bool,
    budget: &Budget,
) -> Result<Option<MutexGuard<'a, T>>, Limit> {
    loop {
        match store.try_lock() {
            Ok(store) => return Ok(Some(store)),
            Err(TryLockError::Poisoned(poisoned)) => return Ok(Some(poisoned.into_inner())),
            Err(TryLockError::WouldBlock) if !wait => return Ok(None),
            Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(1)),
        }
        budget.check()?;
    }
}

/// Chooses the tier for each pass of one search, and builds or loads it.
pub(super) struct TierSelector<'a> {
    pub pdb_cache: &'a PdbCache,
    pub pdb_tiers: Arc<PdbTiers>,
    pub location: Option<&'a Location>,
    pub budget: &'a Budget,
}

impl TierSelector<'_> {
    pub fn record_pass(&self, cost: Cost, finished_board: bool) {
        let mut state = self.state();
        state.spent += cost;
        state.boards += u64::from(finished_board);
    }

    /// The best tables for the next pass, after building whatever has become worth it.
    pub fn select(&self, forecast: CostForecast) -> Result<Option<SearchTables>, Limit> {
        let seen = self.state().clone();
        // While another thread builds, a short pass is better run with what there is.
        let wait = forecast.next_pass >= SHORT_PASS.max(seen.review_at / 4);
        if seen.search_cost(forecast) >= seen.review_at
            && let Some(mut store) = acquire(&self.pdb_cache.store, wait, self.budget)?
            && self.state().tiers_reached == seen.tiers_reached
        {
            let search_cost = seen.search_cost(forecast);
            let next_tier = self.review_tiers(&mut store, search_cost)?;
            let next_fsm = self.review_fsm(&store, search_cost)?;
            self.state().review_at = next_tier.min(next_fsm);
        }
        Ok(self.state().tables.clone())
    }

    /// Moves to the strongest tier at once. Here a table that cannot be saved is an error.
    pub fn build_strongest(&self) -> Result<(), Error> {
        let top = self.pdb_tiers.tiers.len() - 1;
        let mut store = self.wait_for_store()?;
        if let Some(Location::Folder(folder)) = self.location
            && store.price(self.request(top)).building > 0
        {
            cache::prepare_folder(folder)
                .map_err(|error| cache::failure("save tables in", folder.display(), &error))?;
        }
        self.upgrade(&mut store, top, true)?;
        store.save_unsaved(self.request(top), self.budget)
    }

    pub fn wait_for_store(&self) -> Result<MutexGuard<'_, PdbStore>, Limit> {
        Ok(acquire(&self.pdb_cache.store, true, self.budget)?.expect("waiting ends with the store or a limit"))
    }

    /// Whether getting `tier` fits in the time that is left.
    pub fn has_time_for(&self, tier: usize) -> Result<bool, Limit> {
        let Some(time_left) = self.budget.time_left() else { return Ok(true) };
        Ok(time_left >= self.time_needed(self.wait_for_store()?.price(self.request(tier))) * 3 / 2)
    }

    fn time_needed(&self, price: TierCost) -> Duration {
        Duration::from_nanos(price.building / self.budget.threads() as u64 + price.loading)
    }

    /// Says, once for each limit, that a tier did not fit.
    pub fn warn_of_memory(&self) {
        let limit = self.budget.memory_limit();
        if std::mem::replace(&mut self.state().too_little_memory, limit) != limit {
            self.budget.warn("the memory limit leaves no room for stronger tables, so the search is slower");
        }
    }

    /// Whether there is room to build a pruning machine of this depth.
    pub fn fsm_fits(&self, store: &PdbStore, depth: u32) -> bool {
        let walks = cost::fsm_walks(self.pdb_tiers.goal.grid, depth);
        walks <= MAX_FSM_WALKS
            && self.budget.check_memory(store.bytes_held() + FSM_BYTES_PER_WALK * walks as usize).is_ok()
    }

    fn state(&self) -> MutexGuard<'_, TierState> {
        lock(&self.pdb_tiers.state)
    }

    /// The weakest tier is quicker to build than to load, so it is not saved.
    pub fn request(&self, tier: usize) -> Request<'_> {
        let is_saved = tier > 0 || self.pdb_tiers.tiers.len() == 1;
        Request {
            grid: self.pdb_tiers.goal.grid,
            tier: &self.pdb_tiers.tiers[tier],
            location: self.location.filter(|_| is_saved),
        }
    }

    /// Upgrades if `search_cost` justifies it. Returns the search cost at which to look again.
    fn review_tiers(&self, store: &mut PdbStore, search_cost: Cost) -> Result<Cost, Limit> {
        let tiers_reached = self.state().tiers_reached;
        let prices: Vec<_> =
            (tiers_reached..self.pdb_tiers.tiers.len()).map(|tier| (tier, store.price(self.request(tier)))).collect();
        let Some(&next) = prices.first() else { return Ok(Cost::MAX) };
        // The search cost on a weak tier says little about a far stronger one, so only the next is ever
        // built. A saved one is worth skipping to, and even worth a short wait.
        let reach = search_cost.max(3 * next.1.total());
        let saved = prices[1..].iter().rev().filter(|(_, price)| price.building == 0 && price.loading <= reach);
        for &(tier, price) in saved.chain([&next]) {
            if search_cost < break_even(price) {
                return Ok(break_even(price));
            }
            if self.try_upgrade(store, tier, price)? {
                return Ok(0);
            }
        }
        Ok(search_cost.saturating_mul(2))
    }

    /// Upgrades unless the limits forbid it, in which case the search goes on as it is.
    fn try_upgrade(&self, store: &mut PdbStore, tier: usize, price: TierCost) -> Result<bool, Limit> {
        let needed = self.time_needed(price);
        let time_left = self.budget.time_left().unwrap_or(Duration::MAX);
        let too_little_time = if price.building > 0 { self.state().too_little_time } else { Duration::ZERO };
        if time_left < needed.max(too_little_time) * 3 / 2 {
            return Ok(false);
        }
        match self.upgrade(store, tier, price.building > 0) {
            Err(Limit::Memory) => {
                self.warn_of_memory();
                Ok(false)
            }
            Err(Limit::Time) => {
                self.state().too_little_time = time_left;
                Err(Limit::Time)
            }
            outcome => outcome,
        }
    }

    fn upgrade(&self, store: &mut PdbStore, tier: usize, may_build: bool) -> Result<bool, Limit> {
        let Some(heuristic) = store.get(self.request(tier), may_build, self.budget)? else { return Ok(false) };
        let mut state = self.state();
        let fsm = match &state.tables {
            Some(tables) => Arc::clone(&tables.fsm),
            None => Arc::new(MovePruningFsm::new(self.pdb_tiers.goal.grid, FSM_DEPTHS[0], self.budget)?),
        };
        let tables = Some(SearchTables { heuristic: Arc::new(heuristic), fsm });
        *state = TierState { tables, tiers_reached: tier + 1, fsm_index: state.fsm_index, ..TierState::default() };
        Ok(true)
    }

    /// Deepens the pruning machine if `search_cost` justifies it. Returns the search cost at which to look again.
    fn review_fsm(&self, store: &PdbStore, search_cost: Cost) -> Result<Cost, Limit> {
        let grid = self.pdb_tiers.goal.grid;
        let TierState { tables: Some(_), fsm_index, .. } = *self.state() else { return Ok(Cost::MAX) };
        let fits = |depth: u32| {
            let needed = Duration::from_nanos(cost::building_fsm(grid, depth));
            let has_time = self.budget.time_left().is_none_or(|left| left >= 8 * needed);
            has_time && self.fsm_fits(store, depth)
        };
        let price = |place: usize| FSM_PAYBACK * cost::building_fsm(grid, FSM_DEPTHS[place]);
        let deeper = (fsm_index + 1..FSM_DEPTHS.len()).filter(|&place| fits(FSM_DEPTHS[place]));
        let (affordable, dearer): (Vec<_>, Vec<_>) = deeper.partition(|&place| price(place) <= search_cost);
        if let Some(&place) = affordable.last() {
            let fsm = Arc::new(MovePruningFsm::new(grid, FSM_DEPTHS[place], self.budget)?);
            let mut state = self.state();
            state.fsm_index = place;
            state.tables = state.tables.take().map(|tables| SearchTables { fsm, ..tables });
        }
        Ok(dearer.first().map_or(Cost::MAX, |&place| price(place)))
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
