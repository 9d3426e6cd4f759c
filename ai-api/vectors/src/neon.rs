//! The instructions of ARM64, where NEON is always present.

use std::arch::aarch64::*;
use std::mem::transmute;

use crate::Vectors;

#[derive(Clone, Copy, Debug)]
pub struct Neon;

// SAFETY: both types are 32 bytes of plain numbers.
unsafe impl Vectors for Neon {
    type Narrow = [int16x8_t; 2];
    type Wide = [int32x4_t; 2];
    type Lanes = u64;

    #[inline(always)]
    fn repeat(self, pair: [i16; 2]) -> Self::Narrow {
        // SAFETY: every ARM64 processor has NEON.
        unsafe { [vreinterpretq_s16_s32(vdupq_n_s32(transmute::<[i16; 2], i32>(pair))); 2] }
    }

    #[inline(always)]
    fn add(self, left: Self::Narrow, right: Self::Narrow) -> Self::Narrow {
        // SAFETY: every ARM64 processor has NEON.
        unsafe { [0, 1].map(|half| vaddq_s16(left[half], right[half])) }
    }

    #[inline(always)]
    fn subtract(self, left: Self::Narrow, right: Self::Narrow) -> Self::Narrow {
        // SAFETY: every ARM64 processor has NEON.
        unsafe { [0, 1].map(|half| vsubq_s16(left[half], right[half])) }
    }

    #[inline(always)]
    fn clip(self, vector: Self::Narrow, most: i16) -> Self::Narrow {
        // SAFETY: every ARM64 processor has NEON.
        unsafe { vector.map(|half| vminq_s16(vmaxq_s16(half, vdupq_n_s16(0)), vdupq_n_s16(most))) }
    }

    #[inline(always)]
    fn add_products(self, sums: Self::Wide, left: Self::Narrow, right: Self::Narrow) -> Self::Wide {
        // SAFETY: every ARM64 processor has NEON.
        unsafe {
            [0, 1].map(|half| {
                let low = vmull_s16(vget_low_s16(left[half]), vget_low_s16(right[half]));
                vaddq_s32(sums[half], vpaddq_s32(low, vmull_high_s16(left[half], right[half])))
            })
        }
    }

    #[inline(always)]
    fn total(self, vector: Self::Wide) -> i32 {
        // SAFETY: every ARM64 processor has NEON.
        unsafe { vaddvq_s32(vaddq_s32(vector[0], vector[1])) }
    }
}
