//! Transposing a large matrix of bits, in blocks of 64 by 64.

use loyd_search::{Budget, Limit, map_in_parallel};

use crate::cpu::with_best_instructions;

/// Blocks that lie side by side are transposed together, one in each lane of a vector.
const LANES: usize = 4;
/// A smaller matrix is done before a thread has started.
const WORDS_PER_THREAD: usize = 1 << 18;

/// `rows` holds a multiple of 64 rows, each `row_words` long, and `columns` is as large.
pub(super) fn transpose(rows: &[u64], row_words: usize, columns: &mut [u64], budget: &Budget) -> Result<(), Limit> {
    let column_words = rows.len() / row_words / 64;
    let threads = budget.threads().min(rows.len() / WORDS_PER_THREAD);
    let strips = columns.chunks_mut(LANES * 64 * column_words).enumerate();
    let outcomes = map_in_parallel(threads, strips, |(number, strip)| {
        with_best_instructions(
            #[inline(always)]
            || {
                let mut block = [[0; LANES]; 64];
                for (word, rows) in rows.chunks_exact(64 * row_words).enumerate() {
                    for (lanes, row) in block.iter_mut().zip(rows.chunks_exact(row_words)) {
                        *lanes = std::array::from_fn(|lane| row.get(LANES * number + lane).copied().unwrap_or(0));
                    }
                    transpose_block(&mut block);
                    for (bit, column) in strip.chunks_exact_mut(column_words).enumerate() {
                        column[word] = block[bit % 64][bit / 64 % LANES];
                    }
                }
            },
        );
        budget.check()
    });
    outcomes.into_iter().collect()
}

/// Swaps the off-diagonal quarters of ever smaller squares.
#[inline(always)]
fn transpose_block(block: &mut [[u64; LANES]; 64]) {
    for side in [32, 16, 8, 4, 2, 1] {
        let mask = u64::MAX / ((1 << side) + 1);
        for square in block.chunks_exact_mut(2 * side) {
            let (upper, lower) = square.split_at_mut(side);
            for (upper, lower) in upper.as_flattened_mut().iter_mut().zip(lower.as_flattened_mut()) {
                let changed = (*upper >> side ^ *lower) & mask;
                (*upper, *lower) = (*upper ^ changed << side, *lower ^ changed);
            }
        }
    }
}
