//! Chooses tiers by one board's own counts, so that a search repeats whatever is in the cache or the batch.
//!
//! A tier is taken up once the search has cost a fixed share of building it. A saved one is still only loaded.

use std::sync::Arc;

use loyd_search::Limit;

use super::cost::{self, Cost};
use super::pdb_tiers::{FSM_DEPTHS, SearchTables, TierSelector};
use super::pruning::MovePruningFsm;

/// Tables are built once and used often, so a tier is worth it sooner than one search could repay it.
const PAYBACK_SHARE: u64 = 4;
/// Tables of this many tiles take under a second to build on any board.
const BASE_GROUP: usize = 5;

#[derive(Default)]
pub(super) struct FixedSchedule {
    tables: Option<SearchTables>,
    tiers_reached: usize,
    /// The work done on the present tier.
    spent: Cost,
}

impl FixedSchedule {
    /// Starts with tables, and not with the Manhattan distance.
    pub fn from_base(selector: &TierSelector) -> Result<Self, Limit> {
        let tier = base_tier(selector);
        Ok(Self { tables: Some(tables_of(selector, tier)?), tiers_reached: tier + 1, spent: 0 })
    }

    pub fn record_pass(&mut self, cost: Cost) {
        self.spent += cost;
    }

    /// The tables for the next pass. Only a limit can keep it from the next tier when that is due.
    pub fn select(&mut self, selector: &TierSelector, next_pass: Cost) -> Result<Option<SearchTables>, Limit> {
        let tier = self.tiers_reached;
        if tier < selector.pdb_tiers.tiers.len()
            && self.spent + next_pass >= threshold(selector, tier)
            && selector.has_time_for(tier)?
        {
            match tables_of(selector, tier) {
                Ok(tables) => *self = Self { tables: Some(tables), tiers_reached: tier + 1, spent: 0 },
                Err(Limit::Memory) => selector.warn_of_memory(),
                Err(limit) => return Err(limit),
            }
        }
        Ok(self.tables.clone())
    }
}

/// The strongest tier of small groups.
pub(super) fn base_tier(selector: &TierSelector) -> usize {
    selector.pdb_tiers.tiers.iter().rposition(|tier| tier.patterns[0].tiles() <= BASE_GROUP).unwrap_or(0)
}

fn threshold(selector: &TierSelector, tier: usize) -> Cost {
    let (grid, patterns) = (selector.pdb_tiers.goal.grid, &selector.pdb_tiers.tiers[tier].patterns);
    patterns.iter().map(|pattern| cost::building_table(grid, pattern.tiles())).sum::<Cost>() / PAYBACK_SHARE
}

/// A tier's tables with the pruning machine that always goes with them. They are kept for the boards to come.
pub(super) fn tables_of(selector: &TierSelector, tier: usize) -> Result<SearchTables, Limit> {
    let kept = &selector.pdb_tiers.fixed[tier];
    if let Some(tables) = kept.get() {
        return Ok(tables.clone());
    }
    let (grid, mut store) = (selector.pdb_tiers.goal.grid, selector.wait_for_store()?);
    // Another thread may have held the store in order to make them.
    if let Some(tables) = kept.get() {
        return Ok(tables.clone());
    }
    let heuristic = Arc::new(store.get(selector.request(tier), true, selector.budget)?.expect("it may build"));
    let is_cheap = |&depth: &u32| cost::building_fsm(grid, depth) <= threshold(selector, tier) / PAYBACK_SHARE;
    let depth = FSM_DEPTHS.into_iter().filter(is_cheap).rfind(|&depth| selector.fsm_fits(&store, depth));
    let fsm = Arc::new(MovePruningFsm::new(grid, depth.unwrap_or(FSM_DEPTHS[0]), selector.budget)?);
    Ok(kept.get_or_init(|| SearchTables { heuristic, fsm }).clone())
}
