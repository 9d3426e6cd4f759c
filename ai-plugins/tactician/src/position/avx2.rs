//! The position's two hot paths, for x86-64 processors with AVX2.

#![allow(unsafe_code, reason = "vector instructions that only a run-time check shows to exist")]

use std::arch::x86_64::*;

use super::Position;
use super::threat_map::{Row, Wanted};
use crate::point::{GRID_SIDE, Point, PointSet};

/// Proof that this processor has the instructions.
#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Avx2> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2");
        present.then_some(Avx2(()))
    }

    pub fn play(self, position: &mut Position, point: Point) {
        // SAFETY: only `detect` makes an `Avx2`.
        unsafe { play(position, point) }
    }

    pub fn scan(self, rows: &[Row], wanted: Wanted) -> PointSet {
        // SAFETY: only `detect` makes an `Avx2`.
        unsafe { scan(rows, wanted) }
    }
}

#[target_feature(enable = "avx2,bmi1,bmi2")]
fn play(position: &mut Position, point: Point) {
    position.put_stone(point);
}

/// A row at a time.
#[target_feature(enable = "avx2")]
fn scan(rows: &[Row], wanted: Wanted) -> PointSet {
    let mask = _mm256_set1_epi8(wanted.mask as i8);
    let below = _mm256_set1_epi8(wanted.least as i8 - 1);
    let above = _mm256_set1_epi8(wanted.most as i8 + 1);
    let mut found = [0; GRID_SIDE];
    for (bits, row) in found.iter_mut().zip(rows) {
        // SAFETY: a row has the 32 bytes that are read.
        let threats = _mm256_and_si256(unsafe { _mm256_loadu_si256(row.as_ptr().cast()) }, mask);
        let within =
            _mm256_and_si256(_mm256_cmpgt_epi8(threats, below), _mm256_cmpgt_epi8(above, threats));
        *bits = _mm256_movemask_epi8(within) as u32;
    }
    PointSet::from_rows(found)
}
