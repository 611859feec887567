//! The exact searches, behind one interface, so that the code that shares out their time is compiled once.

use loyd_search::levels::{Ended, LevelSearch, Pause, Standing};
use loyd_search::{Budget, Heuristic, Limit, Space};

use crate::families::blocks::grouped::GroupedSearch;
use crate::families::blocks::packed::{Packed, PlaceId, Places, Width, WithHeuristic};

/// The place of each slot.
pub(super) type Position = Vec<PlaceId>;

/// A breadth-first search that can be paused.
pub(super) trait Proof {
    /// Goes on until it ends or `pause` says to. It need not find a solution longer than `max_length`.
    fn resume(
        &mut self,
        max_length: Option<u64>,
        pause: Pause,
        budget: &Budget,
    ) -> Result<Option<Ended<Position>>, Limit>;

    fn standing(&self) -> Standing<'_>;

    /// Whether a `max_length` makes it quicker.
    fn prunes(&self) -> bool;
}

/// The best exact search for a puzzle.
pub(super) fn start<'a, W: Width>(packed: &'a Packed<W>, budget: &Budget) -> Box<dyn Proof + 'a> {
    match GroupedSearch::new(&packed.geometry, budget.threads()) {
        Some(search) => Box::new(Grouped { packed, search }),
        None => Box::new(Levels {
            packed,
            search: LevelSearch::new(packed, packed.start(), packed.only_goal()),
            bound: None,
        }),
    }
}

fn position<W: Width>(packed: &Packed<W>, state: &W::Places) -> Position {
    state.first(packed.geometry.start.len()).collect()
}

struct Levels<'a, W: Width> {
    packed: &'a Packed<W>,
    search: LevelSearch<'a, Packed<W>>,
    /// Made when there is first a length to prune by.
    bound: Option<WithHeuristic<'a, W>>,
}

impl<W: Width> Proof for Levels<'_, W> {
    fn resume(
        &mut self,
        max_length: Option<u64>,
        pause: Pause,
        budget: &Budget,
    ) -> Result<Option<Ended<Position>>, Limit> {
        if max_length.is_some() && self.prunes() {
            self.bound.get_or_insert_with(|| WithHeuristic::new(self.packed));
        }
        let estimate = |state: &W::Places| self.bound.as_ref().map_or(Some(0), |bound| bound.estimate(*state));
        let ended = self.search.resume(max_length.map(|length| (length, &estimate as _)), pause, budget)?;
        Ok(ended.map(|ended| ended.map(|path| path.iter().map(|state| position(self.packed, state)).collect())))
    }

    fn standing(&self) -> Standing<'_> {
        self.search.standing()
    }

    fn prunes(&self) -> bool {
        self.packed.only_goal().is_none()
    }
}

struct Grouped<'a, W: Width> {
    packed: &'a Packed<W>,
    search: GroupedSearch,
}

impl<W: Width> Proof for Grouped<'_, W> {
    fn resume(&mut self, _: Option<u64>, pause: Pause, budget: &Budget) -> Result<Option<Ended<Position>>, Limit> {
        let ended = self.search.resume(pause, budget)?;
        // A node may stand for a mirror image, so the path is walked again from the real start.
        let walk = |nodes: Vec<_>| {
            let mut path = vec![self.packed.geometry.start.clone()];
            for node in nodes {
                let mut successors = Vec::new();
                let last = Places::of(path[path.len() - 1].iter().copied());
                self.packed.successors(last, |next| successors.push(position(self.packed, &next)));
                path.extend(successors.into_iter().find(|next| self.search.is_at(next, node)));
            }
            path
        };
        Ok(ended.map(|ended| ended.map(walk)))
    }

    fn standing(&self) -> Standing<'_> {
        self.search.standing()
    }

    fn prunes(&self) -> bool {
        false
    }
}
