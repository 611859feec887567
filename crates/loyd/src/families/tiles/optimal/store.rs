//! Gets a tier's tables: from memory, else from the cache, else by building them.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Weak};

use loyd_search::{Budget, Limit, Progress};

use super::build::{build_table, bytes_to_build};
use super::cache::{self, Location, SaveError, Words};
use super::cost::{self, Cost};
use super::grid::Grid;
use super::heuristic::{AdditivePdbs, Part, PatternDatabase};
use super::index::PatternIndex;
use super::partition::{Pattern, Tier};
use crate::error::Error;

/// The steps in which a build's progress is reported.
const PROGRESS_STEPS: u64 = 1000;

/// The tables of every grid, by weak reference, so that a tier that is no longer used frees its memory.
#[derive(Default)]
pub(super) struct PdbStore {
    indexes: HashMap<(Grid, usize), Weak<PatternIndex>>,
    tables: HashMap<(Grid, Pattern), Weak<PatternDatabase>>,
    /// Saved tables that failed their check, so that loading them would mean building them.
    damaged: HashSet<(Grid, Pattern)>,
    has_warned: bool,
}

/// A tier's tables, and where they are saved.
#[derive(Clone, Copy)]
pub(super) struct Request<'a> {
    pub grid: Grid,
    pub tier: &'a Tier,
    pub location: Option<&'a Location>,
}

/// What it would take to get a tier.
#[derive(Clone, Copy, Default)]
pub(super) struct TierCost {
    pub building: Cost,
    pub loading: Cost,
}

impl TierCost {
    pub fn total(self) -> Cost {
        self.building + self.loading
    }
}

impl PdbStore {
    pub fn price(&self, Request { grid, tier, location }: Request<'_>) -> TierCost {
        let mut price = TierCost::default();
        for &pattern in tier.patterns.iter().filter(|&&pattern| self.held(grid, pattern).is_none()) {
            let is_saved = location.is_some_and(|location| location.contains(&pattern.name(grid)));
            if is_saved && !self.damaged.contains(&(grid, pattern)) {
                price.loading += cost::loading_table(grid, pattern.tiles());
            } else {
                price.building += cost::building_table(grid, pattern.tiles());
            }
        }
        price
    }

    /// Gets the tier's tables, or `None` if it would have to build some and `may_build` is false.
    /// A table that cannot be saved stays in memory, with a warning.
    pub fn get(
        &mut self,
        request: Request<'_>,
        may_build: bool,
        budget: &Budget,
    ) -> Result<Option<AdditivePdbs>, Limit> {
        let Request { grid, tier, location } = request;
        let indexes: Vec<_> = tier.patterns.iter().map(|pattern| self.index(grid, pattern.tiles())).collect();
        let mut found = HashMap::new();
        let mut missing = Vec::new();
        for (&pattern, index) in tier.patterns.iter().zip(indexes) {
            match self.find(pattern, &index, location, budget)? {
                Some(table) => drop(found.insert(pattern, table)),
                None => missing.push((pattern, index)),
            }
        }
        if !missing.is_empty() && !may_build {
            return Ok(None);
        }
        self.check_room_to_build(missing.iter().map(|(_, index)| &**index), budget)?;
        for (number, (pattern, index)) in missing.iter().enumerate() {
            let task = describe(grid, *pattern, (number + 1, missing.len()), location);
            let report = |done: f64| {
                budget.report(Progress::new(&task, (done * PROGRESS_STEPS as f64) as u64).of(PROGRESS_STEPS));
            };
            let bits = Words::Built(build_table(index, *pattern, budget, &report)?);
            if self.save(location, &pattern.name(grid), &bits, budget)? {
                self.damaged.remove(&(grid, *pattern));
            }
            found.insert(*pattern, self.register(*pattern, index, bits));
        }
        let parts = tier.groups.iter().map(|&group| Part::new(group, Arc::clone(&found[&group.pattern])));
        Ok(Some(AdditivePdbs::new(parts.collect(), tier.partitions.clone())))
    }

    /// Saves those of the tier's tables that are in memory only.
    pub fn save_unsaved(&self, request: Request<'_>, budget: &Budget) -> Result<(), Error> {
        let Request { grid, tier, location: Some(location) } = request else { return Ok(()) };
        for table in tier.patterns.iter().filter_map(|&pattern| self.held(grid, pattern)) {
            let name = table.pattern.name(grid);
            if self.damaged.contains(&(grid, table.pattern)) || !location.contains(&name) {
                match location.save(&name, &table.bits, budget) {
                    Ok(()) => {}
                    Err(SaveError::Stopped(limit)) => return Err(limit.into()),
                    Err(SaveError::Failed(error)) => return Err(cache::failure("save tables in", location, &error)),
                }
            }
        }
        Ok(())
    }

    /// The memory that the tables in use take.
    pub fn bytes_held(&self) -> usize {
        let tables = self.tables.values().filter_map(Weak::upgrade).map(|table| 8 * table.bits.len());
        let indexes = self.indexes.values().filter_map(Weak::upgrade).map(|index| index.bytes());
        tables.chain(indexes).sum()
    }

    fn held(&self, grid: Grid, pattern: Pattern) -> Option<Arc<PatternDatabase>> {
        self.tables.get(&(grid, pattern))?.upgrade()
    }

    fn index(&mut self, grid: Grid, tiles: usize) -> Arc<PatternIndex> {
        let known = self.indexes.entry((grid, tiles)).or_default();
        let index = known.upgrade().unwrap_or_else(|| Arc::new(PatternIndex::new(grid, tiles)));
        *known = Arc::downgrade(&index);
        index
    }

    fn find(
        &mut self,
        pattern: Pattern,
        index: &Arc<PatternIndex>,
        location: Option<&Location>,
        budget: &Budget,
    ) -> Result<Option<Arc<PatternDatabase>>, Limit> {
        let key = (index.grid, pattern);
        let held = self.held(index.grid, pattern);
        let Some(location) = location.filter(|_| held.is_none() && !self.damaged.contains(&key)) else {
            return Ok(held);
        };
        budget.check_memory(self.bytes_held() + 8 * index.table_words())?;
        let bits = location.load(&pattern.name(index.grid), index.table_words(), budget)?;
        if bits.is_none() && location.contains(&pattern.name(index.grid)) {
            self.damaged.insert(key);
        }
        Ok(bits.map(|bits| self.register(pattern, index, bits)))
    }

    fn register(&mut self, pattern: Pattern, index: &Arc<PatternIndex>, bits: Words) -> Arc<PatternDatabase> {
        let table = Arc::new(PatternDatabase { pattern, index: Arc::clone(index), bits });
        self.tables.insert((index.grid, pattern), Arc::downgrade(&table));
        table
    }

    /// Fails before any work is done if building these tables in turn would pass the memory limit.
    fn check_room_to_build<'a>(
        &self,
        indexes: impl Iterator<Item = &'a PatternIndex>,
        budget: &Budget,
    ) -> Result<(), Limit> {
        let mut held = self.bytes_held();
        for index in indexes {
            budget.check_memory(held + bytes_to_build(index))?;
            held += 8 * index.table_words();
        }
        Ok(())
    }

    /// Says whether the table was saved.
    fn save(&mut self, location: Option<&Location>, name: &str, bits: &[u64], budget: &Budget) -> Result<bool, Limit> {
        location.map_or(Ok(false), |location| location.save_or_warn(name, bits, &mut self.has_warned, budget))
    }
}

fn describe(grid: Grid, pattern: Pattern, (number, count): (usize, usize), location: Option<&Location>) -> String {
    let place = location.map_or("memory".into(), Location::to_string);
    format!("building {}x{} table {number} of {count} ({} tiles) in {place}", grid.rows, grid.columns, pattern.tiles())
}
