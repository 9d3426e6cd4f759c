//! The search compiled for x86-64 processors with AVX2, which examines four moves at once.

#![allow(unsafe_code, reason = "vector instructions that only a run-time check shows to exist")]

use std::arch::x86_64::*;
use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Sub};

use super::lanes::Lanes;
use super::node::Node;
use super::search::{Kernel, Search};
use super::shape::Geometry;
use crate::Score;

/// Proof that this processor has the instructions.
#[derive(Clone, Copy)]
pub struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Avx2> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Avx2(()))
    }
}

impl Kernel for Avx2 {
    #[inline(always)]
    fn visit<G: Geometry>(search: &mut Search<G, Avx2>, node: &Node, target: Score) -> Score {
        // SAFETY: the search holds an `Avx2`, which only `detect` makes.
        unsafe { visit(search, node, target) }
    }
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn visit<G: Geometry>(search: &mut Search<G, Avx2>, node: &Node, target: Score) -> Score {
    search.visit::<Four>(node, target)
}

/// Private, so that it is used nowhere but inside `visit`.
#[derive(Clone, Copy)]
struct Four(__m256i);

macro_rules! avx2 {
    ($intrinsics:expr) => {
        // SAFETY: `Four` is used only inside `visit`, where AVX2 is present.
        unsafe { $intrinsics }
    };
}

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
