//! Which threat each side would make on each cell.
//!
//! A move changes some twenty cells and is asked about a set or two. So a cell is one byte that is
//! written without a branch, and a set is found by comparing whole rows.

use ai_api::{Rules, Side};
use inarow_vectors::{ByteRange, Instructions, Vectors, Work};

use crate::point::{GRID_SIDE, Point, PointSet};
use crate::threat::Threat;

#[derive(Clone, Debug)]
#[repr(align(32))]
pub struct ThreatMap {
    /// A byte a cell: the first side's threat in the low four bits, the second's in the high four.
    rows: [[u8; GRID_SIDE]; GRID_SIDE],
    height: usize,
    width: usize,
}

impl ThreatMap {
    pub fn new(rules: Rules) -> ThreatMap {
        let width = rules.width() as usize;
        let height = rules.height() as usize;
        ThreatMap { rows: [[0; GRID_SIDE]; GRID_SIDE], height, width }
    }

    #[inline(always)]
    pub fn set(&mut self, point: Point, threats: [Threat; 2]) {
        let both = threats[0] as u8 | (threats[1] as u8) << 4;
        self.rows.as_flattened_mut()[point.index()] = both;
    }

    /// The cells where `side` would make a threat from `least`, which is not quiet, to `most`.
    pub fn find(
        &self,
        instructions: Instructions,
        side: Side,
        least: Threat,
        most: Threat,
    ) -> PointSet {
        let shift = 4 * side as u8;
        let range = ByteRange {
            mask: 7 << shift,
            least: (least as u8) << shift,
            most: (most as u8) << shift,
        };
        instructions.run(Scan(self, range))
    }
}

struct Scan<'a>(&'a ThreatMap, ByteRange);

impl Work for Scan<'_> {
    type Output = PointSet;

    #[inline(always)]
    fn run<V: Vectors>(self, vectors: V) -> PointSet {
        let Scan(map, range) = self;
        let mut found = [0; GRID_SIDE];
        for (bits, row) in found.iter_mut().zip(&map.rows[..map.height]) {
            *bits = vectors.find_bytes(row, map.width, range);
        }
        PointSet::from_rows(found)
    }
}
