//! Shortest solutions: the best over a few completions, or else a search from the start and every goal at once.

use std::collections::BTreeMap;

use loyd_search::{Budget, Finding, Limit, Search, bidirectional_bfs};

use super::completion;
use crate::families::tiles::board::Board;
use crate::families::tiles::model::{ANY, BLANK, Metric, Tiles};
use crate::families::tiles::moves::{as_slides, moves};
use crate::families::tiles::space::{Cells, MAX_CELLS, MAX_PACKED_CELLS, PackedSpace, TileSpace, WideSpace};
use crate::families::tiles::{estimates, optimal};
use crate::family::MoveSpace;
use crate::solve::{Moves, SolveOptions};

/// Up to this many cells, a search from both ends is about as quick as building tables.
const MAX_CELLS_WITHOUT_TABLES: usize = 10;
const MAX_COMPLETIONS: usize = 48;
/// With more goal positions than this, the search runs from the start alone.
const MAX_GOALS: f64 = 1e5;
/// The positions of 12 different cells, and as many bytes of a larger board's.
const POSITIONS_IN_REACH: [f64; 2] = [479_001_600.0, 2e7];
/// The bytes of the states that a quick search may hold.
const QUICK_BYTES: usize = 1 << 21;

/// Whether [`prove`] is sure to end in good time.
pub(in crate::families::tiles) fn is_within_reach(tiles: &Tiles) -> bool {
    let area = tiles.size().area();
    match area {
        ..=16 if completions(tiles).is_some() => true,
        ..=MAX_CELLS => positions(&collapsed(tiles)) <= POSITIONS_IN_REACH[usize::from(area > MAX_PACKED_CELLS)],
        _ => false,
    }
}

pub(in crate::families::tiles) fn prove(tiles: &Tiles, options: &SolveOptions, budget: &Budget) -> Search<Moves> {
    let Some(boards) = completions(tiles) else { return from_both_ends(tiles, options.max_length, usize::MAX, budget) };
    let quick = quickly(tiles, options.max_length, budget);
    match quick.finding {
        Finding::Stopped { lower_bound, .. } if options.max_length.is_none_or(|length| lower_bound <= length) => {
            let search = best_of(boards, tiles.metric, lower_bound, options, budget);
            Search::new(search.finding, search.expanded + quick.expanded)
        }
        _ => quick,
    }
}

/// A proof that ends soon, or else a bound.
pub(super) fn quickly(tiles: &Tiles, max_length: Option<u64>, budget: &Budget) -> Search<Moves> {
    from_both_ends(tiles, max_length, QUICK_BYTES, budget)
}

/// The solvable completions, if they are few and pattern databases take them.
fn completions(tiles: &Tiles) -> Option<Vec<Board>> {
    let supports = if tiles.metric == Metric::Steps { optimal::supports } else { optimal::supports_slides };
    let is_suited = tiles.size().area() > MAX_CELLS_WITHOUT_TABLES && supports(tiles.size());
    (is_suited && !tiles.has_several_blanks()).then(|| completion::all(tiles, MAX_COMPLETIONS))?
}

/// Branch and bound: each board is searched only for a solution shorter than the best so far.
pub(super) fn best_of(
    boards: Vec<Board>,
    metric: Metric,
    known_bound: u64,
    options: &SolveOptions,
    budget: &Budget,
) -> Search<Moves> {
    let bound_of = |board: Board| {
        let mut tiles = Tiles::from(board.clone());
        tiles.metric = metric;
        (estimates::lower_bound(&tiles), board)
    };
    let mut boards: Vec<_> = boards.into_iter().map(bound_of).collect();
    boards.sort_by_key(|board| board.0);
    let (mut best, mut expanded, mut lower_bound, mut ended_by) = (None::<Moves>, 0, u64::MAX, Limit::Effort);
    for (estimate, board) in boards {
        let shorter = best.as_ref().map(|best| best.length().saturating_sub(1));
        let options = SolveOptions { max_length: shorter.or(options.max_length), ..options.for_proofs() };
        let search = match metric {
            Metric::Steps => optimal::shortest(&board, &options, budget).search.map(|path| moves(&path)),
            Metric::Slides => optimal::fewest_slides(&board, &options, budget).map(|path| as_slides(moves(&path))),
        };
        expanded += search.expanded;
        match search.finding {
            Finding::Shortest(found) => {
                lower_bound = lower_bound.min(found.length());
                best = best.into_iter().chain([found]).min_by_key(Moves::length);
            }
            Finding::Stopped { limit, lower_bound: own } => {
                lower_bound = lower_bound.min(own.max(estimate));
                ended_by = if limit == Limit::Effort { ended_by } else { limit };
            }
            _ => unreachable!("a proof on a solvable board ends with a solution or a limit"),
        }
    }
    match best.filter(|best| best.length() == lower_bound.max(known_bound)) {
        Some(best) => Search::new(Finding::Shortest(best), expanded),
        None => Search::stopped(ended_by, lower_bound.max(known_bound), expanded),
    }
}

/// The same puzzle with one label for all the tiles that the goal does not name.
fn collapsed(tiles: &Tiles) -> Tiles {
    let mut numbers = BTreeMap::from([(BLANK, BLANK)]);
    let mut number = |label| {
        let next = numbers.len() as u32;
        *numbers.entry(label).or_insert(next)
    };
    let goal = tiles.goal().iter().map(|&label| if label == ANY { ANY } else { number(label) }).collect();
    let named = |label| if label == BLANK || tiles.goal().contains(&label) { label } else { ANY };
    let labels: Vec<_> = tiles.labels().map(named).map(number).collect();
    let mut collapsed = Tiles::named(tiles.size(), &labels, goal, vec![String::new(); numbers.len()]);
    collapsed.metric = tiles.metric;
    collapsed
}

/// The arrangements of the labels, of which up to half may be out of reach.
pub(in crate::families::tiles) fn positions(tiles: &Tiles) -> f64 {
    arrangements(tiles.labels().collect())
}

/// The multinomial coefficient.
fn arrangements(mut labels: Vec<u32>) -> f64 {
    labels.sort_unstable();
    let repeats = labels.chunk_by(|one, next| one == next).flat_map(|equal| 1..=equal.len());
    repeats.zip(1..).fold(1.0, |count, (repeat, place)| count * f64::from(place) / repeat as f64)
}

pub(super) fn from_both_ends(
    tiles: &Tiles,
    max_length: Option<u64>,
    max_bytes: usize,
    budget: &Budget,
) -> Search<Moves> {
    let mut search = match (tiles.size().area() <= MAX_CELLS).then(|| collapsed(tiles)) {
        None => Search::stopped(Limit::Effort, 0, 0),
        Some(collapsed) => match PackedSpace::new(&collapsed) {
            Ok(space) => search(&space, max_length, max_bytes, budget),
            Err(_) => search(&WideSpace::new(&collapsed).expect("the board fits"), max_length, max_bytes, budget),
        },
    };
    if let Finding::Stopped { lower_bound, .. } = &mut search.finding {
        *lower_bound = estimates::lower_bound(tiles).max(*lower_bound);
    }
    search
}

fn search<C: Cells>(space: &TileSpace<C>, max_length: Option<u64>, max_bytes: usize, budget: &Budget) -> Search<Moves> {
    let (max_length, max_states) = (max_length.unwrap_or(u64::MAX), max_bytes / size_of::<C>());
    let goals = goals(&space.tiles, MAX_GOALS.min(max_states as f64 / 4.0));
    bidirectional_bfs(space, goals, max_length, max_states, budget).map(|path| space.moves(&path))
}

/// Every position that meets the goal, or none if there are more than `most`.
fn goals<C: Cells>(tiles: &Tiles, most: f64) -> Vec<C> {
    let mut spare: Vec<_> = tiles.labels().collect();
    for label in tiles.goal().iter().filter(|&&label| label != ANY) {
        spare.remove(spare.iter().position(|own| own == label).expect("the board has each label of the goal"));
    }
    spare.sort_unstable();
    let first = (arrangements(spare.clone()) <= most).then_some(spare);
    let fill = |spare: Vec<u32>| {
        let mut spare = spare.into_iter();
        C::pack(tiles.goal().iter().filter_map(|&label| if label == ANY { spare.next() } else { Some(label) }))
    };
    std::iter::successors(first, |order| next_permutation(order.clone())).map(fill).collect()
}

/// The next in lexicographic order.
fn next_permutation(mut order: Vec<u32>) -> Option<Vec<u32>> {
    let rise = order.windows(2).rposition(|pair| pair[0] < pair[1])?;
    let larger = order.iter().rposition(|&label| label > order[rise])?;
    order.swap(rise, larger);
    order[rise + 1..].reverse();
    Some(order)
}
