//! For x86-64 processors with AVX2.

#![allow(unsafe_code, reason = "vector instructions that only a run-time check shows to exist")]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::{Vectors, Work};

/// Proof that this processor has the instructions.
#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

impl Avx2 {
    pub(super) fn detect() -> Option<Avx2> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2");
        present.then_some(Avx2(()))
    }

    #[inline(always)]
    pub(super) fn run<W: Work>(self, work: W) -> W::Output {
        #[target_feature(enable = "avx2,bmi1,bmi2")]
        fn compiled<W: Work>(avx2: Avx2, work: W) -> W::Output {
            work.run(avx2)
        }
        // SAFETY: only `detect` makes an `Avx2`.
        unsafe { compiled(self, work) }
    }
}

impl Vectors for Avx2 {
    type Narrow = __m256i;
    type Wide = __m256i;

    #[inline(always)]
    fn load(self, numbers: &[i16; 16]) -> __m256i {
        // SAFETY: both are 32 bytes of plain numbers.
        unsafe { transmute(*numbers) }
    }

    #[inline(always)]
    fn store(self, vector: __m256i) -> [i16; 16] {
        // SAFETY: both are 32 bytes of plain numbers.
        unsafe { transmute(vector) }
    }

    #[inline(always)]
    fn load_wide(self, numbers: &[i32; 8]) -> __m256i {
        // SAFETY: both are 32 bytes of plain numbers.
        unsafe { transmute(*numbers) }
    }

    #[inline(always)]
    fn store_wide(self, vector: __m256i) -> [i32; 8] {
        // SAFETY: both are 32 bytes of plain numbers.
        unsafe { transmute(vector) }
    }

    #[inline(always)]
    fn repeat(self, pair: [i16; 2]) -> __m256i {
        // SAFETY: only `detect` makes an `Avx2`.
        unsafe { _mm256_set1_epi32(transmute::<[i16; 2], i32>(pair)) }
    }

    #[inline(always)]
    fn add(self, left: __m256i, right: __m256i) -> __m256i {
        // SAFETY: only `detect` makes an `Avx2`.
        unsafe { _mm256_add_epi16(left, right) }
    }

    #[inline(always)]
    fn subtract(self, left: __m256i, right: __m256i) -> __m256i {
        // SAFETY: only `detect` makes an `Avx2`.
        unsafe { _mm256_sub_epi16(left, right) }
    }

    #[inline(always)]
    fn clip(self, vector: __m256i, most: i16) -> __m256i {
        // SAFETY: only `detect` makes an `Avx2`.
        unsafe {
            _mm256_min_epi16(
                _mm256_max_epi16(vector, _mm256_setzero_si256()),
                _mm256_set1_epi16(most),
            )
        }
    }

    #[inline(always)]
    fn add_products(self, sums: __m256i, left: __m256i, right: __m256i) -> __m256i {
        // SAFETY: only `detect` makes an `Avx2`.
        unsafe { _mm256_add_epi32(sums, _mm256_madd_epi16(left, right)) }
    }

    #[inline(always)]
    fn total(self, vector: __m256i) -> i32 {
        // SAFETY: only `detect` makes an `Avx2`.
        unsafe {
            let four = _mm_add_epi32(
                _mm256_castsi256_si128(vector),
                _mm256_extracti128_si256::<1>(vector),
            );
            let two = _mm_add_epi32(four, _mm_shuffle_epi32::<0b11_10>(four));
            _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_shuffle_epi32::<1>(two)))
        }
    }
}
