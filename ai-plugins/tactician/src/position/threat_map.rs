//! Which threat each side would make on each cell.
//!
//! A move changes some twenty cells and is asked about a set or two. So a cell is one byte that is
//! written without a branch, and a set is found by comparing whole rows.

use ai_api::{Rules, Side};

use crate::pattern::{Pattern, Threat};
use crate::point::{GRID_SIDE, Point, PointSet};

pub type Row = [u8; GRID_SIDE];

#[derive(Clone, Debug)]
#[repr(align(32))]
pub struct ThreatMap {
    /// The first side's threat in the low four bits, the second's in the high four.
    rows: [Row; GRID_SIDE],
    height: usize,
    width: usize,
}

impl ThreatMap {
    pub fn new(rules: Rules) -> ThreatMap {
        let (width, height) = (rules.width() as usize, rules.height() as usize);
        ThreatMap { rows: [[0; GRID_SIDE]; GRID_SIDE], height, width }
    }

    #[inline(always)]
    pub fn set(&mut self, point: Point, patterns: [Pattern; 2]) {
        let both = patterns[0].threat() as u8 | (patterns[1].threat() as u8) << 4;
        self.rows.as_flattened_mut()[point.index()] = both;
    }

    /// Those that the board reaches.
    pub fn rows(&self) -> &[Row] {
        &self.rows[..self.height]
    }

    /// On any processor, eight cells at a time.
    pub fn scan(&self, wanted: Wanted) -> PointSet {
        const EACH: u64 = 0x0101_0101_0101_0101;
        const TOPS: u64 = 0x80 * EACH;
        /// Multiplying by this moves the top bit of each byte into the top byte.
        const GATHER: u64 = 0x0002_0408_1020_4081;
        let [mask, least, most] =
            [wanted.mask, wanted.least, wanted.most].map(|byte| u64::from(byte) * EACH);
        let eight = |bytes: &[u8; 8]| {
            let threats = u64::from_le_bytes(*bytes) & mask;
            let within = ((threats | TOPS) - least) & ((most | TOPS) - threats) & TOPS;
            (within.wrapping_mul(GATHER) >> 56) as u32
        };
        let row = |row: &Row| {
            let parts = &row.as_chunks().0[..self.width.div_ceil(8)];
            parts.iter().rev().fold(0, |bits, part| bits << 8 | eight(part))
        };
        let mut rows = [0; GRID_SIDE];
        for (bits, bytes) in rows.iter_mut().zip(self.rows()) {
            *bits = row(bytes);
        }
        PointSet::from_rows(rows)
    }
}

/// The bytes that are from `least` to `most` once masked. All three are under 128.
#[derive(Clone, Copy)]
pub struct Wanted {
    pub mask: u8,
    pub least: u8,
    pub most: u8,
}

impl Wanted {
    pub fn new(side: Side, least: Threat, most: Threat) -> Wanted {
        let shift = 4 * side as u8;
        Wanted { mask: 7 << shift, least: (least as u8) << shift, most: (most as u8) << shift }
    }
}
