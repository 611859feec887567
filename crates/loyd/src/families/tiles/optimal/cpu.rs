//! Packing bits, with SSE2 where there is that.

/// The top bit of each byte, the first byte's lowest.
#[inline(always)]
pub(super) fn top_bits(bytes: &[u8; 64]) -> u64 {
    #[cfg(target_arch = "x86_64")]
    {
        let quarters: [std::arch::x86_64::__m128i; 4] = bytemuck::cast(*bytes);
        // SAFETY: every x86-64 processor has SSE2.
        let bits = |quarter: usize| unsafe { std::arch::x86_64::_mm_movemask_epi8(quarters[quarter]) } as u64;
        bits(0) | bits(1) << 16 | bits(2) << 32 | bits(3) << 48
    }
    #[cfg(not(target_arch = "x86_64"))]
    portable_top_bits(bytes)
}

#[cfg(any(test, not(target_arch = "x86_64")))]
#[inline(always)]
fn portable_top_bits(bytes: &[u8; 64]) -> u64 {
    // The product gathers eight top bits in the highest byte.
    let gathered =
        |eight| (u64::from_le_bytes(eight) & 0x8080_8080_8080_8080).wrapping_mul(0x0002_0408_1020_4081) >> 56;
    bytes.as_chunks().0.iter().rev().fold(0, |bits, &eight| bits << 8 | gathered(eight))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn top_bits_are_gathered_alike_on_every_processor() {
        for word in (0..1000_u64).map(|number| number.wrapping_mul(0x9E37_79B9_7F4A_7C15)).chain([u64::MAX]) {
            let bytes = std::array::from_fn(|place| ((word >> place) as u8) << 7 | place as u8);
            assert_eq!((top_bits(&bytes), portable_top_bits(&bytes)), (word, word));
        }
    }
}
