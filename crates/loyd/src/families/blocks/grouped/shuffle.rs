//! Parallel bit extract and deposit, with the processor's instructions or without.

pub(super) trait Shuffle: Copy {
    /// The bits of `value` under `mask`, packed together.
    fn extract(self, value: u64, mask: u64) -> u64;

    /// The low bits of `value`, spread out to those of `mask`. `None` where that is slow.
    fn deposit(self, value: u64, mask: u64) -> Option<u64>;
}

#[derive(Clone, Copy)]
pub(super) struct Portable;

impl Shuffle for Portable {
    #[inline(always)]
    fn extract(self, value: u64, mask: u64) -> u64 {
        let (mut rest, mut packed) = (value & mask, 0);
        while rest != 0 {
            packed |= 1 << (mask & !rest & (rest - 1)).count_ones();
            rest &= rest - 1;
        }
        packed
    }

    #[inline(always)]
    fn deposit(self, _: u64, _: u64) -> Option<u64> {
        None
    }
}

#[cfg(target_arch = "x86_64")]
impl Shuffle for crate::cpu::Avx2 {
    #[inline(always)]
    fn extract(self, value: u64, mask: u64) -> u64 {
        // SAFETY: `self` exists only where `detect` found BMI2.
        unsafe { std::arch::x86_64::_pext_u64(value, mask) }
    }

    #[inline(always)]
    fn deposit(self, value: u64, mask: u64) -> Option<u64> {
        // SAFETY: as above.
        Some(unsafe { std::arch::x86_64::_pdep_u64(value, mask) })
    }
}
