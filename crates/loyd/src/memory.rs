//! What a puzzle's large forms will take, so that a memory limit can refuse them before they are built.

use loyd_search::{Budget, Limit};

use crate::families::with_family;
use crate::family::Family;
use crate::puzzle::Puzzle;

impl Puzzle {
    /// What `budget` leaves beside the tables of this puzzle's state space, as [`keyed`](Self::keyed) builds them.
    #[doc(hidden)]
    pub fn reserve_space(&self, budget: &Budget) -> Result<Budget, Limit> {
        budget.reserve(with_family!(&self.model, family => family.space_bytes()))
    }

    /// What `budget` leaves beside this puzzle's [`scene`](Self::scene).
    #[doc(hidden)]
    pub fn reserve_scene(&self, budget: &Budget) -> Result<Budget, Limit> {
        budget.reserve(with_family!(&self.model, family => family.scene_bytes()))
    }
}
