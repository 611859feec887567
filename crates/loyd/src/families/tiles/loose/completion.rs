//! Giving each tile a home that the goal accepts.

use std::collections::BTreeMap;

use crate::families::tiles::board::Board;
use crate::families::tiles::model::{ANY, Metric, Slide, Tiles};
use crate::families::tiles::parity::is_solvable;
use crate::grid::Size;

/// The board on which the tile of each cell belongs on `homes[cell]`. Blanks other than `blank` become tiles.
fn board(size: Size, homes: &[usize], blank: usize) -> Board {
    let number = |home: usize| if home == homes[blank] { 0 } else { (home + usize::from(home < homes[blank])) as u32 };
    Board::new(size, homes.iter().copied().map(number).collect(), (0..homes.len()).map(number).collect::<Vec<_>>())
}

/// By cell: a home for what stands there, and a near one if there is a choice.
pub(in crate::families::tiles) fn nearby_homes(tiles: &Tiles) -> Vec<usize> {
    let (size, goal) = (tiles.size(), tiles.goal());
    let mut homes: Vec<_> = (0..size.area()).collect();
    // By label: the cells that have it and should not, and those that lack it.
    let mut unsettled = BTreeMap::<u32, [Vec<usize>; 2]>::new();
    for (cell, label) in tiles.labels().enumerate().filter(|&(cell, label)| label != goal[cell]) {
        unsettled.entry(label).or_default()[0].push(cell);
        unsettled.entry(goal[cell]).or_default()[1].push(cell);
    }
    let [mut spare, mut open] = unsettled.remove(&ANY).unwrap_or_default();
    for [mut held, mut wanted] in unsettled.into_values() {
        let middle = size.cell(wanted.get(wanted.len() / 2).copied().unwrap_or(0));
        held.sort_by_key(|&cell| {
            size.cell(cell).row.abs_diff(middle.row) + size.cell(cell).column.abs_diff(middle.column)
        });
        spare.extend(held.drain(wanted.len()..));
        pair_up(size, &mut held, &mut wanted, true, &mut homes);
    }
    spare.sort_unstable();
    open.retain(|cell| spare.binary_search(cell).is_err());
    spare.retain(|&cell| goal[cell] != ANY);
    pair_up(size, &mut spare, &mut open, true, &mut homes);
    homes
}

/// Matches two sets of cells of one size by recursive bisection, along each axis in turn.
fn pair_up(size: Size, from: &mut [usize], to: &mut [usize], by_rows: bool, homes: &mut [usize]) {
    if from.len() <= 1 {
        return from.iter().zip(&*to).for_each(|(&cell, &home)| homes[cell] = home);
    }
    let (half, order) = (from.len() / 2, |&cell: &usize| (if by_rows { 0 } else { cell % size.columns }, cell));
    from.select_nth_unstable_by_key(half, order);
    to.select_nth_unstable_by_key(half, order);
    pair_up(size, &mut from[..half], &mut to[..half], !by_rows, homes);
    pair_up(size, &mut from[half..], &mut to[half..], !by_rows, homes);
}

/// A completion that can be solved. With one blank there is one whenever the puzzle has a solution.
pub(super) fn solvable(tiles: &Tiles) -> Option<Board> {
    if tiles.is_line() {
        return along_line(tiles);
    }
    let (size, homes) = (tiles.size(), nearby_homes(tiles));
    tiles.blanks().iter().take(2).find_map(|&blank| {
        let others = || (0..size.area()).rev().filter(move |&cell| cell != blank);
        let is_spare = |&cell: &usize| tiles.goal()[homes[cell]] == ANY;
        let may_swap = |one: usize, other: usize| {
            tiles.accepts(homes[one], tiles.label_at(other)) && tiles.accepts(homes[other], tiles.label_at(one))
        };
        // Exchanging the homes of two tiles changes the parity, and exchanging the blank's may.
        let mut seen = hashbrown::HashMap::new();
        let twins = others().find_map(|cell| Some((seen.insert(tiles.label_at(cell), cell)?, cell)));
        let spares = others().filter(is_spare).zip(others().filter(is_spare).skip(1)).next();
        let with_blank = others().find(|&cell| may_swap(blank, cell)).map(|cell| (blank, cell));
        let swaps = [Some((blank, blank)), spares, twins, with_blank].into_iter().flatten();
        let swapped = |(one, other)| {
            let mut homes = homes.clone();
            homes.swap(one, other);
            board(size, &homes, blank)
        };
        swaps.map(swapped).find(is_solvable)
    })
}

/// In a line only the blank's place can change. Several blanks cannot stand in for tiles there.
fn along_line(tiles: &Tiles) -> Option<Board> {
    let mut in_slides = tiles.clone();
    in_slides.metric = Metric::Slides;
    let mut slides: Vec<_> = in_slides.slides().map(Some).chain([None]).collect();
    slides.sort_by_key(|slide| slide.map(|slide| slide.count));
    let end_of = |slide: Option<Slide>| {
        let mut end = tiles.clone();
        slide.into_iter().try_for_each(|slide| end.slide(slide)).ok()?;
        end.meets_goal().then(|| Board::new(tiles.size(), tiles.pieces().to_vec(), end.pieces()))
    };
    slides.into_iter().filter(|_| !tiles.has_several_blanks()).find_map(end_of)
}

/// Every completion of a puzzle with one blank that can be solved, unless there are more than `most` of any kind.
pub(super) fn all(tiles: &Tiles, most: usize) -> Option<Vec<Board>> {
    let (area, labels) = (tiles.size().area(), tiles.labels().collect::<Vec<_>>());
    // The cells that the goal names are filled first, so that no partial completion is a dead end.
    let mut order: Vec<_> = (0..area).collect();
    order.sort_by_key(|&home| tiles.goal()[home] == ANY);
    let mut partial = vec![vec![usize::MAX; area]];
    for home in order {
        let extend = |homes: &Vec<usize>| {
            let free = (0..area).filter(|&cell| homes[cell] == usize::MAX && tiles.accepts(home, labels[cell]));
            free.map(|cell| [&homes[..cell], &[home], &homes[cell + 1..]].concat()).collect::<Vec<_>>()
        };
        partial = Some(partial.iter().flat_map(extend).collect::<Vec<_>>()).filter(|longer| longer.len() <= most)?;
    }
    Some(partial.iter().map(|homes| board(tiles.size(), homes, tiles.blanks()[0])).filter(is_solvable).collect())
}
