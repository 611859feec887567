//! Weighted linear conflicts: the cost of the tiles that one tile must pass, over three rows and three columns at once.
//!
//! A tile's byte is its home line times 16, plus its home's place along that line. So one 16-byte
//! load gives a line, a comparison finds the tiles on the wrong side, and a shuffle looks up their weights.

use crate::families::tiles::suboptimal::beam::{MAX_CELLS, READABLE};

/// One value for each place along a line, or for each home line.
pub(super) type Lanes = [i8; 16];

/// What is needed to find the conflicts of one tile in one cell along one axis.
#[derive(Clone, Copy)]
pub(super) struct AxisView<'a> {
    /// Where the line before the tile's own starts in the position, and the distance to the next line.
    pub(super) start: usize,
    pub(super) stride: usize,
    /// The place of the tile's home along its line.
    pub(super) home: u8,
    /// 1 for places before the tile, -1 for places after it, and 0 for its own and past the line's end.
    pub(super) sides: &'a Lanes,
    /// For each of the three lines, the cost of passing a tile, by that tile's home line.
    pub(super) penalties: &'a [Lanes; 3],
}

impl AxisView<'_> {
    #[inline(always)]
    fn line<'a>(&self, position: &'a [u8; READABLE], line: usize) -> &'a [u8; 16] {
        let start = self.start % MAX_CELLS + line * (self.stride % 32);
        position[start..].first_chunk().expect("the start was masked")
    }
}

/// A way to add up conflicts.
pub(super) trait ConflictSum: Copy {
    /// The cost of the tile's conflicts on both axes.
    fn sum(self, position: &[u8; READABLE], views: [AxisView<'_>; 2]) -> i32;

    /// The cost of the tile's conflicts on both axes `after` a move, less the cost `before`.
    fn change(self, position: &[u8; READABLE], before: [AxisView<'_>; 2], after: [AxisView<'_>; 2]) -> i32;
}

#[derive(Clone, Copy)]
pub(super) struct Portable;

impl Portable {
    fn evaluate(position: &[u8; READABLE], view: AxisView<'_>) -> i32 {
        let mut total = 0;
        for (line, penalties) in view.penalties.iter().enumerate() {
            for (&tile, &side) in view.line(position, line).iter().zip(view.sides).take(view.stride - 1) {
                let must_pass = ((tile & 15) as i8 - view.home as i8) * side > 0;
                total += i32::from(must_pass) * i32::from(penalties[usize::from(tile >> 4)]);
            }
        }
        total
    }
}

impl ConflictSum for Portable {
    #[inline(always)]
    fn sum(self, position: &[u8; READABLE], [rows, columns]: [AxisView<'_>; 2]) -> i32 {
        Self::evaluate(position, rows) + Self::evaluate(position, columns)
    }

    #[inline(always)]
    fn change(self, position: &[u8; READABLE], before: [AxisView<'_>; 2], after: [AxisView<'_>; 2]) -> i32 {
        self.sum(position, after) - self.sum(position, before)
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    use super::{AxisView, ConflictSum, READABLE};
    use crate::cpu::Avx2;

    /// Sixteen partial sums: rows in the low half, columns in the high half.
    #[inline(always)]
    fn penalties(_: Avx2, position: &[u8; READABLE], [rows, columns]: [AxisView<'_>; 2]) -> __m256i {
        // SAFETY: an `Avx2` exists only if AVX2 was detected, and each load reads one array of 16 bytes.
        unsafe {
            let sides = _mm256_loadu2_m128i(columns.sides.as_ptr().cast(), rows.sides.as_ptr().cast());
            let home = _mm256_set_m128i(_mm_set1_epi8(columns.home as i8), _mm_set1_epi8(rows.home as i8));
            let (nibble, zero) = (_mm256_set1_epi8(15), _mm256_setzero_si256());
            let mut total = zero;
            for line in 0..3 {
                let (high, low) = (columns.line(position, line), rows.line(position, line));
                let tiles = _mm256_loadu2_m128i(high.as_ptr().cast(), low.as_ptr().cast());
                let table =
                    _mm256_loadu2_m128i(columns.penalties[line].as_ptr().cast(), rows.penalties[line].as_ptr().cast());
                let penalties = _mm256_shuffle_epi8(table, _mm256_and_si256(_mm256_srli_epi16(tiles, 4), nibble));
                let ahead = _mm256_sub_epi8(_mm256_and_si256(tiles, nibble), home);
                let must_pass = _mm256_max_epi8(_mm256_sign_epi8(sides, ahead), zero);
                total = _mm256_add_epi16(total, _mm256_maddubs_epi16(must_pass, penalties));
            }
            total
        }
    }

    #[inline(always)]
    fn add_lanes(_: Avx2, sixteen: __m256i) -> i32 {
        // SAFETY: an `Avx2` exists only if AVX2 was detected.
        unsafe {
            let eight = _mm_add_epi16(_mm256_castsi256_si128(sixteen), _mm256_extracti128_si256(sixteen, 1));
            let four = _mm_madd_epi16(eight, _mm_set1_epi16(1));
            let two = _mm_add_epi32(four, _mm_shuffle_epi32(four, 0b1110));
            _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_shuffle_epi32(two, 1)))
        }
    }

    impl ConflictSum for Avx2 {
        #[inline(always)]
        fn sum(self, position: &[u8; READABLE], views: [AxisView<'_>; 2]) -> i32 {
            add_lanes(self, penalties(self, position, views))
        }

        #[inline(always)]
        fn change(self, position: &[u8; READABLE], before: [AxisView<'_>; 2], after: [AxisView<'_>; 2]) -> i32 {
            let (after, before) = (penalties(self, position, after), penalties(self, position, before));
            // SAFETY: `self` exists only if AVX2 was detected.
            add_lanes(self, unsafe { _mm256_sub_epi16(after, before) })
        }
    }
}
