//! Finds the cells of a threat, on x86-64 processors with AVX2.

#![allow(unsafe_code, reason = "vector instructions that only a run-time check shows to exist")]

use std::arch::x86_64::*;

use super::threat_map::{Row, Wanted};
use crate::point::{GRID_SIDE, PointSet};
use crate::vectors::avx2::Avx2;

pub fn scan(_proof: Avx2, rows: &[Row], wanted: Wanted) -> PointSet {
    // SAFETY: an `Avx2` is made only where the instructions exist.
    unsafe { scan_rows(rows, wanted) }
}

/// A row at a time.
#[target_feature(enable = "avx2")]
fn scan_rows(rows: &[Row], wanted: Wanted) -> PointSet {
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
