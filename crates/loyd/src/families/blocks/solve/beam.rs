//! Beam search with iterative widening, then short cuts, for a puzzle that is too large to prove.

use loyd_search::{Budget, Finding, Limit, Search, Space, levels};

use crate::families::blocks::packed::{Novelty, Packed, Width};

const FIRST_WIDTH: usize = 256;
/// Wider beams find shorter ways. Once there is one, no beam starts after this many expansions.
const WIDENING_EFFORT: u64 = 1 << 20;
/// The fewest and the most states around a path in which short cuts are sought.
const REACHES: [usize; 2] = [1 << 16, 1 << 20];

pub(super) fn solve<W: Width>(packed: &Packed<W>, budget: &Budget) -> Search<Vec<W::Places>> {
    let (mut width, mut expanded, mut lower_bound) = (FIRST_WIDTH, 0, 0);
    let mut best: Option<Vec<W::Places>> = None;
    let mut limit = Limit::Effort;
    while limit == Limit::Effort && (best.is_none() || expanded < WIDENING_EFFORT) {
        let search = levels::beam(packed, packed.start(), &mut Novelty::new(packed), width, budget);
        expanded += search.expanded;
        match search.finding {
            Finding::Unproved { path, lower_bound: bound } => {
                lower_bound = lower_bound.max(bound);
                if path.len() as u64 == lower_bound + 1 {
                    return Search::new(Finding::Shortest(path), expanded);
                }
                best = best.into_iter().chain([path]).min_by_key(Vec::len);
            }
            Finding::Stopped { limit: reached, lower_bound: bound } => {
                (limit, lower_bound) = (reached, lower_bound.max(bound))
            }
            exact => return Search::new(exact, expanded),
        }
        width = width.saturating_mul(4);
    }
    match best.map(|path| shortened(packed, path, &mut expanded, budget)) {
        Some(path) => Search::new(Finding::Unproved { path, lower_bound }, expanded),
        None => Search::stopped(limit, lower_bound, expanded),
    }
}

/// Looks for short cuts near the path while that gains, then farther out. A limit leaves the best so far.
fn shortened<W: Width>(
    packed: &Packed<W>,
    mut path: Vec<W::Places>,
    expanded: &mut u64,
    budget: &Budget,
) -> Vec<W::Places> {
    let [mut reach, max_reach] = REACHES;
    while reach <= max_reach {
        let search = levels::shorten(packed, &path, reach, budget);
        *expanded += search.expanded;
        let Finding::Unproved { path: shorter, .. } = search.finding else { break };
        if shorter.len() + path.len() / 100 >= path.len() {
            reach *= 4;
        }
        path = shorter;
    }
    path
}
