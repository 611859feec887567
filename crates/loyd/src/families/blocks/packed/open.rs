//! Which of a piece's four steps are open. Directions are bits, in the order up, down, left, right.

use super::PlaceInfo;
use super::bits::Bits;
use crate::families::blocks::model::Metric;

pub(super) const ALL_DIRECTIONS: u32 = 0b1111;

/// After a step in each direction, the directions in which the same move may go on.
pub(super) fn continuations(metric: Metric) -> [u32; 4] {
    match metric {
        Metric::Moves => [0b1101, 0b1110, 0b0111, 0b1011],
        Metric::Slides => [0b0001, 0b0010, 0b0100, 0b1000],
        Metric::Steps => [0; 4],
    }
}

/// After a move that ended in each direction, the directions in which that piece could reach a place
/// that the move itself could not.
pub(super) fn new_move_directions(metric: Metric) -> [u32; 4] {
    match metric {
        Metric::Moves => [0; 4],
        Metric::Slides => [0b1100, 0b1100, 0b0011, 0b0011],
        Metric::Steps => continuations(Metric::Moves),
    }
}

/// The open steps from `place`, where `others` holds the other pieces' cells.
#[inline(always)]
pub(super) fn open_steps<B: Bits>(infos: &[PlaceInfo<B>], place: usize, others: &B) -> u32 {
    let is_open = |next: u32| u32::from(!infos[next as usize].cells.overlaps(others));
    let [up, down, left, right] = infos[place].next;
    is_open(up) | is_open(down) << 1 | is_open(left) << 2 | is_open(right) << 3
}

/// The cells that a place's four steps move into, side by side for one vector test.
#[derive(Clone, Copy)]
#[repr(align(32))]
#[cfg_attr(not(target_arch = "x86_64"), expect(dead_code, reason = "only the AVX2 stepper reads it"))]
pub(super) struct Fronts([u64; 4]);

pub(super) fn fronts<B: Bits>(infos: &[PlaceInfo<B>]) -> Vec<Fronts> {
    let word = |info: &PlaceInfo<B>| info.cells.first_word();
    infos.iter().map(|info| Fronts(info.next.map(|next| word(&infos[next as usize]) & !word(info)))).collect()
}

/// A way to find open steps, with the instructions that it needs.
pub(super) trait Stepper<B>: Copy {
    /// Runs one pass of the search, compiled for those instructions. The pass must be inlined to gain from it.
    fn run<T>(self, pass: impl FnOnce() -> T) -> T;

    /// As [`open_steps`]. The piece itself is in `occupied` if and only if `IS_ON_BOARD`.
    fn open_steps<const IS_ON_BOARD: bool>(
        self,
        infos: &[PlaceInfo<B>],
        fronts: &[Fronts],
        place: usize,
        occupied: &B,
    ) -> u32;
}

#[derive(Clone, Copy)]
pub(super) struct Portable;

impl<B: Bits> Stepper<B> for Portable {
    #[inline(never)]
    fn run<T>(self, pass: impl FnOnce() -> T) -> T {
        pass()
    }

    #[inline(always)]
    fn open_steps<const IS_ON_BOARD: bool>(
        self,
        infos: &[PlaceInfo<B>],
        _: &[Fronts],
        place: usize,
        occupied: &B,
    ) -> u32 {
        open_steps(infos, place, &if IS_ON_BOARD { occupied.xor(&infos[place].cells) } else { *occupied })
    }
}

/// For one-word boards.
#[cfg(target_arch = "x86_64")]
impl<B: Bits> Stepper<B> for crate::cpu::Avx2 {
    #[inline(always)]
    fn run<T>(self, pass: impl FnOnce() -> T) -> T {
        self.enable(pass)
    }

    #[inline(always)]
    fn open_steps<const IS_ON_BOARD: bool>(
        self,
        _: &[PlaceInfo<B>],
        fronts: &[Fronts],
        place: usize,
        occupied: &B,
    ) -> u32 {
        use std::arch::x86_64::*;
        let fronts = &fronts[place];
        // SAFETY: `self` exists only where `detect` found AVX2, and `Fronts` is 32 bytes, aligned to 32.
        unsafe {
            let occupied = _mm256_set1_epi64x(occupied.first_word() as i64);
            let blocked = _mm256_and_si256(_mm256_load_si256(fronts.0.as_ptr().cast()), occupied);
            _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(blocked, _mm256_setzero_si256()))) as u32
        }
    }
}
