//! Filling a pattern database by breadth-first search from the goal, with each level as a bit set.

use loyd_search::{Budget, Limit, map_in_parallel};

use super::pattern::{Ranking, Shape, ones};

/// Each thread marks a bit set of its own, so more than this would cost more memory than they save time.
const MAX_THREADS: usize = 4;

/// The memory that [`fill`] takes beside the table.
pub(super) fn bytes_to_fill(ranking: &Ranking) -> usize {
    (3 + MAX_THREADS) * ranking.entries() / 8
}

/// Gives each entry of `table` the fewest slides to the goal, of which the first is along the blank's row and may be
/// empty. `report` is told how many entries are done.
///
/// Slides alternate between rows and columns, so each level comes from the one two before it.
pub(super) fn fill(
    table: &mut [u8],
    shape: Shape,
    ranking: &Ranking,
    budget: &Budget,
    report: &dyn Fn(usize),
) -> Result<(), Limit> {
    let empty = || vec![0_u64; ranking.entries().div_ceil(64)];
    let mark = |bits: &mut [u64], index: usize| bits[index / 64] |= 1 << (index % 64);
    let (goal, row, column) = (shape.sequence(0..shape.area()), shape.home / shape.columns, shape.home % shape.columns);
    let (mut seen, mut level, mut next) = (empty(), empty(), empty());
    mark(&mut level, ranking.index(goal, row));
    shape.vertical_slides(goal, row, column, |sequence, row| mark(&mut next, ranking.index(sequence, row)));
    let (threads, mut done) = (budget.threads().min(MAX_THREADS), 0);
    for distance in 1..=u8::MAX {
        for (word, (bits, seen)) in level.iter_mut().zip(&mut seen).enumerate() {
            *bits &= !*seen;
            *seen |= *bits;
            ones(*bits).for_each(|bit| table[word * 64 + bit] = distance);
            done += bits.count_ones() as usize;
        }
        report(done);
        if done == ranking.entries() || level.iter().chain(&next).all(|&bits| bits == 0) {
            break;
        }
        let expand = |thread: usize| {
            let mut reached = empty();
            for block in (thread..ranking.blocks()).step_by(threads) {
                budget.check()?;
                ranking.each_marked(block, &level, |sequence, row| {
                    for column in 0..shape.columns {
                        shape.vertical_slides(sequence, row, column, |sequence, row| {
                            mark(&mut reached, ranking.index(sequence, row));
                        });
                    }
                });
            }
            Ok(reached)
        };
        let parts = map_in_parallel(threads, 0..threads, expand);
        level.fill(0);
        for part in parts {
            level.iter_mut().zip(part?).for_each(|(bits, more)| *bits |= more);
        }
        std::mem::swap(&mut level, &mut next);
    }
    Ok(())
}
