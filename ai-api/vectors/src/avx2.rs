//! The instructions of x86-64 processors with AVX2.
//!
//! No other crate can name these types. It meets them only inside [`Instructions::run`], which
//! uses them only if [`is_present`] said so.
//!
//! [`Instructions::run`]: crate::Instructions::run

use std::arch::x86_64::*;
use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Sub};

use crate::{ByteRange, Lanes, Vectors};

pub fn is_present() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("popcnt")
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
    work()
}

macro_rules! avx2 {
    ($intrinsics:expr) => {
        // SAFETY: the processor has the instructions, as the top of this file explains.
        unsafe { $intrinsics }
    };
}

#[derive(Clone, Copy)]
pub struct Avx2;

// SAFETY: both types are 32 bytes of plain numbers.
unsafe impl Vectors for Avx2 {
    type Narrow = __m256i;
    type Wide = __m256i;
    type Lanes = Four;

    #[inline(always)]
    fn compiled<T>(self, work: impl FnOnce() -> T) -> T {
        avx2!(with_avx2(work))
    }

    #[inline(always)]
    fn find_bytes(self, bytes: &[u8; 32], _: usize, range: ByteRange) -> u32 {
        // SAFETY: the processor has the instruction, and the array has the 32 bytes that are read.
        let bytes = unsafe { _mm256_loadu_si256(bytes.as_ptr().cast()) };
        avx2!({
            let masked = _mm256_and_si256(bytes, _mm256_set1_epi8(range.mask as i8));
            let is_enough = _mm256_cmpgt_epi8(masked, _mm256_set1_epi8(range.least as i8 - 1));
            let is_within = _mm256_cmpgt_epi8(_mm256_set1_epi8(range.most as i8 + 1), masked);
            _mm256_movemask_epi8(_mm256_and_si256(is_enough, is_within)) as u32
        })
    }

    #[inline(always)]
    fn repeat(self, pair: [i16; 2]) -> __m256i {
        // SAFETY: the processor has the instruction, and both types are four bytes of numbers.
        unsafe { _mm256_set1_epi32(std::mem::transmute::<[i16; 2], i32>(pair)) }
    }

    #[inline(always)]
    fn add(self, left: __m256i, right: __m256i) -> __m256i {
        avx2!(_mm256_add_epi16(left, right))
    }

    #[inline(always)]
    fn subtract(self, left: __m256i, right: __m256i) -> __m256i {
        avx2!(_mm256_sub_epi16(left, right))
    }

    #[inline(always)]
    fn clip(self, vector: __m256i, most: i16) -> __m256i {
        let positive = avx2!(_mm256_max_epi16(vector, _mm256_setzero_si256()));
        avx2!(_mm256_min_epi16(positive, _mm256_set1_epi16(most)))
    }

    #[inline(always)]
    fn add_products(self, sums: __m256i, left: __m256i, right: __m256i) -> __m256i {
        avx2!(_mm256_add_epi32(sums, _mm256_madd_epi16(left, right)))
    }

    #[inline(always)]
    fn total(self, vector: __m256i) -> i32 {
        avx2!({
            let upper = _mm256_extracti128_si256::<1>(vector);
            let four = _mm_add_epi32(_mm256_castsi256_si128(vector), upper);
            let two = _mm_add_epi32(four, _mm_shuffle_epi32::<0b11_10>(four));
            _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_shuffle_epi32::<1>(two)))
        })
    }
}

/// Four bitboards.
#[derive(Clone, Copy)]
pub struct Four(__m256i);

macro_rules! operator {
    ($name:ident, $method:ident, $intrinsic:ident) => {
        impl $name for Four {
            type Output = Four;

            #[inline(always)]
            fn $method(self, other: Four) -> Four {
                Four(avx2!($intrinsic(self.0, other.0)))
            }
        }
    };
}

operator!(BitAnd, bitand, _mm256_and_si256);
operator!(BitOr, bitor, _mm256_or_si256);
operator!(BitXor, bitxor, _mm256_xor_si256);
operator!(Add, add, _mm256_add_epi64);
operator!(Sub, sub, _mm256_sub_epi64);

impl Not for Four {
    type Output = Four;

    #[inline(always)]
    fn not(self) -> Four {
        self ^ Four::splat(u64::MAX)
    }
}

impl Lanes for Four {
    type Word = u64;
    const COUNT: usize = 4;

    #[inline(always)]
    fn splat(bits: u64) -> Four {
        Four(avx2!(_mm256_set1_epi64x(bits as i64)))
    }

    #[inline(always)]
    fn load(from: &[u64]) -> Four {
        // SAFETY: as in `avx2!`; the slice is checked to hold the 32 bytes that are read.
        Four(unsafe { _mm256_loadu_si256(from[..4].as_ptr().cast()) })
    }

    #[inline(always)]
    fn store(self, to: &mut [u64]) {
        // SAFETY: as in `avx2!`; the slice is checked to hold the 32 bytes that are written.
        unsafe { _mm256_storeu_si256(to[..4].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn up(self, places: u32) -> Four {
        Four(avx2!(_mm256_sll_epi64(self.0, _mm_cvtsi32_si128(places as i32))))
    }

    #[inline(always)]
    fn down(self, places: u32) -> Four {
        Four(avx2!(_mm256_srl_epi64(self.0, _mm_cvtsi32_si128(places as i32))))
    }

    #[inline(always)]
    fn without_lowest(self) -> Four {
        self & (self - Four::splat(1))
    }

    #[inline(always)]
    fn where_empty(self) -> Four {
        Four(avx2!(_mm256_cmpeq_epi64(self.0, _mm256_setzero_si256())))
    }

    #[inline(always)]
    fn empty_lanes(self) -> u32 {
        avx2!(_mm256_movemask_pd(_mm256_castsi256_pd(self.where_empty().0))) as u32
    }
}
